"""What the runtime and generated code promise beyond the rules of a tick."""

import support
from motion.hero_case import HERE, HERO, LAYOUTS, SANITIZE, WIDE, HeroCase
from moa.moa_model import Graph, Motion, write_graph


class Runtime(HeroCase):
    def every_form(self):
        """One source with each layout at each width."""
        wide = self.plain_graph(20, [1, 2**31 - 1], frames=65000)
        for layout in LAYOUTS:
            self.build_hero(layout, name=layout + "_narrow")
            self.animc("build", wide, "--dispatch", layout, "--name", layout + "_wide")
        names = [layout + width for layout in LAYOUTS for width in ("_narrow", "_wide")]
        self.write("all.h", "".join(f'#include "{name}.h"\n' for name in names))
        return self.write("all.c", "".join(f'#include "{name}.c"\n' for name in names))

    def assert_checks_hold(self, checks, source, *flags):
        program = self.compile([HERE / checks, source], "motion*", ["-O0", *SANITIZE, *flags])
        self.assertEqual(self.command(program).out, "done\n")

    def test_checks(self):
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.assert_checks_hold("checks.c", self.build_hero(layout))

    def test_corrupt_states_and_the_roster(self):
        for asset in (HERO, WIDE, [self.plain_graph(5, [1, 2, 3])]):
            for layout in LAYOUTS:
                with self.subTest(f"{asset[0]} {layout}"):
                    self.animc("build", *asset, "--dispatch", layout, "--name", "hero")
                    roster = ["-DROSTER"] * (layout == "packed")
                    self.assert_checks_hold("any_graph.c", "hero.c", *roster)

    def test_no_library_and_no_writable_data(self):
        self.assert_freestanding([self.every_form()], "motion*")

    @support.needs("arm-none-eabi-gcc")
    def test_no_library_on_cortex_m0(self):
        source = self.every_form()
        for level in ("-O0", "-Os"):
            flags = [level, "-mcpu=cortex-m0", "-mthumb", "-ffreestanding", "-nostdlib", "-r"]
            linked = self.compile([source], "motion*", flags, compiler="arm-none-eabi-gcc")
            needed = self.command("arm-none-eabi-nm", "-u", "-j", linked).out.split()
            self.assertEqual([name for name in needed if "__gnu_thumb1" not in name], [], level)

    @support.needs("clang", "clang++")
    def test_clang_and_cpp_have_no_warning(self):
        source = self.every_form()
        self.command("clang", "-std=c99", *support.STRICT, "-fsyntax-only", "-I", support.RUNTIME,
                     source, *support.RUNTIME.glob("animc_motion*.c"))
        self.command("clang++", "-std=c++11", *support.STRICT, "-fsyntax-only", "-I",
                     support.RUNTIME, self.write("use.cpp", '#include "all.h"\n'))  # fmt: skip

    def test_names_cost_nothing_until_they_are_asked_for(self):
        self.compile([self.build_hero("table")], "none", ["-O0", "-c"], "hero.o")
        self.assertNotIn(b"statue", (self.dir / "hero.o").read_bytes())

    def test_name_hashes_are_xxhash32(self):
        """The value for "abc" is among xxHash's published examples."""
        self.animc("build", write_graph(Graph([Motion("abc")], "abc"), self.dir / "g.moa"))
        main = '#include "g.h"\nint main(void) { return g_motion_hash(G_ABC) != 0x32D153FFu; }\n'
        self.command(self.compile([self.write("main.c", main)], "none"))

    def test_a_header_from_another_build_is_refused(self):
        for layout in LAYOUTS:
            self.build_hero(layout, "--fill", 3)
            header = self.read("hero.h")
            self.build_hero(layout)
            self.write("hero.h", header)
            outcome = self.command(support.CC, "-E", "-I", support.RUNTIME, "hero.c", status=1)
            self.assertIn("the header is from another build", outcome.err)
