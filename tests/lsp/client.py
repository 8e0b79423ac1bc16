"""A small editor, for the tests and the benchmark of `animc lsp`."""
import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse

import support

CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


def frame(body):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, offset):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": units(lines[-1])}


def offset_of(text, place):
    starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))]
    start = starts[place["line"]]
    before = text[start:].encode("utf-16-le")[:2 * place["character"]]
    return start + len(before.decode("utf-16-le"))


class Editor:
    """Files are named by their paths below `folder`."""

    def __init__(self, folder, *options, capabilities=CAPABILITIES, program=support.ANIMC):
        self.folder = Path(folder).resolve()
        self.process = subprocess.Popen([program, "lsp", *options], cwd=folder,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts, self.problems, self.others, self.number = {}, {}, [], 0
        if capabilities is not None:
            self.ask("initialize", {"rootUri": self.folder.as_uri(), "capabilities": capabilities})
            self.tell("initialized", {})

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return Path(unquote(urlparse(uri).path)).relative_to(self.folder).as_posix()

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_text("utf-8")

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        length = int(self.process.stdout.readline().removeprefix(b"Content-Length: "))
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(length))

    def tell(self, method, params):
        self.send(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def call(self, method, params=None):
        """The whole answer. What comes before it goes to `problems` and `others`."""
        self.number += 1
        self.send(frame({"jsonrpc": "2.0", "id": self.number, "method": method, "params": params}))
        while (message := self.receive()).get("id") != self.number:
            if message.get("method") == "textDocument/publishDiagnostics":
                params = message["params"]
                self.problems[self.name(params["uri"])] = params["diagnostics"]
            else:
                self.others.append(message)
        return message

    def ask(self, method, params=None):
        answer = self.call(method, params)
        assert "error" not in answer, answer
        return answer["result"]

    def diagnostics(self, name):
        """Messages are handled in order, so any answer comes after the last edit's diagnostics."""
        self.call("$/wait")
        return self.problems[name]

    def codes(self, name):
        return [problem["code"] for problem in self.diagnostics(name)]

    def open(self, name, text=None):
        self.texts[name] = self.text(name) if text is None else text
        self.tell("textDocument/didOpen", {"textDocument": {
            "uri": self.uri(name), "languageId": "", "version": 1, "text": self.texts[name]}})

    def close(self, name):
        del self.texts[name]
        self.tell("textDocument/didClose", self.about(name))

    def replace(self, name, old, new):
        """Edits the first `old`, and sends only that range."""
        text = self.texts[name]
        start = text.index(old)
        self.texts[name] = text.replace(old, new, 1)
        changed = {"start": position(text, start), "end": position(text, start + len(old))}
        self.tell("textDocument/didChange", {
            "textDocument": {"uri": self.uri(name), "version": 2},
            "contentChanges": [{"range": changed, "text": new}]})

    def about(self, name, marked=None):
        """`marked` is a piece of the text with a | where the cursor is."""
        params = {"textDocument": {"uri": self.uri(name)}}
        if marked is not None:
            offset = self.text(name).index(marked.replace("|", "")) + marked.index("|")
            params["position"] = position(self.text(name), offset)
        return params

    def at(self, method, name, marked, **more):
        return self.ask(f"textDocument/{method}", {**self.about(name, marked), **more})

    def covered(self, name, span):
        text = self.text(name)
        return text[offset_of(text, span["start"]):offset_of(text, span["end"])]

    def places(self, locations):
        """Each as (file, line from 1, the text that it covers)."""
        return sorted((name, each["range"]["start"]["line"] + 1, self.covered(name, each["range"]))
                      for each in locations for name in [self.name(each["uri"])])

    def edited(self, changes):
        """The texts that a WorkspaceEdit leads to."""
        texts = {}
        for uri, edits in changes["changes"].items():
            before = after = self.text(self.name(uri))
            for start, end, new in sorted(
                    ((offset_of(before, edit["range"]["start"]),
                      offset_of(before, edit["range"]["end"]), edit["newText"]) for edit in edits),
                    reverse=True):
                after = after[:start] + new + after[end:]
            texts[self.name(uri)] = after
        return texts

    def completions(self, name, marked):
        """What each item would insert."""
        return {item["textEdit"]["newText"] for item in self.at("completion", name, marked)}

    def quit(self):
        """Returns the exit status."""
        self.call("shutdown")
        self.tell("exit", None)
        self.process.communicate(timeout=60)
        return self.process.returncode


class EditorCase(support.TestCase):
    def editor(self, *options, **settings):
        editor = Editor(self.dir, *options, **settings)
        self.addCleanup(lambda: editor.process.returncode is None
                        and self.assertEqual(editor.quit(), 0))
        return editor

    def refusal(self, editor, name, marked, new_name):
        params = {**editor.about(name, marked), "newName": new_name}
        return editor.call("textDocument/rename", params)["error"]["message"]
