"""`animc explain` lists the rules in order, and its winner is the reference's."""

import random
import re

import support
from moa.moa_case import MoaCase
from moa.moa_model import Graph, Motion, Row, State, look_up, moa_text, branch_row, tick
from moa.moa_random import random_graph

GRAPH = Graph(
    [
        Motion("idle", 30, "repeat", rows=[Row("punch", 1)]),
        Motion("punch", 12, ev0idle=True, forbids=[2], rows=[
            Row("idle", 2), Row("kick", 2, 6, 3, no_fill=True), Row("kick", 2, 2),
            Row("idle", 2, 6),
        ]),
        Motion("kick", common=2),
        Motion("twin", common=2),
    ],
    "idle",
    fill=4,
)  # fmt: skip


class Explain(MoaCase):
    def explain(self, *words, graph=GRAPH, status=0):
        return self.animc("explain", self.save(graph), *words, *graph.options(), status=status)

    def test_rules_stand_in_the_order_in_which_they_are_tried(self):
        self.assertEqual(
            self.explain("punch", 4, 2).out.splitlines(),
            [
                "punch, frame 4, event 2:",
                "  1. a.moa:10: common branch to kick: forbidden at a.moa:9",
                "  2. a.moa:11: common branch to twin: never fires: an earlier motion has this "
                "common event",
                "  3. a.moa:21: branch to kick, limit 2: closed after frame 2",
                "  4. a.moa:20: branch to kick (start 3, no fill-up), limit 6: WINS",
                "  5. a.moa:22: branch to idle, limit 6: never fires: the branch to 'kick' comes "
                "first on every frame",
                "  6. a.moa:19: branch to idle, no limit: open, but a lower limit wins until "
                "frame 6",
                "this tick shows kick, frame 3",
            ],
        )

    def test_returns_to_idle(self):
        self.assertIn("no event leads to idle (ev0idle): WINS", self.explain("punch", 0, 0).out)
        self.assertIn("end of a clamp motion leads to idle: WINS", self.explain("kick", 19, 7).out)
        self.assertIn("no rule has this event", self.explain("kick", 18, 7).out)

    def test_names_stand_for_numbers(self):
        self.assertEqual(self.explain("IDLE", 0, "kick").out, self.explain("idle", 0, 2).out)

    def test_a_wrong_question_is_wrong_usage(self):
        for words, cause in [
            (["pnuch", 0, 1], "did you mean 'punch'"),
            (["punch", 12, 1], "expected 0 to 11"),
            (["punch", 0, "kikc"], "did you mean 'kick'"),
            (["punch", 0, 2**31], "2147483647"),
            (["punch", 0], "MOTION FRAME EVENT"),
        ]:
            self.assertIn(cause, self.explain(*words, status=2).err)

    def test_the_winner_and_the_result_are_the_references(self):
        for seed in range(150 * support.SCALE):
            rng = random.Random(seed)
            graph = random_graph(rng, motions=5, frames=6, events=3)
            motion = rng.choice(graph.motions)
            frame = rng.randrange(max(motion.frames, graph.fill))
            event = rng.choice([0, *graph.events()])
            out = self.explain(motion.name, frame, event, graph=graph).out
            state = State(motion.name, frame, frame >= motion.frames, fresh=False)
            state = tick(graph, state._replace(resume=(motion.frames - 1) * state.filling), event)
            shown = f"fill-up step {state.frame} " if state.filling else f"frame {state.frame}\n"
            self.assertIn(f"this tick shows {state.motion}, {shown}", out, seed)

            winner = look_up(graph, motion, frame, event)
            lines = re.findall(r"a\.moa:(\d+): (?:common )?branch .*: WINS", out)
            self.assertEqual(len(lines), winner is not None, seed)
            if winner:
                line = moa_text(graph).splitlines()[int(lines[0]) - 1]
                is_row = any(row is winner for row in motion.rows)
                expected = branch_row(winner) if is_row else f'\t"{winner.target}", "'
                self.assertTrue(line.startswith(expected), seed)
