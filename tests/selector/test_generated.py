"""The generated code: its API, its draws, what it links, and how little an edit changes it."""
import difflib
import random
import re
import struct

import support
from reference import Actor
from support import measure

HERE = support.ROOT / "tests" / "selector"
EVERYTHING = HERE / "fixtures" / "everything.set"
SENTRY = support.ROOT / "examples" / "sentry"
HUMAN = support.CORPUS / "gem/mow2/properties/animation_selector/human.set"
# What chi-squared exceeds once in a thousand times, by degrees of freedom.
CHI_SQUARED_LIMITS = {1: 10.83, 2: 13.82, 15: 37.70}


class Api(support.TestCase):
    def setUp(self):
        super().setUp()
        self.animc("build", EVERYTHING, "--name", "actor")

    def test_calls_wrong_ids_and_the_saved_form(self):
        actor = Actor([EVERYTHING], 1)
        # The fingerprint is pinned: saved games would not load if its recipe changed.
        expected = b"S\x01" + struct.pack(
            "<Q5I", 0xD51AFEDE07E45BE0, actor.random, 0, 0x01020304, actor.blocked["rest"], 2)
        checksum = 0x811C9DC5
        for byte in expected:
            checksum = (checksum ^ byte) * 0x01000193 & 0xFFFFFFFF
        sanitize = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        for tuning in (sanitize, ["-Os", "-DANIMC_SELECTOR_SHORT_JUMPS=1"]):
            program = self.compile([HERE / "api.c", "actor.c"], "selector", tuning)
            saved = bytes.fromhex(self.command(program).out)
            self.assertEqual(saved, expected + struct.pack("<I", checksum))

    def test_a_million_draws_fit_the_weights_and_neighbours_are_independent(self):
        program = self.compile([HERE / "draws.c", "actor.c"], "selector", ["-O1"])
        weights = {"mixed": [7, 0.5, 2.25], "rare": [0.01, 100], "neighbours": [1] * 16}
        lines = self.command(program).out.splitlines()
        self.assertEqual(len(lines), 6)
        for name, *cells in map(str.split, lines):
            counts, shares = list(map(int, cells)), weights[name.split("-")[0]]
            self.assertEqual(sum(counts), 500_000 if len(counts) == 16 else 1_000_000)
            expected = [sum(counts) * share / sum(shares) for share in shares]
            chi_squared = sum((got - mean) ** 2 / mean for got, mean in zip(counts, expected))
            self.assertLess(chi_squared, CHI_SQUARED_LIMITS[len(counts) - 1], (name, counts))

    def write_user(self):
        """Takes the address of each inline function, so that it is linked too."""
        inline = re.findall(r"(?m)^ANIMC_INLINE .*?(actor_\w+)\(", self.read("actor.h"))
        self.assertIn("actor_anim_name", inline)
        uses = "".join(f"    use((Any){name});\n" for name in inline)
        self.write("user.c", '#include "actor.h"\ntypedef void (*Any)(void);\n'
                   f"void all(void (*use)(Any));\nvoid all(void (*use)(Any)) {{\n{uses}}}\n")

    def test_it_links_freestanding_with_no_writable_data(self):
        self.write_user()
        self.assert_freestanding(["actor.c", "user.c"], "selector")

    @support.needs("arm-none-eabi-gcc")
    def test_it_links_on_cortex_m0_with_no_libc_and_no_float_routine(self):
        self.write_user()
        for level in ("-O0", "-Os"):
            flags = ["-mcpu=cortex-m0", "-mthumb", level, "-nostdlib", "-Wl,-e,all"]
            self.command("arm-none-eabi-gcc", "-std=c99", *support.STRICT, *flags, "-I",
                         support.RUNTIME, "actor.c", "user.c",
                         support.RUNTIME / "animc_selector.c", "-lgcc", "-o", "m0.elf")
            symbols = self.command("arm-none-eabi-nm", "-S", "m0.elf").out
            self.assertNotRegex(symbols, r"__aeabi_([fd](add|sub|mul|div|cmp|2)|\w+2[fd]\b)")
            self.assertNotRegex(symbols, r"(?m)^\w+ \w+ [bBdD] ")

    def test_names_are_absent_unless_asked_for(self):
        self.compile(["actor.c"], "none", ["-O0", "-c"], "actor.o")
        self.assertNotIn(b"gun_up", (self.dir / "actor.o").read_bytes())

    def test_two_selectors_compile_as_one_file_and_one_may_be_empty(self):
        self.write("empty.set", "; nothing yet\n")
        self.animc("build", "empty.set", "--harness")
        self.write("both.c", '#include "actor.c"\n#include "empty.c"\n#include "empty_harness.c"\n')
        self.assertEqual(self.command(self.compile(["both.c"], "selector", ["-O2"])).out, "")

    def test_stats_gives_the_sizes_that_the_c_compiler_does(self):
        printed = self.animc("build", EVERYTHING, "--stats").out
        stats = dict(re.findall(r"(\w+) +(\d+) bytes", printed))
        self.write("sizes.c", '#include "actor.c"\n#include <stdio.h>\nint main(void) {\n'
                   'printf("%zu %zu %zu %zu %zu", sizeof(actor_state), sizeof(actor_facts),\n'
                   "sizeof actor_choices, sizeof actor_needed,\n"
                   "sizeof actor_ends + sizeof actor_bounds + sizeof actor_entries);\n}\n")
        sizes = self.command(self.compile(["sizes.c"], "selector")).out.split()
        parts = ("state", "facts", "choices", "needs", "draws")
        self.assertEqual([stats[part] for part in parts], sizes)

    @support.needs_corpus
    @support.needs("arm-none-eabi-gcc")
    def test_the_real_human_fits_12_kb_on_cortex_m0(self):
        self.animc("build", HUMAN)
        sources = ["human.c", support.RUNTIME / "animc_selector.c"]
        size = measure.cortex_size(self.dir, sources, ["human_select", "human_init"])
        self.assertLessEqual(size.total, 12 * 1024)


