"""Every call of the generated interface, in every layout and both widths, against the model."""

import itertools
import platform
import random
import re
from pathlib import Path

import support
from moa.moa_model import Graph, Motion, Row, trace, write_graph
from moa.moa_random import random_events, random_graph
from motion.api_model import Player
from motion.hero_case import HERE, LAYOUTS, SANITIZE
from support.bench_graph import bench_graph, scatter_events

GRAPHS = 10
HAS_AVX2 = platform.system() == "Linux" and " avx2" in Path("/proc/cpuinfo").read_text()


def seeded_graph(seed):
    """Frames reach past 64, where a clock has false alarms, and some states are wide."""
    rng = random.Random(seed)
    sizes = [{}, {"frames": 150}, {"motions": 30, "events": 30}, {"rows": 90, "events": 25}]
    graph = random_graph(rng, **sizes[seed % len(sizes)])
    if seed % 5 == 2:
        graph.motions += [Motion(f"spare{n}") for n in range(9)]
        long = rng.choice(graph.motions)
        long.frames = 65000
        long.rows.append(Row(rng.choice(graph.motions).name, 2**31 - 1, limit=64000))
        graph.motions[-1].rows.append(Row(long.name, 9, start=64900, hold=True))
    return graph


def resting_graph(frames):
    """Most of a crowd soon stays on a last frame. With 70 frames, frame 5 is a false alarm."""
    motions = [Motion("idle", 3), Motion("down", frames), Motion("crouch", 2, ev0idle=True)]
    motions[0].rows = [Row("down", 1, start=3, no_fill=True, hold=True),
                       Row("down", 2, start=frames - 1, no_fill=True, hold=True),
                       Row("crouch", 3, hold=True)]
    motions[1].rows = [Row("down", 4)]
    return Graph(motions, "idle", fill=2)


def state_size(graph):
    frames = max(64, *(motion.frames for motion in graph.motions))
    return 4 if (frames - 1).bit_length() + (len(graph.motions) - 1).bit_length() <= 19 else 8


def script(graph, rng, ticks):
    """Random events, and now and then a motion forced to a frame near one of its ends."""
    for event in random_events(rng, graph, ticks):
        if rng.random() < 0.06:
            number = rng.randrange(len(graph.motions) + 1)
            frames = graph.motions[number % len(graph.motions)].frames
            frame = rng.choice([0, rng.randrange(frames), max(0, frames - rng.randint(0, 70))])
            yield "p", number, frame, rng.randrange(2)
            yield from [("t", 0)] * rng.choice([0, 0, 5, 75])
        yield "t", event if rng.random() < 0.99 else event + 2**31


