"""The installed tree and the packages, used as docs/build-integration.md says."""
import os
import re
import shutil

import support
from game_project import EXPECTED, GRAPH, GameProject, clip

MANUAL = (support.ROOT / "docs/build-integration.md").read_text()

HERO_MAIN = """#include "hero.h"
#include <stdio.h>
int main(void) {
    hero_state hero;
    hero_init(&hero);
    hero_tick(&hero, 4);
    printf("%u\\n", hero_pose(&hero).fill_frame);
    return 0;
}
"""


def documented(language):
    return re.search(f"(?s)```{language}\n(.*?)```", MANUAL).group(1)


def install(test, name):
    """Installs, then moves the tree, which must not matter."""
    test.command("cmake", "--install", support.BUILD_DIR, "--prefix", test.dir / "first")
    return (test.dir / "first").rename(test.dir / name)


class FindPackage(GameProject):
    def check_rebuilds(self, tool):
        self.configure(tool, f"-DCMAKE_PREFIX_PATH={install(self, 'prefix 置き場')}")
        self.assert_builds_once()
        guard = {"asset town_guard", "town_guard.c", "main.c", "link"}
        hero = {"asset hero", "hero.c", "main.c", "link"}

        self.edit("parts/立つ 1.inc", '; only a comment\n{stand {anm "watch"}}\n')
        self.assertEqual(self.build(), {"asset town_guard"})
        self.assertEqual(self.build(), set())

        self.edit("parts/立つ 1.inc", '{stand {anm "watch" 3}}\n')
        self.assertEqual(self.build(), guard)
        self.edit("斬る.qua", clip(9))
        self.assertEqual(self.build(), hero)
        self.edit("events.csv", "name,number\nstrike,4\nspare,5\n")
        self.assertEqual(self.build(), hero)
        self.configure(tool, "-DFILL=3")
        self.assertEqual(self.build(), hero)
        self.assertEqual(self.play(), "斬る event=4 fill=3 ticks=9 speed=3\n")

        self.edit("parts/all.inc", '{stand {anm "watch" 3}}\n')
        (self.project / "素材 1/parts/立つ 1.inc").unlink()
        self.assertEqual(self.build(), {"asset town_guard"})
        self.assertEqual(self.build(), set())

        shutil.rmtree(self.binaries / "game_assets")
        self.assertIn("hero.c", self.build())
        self.assertEqual(self.build(), set())

        self.edit("parts/all.inc", "{stand\n")
        for _ in range(2):
            failure = support.run("cmake", "--build", self.binaries)
            self.assertNotEqual(failure.status, 0)
            self.assertRegex(failure.out + failure.err, r"all\.inc:\d+:\d+: error")

    @support.needs("ninja")
    def test_ninja_rebuilds_what_an_edit_touches(self):
        self.check_rebuilds("ninja")

    @support.needs("make")
    def test_make_rebuilds_what_an_edit_touches(self):
        self.check_rebuilds("make")

    def test_misuse_is_named(self):
        prefix = install(self, "prefix")
        calls = {
            "animc_add_assets(nothing FILES a.moa)": 'no target called "nothing"',
            "animc_add_assets(game a.moa)": "unknown arguments: a.moa",
            "animc_add_assets(game NAME a)": "FILES names no asset",
            "animc_add_assets(game FILES a.moa CLIPS)": "no value after CLIPS",
            "animc_add_assets(game FILES a/b.moa c/b.set)": "another NAME",
        }
        for call, message in calls.items():
            self.write(self.project / "CMakeLists.txt",
                       "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
                       f"find_package(animc REQUIRED)\nadd_executable(game main.c)\n{call}\n")
            failure = self.command("cmake", "-S", self.project, "-B", self.binaries,
                                   f"-DCMAKE_PREFIX_PATH={prefix}", status=1)
            self.assertIn(message, " ".join(failure.err.split()))

    @support.needs("dpkg-deb", "dpkg-shlibdeps", "file", "ninja")
    def test_the_deb_and_the_tarball(self):
        self.command("cpack", "--config", support.BUILD_DIR / "CPackConfig.cmake", "-B", self.dir)
        (deb,) = self.dir.glob("animc_*.deb")
        (tarball,) = self.dir.glob("animc-*.tar.gz")
        self.assertRegex(self.command("dpkg-deb", "--field", deb, "Depends").out, r"^libc6 [^,]*$")
        self.command("dpkg-deb", "--extract", deb, "root")
        self.assertTrue((self.dir / "root/usr/share/man/man1/animc.1").is_file())
        self.configure("ninja", f"-DCMAKE_PREFIX_PATH={self.dir}/root/usr")
        self.build()
        self.assertEqual(self.play(), EXPECTED)

        self.command("tar", "xf", tarball)
        (program,) = self.dir.glob("animc-*/bin/animc")
        self.assertEqual(self.command(program, "--version").out, self.animc("--version").out)


class WithoutCMake(support.TestCase):
    def setUp(self):
        super().setUp()
        self.write("main.c", HERO_MAIN)
        self.write("hero.moa", GRAPH)
        self.write("clips.csv", "name,frames\nidle,20\n斬る,8\n")
        prefix = install(self, "prefix")
        (pc_file,) = prefix.glob("**/animc.pc")
        self.environment = dict(os.environ, PKG_CONFIG_PATH=str(pc_file.parent), LC_ALL="C",
                                PATH=f"{prefix}/bin:{os.environ['PATH']}")
        # The Makefile would take this for the program's name.
        self.environment.pop("ANIMC", None)

    def make(self):
        return self.command("make", "--no-print-directory", env=self.environment).out

    @support.needs("make", "pkg-config")
    def test_the_documented_makefile(self):
        self.write("Makefile", documented("make"))
        self.make()
        self.assertEqual(self.command("./game").out, "7\n")
        self.assertIn("is up to date", self.make())

        self.write("clips.csv", "name,frames\n\nidle,20\n斬る,8\n")
        self.assertRegex(self.make(), r"\Aanimc build [^\n]*\n\Z")
        self.write("clips.csv", "name,frames\nidle,20\n斬る,6\n")
        self.make()
        self.assertEqual(self.command("./game").out, "5\n")

    def test_the_documented_vendoring(self):
        self.command("sh", "-ec", documented("sh"), env=self.environment)
        self.assertEqual(self.command("./game").out, "7\n")


class RuntimeCommand(support.TestCase):
    def test_it_writes_the_sources_and_replaces_older_ones(self):
        sources = {path.name: path.read_bytes() for path in support.RUNTIME.glob("*.[ch]")}
        for name, content in sources.items():
            self.write(f"out/{name}", content + b"/* of another release */\n")
        self.animc("runtime", "-o", "out")
        written = {path.name: path.read_bytes() for path in (self.dir / "out").iterdir()}
        self.assertEqual(written, sources)

    def test_it_spares_a_file_of_the_user(self):
        self.write("animc.h", "int mine;\n")
        self.assertEqual(self.animc("runtime", status=2).codes(), ["output-clash"])
        self.assertEqual(os.listdir(self.dir), ["animc.h"])
