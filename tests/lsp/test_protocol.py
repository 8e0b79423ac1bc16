"""Framing, the server's life, positions, and messages that are wrong."""
import random
import unittest
from pathlib import Path

import support
from client import EditorCase, frame

GOOD = '{r {anm "a"}}'


class Life(EditorCase):
    def test_requests_need_initialize_first_and_end_with_shutdown(self):
        editor = self.editor(capabilities=None)
        self.assertEqual(editor.call("textDocument/hover", {})["error"]["code"], -32002)
        self.assertIn("capabilities", editor.ask("initialize", {"rootUri": None}))
        self.assertEqual(editor.call("initialize", {})["error"]["code"], -32600)
        self.assertEqual(editor.call("no/such")["error"]["code"], -32601)
        self.assertIsNone(editor.ask("shutdown"))
        self.assertEqual(editor.call("textDocument/hover", {})["error"]["code"], -32600)

    def test_an_end_without_shutdown_has_status_1(self):
        self.animc("lsp", input=frame({"method": "exit"}), status=1)
        self.assertIn("ends inside", self.animc("lsp", input=frame(b"{}")[:-1], status=1).out)

    def test_an_id_comes_back_as_it_was(self):
        editor = self.editor()
        for id in ("a\"\u00e9", 0, -7, 2 ** 60 + 1):
            editor.send(frame({"id": id, "method": "none"}))
            self.assertEqual(editor.receive()["id"], id)


class Memory(EditorCase):
    @unittest.skipIf(support.SANITIZED, "the sanitizers hold on to freed memory")
    def test_it_is_flat_over_many_edits(self):
        self.write("b.inc", "".join(f'{{r{n} {{if f{n} {{anm "a{n}"}}}}}}' for n in range(20)))
        editor = self.editor()
        editor.open("a.set", '(include "b.inc") {r {anm "a"}}')

        def pages_after(edits):
            for _ in range(edits // 2):
                editor.replace("a.set", "anm", "amn")
                editor.replace("a.set", "amn", "anm")
                editor.at("completion", "a.set", '"|a"')
            return int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[5])

        settled = pages_after(50)
        self.assertLess(pages_after(1000 * support.SCALE), settled + 64)


class Malformed(EditorCase):
    def assert_survives(self, editor, data, code):
        editor.others.clear()
        editor.send(data)
        editor.open("a.set", GOOD + "{r}")
        self.assertEqual(editor.codes("a.set"), ["duplicate-request"], data)
        self.assertEqual({each["error"]["code"] for each in editor.others}, {code}, data)
        editor.problems.clear()

    def test_each_gets_an_error_and_the_next_message_is_handled(self):
        editor = self.editor()
        for body in (b"", b"{", b'{"a":1,}', b'"\xff"', b"[" * 9999, b"{}\0", b'{"id":1,"id":2}'):
            self.assert_survives(editor, frame(body), -32700)
        for body in ([], 3, {}, {"id": "x"}, {"id": [], "method": "a"}, {"method": 3}):
            self.assert_survives(editor, frame(body), -32600)
        for data in (b"hello\r\n", b"Content-Type: x\r\n\r\n{}", b"Content-Length: -1\r\n\r\n",
                     b"Content-Length: x\r\n\r\n{}", b"Content-Length: 9999999999999999999\r\n\r\n",
                     b'Content-Length: 3\r\n\r\n{"id": 1}', b"\0" * 70000):
            self.assert_survives(editor, data, -32700)

    def test_headers_may_have_any_case_and_order(self):
        editor = self.editor()
        editor.send(b'content-length:21\nContent-Type: a; charset=utf-8\n\n{"id":9,"method":"a"}')
        self.assertEqual(editor.receive()["id"], 9)

    def test_wrong_parameters_are_named(self):
        editor = self.editor()
        editor.open("a.set", GOOD)
        about = editor.about("a.set")
        for params, phrase in ((None, "must be an object"), ({}, "'textDocument'"),
                               (about, "'position'"),
                               ({**about, "position": {"line": -1, "character": 0}}, "'line'")):
            error = editor.call("textDocument/hover", params)["error"]
            self.assertEqual(error["code"], -32602)
            self.assertIn(phrase, error["message"])
        far = {"position": {"line": 99, "character": 2 ** 31}}
        self.assertIsNone(editor.ask("textDocument/hover", {**about, **far}))
        self.assertIsNone(editor.ask("textDocument/hover", {**editor.about("shut.set"), **far}))

    def test_a_change_with_a_fault_is_not_applied_in_part(self):
        editor = self.editor()
        editor.open("a.set", GOOD)
        editor.tell("textDocument/didChange",
                    {**editor.about("a.set"), "contentChanges": [{"text": "{"}, {"text": 3}]})
        self.assertEqual(editor.codes("a.set"), [])
        self.assertIn("didChange was ignored", editor.others[0]["params"]["message"])


class Positions(EditorCase):
    def test_columns_count_utf16_units_and_lines_have_any_end(self):
        editor = self.editor("--encoding", "CP1251")
        name = "my mod/\u65e5 #1%.set"
        self.write(name, "")
        for end in ("\n", "\r\n", "\r"):
            editor.open(name, f'; \ufffd{end}{{"\U0001F600\u044f\u6b69" {{amn "a"}}}}{end}')
            problem, = editor.diagnostics(name)
            self.assertEqual(problem["range"], {"start": {"line": 1, "character": 9},
                                                "end": {"line": 1, "character": 12}})
            editor.replace(name, "amn", "anm")
            self.assertEqual(editor.codes(name), [])

    def test_random_edits_leave_the_server_with_the_editors_text(self):
        editor = self.editor()
        rng = random.Random(1)
        names = [f"n{number}." for number in range(8)]
        ends = ["\n", "\r\n", " ", "\r "]
        editor.open("a.set", "".join(f'{{"{name}"}}{rng.choice(ends)}' for name in names))
        for step in range(100 * support.SCALE):
            at = rng.randrange(len(names))
            new = "".join(rng.choices("a\u00e9\u6b69\U0001F600", k=rng.randrange(4))) + f"-{step}."
            editor.replace("a.set", f'"{names[at]}"', f'"{new}"' + rng.choice(ends))
            names[at] = new
            outline = editor.at("documentSymbol", "a.set", None)
            self.assertEqual([editor.covered("a.set", each["selectionRange"]) for each in outline],
                             names)