class Macros(support.TestCase):
    def test_the_source_defines_only_macros_that_it_uses(self):
        leaves = ['{anm "a"}', '{anm "a" 2}', '{anm ""}', '{type "side"}', '{walk "a" "b"}',
                  '{pose {aim "a"}}', '{idle {state "s"} {semaphore "t" 1 2}}', "",
                  '{random_select {weight 1 "a" 2} {weight 1 ""}}',
                  '{switch_by_counter "c" {pick 1 "a" "b"}}']
        conditions = ["have_enemy", 'linked "a" "b"', 'human_fsm_state "s"', "x and not x",
                      'human_fsm_semaphore "t"', 'human_fsm_counter "c" once']
        bodies = leaves + [f'{{if {condition} {{anm "a"}}}}' for condition in conditions]
        texts = ["", '{init {semaphore "t" 1 2}}', EVERYTHING.read_text(),
                 '{r {anm "a"} {if x {walk "dead" "rule"}}}',
                 '{r {if x {if y {anm "a"}}}}', *(f"{{r {body}}}" for body in bodies)]
        paths = [self.write(f"s{number}.set", text) for number, text in enumerate(texts)]
        self.animc("build", *paths)
        for shortcuts in "01":
            self.command(support.CC, "-std=c99", *support.STRICT, "-Wunused-macros", "-I",
                         support.RUNTIME, f"-DANIMC_SELECTOR_SHORTCUTS={shortcuts}",
                         "-fsyntax-only", *(path.with_suffix(".c") for path in paths))

    def test_needs_are_right_where_their_words_are_written_out(self):
        self.write("a.set", "".join(
            f'{{r{n} {{if f{n} and not f{n * 7 % 700} {{anm "a"}}}}}}' for n in range(1, 700)))
        self.animc("build", "a.set", "-Wno-all")
        self.assertIn("NEEDS(F699)", self.read("a.c"))
        self.write("main.c", """#include "a.h"
            #include <stdio.h>
            int main(void) {
                for (unsigned request = 0; request <= A_REQ_COUNT; request++)
                    for (unsigned fact = 0; fact < A_FACT_COUNT; fact++)
                        if (a_has(a_needs(request), fact))
                            printf("%s:%s\\n", a_request_name(request), a_fact_name(fact));
            }\n""")
        printed = self.command(self.compile(["main.c", "a.c"], "selector")).out.split()
        self.assertEqual(set(printed), {f"r{n}:f{fact}" for n in range(1, 700) if n * 7 % 700 != n
                                        for fact in (n, n * 7 % 700)})


class Example(support.TestCase):
    def test_the_sentry_is_fresh_and_runs(self):
        paths = [SENTRY / f"sentry{part}.set" for part in ("", "_pose", "_idle")]
        generated = SENTRY / "generated"
        outcome = self.animc("build", *paths, "--name", "sentry", "-o", generated, "--verify")
        self.assertEqual(outcome.err, "")
        program = self.compile([SENTRY / "main.c", generated / "sentry.c"], "selector",
                               [f"-I{generated}"])
        out = self.command(program).out
        for line in ("stand_draw_long at speed 1", "legs legs_wide, arms aim_shoulder",
                     "throw_underarm", "truck_sit"):
            self.assertIn(line, out)