class Api(support.TestCase):
    def prepare(self, graphs, layouts=LAYOUTS, ticks=250):
        """Writes all.c; returns its input, and the lines expected of each graph in each layout."""
        lines, commands, expected = [], [], {}
        for key, graph in graphs.items():
            path = write_graph(graph, self.dir / f"{key}" / "graph.moa")
            for layout in layouts:
                self.animc("build", path, *graph.options(), "--name", f"{layout}{key}",
                           "--dispatch", layout)  # fmt: skip
            fingerprint = re.search(r"0x[0-9A-F]{16}", self.read(f"{layouts[0]}{key}.h"))[0]
            player = Player(graph, int(fingerprint, 16))
            steps = list(script(graph, random.Random(key), ticks))
            shown = [player.line(state_size(graph))]
            for command, *numbers in steps:
                call = player.tick if command == "t" else player.play
                shown.append(player.line(call(*numbers)))
            known = [*graph.events()[:200], 77]
            steps += [("c", len(known), *known), ("e",)]
            for name in (f"{layout}{key}" for layout in layouts):
                lines += [f'#include "{name}.c"', f"#define NAME(x) {name}_##x"]
                lines += ['#include "driver.h"']
                commands += [" ".join(map(str, step)) for step in steps]
                expected[name] = shown
        lines += ["int main(void) {", *(f"{name}_drive();" for name in expected), "return 0; }", ""]
        self.write("all.c", "\n".join(lines))
        return "\n".join(commands), expected

    def check(self, prepared, flags=("-O0", *SANITIZE), compiler=support.CC, runner=()):
        commands, expected = prepared
        program = self.compile(["all.c"], "motion*", [*flags, f"-I{HERE}"], compiler=compiler)
        outputs = self.command(*runner, program, input=commands).out.split("\f")[:-1]
        self.assertEqual(len(outputs), len(expected))
        for output, (name, lines) in zip(outputs, expected.items()):
            pairs = enumerate(itertools.zip_longest(output.splitlines(), lines))
            different = (pair for pair in pairs if pair[1][0] != pair[1][1])
            self.assertIsNone(next(different, None), name)

    def test_random_graphs(self):
        for first in range(0, GRAPHS * support.SCALE, GRAPHS):
            self.check(self.prepare({n: seeded_graph(n) for n in range(first, first + GRAPHS)}))

    def test_scattered_events_are_numbered_densely(self):
        def scattered(count, far, frames=None):
            graph = scatter_events(bench_graph(count), far)
            graph.motions[-1].frames = frames or graph.motions[-1].frames
            return graph

        graphs = [scattered(64, 5000), scattered(50, 5000, frames=300), scattered(40, 2**31 - 40),
                  scattered(70, 2**31 - 40, frames=65000)]
        prepared = self.prepare(dict(enumerate(graphs)), ["packed"])
        steppers = [re.findall(r"animc_packed_(\w+)\(", self.read(f"packed{n}.c"))
                    for n in range(4)]
        self.assertEqual(steppers, [["tick_short"], *[["tick_small", "column"]] * 2,
                                    ["tick", "column"]])
        self.check(prepared)
        for key, graph in enumerate(graphs):
            events = random_events(random.Random(key), graph, 300)
            self.assertEqual(
                self.animc("run", f"{key}/graph.moa", *graph.options(),
                           input=" ".join(map(str, events))).out, trace(graph, events))

    def test_the_smallest_graphs_and_the_edges_of_one_word(self):
        def plain(count, frames):
            motions = [Motion(f"m{n}", 5, common=n % 3) for n in range(count)]
            motions[-1] = Motion("long", frames, "roundtrip", common=5)
            return Graph(motions, "m0" if count > 1 else "long", fill=60)

        lone = Graph([Motion("only", 1)], "only", fill=1)
        graphs = [lone, plain(1, 65000), plain(8, 65000), plain(16, 32768), plain(16, 32769)]
        self.assertEqual([state_size(graph) for graph in graphs], [4, 4, 4, 4, 8])
        self.check(self.prepare(dict(enumerate(graphs)), ticks=60))

    def test_a_table_with_more_rules_than_16_bits_can_name(self):
        motions = [Motion(f"m{n}", 9, "repeat") for n in range(330)]
        for at, motion in enumerate(motions):
            motion.rows = [Row(f"m{(at + event) % 330}", event) for event in range(1, 101)]
        prepared = self.prepare({0: Graph(motions, "m329", fill=2)}, ["table", "packed"], ticks=60)
        self.assertNotIn("arrays.h", self.read("packed0.c"))
        self.assertIn("ANIMC_LONG_CELLS 1", self.read("table0.c"))
        self.check(prepared, ["-O0"])

    def few(self):
        graphs = {1: seeded_graph(1), 6: seeded_graph(6), 7: resting_graph(5), 8: resting_graph(70)}
        return self.prepare(graphs, ["table"], ticks=60)

    def test_crowds_at_rest(self):
        self.check(self.prepare({0: resting_graph(5), 1: resting_graph(70)}, ticks=60))

    def test_portable_crowds(self):
        self.check(self.few(), ["-O2", "-DANIMC_NO_SIMD"])

    def test_avx2_crowds(self):
        if not HAS_AVX2:
            self.skipTest("this processor lacks AVX2")
        self.check(self.few(), ["-O2", "-mavx2"])

    @support.needs("aarch64-linux-gnu-gcc", "qemu-aarch64")
    def test_neon_crowds(self):
        self.check(self.few(), ["-O1", "-static"], "aarch64-linux-gnu-gcc", ["qemu-aarch64"])
