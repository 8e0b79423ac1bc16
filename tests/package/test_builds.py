"""Projects that differ from the usual one: an old CMake, unity builds, generated side files."""
import json
import os
import re

import support
from game_project import ASSETS, GRAPH, GameProject, clip
from test_installed import install

OLDEST_CMAKE = support.ROOT / "build/oldest-cmake/bin/cmake"
MAIN = '#include "hero.h"\nint main(void) { hero_state s; hero_init(&s); return 0; }\n'


class OldestCMake(GameProject):
    @support.needs(str(OLDEST_CMAKE), "ninja", "make")
    def test_it_builds_and_then_has_nothing_to_do(self):
        declared = re.search(r"VERSION ([\d.]+)", (support.ROOT / "CMakeLists.txt").read_text())[1]
        self.assertIn(f" {declared}.", self.command(OLDEST_CMAKE, "--version").out)
        self.cmake = OLDEST_CMAKE
        prefix = install(self, "prefix")
        for tool in ("ninja", "make"):
            with self.subTest(tool):
                self.binaries = self.dir / tool
                self.write(f"{ASSETS}/斬る.qua", clip(6))
                self.configure(tool, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_UNITY_BUILD=ON")
                self.assert_builds_once()
                self.edit("斬る.qua", clip(9))
                self.assertIn("asset hero", self.build())
        self.command(OLDEST_CMAKE, "-S", support.ROOT, "-B", "animc", "-G", "Ninja")


@support.needs("ninja")
class Layouts(GameProject):
    def describe(self, rules, status=0):
        self.project = self.dir / "game"
        self.write("game/main.c", MAIN)
        self.write("game/art/hero.moa", GRAPH)
        self.write("game/lengths.txt", "name,frames\nidle,10\n斬る,6\n")
        self.write("game/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.21)
            project(game C)
            add_subdirectory("{support.ROOT}" animc)
            set(table ${{CMAKE_BINARY_DIR}}/made.csv)
            add_custom_command(OUTPUT ${{table}}
                COMMAND ${{CMAKE_COMMAND}} -E copy ${{CMAKE_SOURCE_DIR}}/lengths.txt ${{table}})
            add_executable(game main.c)
            add_executable(tool main.c)
            animc_add_assets(game FILES art/hero.moa CLIPS ${{table}} OUTPUT_DIRECTORY both)
            {rules}
        """)
        return self.command("cmake", "-S", self.project, "-B", self.binaries, "-G", "Ninja",
                            f"-DANIMC_EXECUTABLE={support.ANIMC}", "-DCMAKE_UNITY_BUILD=ON",
                            "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", status=status)

    def test_a_generated_table_a_shared_folder_and_a_file_that_appears(self):
        self.describe("animc_add_assets(tool FILES art/hero.moa CLIPS ${table} "
                      "OUTPUT_DIRECTORY both)")
        self.assertIn("asset hero", self.build())
        self.assertEqual(self.build(), set())
        self.write("game/art/idle.qua", clip(10))
        later = os.stat(self.binaries / "game").st_mtime + 1
        os.utime(self.project / "art", (later, later))
        self.assertIn("asset hero", self.build())

    def test_two_targets_that_would_write_one_file_differently(self):
        outcome = self.describe("animc_add_assets(tool FILES art/hero.moa CLIPS ${table} FILL 2 "
                                "OUTPUT_DIRECTORY both)", status=1)
        self.assertIn("another target already writes", outcome.err)


class OtherToolchains(support.TestCase):
    @support.needs("clang", "llvm-lib", "ninja", "x86_64-w64-mingw32-gcc")
    def test_the_driver_of_clang_cl_is_given_none_of_gccs_flags(self):
        # Microsoft's headers are not to be had, so only the freestanding runtime can be compiled.
        driver = self.dir / "clang-cl"
        driver.symlink_to(self.command("which", "clang").out.strip())
        self.command(
            "cmake", "-S", support.ROOT, "-B", "out", "-G", "Ninja", "-DCMAKE_SYSTEM_NAME=Windows",
            f"-DCMAKE_C_COMPILER={driver}", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            "-DCMAKE_AR=llvm-lib", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            "-DCMAKE_C_FLAGS=/clang:-ffreestanding -Werror=unknown-argument /DANIMC_NO_SIMD",
            "-DCMAKE_C_FLAGS_RELEASE=/Od", "-DZLIB_INCLUDE_DIR=/usr/x86_64-w64-mingw32/include",
            "-DZLIB_LIBRARY=/usr/x86_64-w64-mingw32/lib/libz.a")
        self.command("cmake", "--build", "out", "--target", "animc_runtime")
        entries = json.loads(self.read("out/compile_commands.json"))
        commands = [entry["command"] for entry in entries]
        self.assertTrue(any("/compiler/" in command for command in commands))
        self.assertEqual([command for command in commands if re.search(" -(f|Wno|Wl)", command)],
                         [])

    @support.needs("musl-gcc")
    def test_shift_jis_reads_on_musl_as_windows_wrote_it(self):
        base = support.ROOT / "compiler/base"
        names = ("arena", "hash", "names", "str", "vec", "system/os_posix", "text/encoding",
                 "text/unicode")
        self.command("musl-gcc", "-static", "-D_DEFAULT_SOURCE", f"-I{base.parent}",
                     f"-I{support.BUILD_DIR}/header_libraries", "-o", "decode",
                     support.ROOT / "tests/package/decode.c", *(base / f"{n}.c" for n in names),
                     support.BUILD_DIR / "generated/blank_lexer.c")
        text = "待機\\表~ｱ＼～∥－￠￡￢"
        self.assertEqual(self.command("./decode", input=text.encode("cp932")).out, text)
        # Windows' own additions must read right, or as a character that every lexer refuses.
        self.assertRegex(self.command("./decode", input="①".encode("cp932")).out, "^(①|\ufffd)")
