"""Scripts whose fingerprint has changed since the first release still load its saved states.

saved.txt and resumed.txt were written by program.c, built with that release's compiler and runtime.
"""
import hashlib
import shutil
from pathlib import Path

import support

FOLDER = Path(__file__).resolve().parent / "corrected_scripts"
SAVED = (FOLDER / "saved.txt").read_text()
RESUMED = (FOLDER / "resumed.txt").read_text()


class CorrectedScripts(support.TestCase):
    def build(self):
        for line in (FOLDER / "builds.txt").read_text().splitlines():
            self.animc("build", *line.split(), "-o", "generated")
        sources = [FOLDER / "program.c", *sorted(self.dir.glob("generated/*.c"))]
        return self.compile(sources, flags=["-O0", "-Igenerated"])

    def test_nothing_was_regenerated(self):
        digest = hashlib.sha256((SAVED + RESUMED).encode()).hexdigest()
        self.assertEqual(digest[:16], "c743cc24315457cb")

    def test_old_states_load_and_new_ones_outlast_new_art(self):
        shutil.copytree(FOLDER / "assets", self.dir, dirs_exist_ok=True)
        program = self.build()
        self.assertEqual(self.command(program, input=SAVED).out, RESUMED)
        saved_today = self.command(program, "save").out
        for old, new in zip(SAVED.split(), saved_today.split()):
            self.assertNotEqual(old[4:20], new[4:20], "the fingerprint should have changed")

        self.write("flag.x", self.read("flag.x").replace("0.5", "0.75"))
        self.assertEqual(self.command(self.build(), input=saved_today).out.count("loaded"), 4)
