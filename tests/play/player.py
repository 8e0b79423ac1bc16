"""Starts `animc play` on a file of the test's own, and speaks to it as its page does."""
import http.client
import json
import subprocess
import time
import urllib.parse

import support

FIGHTER = """event punch, kick buffer 4, struck
flag low

from all on struck -> hurt restart  # wherever he is

motion stand {
    frames 20
    loop repeat
    on punch -> jab
    if low -> crouch
}

motion jab {
    frames 12
    on punch   in 4..7 -> cross  # the combo
    on kick in 6.. if not (low) -> cross
    cue swing at 2
    box hit in 2..4 = 10, -24, 12, 8
}

motion cross { frames 16 }
motion crouch {
    frames 6
    loop repeat
    if not low -> stand
}
motion hurt { frames 9 }
"""


def until(condition, what):
    """Waits for something that another process does. The limit only ends a test that has failed."""
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


class Player:
    def __init__(self, test, *arguments):
        self.process = subprocess.Popen([support.ANIMC, "play", *map(str, arguments)], cwd=test.dir,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        test.addCleanup(self.stop)
        self.link = self.process.stdout.readline().strip()
        if not self.link:
            why = self.process.stderr.read()
            if "libmicrohttpd" in why:
                test.skipTest("not installed: libmicrohttpd")
            test.fail(why)
        self.url = urllib.parse.urlsplit(self.link)
        self.generation = -1
        self.ask("look")

    def stop(self):
        is_running = self.process.poll() is None
        self.process.kill()
        printed = self.process.communicate()[1]
        assert is_running or not self.link, printed

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=60)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, do, **members):
        body = json.dumps({"do": do, "generation": self.generation, **members})
        answer = json.loads(self.request("POST", self.url.path + "api", body)[1])
        self.generation = answer["generation"]
        if "sides" in answer:
            self.sides = answer["sides"]
        return answer

    def play(self, *events, flags=()):
        return self.ask("play", ticks=[{"event": str(event), "flags": flags} for event in events])

    def poses(self):
        return [(side["graph"]["motions"][moment["motion"]]["name"], moment["frame"])
                for moment, side in zip(self.ask("look")["moments"], self.sides)]

    def picture(self, side=0):
        return self.request("GET", f"{self.url.path}picture/{side}")[1]

    def await_reload(self):
        before = self.generation
        until(lambda: self.ask("look")["generation"] != before, "a reload")

    def edit(self, motion, rule=None, **change):
        """`rule` counts the rules of the motion, shared ones first; -1 is a new one."""
        motions = self.sides[0]["graph"]["motions"]
        number = [each["name"] for each in motions].index(motion)
        if rule is not None:
            change["rule"] = -1 if rule < 0 else motions[number]["rules"][rule]
        return self.ask("edit", motion=number, **change)["problem"]


class TestCase(support.TestCase):
    def save(self, name, content):
        """As an editor does, so that no reader meets half a file."""
        self.write(f".{name}.new", content).replace(self.dir / name)
