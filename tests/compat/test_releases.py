"""Holds today's animc to what earlier releases left with their users. See README.md."""
import hashlib
import json
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
# The program is left out, so that it can follow the linters.
DIGESTS = {"first": "991d8b4452fdfcce", "second": "617f0e64e05581ff"}
# The wording of these may change.
PROSE = {"message", "subject", "was", "now", "text"}


def lines_of(path):
    return [line.split() for line in path.read_text().splitlines()]


class Releases(support.TestCase):
    def assert_program_works(self, release, generated):
        sources = [release / "program.c", *sorted(generated.glob("*.c"))]
        program = self.compile(sources, flags=["-O0", f"-I{generated}"])
        resumed = self.command(program, input=(release / "saved.txt").read_bytes()).out
        self.assertEqual(resumed, (release / "resumed.txt").read_text(encoding="utf-8"))

    def assert_holds_all_of(self, new, old, place):
        """JSON may gain members."""
        if isinstance(old, dict):
            self.assertLessEqual(set(old), set(new), place)
            for key in set(old) - PROSE:
                self.assert_holds_all_of(new[key], old[key], f"{place}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), place)
            for at, pair in enumerate(zip(new, old)):
                self.assert_holds_all_of(*pair, f"{place}[{at}]")
        else:
            self.assertEqual(new, old, place)

    def test_nothing_was_regenerated(self):
        for name, expected in DIGESTS.items():
            digest = hashlib.sha256()
            for path in sorted((HERE / name).rglob("*")):
                if path.is_file() and path.name != "program.c":
                    digest.update(path.read_bytes())
            self.assertEqual(digest.hexdigest()[:16], expected)

    def test_committed_code_works_with_todays_runtime(self):
        for name in DIGESTS:
            self.assert_program_works(HERE / name, HERE / name / "generated")

    def test_the_program_works_with_todays_generated_code(self):
        for name in DIGESTS:
            for arguments in lines_of(HERE / name / "builds.txt"):
                self.animc("build", *arguments, "-o", self.dir / name, cwd=HERE / name / "assets")
            self.assert_program_works(HERE / name, self.dir / name)

    def test_commands_print_what_they_did(self):
        for name in DIGESTS:
            for number, arguments in enumerate(lines_of(HERE / name / "commands.txt"), 1):
                old = (HERE / name / "printed" / f"{number}.txt").read_text(encoding="utf-8")
                status = int(arguments[0] == "diff")
                new = self.animc(*arguments, cwd=HERE / name / "assets", status=status).out
                if "json" in arguments:
                    self.assert_holds_all_of(json.loads(new), json.loads(old), " ".join(arguments))
                else:
                    self.assertEqual(new, old, arguments)