def random_requests(rng):
    """200 requests, each a list of rules."""
    def rule():
        items = " ".join(f'"item{rng.randrange(70)}"' for _ in range(rng.randint(1, 2)))
        return f"{{if {rng.choice(['item_in_hand', 'linked'])} {items} {leaf()}}}"

    def leaf():
        clips = [f'"clip{rng.randrange(300)}"' for _ in range(2)]
        return rng.choice([f"{{anm {clips[0]}}}", f"{{anm {clips[0]} -1}}",
                           f"{{random_select {{weight 2 {clips[0]}}} {{weight 1 {clips[1]}}}}}"])

    return {f"request{n}": [rule() for _ in range(rng.randrange(5))] + [leaf()] for n in range(200)}


NEW_RULES = [
    '{if have_enemy {anm "clip7"}}',
    '{if item_in_hand "item1new" {anm "a_new_clip" 0.5}}',
    '{if able "new" and not linked "item2new" {anm "clip1new" -1}}',
    '{if place_mask "new*" {random_select {weight 1 "x"} {weight 3 "y"} {weight 1 "clip3"}}}',
    '{if throwing_range 1 2 {type "side"}}',
    '{if human_fsm_counter "new" inc 0 of 2 {walk wind "new_up" "new_down"}}',
]
# Here an altered line counts once; for those above, as a line removed and a line added.
LARGE_RULES = [
    '{if have_enemy {pose {aim "new_down" "new_up"}}}',
    '{if have_enemy {idle {run "request3"} {state "new"}}}',
    '{if new {random_select {weight 1 "w"} {weight 1 "x"} {weight 1 "y"} {weight 1 "z"}}}',
]


class Stability(support.TestCase):
    def generate(self, requests):
        self.write("big.set", "".join(f"{{{name} {' '.join(rules)}}}\n"
                                      for name, rules in requests.items()))
        self.animc("build", "big.set")
        return (self.read("big.h") + self.read("big.c")).splitlines()

    def test_a_new_rule_or_request_changes_at_most_15_lines(self):
        for seed in range(support.SCALE):
            rng = random.Random(seed)
            requests = random_requests(rng)
            before = self.generate(requests)
            for rule in NEW_RULES + LARGE_RULES:
                name = rng.choice(list(requests))
                rules = list(requests[name])
                rules.insert(rng.randrange(len(rules)), rule)
                for edit in ({name: rules}, {name + "_new": [rule]}):
                    after = self.generate({**requests, **edit})
                    blocks = difflib.SequenceMatcher(None, before, after).get_opcodes()
                    count = max if rule in LARGE_RULES else sum
                    changed = sum(count((j - i, m - k))
                                  for tag, i, j, k, m in blocks if tag != "equal")
                    self.assertIn(changed, range(3, 16), edit)

    def test_the_order_of_requests_changes_nothing(self):
        requests = random_requests(random.Random(1))
        self.assertEqual(self.generate(requests), self.generate(dict(reversed(requests.items()))))

    def test_the_fingerprint_follows_the_meaning(self):
        def fingerprint(text):
            self.write("a.set", text)
            return self.animc("dump", "a.set").out.splitlines()[0]

        text = EVERYTHING.read_text()
        base = fingerprint(text)
        for old, new in (('"smg" "rifle"', '"rifle" "smg"'), ("{if", "; note\n{ IF"),
                         ('1 "heads"} {weight 1', '3 "heads"} {weight 3'), ("-1", "-1.0"),
                         ('{anm "step" -1}', '("m")'), ('"calm" human', '"calm" and human')):
            self.assertIn(old, text)
            edited = '(define "m" {anm "step" -1})' + text.replace(old, new)
            self.assertEqual(fingerprint(edited), base)
        for old, new in (("-1", "-2"), ("wind ", ""), ("pick 2", "pick 3"), ("not ", ""),
                         (" or ", " and "), ("1 2}", "1 3}"), ("5 5", "5 6"), ("0.01", "0.02"),
                         ("once", "inc 0 of 2"), ('e "calm" h', 'e "busy" h'), ("7.5", "7.51")):
            self.assertIn(old, text)
            self.assertNotEqual(fingerprint(text.replace(old, new)), base, new)
