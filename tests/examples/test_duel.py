"""examples/duel on the host and on the emulated micro:bit."""
import os
import re
import sys

import support
from example_project import ExampleProject

EXAMPLE = support.ROOT / "examples/duel"
BOARD = ["qemu-system-arm", "-M", "microbit", "-display", "none", "-monitor", "none",
         "-serial", "stdio", "-no-reboot", "-kernel", "build/duel"]

APPROACH = "rL." * 22 + "." * 5
COMBO = "p" + "." * 7 + "p" + "." * 9 + "k" + "." * 12
# Both fight, and the pictures have a spark, a fighter in the air, and the knockout.
MATCH = (APPROACH + "p.......?#" + "." * 30 + "Ur" + "." * 15 + "K" + "." * 8 + "?#" + "." * 60
         + ("r." * 30 + "k" + "." * 31) * 6 + "?#q")

# Plays one pair of random players with and without the link. The fight that is certain must be
# the one without lag, however often the one shown was wrong.
ROLLBACK = """#include "link.h"
#include <stdio.h>
#include <string.h>
int main(void) {
    static Link link;
    static Fight plain[3000 + LAG + 1];
    uint32_t random = 1, keys = 0;
    link_start(&link);
    fight_start(&plain[0]);
    for (int tick = 0; tick < 3000 + LAG; tick++) {
        keys = tick < LAG || tick >= 2990 ? 0 : tick % 7 ? keys : animc_random(&random) & 0x3B3F;
        plain[tick + 1] = plain[tick];
        fight_tick(&plain[tick + 1], keys & 255, keys >> 8);
        if (tick >= LAG) {
            link_tick(&link, keys & 255, keys >> 8);
            if (memcmp(&link.certain, &plain[tick + 1 - LAG], sizeof *plain) != 0) return 1;
        }
    }
    printf("%u", link.rollbacks);
    return memcmp(&link.shown, &plain[3000 + LAG], sizeof *plain) != 0;
}
"""


class Duel(ExampleProject):
    def play(self, script):
        return self.command("./host", "--console", input=script).out

    def healths(self, script):
        return [int(value) for value in re.findall(r"health=(\d+)", self.play(script + "?"))]

    def test_generated_code_is_current(self):
        self.assert_generated_code_is_current("duel")

    def test_the_art_is_what_the_script_draws(self):
        self.command(sys.executable, "-B", EXAMPLE / "art/draw.py", self.dir)
        self.assertEqual({path.name: path.read_bytes() for path in self.dir.iterdir()},
                         {path.name: path.read_bytes() for path in EXAMPLE.glob("*/*.aseprite")})

    def test_rollback_ends_where_play_without_lag_does(self):
        self.animc("build", EXAMPLE / "assets/fighter.animc")
        sources = [self.write("main.c", ROLLBACK), "fighter.c", EXAMPLE / "fight.c",
                   EXAMPLE / "link.c"]
        program = self.compile(sources, "motion*", ["-O0", f"-I{EXAMPLE}"])
        self.assertGreater(int(self.command(program).out), 300)

    @support.needs("sdl2-config", "arm-none-eabi-gcc", "qemu-system-arm", "timeout")
    def test_the_firmware_draws_what_the_desktop_does(self):
        self.animc("build", *EXAMPLE.glob("assets/*.animc"))
        sdl = self.command("sdl2-config", "--cflags", "--libs").out.split()
        game = [path for path in EXAMPLE.glob("*.c") if path.name != "firmware.c"]
        self.compile([*game, "fighter.c", "stage.c", *support.runtime_sources("sprite"), *sdl],
                     "motion*", output="host")
        self.check_hits()
        # The window opens, and is still playing when it is asked to close.
        self.command("timeout", 0.3, "./host", status=124,
                     env=dict(os.environ, SDL_VIDEODRIVER="dummy"))

        report = self.build_firmware()
        host = self.play(MATCH).splitlines()
        self.assertEqual([line.split()[:4:3] for line in host[::129]],
                         [["jab", "hurt"], ["stand", "dive"], ["win", "down"]])
        self.assertGreater(len(set(host)), 150)
        self.assertTrue(self.command(*BOARD, input=MATCH, timeout=120).out.splitlines() == host)

        readme = (EXAMPLE / "README.md").read_text()
        for memory in ("Flash", "RAM"):
            used = int(re.search(rf"{memory.upper()}: +(\d+) B", report)[1])
            stated = int(re.search(rf"\| {memory}\D*([\d,]+) ", readme)[1].replace(",", ""))
            self.assertLess(abs(used - stated), used / 10, f"{memory}: {used}")

    def build_firmware(self):
        """Returns what the build printed. Only the parts of the runtime that it uses are kept."""
        prefix = self.dir / "prefix"
        self.command("cmake", "--install", support.BUILD_DIR, "--prefix", prefix)
        for source in prefix.rglob("animc_*.c"):
            if not source.name.startswith(("animc_motion", "animc_sprite")):
                source.unlink()
        self.command("cmake", "-S", EXAMPLE, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}",
                     "--toolchain", support.ROOT / "examples/firmware/cortex-m0.cmake",
                     env=dict(os.environ, CFLAGS=" ".join(support.STRICT)))
        return self.command("cmake", "--build", "build").out

    def check_hits(self):
        self.assertEqual(self.healths("p" + "." * 20), [60, 60])
        self.assertEqual(self.healths(APPROACH + COMBO), [60, 60 - 4 - 7 - 10])
        self.assertEqual(self.healths(APPROACH + "P" + "." * 20), [56, 60])
        # A crouch ducks under a jab's box, and a guard stops a kick but not a sweep.
        self.assertEqual(self.healths(APPROACH + "D." * 9 + "p" + "D." * 20), [60, 60])
        self.assertEqual(self.healths(APPROACH + "k" + "R." * 20), [60, 60])
        self.assertEqual(self.healths(APPROACH + "dk" + "R." * 20), [60, 52])
