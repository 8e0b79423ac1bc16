"""The C that a script becomes."""
import random

import support
from hsp_case import SCENE, HspCase

NAMES = [
    "弾", "表", "ソ能", "count", "COUNT_", "a_1", "a(1)", "A(2)", "_a", "a__b", "a_b", "static",
    "null", "camera", "light", "list_count", "spark", "Ａ", "x" * 50,
]  # fmt: skip


class Generated(HspCase):
    def assert_harness_agrees(self, script, *runs, **options):
        self.animc("build", script, "--name", "a", "--harness")
        harness = self.compile(["a.c", "a_harness.c"], "scene*", **options)
        for arguments in runs:
            expected = self.animc("run", script, *arguments).out
            self.assertNotEqual(expected, "")
            self.assertEqual(self.command(harness, *arguments).out, expected, arguments)

    def test_the_harness_takes_the_options_of_run(self):
        self.assert_harness_agrees(
            SCENE,
            [],
            ["--object", "ROBOT", "--frames", 90],
            ["--list", "spark", "--seed", 7],
            ["--all", "--frames", 150, "--seed", 3],
        )
        for wrong in (["--object", "nobody"], ["--list", "nothing"], ["--fast"]):
            self.command(self.dir / "program", *wrong, status=2)
            self.animc("run", SCENE, *wrong, status=2)

    def test_the_seed_matters(self):
        traces = {self.animc("run", SCENE, "--all", "--seed", seed).out for seed in (1, 2, 3)}
        self.assertEqual(len(traces), 3)

    @support.needs("clang")
    def test_no_flags_change_a_bit(self):
        everything = ["--all", "--frames", 200]
        fusing = ["-O2", "-march=native", "-ffp-contract=fast"]
        self.assert_harness_agrees(SCENE, everything, flags=fusing, compiler="clang")
        self.assert_harness_agrees(SCENE, everything, flags=[*fusing, "-DANIMC_NO_SIMD"])

    def test_it_is_freestanding(self):
        self.animc("build", SCENE)
        self.assert_freestanding(["scene.c"], "scene*")

    @support.needs("c++")
    def test_hostile_names(self):
        script = "".join(
            f'addxfile {name}, "*/ ??/ \\\\ {number}.x" : m = {name}\n'
            f"newevent {name} : e = {name} : event_addpos e, {number} : event_wait e, 9\n"
            f"regobj {name}, m, 0, e\n"
            for number, name in enumerate(NAMES)
        )
        self.assert_harness_agrees(
            self.write("names.hsp", script), ["--all", "--frames", 3], ["--object", "表"]
        )
        self.command("c++", "-std=c++11", *support.STRICT, "-I", support.RUNTIME, "-fsyntax-only",
                     "-x", "c++", "a.h")  # fmt: skip

    def test_a_script_with_nothing_in_it(self):
        self.assert_harness_agrees(self.write("empty.hsp", ""), ["--all", "--frames", 1])

    def test_a_header_of_another_build_is_refused(self):
        self.on("build", "newevent e : event_wait e, 1")
        old_header = self.read("a.h")
        self.on("build", "newevent e : event_wait e, 2")
        self.write("a.h", old_header)
        outcome = self.command(support.CC, "-I", support.RUNTIME, "-c", "a.c", status=1)
        self.assertIn("another build", outcome.err)


class SmallDiffs(HspCase):
    def build(self, folder, lists):
        script = "addbox m\n" + "".join(
            f"newevent {name}\n" + "".join(f"event_{row}\n".replace("@", name) for row in events)
            for name, events in lists.items()
        )
        self.on("build", script, "-o", folder)

    def test_one_event_changes_few_lines(self):
        body = ["pos @, 9, 1, 2", "wait @, 9", "adddir @, 1", "wait @, 5", "regobj @, m, e0",
                "pos @, 7, 3", "wait @, 7", "jump @, 0"]  # fmt: skip
        lists = {f"e{number}": body for number in range(200)}
        self.build("old", lists)
        dice = random.Random(1)
        for edit, most in (
            (body[:2] + ["adddir @, 2"] + body[3:], 6),
            (["pos @, 9, 4, 2"] + body[1:], 8),
            (body[:2] + ["addang @, 1"] + body[2:], 7),
            (body[:2] + body[3:], 7),
            (body[:4] + ["setdir @, 0, 0, 0, 1"] + body[4:], 11),
        ):
            self.build("new", {**lists, f"e{dice.randrange(200)}": edit})
            lines = self.command("diff", "-r", "old", "new", status=1).out.splitlines()
            changed = [line for line in lines if line[0] in "<>"]
            self.assertIn(len(changed), range(5, most + 1), "\n".join(changed))
