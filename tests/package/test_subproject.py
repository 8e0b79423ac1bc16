"""animc inside another project, by FetchContent and by add_subdirectory."""
import json
import shutil

import support
from game_project import GameProject

QUICK_HOST_BUILD = "-DANIMC_HOST_CMAKE_ARGS=-DCMAKE_C_FLAGS_RELEASE=-O0"


@support.needs("git", "ninja", "make")
class Subproject(GameProject):
    def publish(self):
        """A repository of the working tree's product, tagged v1. Returns its URL."""
        origin = self.dir / "origin"
        for folder in ("cmake", "compiler", "docs", "gen", "grammar", "runtime"):
            shutil.copytree(support.ROOT / folder, origin / folder)
        for name in ("CMakeLists.txt", "LICENSE"):
            shutil.copy(support.ROOT / name, origin)
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.invalid",
               "-c", "commit.gpgSign=false", "-c", "tag.gpgSign=false"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Publish"], ["tag", "v1"]):
            self.command(*git, *step)
        return f"file://{origin}"

    def test_fetch_content_with_ninja(self):
        self.configure("ninja", f"-DANIMC_URL={self.publish()}", QUICK_HOST_BUILD)
        self.assert_builds_once()

    @support.needs("powerpc-linux-gnu-gcc", "qemu-ppc")
    def test_fetch_content_with_make_under_a_cross_toolchain(self):
        toolchain = self.write("powerpc.cmake", """
            set(CMAKE_SYSTEM_NAME Linux)
            set(CMAKE_C_COMPILER powerpc-linux-gnu-gcc)
            set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
            set(CMAKE_FIND_ROOT_PATH /usr/powerpc-linux-gnu)
            set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
            set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
        """)
        self.configure("make", f"-DANIMC_URL={self.publish()}", QUICK_HOST_BUILD,
                       f"-DCMAKE_TOOLCHAIN_FILE={toolchain}")
        self.assert_builds_once("qemu-ppc")

    def test_a_subdirectory_adds_no_tests_flags_or_install_rules(self):
        self.configure("make", f"-DANIMC_SOURCE={support.ROOT}",
                       f"-DANIMC_EXECUTABLE={support.ANIMC}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=1")
        self.assert_builds_once()
        self.assertIn("Total Tests: 0", self.command("ctest", "-N", cwd=self.binaries).out)
        self.command("cmake", "--install", self.binaries, "--prefix", self.dir / "prefix")
        self.assertFalse((self.dir / "prefix").exists())
        entries = json.loads((self.binaries / "compile_commands.json").read_text())
        (main,) = [entry["command"] for entry in entries if entry["file"].endswith("/main.c")]
        self.assertEqual({word[:2] for word in main.split() if word[0] == "-"}, {"-I", "-o", "-c"})
