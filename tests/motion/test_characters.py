"""Every call of a character's generated interface, in every layout, against the naive player."""

import copy
import itertools
import re
from random import Random

import support
from character import seeded
from character.player import Motion, Player, Rule, is_within, text_of
from moa.moa_model import trace, write_graph
from moa.moa_random import random_events, random_graph
from moa.moa_stability import changed_lines
from motion.hero_case import HERE, LAYOUTS, SANITIZE
from support.bench_character import bench_character
from support.bench_graph import bench_graph
from support.measure import cortex_size

BRAWLER = HERE / "fixtures" / "brawler.animc"
MATCHED, SWITCHED, ENDED, LOOPED = 1, 2, 4, 8


class ApiPlayer(Player):
    """Adds `play`, and what a tick returns."""

    def __init__(self, character):
        super().__init__(character)
        self.what = 0
        self.forced = False

    def switch(self, motion, start, blend):
        self.what |= SWITCHED
        super().switch(motion, start, blend)

    def advance(self):
        last = self.motion.frames - 1
        edge = last if self.direction > 0 or self.motion.loop != "roundtrip" else 0
        if self.motion.loop not in ("once", "still") and not self.fresh and not self.length:
            self.what |= LOOPED * (self.f == edge)
        super().advance()

    def call_tick(self, event, flags):
        # A motion that was forced is shown before it can end, as if it were held for one tick.
        spares = self.forced and not (self.motion is self.idle and self.idle.frames == 1)
        real, self.what, self.forced = self.motion, 0, False
        loop = real.loop
        real.loop = "still" if spares and loop == "once" else loop
        self.tick(event, flags)
        real.loop = loop
        first = next((rule for rule in self.fired if rule.on != "end"), None)
        by_rule = first is not None and (first.target != real.name or first.restart)
        ended = self.what & SWITCHED and not by_rule
        return self.what | MATCHED * bool(self.took) | ENDED * bool(ended)

    def call_play(self, number, frame, fill):
        if number >= len(self.character.motions):
            return 0
        motion = self.character.motions[number]
        self.switch(motion, min(frame, motion.frames - 1), self.character.blend * fill)
        self.hold, self.buffer_ticks, self.cues, self.forced = False, 0, [], True
        return 1

    def report(self, result):
        motions = self.character.motions
        cues = list(dict.fromkeys(name for motion in motions for name, _ in motion.cues))
        kinds = list(dict.fromkeys(box[0] for motion in motions for box in motion.boxes))
        numbers = [result, motions.index(self.motion), self.shown(), self.length,
                   self.f if self.length else 0,
                   self.character.number(self.buffered) if self.buffer_ticks > 0 else 0,
                   sum(1 << cues.index(name) for name in set(self.cues))]
        boxes = [",".join(map(str, (kinds.index(kind), *area)))
                 for kind, window, area in self.motion.boxes if is_within(window, self.shown())]
        return " ".join([*map(str, numbers), *boxes])


def stretched(seed):
    """Long motions, where a clock has false alarms, and more flags and events than fit a byte."""
    random = Random(seed)
    made = seeded.character(4 * seed)
    made.flags += [f"spare{n}" for n in range(32 - len(made.flags))]
    made.events.update({f"far{n}": n % 3 for n in range(300 if seed % 2 else 70)})
    for motion in made.motions:
        motion.frames += random.choice([0, 70, 300])
        motion.rules += [seeded.rule(random, made, motion.frames) for _ in range(6)]
    if seed % 2:
        made.motions += [Motion(f"spare{n}", 65000) for n in range(9)]
    return made


def script(character, seed, count):
    random = Random(seed)
    for event, flags in seeded.ticks(seed, character, count):
        if random.random() < 0.04:
            number = random.randrange(len(character.motions) + 1)
            frames = character.motions[number % len(character.motions)].frames
            yield "p", number, max(0, frames - random.choice([0, 1, 3, 70])), random.randrange(2)
        yield "t", event, flags


