"""`animc diff` is exact, and each input that it prints shows its difference."""

import copy
import json
import random
import re

import support
from moa.moa_case import MoaCase

from moa.moa_model import (
    Graph, Motion, Row, State, behave_alike, parse_events, source_frame, states, trace,
)  # fmt: skip
from moa.moa_random import random_edit, random_graph


def hero():
    return Graph(
        [
            Motion("idle", 30, "repeat", rows=[Row("walk", 1), Row("roll", 5)]),
            Motion("walk", 24, "repeat", ev0idle=True, rows=[Row("jump", 4, 9)]),
            Motion("jump"),
            Motion("roll"),
            Motion("hit", common=8),
        ],
        "idle",
        fill=3,
    )


class DiffCase(MoaCase):
    def compare(self, old, new, status=None):
        names = self.save(old, "old.moa"), self.save(new, "new.moa")
        outcome = self.animc("diff", *names, "--format", "json", *old.options(), status=status)
        (asset,) = json.loads(outcome.out)["assets"]
        for change in asset["changes"]:
            events = parse_events(change["input"])
            self.assertNotEqual(trace(old, events), trace(new, events), change)
        return outcome.status, asset

    def changes(self, old, new):
        return [
            (change["subject"], change["was"], change["now"], change["input"])
            for change in self.compare(old, new, 1)[1]["changes"]
        ]


class Words(DiffCase):
    def test_a_branch(self):
        new = hero()
        new.motion("walk").rows[0].target = "roll"
        self.assertEqual(
            self.changes(hero(), new), [("walk, event 4, frames 0-9", "jump", "roll", "1 4")]
        )
        text = self.animc("diff", "old.moa", "new.moa", status=1).out
        self.assertIn("walk, event 4, frames 0-9: was jump, now roll", text)

    def test_a_limit_is_reached_by_holding_off_ev0idle(self):
        new = hero()
        new.motion("walk").rows[0].limit = 7
        self.assertEqual(
            self.changes(hero(), new), [("walk, event 4, frames 8-9", "jump", "nothing", "1 2*8 4")]
        )

    def test_each_input_steers_round_the_other_changes(self):
        new = hero()
        new.motion("walk").rows[0].limit = 7
        new.motion("walk").ev0idle = False
        self.assertEqual([change[3] for change in self.changes(hero(), new)], ["1 0", "1 2*8 4"])

    def test_a_common_branch_to_idle_is_unseen_where_a_motion_ends_anyway(self):
        idle = Motion("idle", 1, rows=[Row("blink", 1, no_fill=True)])
        old = Graph([idle, Motion("blink", 1, rows=[Row("long", 2)]), Motion("long")], "idle", 1)
        new = copy.deepcopy(old)
        new.motion("idle").common = 9
        self.assertEqual(
            self.changes(old, new), [("common branch, event 9", "nothing", "idle", "1 2 9")]
        )

    def test_a_harmless_edit_behind_another_is_a_note(self):
        old, new = hero(), hero()
        old.motions.append(Motion("secret", rows=[Row("walk", 2), Row("jump", 3)]))
        rows = [Row("walk", 2, hold=True), Row("jump", 3, hold=True)]
        new.motions.append(Motion("secret", rows=rows))
        new.motion("idle").rows.append(Row("secret", 9))
        asset = self.compare(old, new, 1)[1]
        self.assertEqual([change["now"] for change in asset["changes"]], ["secret", "jump (hold)"])
        self.assertEqual(len(asset["notes"]), 1)

    def test_a_harmless_edit_takes_no_credit_for_a_pending_difference(self):
        old, new = hero(), hero()
        new.motion("idle").rows[1].start = 5
        old.motion("roll").rows.append(Row("roll", 2, hold=False))
        self.assertEqual([change[2] for change in self.changes(old, new)], ["roll (start 5)"])

    def test_too_many_states_are_undecided(self):
        motions = [Motion(f"m{at}", 65000, "repeat") for at in range(63)]
        motions[0] = Motion("idle", 1, rows=[Row(f"m{at}", at) for at in range(1, 63)])
        old = Graph(motions, "idle")
        new = Graph([*motions, Motion("spare")], "idle")
        self.assertEqual(self.compare(old, new, 2)[1]["verdict"], "undecided")

    def test_each_kind_of_edit(self):
        for edit, expected in [
            (lambda g: setattr(g, "fill", 4), ("fill-up length", "3", "4", "1 2*3")),
            (
                lambda g: setattr(g.motion("hit"), "no_fill", True),
                ("common branch, event 8", "hit", "hit (no fill-up)", "8"),
            ),
            (
                lambda g: g.motion("roll").forbids.append(8),
                ("roll, event 8, any frame", "hit", "nothing", "5 8"),
            ),
            (
                lambda g: setattr(g.motion("walk"), "ev0idle", False),
                ("walk, no event", "idle", "nothing", "1 0"),
            ),
            (
                lambda g: setattr(g.motion("roll"), "frames", 18),
                ("motion roll", "20 frames, clamp", "18 frames, clamp", "5 0*18"),
            ),
            (
                lambda g: setattr(g.motion("idle").rows[1], "hold", True),
                ("idle, event 5, any frame", "roll", "roll (hold)", "5 0*20"),
            ),
        ]:
            new = hero()
            edit(new)
            self.assertEqual(self.changes(hero(), new), [expected])

    def test_an_edit_behind_another_is_listed_too(self):
        old, new = hero(), hero()
        old.motions.append(Motion("secret", rows=[Row("jump", 2)]))
        new.motions += [Motion("secret", rows=[Row("dive", 2)]), Motion("dive")]
        new.motion("idle").rows.append(Row("secret", 9))
        self.assertEqual(
            self.changes(old, new),
            [
                ("idle, event 9, any frame", "nothing", "secret", "9"),
                ("secret, event 2, any frame", "jump", "dive", "9 2"),
                ("motion dive", None, "20 frames, clamp", "9 2"),
            ],
        )

    def test_a_direction_carried_from_one_motion_to_the_next(self):
        flip = Motion("flip", 1, "stop", common=1, no_fill=True)
        old = Graph([Motion("idle", 1), flip, Motion("sway", 4, "roundtrip", common=2)], "idle", 1)
        new = copy.deepcopy(old)
        new.motion("flip").loop = "roundtrip"
        self.assertEqual(self.changes(old, new)[0][1:3], ("sway, frame 2", "sway, frame 0"))

    def test_a_common_branch_equals_its_rows(self):
        new = hero()
        new.motion("hit").common = 0
        for motion in new.motions:
            motion.rows.append(Row("hit", 8))
        new.motions.reverse()
        notes = self.compare(hero(), new, 0)[1]["notes"]
        self.assertIn("another order", notes[0])

    def test_what_no_trace_shows_is_a_note(self):
        new = hero()
        new.motions.append(Motion("spare"))
        new.motion("idle").rows[0].hold = True
        notes = self.compare(hero(), new, 0)[1]["notes"]
        self.assertEqual(
            notes,
            [
                "idle, event 1, any frame: was walk, now walk (hold); "
                "no input shows this in a trace",
                "motion spare was added, but no input leads to it",
            ],
        )

    def test_a_long_list_ends_in_a_count(self):
        new = hero()
        new.motion("idle").rows += [Row("jump", event) for event in range(100, 350)]
        asset = self.compare(hero(), new, 1)[1]
        self.assertEqual((len(asset["changes"]), asset["omitted"]), (200, 50))


