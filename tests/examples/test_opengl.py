"""examples/opengl, under Xvfb with Mesa, against the software picture."""
import os
import sys

import support
from draw.pictures import Picture, share_within
from draw.scenes import EVERYTHING, write_art
from example_project import ExampleProject

EXAMPLE = support.ROOT / "examples/opengl"


class OpenGl(ExampleProject):
    def picture(self, name):
        head, _, rgb = (self.dir / name).read_bytes().partition(b"\n")
        rgba = bytearray(b"\xff" * (len(rgb) // 3 * 4))
        for channel in range(3):
            rgba[channel::4] = rgb[channel::3]
        return Picture(*map(int, head.split()[1:3]), bytes(rgba))

    def both_pictures(self, frame):
        self.command("xvfb-run", "-a", "build/parade", frame, "gl.ppm", "soft.ppm",
                     env=dict(os.environ, LIBGL_ALWAYS_SOFTWARE="1", SDL_VIDEODRIVER="x11"))
        return self.picture("gl.ppm"), self.picture("soft.ppm")

    def test_generated_code_is_current(self):
        self.assert_generated_code_is_current("opengl")

    def test_the_art_is_what_the_script_makes(self):
        self.command(sys.executable, EXAMPLE / "make_art.py", self.dir)
        made = {path.name: path.read_bytes() for path in self.dir.iterdir()}
        kept = [*EXAMPLE.glob("assets/*.tga"), *EXAMPLE.glob("assets/*.x")]
        self.assertTrue(made == {path.name: path.read_bytes() for path in kept})

    @support.needs("sdl2-config", "xvfb-run")
    def test_opengl_draws_what_the_rasteriser_does(self):
        self.build("opengl")
        opengl, software = self.both_pictures(470)
        self.assertGreater(len(set(software.colours())), 3000)
        self.assertGreater(share_within(opengl, software, 24), 0.995)

        # The same program with a scene that has every kind of shape.
        write_art(self.dir / "opengl/assets")
        self.write("opengl/assets/parade.hsp", EVERYTHING)
        self.command("cmake", "--build", "build", "-j", os.cpu_count())
        opengl, software = self.both_pictures(7)
        self.assertGreater(len(set(software.colours())), 300)
        self.assertGreater(share_within(opengl, software, 24), 0.98)
