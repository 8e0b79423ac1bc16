"""Each lint fires where it should, names the rule that wins, and is never wrong."""

import random
import re

import support
from moa.moa_case import MoaCase
from moa.moa_model import Graph, Motion, Row, look_up, source_frame, successors
from moa.moa_random import random_graph


def graph_of(*motions, rows=(), **settings):
    return Graph([Motion("idle", 30, "repeat", rows=list(rows)), *motions], "idle", **settings)


class Lints(MoaCase):
    def lint(self, graph, *options):
        """Each warning's line and code, and the line of its note. Idle is on line 8."""
        outcome = self.animc("check", self.save(graph), *graph.options(), *options)
        found = re.findall(r"(?m)^\S+?:(\d+):\d+: (?:warning: .* \[(.*)\]|note: .*)$", outcome.err)
        return [f"{line} {code or 'note'}" for line, code in found]

    def test_a_common_branch_hides_a_row_unless_it_is_forbidden(self):
        graph = graph_of(Motion("a", common=1), rows=[Row("a", 1)])
        self.assertEqual(self.lint(graph), ["13 hidden-branch", "9 note"])
        self.assertEqual(self.lint(graph, "-Wno-hidden-branch"), [])
        graph.motions[0].forbids = [1]
        self.assertEqual(self.lint(graph), [])

    def test_the_earlier_row_wins_a_tie(self):
        graph = graph_of(Motion("a"), rows=[Row("a", 1, 5), Row("a", 1, 5, start=2)])
        self.assertEqual(self.lint(graph), ["14 hidden-branch", "13 note"])

    def test_a_limit_at_the_last_frame_hides_what_follows(self):
        for limit, expected in ((28, []), (29, ["13 hidden-branch", "14 note"])):
            graph = graph_of(Motion("a"), rows=[Row("a", 1, start=2), Row("a", 1, limit)])
            self.assertEqual(self.lint(graph), expected)

    def test_a_fill_up_opens_frames_that_a_short_motion_lacks(self):
        short = Motion("a", 3, common=1, rows=[Row("idle", 2, 2), Row("idle", 2, start=1)])
        self.assertEqual(self.lint(graph_of(short, fill=4)), ["9 long-fill"])
        self.assertEqual(self.lint(graph_of(short, fill=3)), ["14 hidden-branch", "13 note"])

    def test_long_fill_needs_a_fill_up(self):
        self.assertEqual(self.lint(graph_of(Motion("a", 3, common=1, no_fill=True))), [])
        graph = graph_of(Motion("a", 40, common=1), fill=31)
        self.assertEqual(self.lint(graph), ["8 long-fill"])

    def test_rows_that_are_never_open(self):
        graph = graph_of(Motion("a", common=2), rows=[Row("a", 0), Row("a", 1, 0)])
        self.assertEqual(self.lint(graph), ["13 event-zero"])
        graph.exclusive = True
        self.assertEqual(self.lint(graph), ["13 event-zero", "14 empty-window"])

    def test_a_window_that_closes_before_its_motion_is_entered(self):
        closed = ["17 empty-window"]
        for start, no_fill, loop, expected in [
            (6, True, "clamp", closed),
            (5, True, "clamp", []),
            (6, False, "stop", closed),
            (6, True, "repeat", []),
            (6, True, "roundtrip", []),
            (9, True, "jump", closed),
            (99, False, "clamp", closed),
        ]:
            late = Motion("a", 17, loop, 6 * (loop == "jump"), True, rows=[Row("idle", 2, 5)])
            graph = graph_of(late, rows=[Row("a", 1, -1, start, no_fill)])
            self.assertEqual(self.lint(graph), expected, graph)
        # A fill-up counts as the frames before the one at which play resumes.
        late.frames = 16
        self.assertEqual(self.lint(graph), [])

    def test_a_second_motion_with_a_common_event(self):
        graph = graph_of(Motion("a", common=1), Motion("b", common=1))
        self.assertEqual(self.lint(graph), ["10 hidden-common", "9 note", "10 unreachable-motion"])

    def test_a_common_branch_that_every_reachable_motion_forbids(self):
        graph = graph_of(Motion("a", common=1), Motion("b", common=2, forbids=[1]))
        graph.motions[0].forbids = [1]
        self.assertEqual(self.lint(graph), ["9 unreachable-motion"])
        graph.motions[2].forbids = []
        self.assertEqual(self.lint(graph), [])

    def test_a_forbid_without_a_common_event(self):
        self.assertEqual(
            self.lint(graph_of(Motion("a", common=1, forbids=[2]))), ["9 useless-forbid"]
        )

    def test_ways_back_to_idle(self):
        trapped = ["9 no-way-back"]
        for motions, hold, expected in [
            ([Motion("a", loop="repeat")], False, trapped),
            ([Motion("a", loop="stop")], False, trapped),
            ([Motion("a", loop="repeat", ev0idle=True)], False, []),
            ([Motion("a")], True, trapped),
            ([Motion("a", rows=[Row("a", 2)])], True, []),
            ([Motion("a", loop="repeat"), Motion("b", common=2)], False, []),
            ([Motion("a", loop="repeat", forbids=[2]), Motion("b", common=2)], False, trapped),
            ([Motion("a", loop="stop"), Motion("b", 20, "stop", 0, True, 2)], False, []),
            (
                [Motion("a", loop="stop", rows=[Row("b", 2)]), Motion("b", 20, "stop", 0, True)],
                0,
                [],
            ),
            (
                [Motion("a", loop="repeat", rows=[Row("b", 2, hold=True)]), Motion("b")],
                False,
                ["9 no-way-back", "10 no-way-back"],
            ),
        ]:
            with self.subTest(motions):
                self.assertEqual(
                    self.lint(graph_of(*motions, rows=[Row("a", 1, hold=hold)])), expected
                )

    def test_an_unused_clip(self):
        self.write("clips.csv", "name,frames\nidle,30\nidel,4\n")
        self.assertEqual(self.lint(graph_of(), "--clips", "clips.csv")[0], "3 unused-clip")

    def test_no_warning_is_ever_wrong(self):
        counts = {"unreachable-motion": 0, "no-way-back": 0, "hidden-branch": 0}
        for seed in range(120 * support.SCALE):
            graph = random_graph(random.Random(seed), motions=6, frames=5, events=4, rows=3)
            err = self.animc("check", self.save(graph), *graph.options()).err
            warned = {code: re.findall(rf"warning: .*?'(\w+)'.*\[{code}\]", err) for code in counts}
            following = successors(graph)
            home = {state for state in following if state.motion == graph.idle}
            while more := {s for s in following if s not in home and following[s] & home}:
                home |= more
            reached = {state.motion for state in following}
            self.assertFalse(reached & set(warned["unreachable-motion"]), seed)
            stuck = {state.motion for state in following if state not in home}
            for name in set(warned["no-way-back"]) & reached - stuck:
                # Only the branch that would hold it is out of reach.
                self.assertEqual(graph.motion(name).loop, "clamp", seed)
            dead = [
                motion.name
                for motion in graph.motions
                for row in motion.rows
                if row.event != 0
                and not any(
                    look_up(graph, motion, frame, row.event) is row
                    for frame in range(max(motion.frames, graph.fill))
                )
            ]
            empty = re.findall(r"warning: .*?'(\w+)'.*limit 0 .*\[empty-window\]", err)
            for name, frame in re.findall(r"warning: .*?'(\w+)'.* before frame (\d+)", err):
                frames = [source_frame(graph, state) for state in following if state.motion == name]
                self.assertGreaterEqual(min(frames, default=99), int(frame), seed)
            self.assertCountEqual(warned["hidden-branch"] + empty, dead, seed)
            counts = {code: count + len(warned[code]) for code, count in counts.items()}
        self.assertGreater(min(counts.values()), 10, counts)
