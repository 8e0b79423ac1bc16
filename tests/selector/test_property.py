"""`run` and the generated code agree with a naive reference, on random selectors and the corpus."""
import json

import support
from generate import Generator, play
from reference import Actor, quote, trace_text

HERE = support.ROOT / "tests" / "selector"
SELECTORS = support.CORPUS / "gem/mow2/properties/animation_selector"
HUMAN = ["human", "human_pose_selector", "human_walk_selector", "human_idle_selector"]
TUNINGS = [
    ["-O1", "-DANIMC_SELECTOR_SHORTCUTS=1"],
    ["-O0", "-DANIMC_SELECTOR_SHORTCUTS=0"],
    ["-O0", "-DANIMC_SELECTOR_SHORTCUTS=0", "-DANIMC_SELECTOR_SHORT_JUMPS=1"],
    ["-O0", "-DANIMC_SELECTOR_SHORTCUTS=1", "-DANIMC_NO_SIMD"],
]


def fields(leaf, request_names):
    """What spy.c prints for a leaf."""
    if leaf is None:
        return ""
    kind, *parts = leaf
    speed, wind, fact, run, body, slots = 1, 0, "", "", ["", ""], ["", ""] * 3
    if kind == "anm" and parts[0]:
        body, speed = [parts[0]] * 2, parts[1]
    elif kind == "anm":
        kind = "keep"
    elif kind == "type":
        fact = "human_throw_type " + quote(parts[0])
    elif kind == "walk":
        wind = int(parts[0] == "wind")
        body = [parts[-1], parts[-1 if parts[-2] == "single" else -2]]
    elif kind == "idle":
        run = "".join(request_names(part[1]) for part in parts if part[0] == "run" and part[1])
    else:
        given = {slot[0]: [slot[1], slot[-1]] for slot in parts}
        body = given.get("aim", ["", ""])
        slots = body + given.get("fire", ["", ""]) + given.get("idle", body)
    return "|".join([kind, "%g" % speed, str(wind), fact, run, *body, *slots])


class Agreement(support.TestCase):
    def assert_lines(self, got, expected, results):
        for line, wanted, (call, _) in zip(got.split("\n"), expected, results):
            self.assertEqual(line, wanted, call.line())
        self.assertEqual(got.count("\n"), len(expected))

    def check(self, paths, seed, calls, flags, request_names=None):
        """With `request_names` it checks each choice's fields too."""
        text, results = play(Actor(paths, seed), calls, seed)
        trace = [f"{call.request}\t{trace_text(leaf)}" for call, leaf in results]
        self.assert_lines(self.animc("run", *paths, "--seed", seed, input=text).out, trace, results)

        self.animc("build", *paths, "--name", "actor", "--harness")
        sources = ["actor.c", "actor_harness.c"]
        if request_names:
            self.write("spied.c", '#define actor_select spy_select\n#include "actor_harness.c"\n')
            sources = ["actor.c", "spied.c", HERE / "spy.c"]
        program = self.compile(sources, "selector", flags)
        outcome = self.command(program, "--seed", seed, input=text)
        self.assert_lines(outcome.out, trace, results)
        if request_names:
            expected = [fields(leaf, request_names) for _, leaf in results]
            self.assert_lines(outcome.err, expected, results)

    def test_random_selectors(self):
        for seed in range(4 * support.SCALE):
            with self.subTest(seed=seed):
                path = self.write("random.set", Generator(seed).selector(50))
                self.check([path], seed, 2500, TUNINGS[seed % len(TUNINGS)], str)

    def test_the_resolver_alone_on_many_more(self):
        for seed in range(1000, 1000 + 3 * support.SCALE):
            path = self.write("random.set", Generator(seed).selector(80))
            text, results = play(Actor([path], 1), 2500, seed)
            trace = [f"{call.request}\t{trace_text(leaf)}" for call, leaf in results]
            self.assert_lines(self.animc("run", path, input=text).out, trace, results)

    @support.needs("clang", "c++")
    def test_hostile_names_are_clean_for_clang_and_cxx(self):
        self.write("hostile.set", Generator(2).selector(20))
        self.animc("build", "hostile.set", "--harness")
        flags = [*support.STRICT, "-fsyntax-only", "-I", support.RUNTIME]
        self.command("clang", "-std=c99", *flags, "hostile.c", "hostile_harness.c")
        self.write("user.cpp", '#include "hostile.h"\nhostile_facts facts = {0};\n')
        for compiler, standard in (("c++", "11"), ("c++", "20"), ("clang", "11")):
            self.command(compiler, f"-std=c++{standard}", *flags, "user.cpp")
        dump = json.loads(self.animc("dump", "hostile.set", "--format", "json").out)
        self.assertIn("歩く", [animation["name"] for animation in dump["animations"]])

    @support.needs_corpus
    def test_each_real_selector_alone(self):
        for stem in HUMAN + ["dog", "animal"]:
            with self.subTest(stem):
                self.check([SELECTORS / f"{stem}.set"], 5, 1000, TUNINGS[1])

    @support.needs_corpus
    def test_the_real_human_as_one_actor(self):
        paths = [SELECTORS / f"{stem}.set" for stem in HUMAN]
        self.check(paths, 9, 6000 * support.SCALE, ["-O0"], lambda name: "human/" + name)

    @support.needs_corpus
    def test_the_counts_of_the_real_selectors(self):
        expected = {
            "human": {"requests": 157, "if": 574, "anm": 367, "random_select": 302, "weight": 1188,
                      "type": 11, "animations": 422},
            "human_pose_selector":
                {"requests": 4, "if": 46, "switch_by_counter": 16, "common": 5, "pick": 53},
            "human_walk_selector": {"requests": 8, "if": 57, "switch_by_counter": 8, "pick": 17},
            "human_idle_selector": {"requests": 1, "if": 15},
            "dog": {"requests": 19},
            "animal": {"requests": 5},
        }
        for stem, counts in expected.items():
            dump = json.loads(self.animc("dump", SELECTORS / f"{stem}.set", "--format", "json").out)
            self.assertEqual({key: dump["counts"][key] for key in counts}, counts, stem)
            if stem == "dog":
                self.assertEqual(len(dump["requests"]), 18)
