"""`run`, every layout and the batch all play random graphs as the naive player does."""

import array
import itertools
import random

import support
from moa.moa_case import LAYOUTS, MoaCase
from moa.moa_model import trace
from moa.moa_random import random_events, random_graph

GRAPHS = 18  # in one program
LANES = 19  # more than two of the widest vectors, and a rest
TICKS = 160

# Each graph's events are read once for each of its layouts. A lane's trace comes from the batch,
# and the same lane ticked alone must have the same bytes after every tick.
DRIVER = """
#include <stdio.h>
#include <string.h>
static uint32_t events[TICKS][LANES];
static animc_pose poses[TICKS][LANES];
#define PLAY(id) { \\
    id##_state crowd[LANES], alone[LANES]; \\
    if (fread(events, sizeof events, 1, stdin) != 1) { return 3; } \\
    for (int lane = 0; lane < LANES; lane++) { id##_init(&crowd[lane]); } \\
    memcpy(alone, crowd, sizeof crowd); \\
    for (int tick = 0; tick < TICKS; tick++) { \\
        id##_tick_many(crowd, events[tick], LANES); \\
        for (int lane = 0; lane < LANES; lane++) { \\
            id##_tick(&alone[lane], events[tick][lane]); \\
            poses[tick][lane] = id##_pose(&crowd[lane]); \\
        } \\
        if (memcmp(crowd, alone, sizeof crowd) != 0) { printf("the batch differs\\n"); } \\
    } \\
    for (int lane = 0; lane < LANES; lane++) { \\
        for (int tick = 0; tick < TICKS; tick++) { \\
            animc_pose pose = poses[tick][lane]; \\
            printf("%d\\t%s\\t%u\\t%s\\n", tick, id##_motion_name(pose.motion), \\
                   pose.fill_length ? pose.fill_step : pose.frame, \\
                   pose.fill_length ? "fill" : "play"); \\
        } \\
    } \\
    printf("\\f"); \\
}
"""


def graph_for(seed):
    """Mostly small, where rules collide. Some are long or large enough for the wide forms."""
    rng = random.Random(seed)
    sizes = [{}, {}, {"hostile": True}, {"frames": 70}, {"motions": 40, "events": 40}, {"rows": 30}]
    graph = random_graph(rng, **sizes[seed % len(sizes)])
    if seed % 9 == 4:
        rng.choice(graph.motions).frames = 65000
    return graph, [random_events(rng, graph, TICKS) for _ in range(LANES)]


class Layouts(MoaCase):
    def assert_same_trace(self, actual, expected, label):
        pairs = itertools.zip_longest(actual.split("\n"), expected.split("\n"))
        self.assertIsNone(next((pair for pair in pairs if pair[0] != pair[1]), None), label)

    def check_seeds(self, seeds):
        cases, streams = [], bytearray()
        for seed in seeds:
            graph, lanes = graph_for(seed)
            arguments = [self.save(graph, shuffle=random.Random(seed)), *graph.options()]
            expected = [trace(graph, events) for events in lanes]
            out = self.animc("run", *arguments, input=" ".join(map(str, lanes[0]))).out
            self.assert_same_trace(out, expected[0], f"run, seed {seed}")
            for layout in LAYOUTS:
                self.animc("build", *arguments, "--name", f"{layout}{seed}", "--dispatch", layout)
                cases.append((f"{layout}{seed}", "".join(expected)))
                streams += array.array("I", itertools.chain(*zip(*lanes))).tobytes()
        lines = [f"#define LANES {LANES}", f"#define TICKS {TICKS}"]
        lines += [f'#include "{name}.c"' for name, _ in cases]
        lines += [DRIVER, "int main(void) {", *(f"PLAY({name})" for name, _ in cases), "}", ""]
        program = self.compile([self.write("all.c", "\n".join(lines))], "motion*")
        traces = self.command(program, input=bytes(streams)).out.split("\f")[:-1]
        self.assertEqual(len(traces), len(cases))
        for actual, (name, expected) in zip(traces, cases):
            self.assert_same_trace(actual, expected, name)

    def test_random_graphs(self):
        for first in range(0, GRAPHS * support.SCALE, GRAPHS):
            self.check_seeds(range(first, first + GRAPHS))

    def test_run_on_many_more(self):
        for seed in range(1000, 1000 + 150 * support.SCALE):
            rng = random.Random(seed)
            graph = random_graph(rng, hostile=seed % 4 == 0)
            events = random_events(rng, graph, 600)
            arguments = [self.save(graph, shuffle=rng), *graph.options()]
            out = self.animc("run", *arguments, input=" ".join(map(str, events))).out
            self.assert_same_trace(out, trace(graph, events), f"seed {seed}")
