"""The input of `run` and of the harness, the choice of layout, and --stats."""

import random
import re

import support
from motion.hero_case import HERO, LAYOUTS, WIDE, HeroCase
from support.bench_graph import bench_graph
from support.measure import cortex_size
from moa.moa_model import write_graph

PUNCH = "0\tidle\t0\tplay\n1\tidle\t1\tplay\n2\tpunch\t0\tfill\n3\tpunch\t1\tfill\n"
SPELLINGS = ["0 0 2 0", "0*2\r\n2*1\t9*0\n2147483647\n\n", "\ufeff00\u30000\u00a02\r0\x1a"]
FAULTS = ["-1", "x", "1x", "1,2", "*3", "3*", "1*2*3", "1.5", "2147483648", "0*2147483648",
          "18446744073709551617"]  # fmt: skip


class Input(HeroCase):
    def test_run_and_the_harness_read_alike(self):
        harness = self.compile([self.build_hero("auto", "--harness"), "hero_harness.c"], "motion*")
        for program in ([support.ANIMC, "run", *HERO], [harness], [harness, "--seed", 7]):
            self.assertEqual(self.command(*program).out, "")
            for text in SPELLINGS:
                self.assertEqual(self.command(*program, input=text).out, PUNCH, (program, text))
            for text in FAULTS:
                self.assertEqual(self.command(*program, input=text, status=1).out, "")
        self.assertIn("usage", self.command(harness, "--frames", status=2).err)

    def test_both_read_names_flags_and_comments(self):
        self.write("odd.animc", 'event "a b", "7", パンチ\nflag "-", up\n'
                   'motion idle {\nframes 9\non "a b" if "-" -> one\non "7" -> one\n'
                   'on パンチ if not up -> one\n}\nmotion one { frames 1 }\n')
        self.animc("build", "odd.animc", "--harness")
        harness = self.compile(["odd.c", "odd_harness.c"], "motion*")
        played = {
            '"a b" +- "a b"': "idle one", '+"-"\u3000?"a b"*1 ; 2 2\n0': "one idle",
            '7 "7"': "idle one", "+up パンチ*2 -?up ?パンチ": "idle idle one",
            '+?down ?kick*2 ?"" -- 1': "idle idle idle idle",
        }
        for program in ([support.ANIMC, "run", "odd.animc"], [harness]):
            for text, motions in played.items():
                lines = self.command(*program, input=text).out.splitlines()
                self.assertEqual(" ".join(line.split()[1] for line in lines), motions, text)
            for text in ["up", "+down", "+up*2", "+", "?", '"a b', '"7"x', 'x"7"', "a b", '"7"*']:
                self.assertEqual(self.command(*program, input=text, status=1).out, "", text)
        named = self.animc("run", *HERO, input="0 0 punch 0").out
        self.assertEqual(named, PUNCH)

    def test_run_places_every_fault(self):
        self.write("in.txt", "0 two\n0*5 99999999999\n")
        outcome = self.animc("run", *HERO, "--input", "in.txt", status=1)
        self.assertEqual(re.findall(r"in.txt:(\d+:\d+): error", outcome.err), ["1:3", "2:5"])
        self.assertEqual((outcome.out, outcome.codes()), ("", ["bad-input"] * 2))


class Layouts(HeroCase):
    def layout(self, path, *options):
        codes = self.animc("build", path, "-Wno-unreachable-motion", *options).codes()
        return "table" if "ANIMC_KEYS" in self.read("plain.c") else "packed", codes

    def test_auto_is_the_table_up_to_its_limit(self):
        """127 events and event 0 make 128 columns and 128 slots."""
        self.assertEqual(self.layout(self.plain_graph(1023, range(1, 128))), ("table", []))
        path = self.plain_graph(1024, range(1, 128))
        self.assertEqual(self.layout(path), ("packed", []))
        self.assertEqual(self.layout(path, "--dispatch", "table"), ("table", []))

    def test_a_table_past_a_limit_is_built_packed_with_a_warning(self):
        fits = self.layout(self.plain_graph(2048, range(1, 2048)), "--dispatch", "table")
        self.assertEqual(fits, ("table", []))
        sparse = random.Random(1).sample(range(1, 2**31), 9000)
        for motions, events in [(2049, range(1, 2048)), (2, sparse), (2, range(1, 2**18 + 1))]:
            path = self.plain_graph(motions, events)
            built = self.layout(path, "--dispatch", "table")
            self.assertEqual(built, ("packed", ["table-too-large"]))

    @support.needs("arm-none-eabi-gcc")
    def test_stats_are_what_a_linker_finds(self):
        many = write_graph(bench_graph(64), self.dir / "many.moa")
        for asset in (HERO, [many], WIDE):
            stats = self.animc("build", *asset, "--stats").out
            self.assertRegex(stats, r"table .*chosen")
            for layout in LAYOUTS:
                self.animc("build", *asset, "--dispatch", layout, "--name", "hero")
                sources = ["hero.c", *support.RUNTIME.glob("animc_motion*.c")]
                size = cortex_size(self.dir, sources, ["hero_init", "hero_tick"])
                stated = int(re.search(layout + r"\D+([\d,]+)", stats)[1].replace(",", ""))
                margin = 0.15 if layout == "switch" else 0.08
                self.assertAlmostEqual(stated / size.total, 1, delta=margin, msg=f"{size} {stats}")