class Property(DiffCase):
    def assert_shows_its_branch(self, graphs, change):
        """The input fires that event in that motion and on one of those frames."""
        match = re.fullmatch(
            r"(\w+), event (\d+), (any|from|frames?) \D*(\d*)-?(\d*)", change["subject"]
        )
        if not match:
            return
        name, event, kind, first, last = match.groups()
        frames = range(
            int(first or 0), 10**6 if kind in ("any", "from") else int(last or first) + 1
        )
        events = parse_events(change["input"])
        self.assertTrue(
            any(
                (state.motion, fired) == (name, int(event)) and source_frame(graph, state) in frames
                for graph in graphs
                for state, fired in zip([State(graph.idle), *states(graph, events)], events)
            ),
            change,
        )

    def test_same_means_that_no_input_tells_them_apart(self):
        verdicts = []
        for seed in range(400 * support.SCALE):
            rng = random.Random(seed)
            old = new = random_graph(rng, motions=6, frames=7, events=4, rows=4)
            for _ in range(rng.choice([1, 1, 1, 2, 4])):
                new = random_edit(rng, new)
            with self.subTest(seed):
                status, asset = self.compare(old, new, 0 if behave_alike(old, new) else 1)
                self.assertEqual(bool(asset["changes"]), status == 1)
                for change in asset["changes"]:
                    self.assert_shows_its_branch((old, new), change)
                verdicts.append((status, bool(asset["notes"])))
        for kind in ((0, False), (0, True), (1, False), (1, True)):
            self.assertGreater(verdicts.count(kind), 10, kind)
