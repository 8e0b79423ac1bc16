"""A user's CMake project outside the checkout, with spaces and Japanese in its paths."""
import os
import re
import shutil
import struct
import time

import support

GENERATORS = {"ninja": "Ninja", "make": "Unix Makefiles"}
EXPECTED = "斬る event=4 fill=2 ticks=6 speed=1\n"
ASSETS = "my ゲーム/素材 1"

GRAPH = """Motion Accelerator File ver6.0 type01
#TRUNK {
    "idle", "idle.qua", "Idling0", 0, 0, 0, 0
    "斬る", "斬る.qua", "Normal0", 0, 4, 0, 0
}
"""


def clip(frames):
    """A .qua of version 1 that plays once and has no keys."""
    return struct.pack("<i256sii", 11223, b"", frames, 2)


class GameProject(support.TestCase):
    cmake = "cmake"

    def setUp(self):
        super().setUp()
        self.project = self.dir / "my ゲーム"
        self.binaries = self.dir / "build 出力"
        shutil.copytree(support.ROOT / "tests/package/fixtures/game", self.project)
        self.write(f"{ASSETS}/勇者.moa", GRAPH)
        self.write(f"{ASSETS}/idle.qua", clip(10))
        self.write(f"{ASSETS}/斬る.qua", clip(6))
        self.write(f"{ASSETS}/events.csv", "name,number\nstrike,4\n")
        self.write(f"{ASSETS}/town guard.set", '(include "parts/all.inc")\n')
        self.write(f"{ASSETS}/parts/all.inc", '(include "立つ 1.inc")\n')
        self.write(f"{ASSETS}/parts/立つ 1.inc", '{stand {anm "watch"}}\n')

    def edit(self, name, content):
        # File times advance in steps of a few milliseconds.
        time.sleep(0.02)
        self.write(f"{ASSETS}/{name}", content)

    def configure(self, tool, *arguments):
        self.command(self.cmake, "-S", self.project, "-B", self.binaries, "-G", GENERATORS[tool],
                     *arguments)

    def build(self):
        """Builds, and returns what was done: "asset NAME", the C files compiled, and "link"."""
        outcome = support.run(self.cmake, "--build", self.binaries, "-j", os.cpu_count(),
                              timeout=500)
        self.assertEqual(outcome.status, 0, outcome.out[-4000:] + outcome.err[-4000:])
        work = set(re.findall(r"Compiling (asset \w+)", outcome.out))
        work |= set(re.findall(r"Building C object .*?(\w+\.c)\.o", outcome.out))
        work |= set(re.findall(r"Building (animc for the host)", outcome.out))
        return work | ({"link"} if "Linking" in outcome.out else set())

    def play(self, *emulator):
        return self.command(*emulator, self.binaries / "game").out

    def assert_builds_once(self, *emulator):
        self.assertLessEqual({"asset hero", "asset town_guard", "link"}, self.build())
        self.assertEqual(self.play(*emulator), EXPECTED)
        self.assertEqual(self.build(), set())