class Api(support.TestCase):
    def prepare(self, characters, layouts, ticks):
        lines, commands, expected = [], [], {}
        for key, character in characters.items():
            self.write(f"{key}.animc", text_of(character))
            player, steps, shown = ApiPlayer(character), [], []
            for command, *values in script(character, key, ticks):
                call = player.call_tick if command == "t" else player.call_play
                shown.append(player.report(call(*values)))
                if command == "t":
                    values = [character.number(values[0]),
                              sum(1 << character.flags.index(flag) for flag in values[1])]
                steps.append((command, *values))
            known = [*map(character.number, list(character.events)[-200:]), 2**32 - 1]
            steps += [("c", len(known), *known), ("x",), ("e",)]
            for layout in layouts:
                name = f"{layout}{key}"
                self.animc("build", f"{key}.animc", "--name", name, "--dispatch", layout)
                lines += [f'#include "{name}.c"', f"#define NAME(x) {name}_##x",
                          '#include "character_driver.h"']
                commands += [" ".join(map(str, step)) for step in steps]
                expected[name] = shown
        lines += ["int main(void) {", *(f"{name}_drive();" for name in expected), "return 0; }", ""]
        self.write("all.c", "\n".join(lines))
        return "\n".join(commands), expected

    def check(self, characters, layouts=LAYOUTS, flags=("-O0", *SANITIZE), ticks=300):
        """Returns the size of each one's state."""
        commands, expected = self.prepare(characters, layouts, ticks)
        program = self.compile(["all.c"], "motion*", [*flags, f"-I{HERE}"])
        outputs = self.command(program, input=commands).out.split("\f")[:-1]
        self.assertEqual(len(outputs), len(expected))
        for output, (name, lines) in zip(outputs, expected.items()):
            printed = [line.split("|")[0] for line in output.splitlines()[1:]]
            pairs = enumerate(itertools.zip_longest(printed, lines))
            different = (pair for pair in pairs if pair[1][0] != pair[1][1])
            self.assertIsNone(next(different, None), name)
        for at in range(0, len(outputs), len(layouts)):
            self.assertEqual(len(set(outputs[at:at + len(layouts)])), 1, "the saved bytes differ")
        return [int(output.split()[0]) for output in outputs[::len(layouts)]]

    def test_random_characters(self):
        for first in range(0, 8 * support.SCALE, 8):
            sizes = self.check({n: seeded.character(n) for n in range(first, first + 8)})
            self.assertLessEqual(max(sizes), 8)

    def test_long_motions_many_flags_and_a_wide_state(self):
        for first in range(0, 2 * support.SCALE, 2):
            self.assertEqual(self.check({n: stretched(n) for n in (first, first + 1)}), [8, 12])

    def test_an_optimised_crowd(self):
        self.assertEqual(self.check({0: bench_character(16)}, ["table"], ["-O2"]), [8])

    def test_carrying_boxes_and_rosters(self):
        text = BRAWLER.read_text()
        for old, new in [
            ("event punch buffer 4", "event dash\nevent punch buffer 3"),
            ("motion jab {\n    frames 12", "motion kick { frames 5 }\nmotion jab {\n    frames 8"),
            ("in 8..", "in 6.."), ("leap", "hop"), ("frames 6", "frames 6\n    loop repeat"),
        ]:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write("edited.animc", text)
        self.animc("build", "edited.animc")
        self.animc("build", BRAWLER, "--dispatch", "packed")
        sources = [HERE / "character_checks.c", "brawler.c", "edited.c",
                   support.RUNTIME / "animc_spheres.c"]
        program = self.compile(sources, "motion*", ["-O0", *SANITIZE])
        self.assertEqual(self.command(program).out, "")

    def test_a_cue_changes_no_trace_of_the_moa_that_it_is_added_to(self):
        for seed in range(2 * support.SCALE):
            graph = random_graph(Random(seed))
            write_graph(graph, self.dir / "base.moa")
            self.write("cued.animc",
                       f'graph "base.moa"\nmotion "{graph.idle}" {{ cue tap at 0 }}\n')
            events = random_events(Random(seed), graph, 600)
            played = self.animc("run", "cued.animc", *graph.options(),
                                input=" ".join(map(str, events)))
            self.assertEqual(played.out, trace(graph, events))

    def test_no_layout_needs_a_library_and_headers_are_c_plus_plus(self):
        for layout in LAYOUTS:
            self.animc("build", BRAWLER, "--dispatch", layout, "--name", layout)
        self.write("all.c", "".join(f'#include "{layout}.c"\n' for layout in LAYOUTS))
        self.assert_freestanding(["all.c"], "motion*")
        self.command("c++", "-std=c++11", *support.STRICT, "-fsyntax-only", "-xc++", "-I",
                     support.RUNTIME, "packed.h", support.RUNTIME / "animc_spheres.h")


