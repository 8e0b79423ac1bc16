"""Characters under `run` and in each layout, against the naive player and the corpus's traces."""

import support
from character import seeded
from character.player import input_text, text_of, trace

LAYOUTS = ["table", "switch", "packed"]

# Prints what player.trace does, from a table of ticks.
PLAY = """
static void play_$id(void) {
    static const uint32_t ticks[][2] = {$ticks};
    $id_state state;
    $id_init(&state);
    for (unsigned i = 0; i < sizeof ticks / sizeof ticks[0]; i++) {
        const animc_box *boxes;
        $id_tick_if(&state, ticks[i][0], ticks[i][1]);
        animc_pose pose = $id_pose(&state);
        size_t count = $id_boxes(&state, &boxes);
        put(i, $id_motion_name(pose.motion), pose, $id_cues(&state) & $step,
            $id_cues(&state) & $swing, boxes, count, $hit);
    }
}
"""

PUT = r"""
#include <stdio.h>
static void put(unsigned tick, const char *name, animc_pose pose, uint32_t step, uint32_t swing,
                const animc_box *boxes, size_t count, int hit) {
    printf("%u\t%s\t%u\t%s\t%s\t%s", tick, name,
           (unsigned)(pose.fill_length ? pose.fill_step : pose.frame),
           pose.fill_length ? "fill" : "play",
           step && swing ? "step swing" : step ? "step" : swing ? "swing" : "-", count ? "" : "-");
    for (size_t i = 0; i < count; i++) {
        printf("%s%s(%d, %d, %d, %d)", i ? " " : "", boxes[i].kind == hit ? "hit" : "hurt",
               boxes[i].x, boxes[i].y, boxes[i].w, boxes[i].h);
    }
    puts("");
}
"""


def play_function(name, character, ticks):
    upper = name.upper()
    cues = {cue for motion in character.motions for cue, _ in motion.cues}
    kinds = {kind for motion in character.motions for kind, _, _ in motion.boxes}
    rows = [(f"{upper}_EVENT_{event.upper()}" if event else "0",
             "|".join(f"{upper}_FLAG_{flag.upper()}" for flag in sorted(flags)) or "0")
            for event, flags in ticks]
    words = {"$id": name, "$ticks": ",\n".join(f"{{{event}, {flags}}}" for event, flags in rows),
             "$step": f"{upper}_CUE_STEP" if "step" in cues else "0",
             "$swing": f"{upper}_CUE_SWING" if "swing" in cues else "0",
             "$hit": f"{upper}_BOX_HIT" if "hit" in kinds else "-1"}
    text = PLAY
    for mark, word in words.items():
        text = text.replace(mark, word)
    return text


class Seeded(support.TestCase):
    def test_run_prints_what_the_naive_player_does(self):
        for seed in range(60 * support.SCALE):
            character = seeded.character(seed)
            ticks = seeded.ticks(seed, character, 400)
            self.write("a.animc", text_of(character))
            lines = self.animc("run", "a.animc", "--details", input=input_text(ticks)).out
            rows = [line.split("\t") for line in lines.splitlines()]
            got = ["\t".join([*row[:4], " ".join(sorted(row[4].split())), row[5]]) for row in rows]
            self.assertEqual(got, trace(character, ticks, details=True), f"seed {seed}")

    def test_events_are_also_known_by_their_numbers(self):
        for seed in range(8):
            character = seeded.character(seed)
            ticks = [(event, frozenset()) for event, _ in seeded.ticks(seed, character, 200)]
            self.write("a.animc", text_of(character))
            numbers = " ".join(str(character.number(event)) for event, _ in ticks)
            self.assertEqual(self.animc("run", "a.animc", input=numbers).out.splitlines(),
                             trace(character, ticks), f"seed {seed}")

    def test_each_layout_does_too(self):
        for batch in range(support.SCALE):
            includes, functions, calls, expected = "", "", "", []
            for seed in range(1000 + 8 * batch, 1008 + 8 * batch):
                character = seeded.character(seed)
                ticks = seeded.ticks(seed, character, 300)
                self.write("a.animc", text_of(character))
                for layout in LAYOUTS:
                    name = f"{layout}{seed}"
                    self.animc("build", "a.animc", "--name", name, "--dispatch", layout)
                    includes += f'#include "{name}.h"\n'
                    functions += play_function(name, character, ticks)
                    calls += f"play_{name}();\n"
                    expected += trace(character, ticks, details=True)
            self.write("main.c", f"{includes}{PUT}{functions}int main(void) {{\n{calls}}}\n")
            sources = [path.name for path in self.dir.glob("*.c")]
            printed = self.command(self.compile(sources, "motion*")).out
            self.assertEqual(printed.splitlines(), expected, f"batch {batch}")
            for source in sources:
                (self.dir / source).unlink()


@support.needs_corpus
class Corpus(support.TestCase):
    def test_each_trace_under_run_and_in_each_layout(self):
        paths = sorted((support.CORPUS / "character").glob("*.animc"))
        self.assertTrue(paths)
        for path in paths:
            ticks = path.with_suffix(".input").read_bytes()
            expected = path.with_suffix(".expected").read_text()
            self.assertEqual(self.animc("run", path, input=ticks).out, expected, path)
            for layout in LAYOUTS:
                self.animc("build", path, "--name", "hero", "--dispatch", layout, "--harness")
                program = self.compile(["hero.c", "hero_harness.c"], "motion*")
                self.assertEqual(self.command(program, input=ticks).out, expected, (path, layout))
