"""What the tests of scripts share."""
import json
import re
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
SCENE = HERE / "fixtures" / "scene.hsp"
GAME = HERE / "fixtures" / "game" / "orchard.hsp"


class HspCase(support.TestCase):
    def on(self, command, script, *options, status=0, **more):
        self.write("a.hsp", script)
        return self.animc(command, "a.hsp", *options, status=status, **more)

    def dump(self, script, *options):
        return json.loads(self.on("dump", script, "--format", "json", *options).out)

    def lists_of(self, path, *options):
        """Each list's events, in the words of `dump`."""
        parts = self.animc("dump", path, *options).out.split("\n\nlist ")[1:]
        return {lines[0]: [line[6:] for line in lines[1:]] for lines in map(str.splitlines, parts)}

    def lists(self, script, *options):
        return self.lists_of(self.write("a.hsp", script), *options)

    def objects(self, script):
        return {row["name"]: row for row in self.dump(script)["objects"]}

    def shown(self, script):
        """The value of each `show X` that the script runs."""
        opening = "#define global show(%1) event_addpos shown@, %1\nnewevent shown\n"
        return [event["value"][0] for event in self.dump(opening + script)["lists"][0]["events"]]

    def assert_shows(self, cases):
        for script, values in cases.items():
            with self.subTest(script):
                self.assertEqual(self.shown(script), values)

    def assert_reports(self, script, *options):
        """Each line of the script that ends in ";! error code" or ";! warning code" gets that
        diagnostic, and no other line gets any."""
        expected = [
            (str(number), *mark)
            for number, line in enumerate(script.split("\n"), 1)
            for mark in re.findall(r";! (error|warning) (\S+)", line)
        ]
        failed = any(kind == "error" for _, kind, _ in expected)
        outcome = self.on("check", script, *options, status=None)
        found = re.findall(r"(?m)^a\.hsp:(\d+):\d+: (error|warning): .* \[(\S+)\]$", outcome.err)
        self.assertEqual(sorted(found), sorted(expected), f"\n{script}\n{outcome.err}")
        self.assertEqual(outcome.status, int(failed), outcome.err)
        return outcome.err