class Costs(support.TestCase):
    def test_what_a_moa_could_say_gets_the_tables_of_that_moa(self):
        graph = bench_graph(24)
        for motion in graph.motions:
            motion.rows = [row for row in motion.rows if row.target != motion.name]
        write_graph(graph, self.dir / "hero.moa")
        self.write("hero.animc", self.animc("convert", "hero.moa").out)
        for layout in LAYOUTS:
            sources = []
            for name in ("hero.moa", "hero.animc"):
                self.animc("build", name, "--dispatch", layout, "-o", name + layout)
                events = dict(re.findall(r"#define (HERO_EVENT_\w+) (\d+)",
                                         self.read(f"{name}{layout}/hero.h")))
                source = re.split(r"size_t hero_save|#include \"animc_motion_carry",
                                  self.read(f"{name}{layout}/hero.c"))[0]
                sources.append(re.sub(r"HERO_EVENT_\w+", lambda name: events[name[0]], source))
            self.assertEqual(*sources)

    def test_one_new_rule_changes_at_most_8_lines(self):
        def build(character, folder):
            self.write("hero.animc", text_of(character))
            for layout in LAYOUTS:
                self.animc("build", "hero.animc", "--dispatch", layout, "-o", f"{folder}/{layout}")

        original = bench_character(64)
        build(original, "old")
        for seed in range(24 * support.SCALE):
            random, made = Random(seed), copy.deepcopy(original)
            motion = random.choice(made.motions)
            rule = (seeded.rule(random, made, motion.frames) if seed % 2
                    else seeded.shared_rule(random, made))
            rules = motion.rules if seed % 2 else made.shared
            rules.insert(random.randint(0, len(rules)), rule)
            build(made, "new")
            for layout in LAYOUTS:
                lines = changed_lines(self.dir / "old" / layout, self.dir / "new" / layout)
                self.assertLessEqual(lines, 8, (seed, layout))

    def test_a_motion_with_more_rules_than_a_mask_has_bits_is_built_packed(self):
        for count, codes in ((64, []), (65, ["table-too-large"])):
            made = bench_character(4)
            made.motions[0].frames = 70
            made.motions[0].rules = [Rule("move1", ["press1"], (n, n)) for n in range(count)]
            self.write("hero.animc", text_of(made))
            built = self.animc("build", "hero.animc", "--dispatch", "table", "-Wno-all",
                               "-Wtable-too-large")
            self.assertEqual(built.codes(), codes)
            self.assertEqual("ANIMC_GO" in self.read("hero.c"), bool(codes))

    @support.needs("arm-none-eabi-gcc")
    def test_stats_are_what_a_linker_finds(self):
        self.write("many.animc", text_of(bench_character(16)))
        for asset, layout in itertools.product((BRAWLER, "many.animc"), LAYOUTS):
            stats = self.animc("build", asset, "--stats", "--dispatch", layout,
                               "--name", "hero").out
            sources = ["hero.c", *support.RUNTIME.glob("animc_motion_rules*.c")]
            size = cortex_size(self.dir, sources, ["hero_init", "hero_tick_if"])
            stated = int(re.search(layout + r"\D+([\d,]+)", stats)[1].replace(",", ""))
            self.assertAlmostEqual(stated / size.total, 1, delta=0.12, msg=f"{size} {stats}")
