"""examples/stickman in its headless mode."""
import itertools
import struct
import sys

import support
from example_project import ExampleProject

EXAMPLE = support.ROOT / "examples/stickman"


class Stickman(ExampleProject):
    def play(self, script, *picture):
        lines = self.command("build/stickman", "--headless", script, *picture).out.splitlines()
        return [line.split()[1:] for line in lines]

    def motions(self, script):
        return [name for name, _ in itertools.groupby(row[0] for row in self.play(script))]

    def figure_height(self, script):
        self.play(script, "picture.bmp")
        picture = (self.dir / "picture.bmp").read_bytes()
        (start,) = struct.unpack_from("<I", picture, 10)
        stride = (len(picture) - start) // 360
        return sum(bytes([30] * 3) in picture[at:at + stride]
                   for at in range(start, len(picture), stride))

    def test_generated_code_is_current(self):
        self.assert_generated_code_is_current("stickman")

    def test_the_keys_are_those_that_the_script_draws(self):
        self.command(sys.executable, EXAMPLE / "draw_keys.py", self.dir)
        drawn = {path.name: path.read_bytes() for path in self.dir.iterdir()}
        self.assertEqual(drawn, {path.name: path.read_bytes() for path in EXAMPLE.glob("*/*.qua")})

    @support.needs("sdl2-config")
    def test_keys_drive_the_figure(self):
        self.build("stickman")
        self.assertEqual(self.play("r" * 20)[-1][:3], ["walk", "play", "x=360"])
        self.assertEqual(self.motions("a" + "." * 10 + "a" + "." * 150),
                         ["punch", "kick", "stand", "pant"])
        self.assertEqual(self.motions("a" + "." * 22 + "a" + "." * 9), ["punch", "stand"])
        self.assertEqual(set(self.motions("." * 3000)), {"stand", "wave", "stretch"})

        # The hips sink by 48 in the seven steps of the blend.
        ducking = self.play("d" * 9)
        self.assertEqual([row[1] for row in ducking], ["blend"] * 8 + ["play"])
        for step, row in enumerate(ducking[:8]):
            self.assertAlmostEqual(float(row[3].split("=")[1]), -48 * step / 7, delta=0.06)

        standing, blending, crouching = map(self.figure_height, (".", "d" * 5, "d" * 12))
        self.assertAlmostEqual(standing, 178, delta=4)
        self.assertLess(blending, standing - 10)
        self.assertLess(crouching, blending - 10)
