"""examples/opengl, under Xvfb with Mesa, against the software picture."""
import os
import shutil
import sys

import support
from draw.pictures import Picture, share_within
from draw.scenes import EVERYTHING, runtime_object, write_art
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
        sdl = self.command("sdl2-config", "--cflags", "--libs").out
        sdl = sdl.replace("-I", "-isystem").split()
        self.compile([EXAMPLE / "main.c", EXAMPLE / "draw_gl.c", "parade.c", runtime_object(), *sdl,
                      "-lGL"], "none", output="parade")
        self.command("xvfb-run", "-a", "./parade", frame, "gl.ppm", "soft.ppm",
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
        for path in (EXAMPLE / "generated").iterdir():
            shutil.copy(path, self.dir)
        opengl, software = self.both_pictures(470)
        self.assertGreater(len(set(software.colours())), 3000)
        self.assertGreater(share_within(opengl, software, 24), 0.995)

    @support.needs("sdl2-config", "xvfb-run")
    def test_also_in_a_scene_with_every_kind_of_shape(self):
        write_art(self.dir)
        self.animc("build", self.write("parade.hsp", EVERYTHING), "--draw")
        opengl, software = self.both_pictures(7)
        self.assertGreater(len(set(software.colours())), 300)
        self.assertGreater(share_within(opengl, software, 24), 0.98)

    @support.needs("sdl2-config")
    def test_cmake_configures_it(self):
        self.command("cmake", "--install", support.BUILD_DIR, "--prefix", self.dir / "prefix")
        self.command("cmake", "-S", EXAMPLE, "-B", "build",
                     f"-DCMAKE_PREFIX_PATH={self.dir}/prefix")
        if support.SCALE > 1:
            self.command("cmake", "--build", "build", "-j", os.cpu_count())
