"""`animc graph`, and a graph's part of `animc report`."""

import copy
import html
import json
import random
import re

import support
from moa.moa_case import MoaCase
from moa.moa_model import Graph, Motion, Row
from moa.moa_random import HOSTILE_NAMES, random_graph

GRAPH = Graph(
    [
        Motion("idle", 30, "repeat", rows=[Row("walk", 1), Row("jump", 4), Row("jump", 5, 3, 2)]),
        Motion("walk", 24, "repeat", ev0idle=True, rows=[Row("jump", 4, 9), Row("idle", 8)]),
        Motion("jump", forbids=[8]),
        Motion("hit", common=8, no_fill=True),
        Motion("spare"),
    ],
    "idle",
    fill=3,
)


@support.needs("dot")
class Pictures(MoaCase):
    def draw(self, graph, *options):
        """The labels of the boxes, and the arrows, as Graphviz understood them."""
        source = self.animc("graph", self.save(graph), *graph.options(), *options).out
        outcome = self.command("dot", "-Tjson", input=source)
        drawing = json.loads(outcome.out, strict=False)

        def lines(item):
            return [step["text"] for step in item.get("_ldraw_", []) if step["op"] == "T"]

        boxes = [lines(node) for node in drawing["objects"]]
        arrows = [
            (boxes[edge["tail"]][0], boxes[edge["head"]][0], *lines(edge))
            for edge in drawing.get("edges", [])
        ]
        return boxes, arrows

    def test_common_branches_are_drawn_once_and_parallel_ones_together(self):
        boxes, arrows = self.draw(GRAPH)
        self.assertIn(["walk", "24 frames, repeat", "no event: idle"], boxes)
        self.assertIn(["jump", "20 frames, clamp", "forbids 8"], boxes)
        self.assertCountEqual(
            arrows,
            [
                ("any motion", "hit", "8 (no fill-up)"),
                ("idle", "walk", "1"),
                ("idle", "jump", "4", "5, frames 0-3 (start 2)"),
                ("walk", "jump", "4, frames 0-9"),
            ],
        )

    def test_focus_draws_the_ways_in_and_out(self):
        for name, expected in {
            "walk": ["idle walk", "walk jump", "walk hit", "walk idle"],
            "jump": ["idle jump", "walk jump", "jump idle"],
            "hit": ["any motion hit", "hit idle"],
        }.items():
            arrows = self.draw(GRAPH, "--focus", name)[1]
            self.assertCountEqual([" ".join(arrow[:2]) for arrow in arrows], expected)
        wrong = self.animc("graph", "a.moa", "--focus", "wlak", status=2)
        self.assertIn("did you mean 'walk'", wrong.err)

    def test_long_lists_end_in_a_count(self):
        targets = [Motion(f"m{event}", common=event) for event in range(1, 10)]
        targets[0].forbids, targets[1].forbids = list(range(1, 9)), list(range(1, 10))
        idle = Motion("idle", rows=[Row("m1", event) for event in range(20, 29)])
        boxes, arrows = self.draw(Graph([idle, *targets], "idle"))
        self.assertIn(
            ["m1", "20 frames, clamp", "forbids 1, 2, 3,", "4, 5, 6", "and 2 more"], boxes
        )
        self.assertIn(["m2", "20 frames, clamp", "forbids all"], boxes)
        self.assertIn(("idle", "m1", "20", "21", "22", "23", "24", "25", "and 3 more"), arrows)

    def test_a_crowded_picture_writes_branches_into_the_boxes_and_loses_none(self):
        names = [f"m{at}" for at in range(50)]
        motions = [
            Motion(name, rows=[Row(names[(at * 7 + step) % 50], step) for step in range(1, 6)])
            for at, name in enumerate(names)
        ]
        boxes, arrows = self.draw(Graph(motions, "m0"))
        self.assertCountEqual([arrow[1] for arrow in arrows], names[1:])
        written = [(box[0], *line.split(" → ")[::-1]) for box in boxes for line in box[2:]]
        self.assertCountEqual(
            arrows + written,
            [
                (motion.name, row.target, str(row.event))
                for motion in motions
                for row in motion.rows
            ],
        )

    def test_hostile_names_stay_text(self):
        graph = Graph([Motion(name, common=at) for at, name in enumerate(HOSTILE_NAMES)], "*/")
        self.assertCountEqual(
            [box[0] for box in self.draw(graph)[0]], [*HOSTILE_NAMES, "any motion"]
        )
        for seed in range(3 * support.SCALE):
            graph = random_graph(random.Random(seed), hostile=True)
            names = {box[0] for box in self.draw(graph)[0]} - {"any motion"}
            self.assertEqual(names, {motion.name for motion in graph.motions})


class Report(MoaCase):
    def page(self, graph, *options, status=0):
        self.animc("report", self.save(graph), "-o", "page.html", *options, status=status)
        return self.read("page.html") if status == 0 else ""

    def tree(self, graph, *options):
        """The words of each row, with its mark last."""
        rows = re.findall(r'(?m)^<(?:details|div class="row).*"text".*', self.page(graph, *options))
        return [html.unescape(re.sub("<[^>]*>", "", row)) for row in rows]

    def test_rules_stand_in_priority_order_with_the_dead_ones_marked(self):
        rows = self.tree(GRAPH)
        at = rows.index("walk 24 frames, repeat")
        self.assertEqual(rows[1], "event 8 → hit (no fill-up)")
        self.assertEqual(rows[at + 1], "event 4 → jump frames 0-9")
        self.assertRegex(rows[at + 2], "^event 8 → idle the common branch to 'hit' comes first .+")
        self.assertEqual(
            rows[at:][3:7],
            [
                "no event → idle",
                "jump 20 frames, clamp",
                "forbids event 8 the common branch to hit",
                "its end → idle",
            ],
        )
        self.assertRegex(rows[-2], "^spare 20 frames, clamp, unreachable .+")

    def test_changes_are_marked(self):
        new = copy.deepcopy(GRAPH)
        new.motions[-1] = Motion("roll", common=9, rows=[Row("idle", 1)])
        new.motion("idle").rows[2].start = 4
        new.motion("walk").rows[0].limit = 12
        new.motion("walk").ev0idle = False
        new.motion("idle").rows[1].target = "roll"
        new.motion("hit").forbids = [9]
        rows = self.tree(new, "--old", self.save(GRAPH, "old.moa"))
        self.assertEqual(
            [row for row in rows if row.endswith(("added", "removed", "changed"))],
            [
                "any motion common branches: tried first, unless the motion forbids them changed",
                "event 9 → roll added",
                "idle 30 frames, repeat, idle changed",
                "event 4 → roll any frame added",
                "event 5 → jump (start 4) frames 0-3 changed",
                "event 4 → jump any frame removed",
                "walk 24 frames, repeat changed",
                "event 4 → jump frames 0-12 changed",
                "no event → idle removed",
                "forbids event 9 the common branch to roll added",
                "roll 20 frames, clamp added",
                "event 1 → idle any frame added",
                "spare 20 frames, clamp removed",
            ],
        )

    def test_the_timeline_follows_the_trace(self):
        self.write("input.txt", "0*5 1*6 0 4 0*30")
        titles = re.findall(r"<title>(.*?)</title>", self.page(GRAPH, "--input", "input.txt"))
        self.assertEqual(
            titles[-8:],
            [
                "idle: 0 to 4",
                "walk (blending): 5 to 7, after event 1",
                "walk: 8 to 10",
                "idle (blending): 11 to 11, after no event",
                "jump (blending): 12 to 14, after event 4",
                "jump: 15 to 31",
                "idle (blending): 32 to 34, after the last motion ended",
                "idle: 35 to 42",
            ],
        )

    def test_a_long_input_is_cut_and_a_wrong_one_refused(self):
        self.write("long.txt", "0*2000000000")
        self.assertIn("first 1000000 ticks", self.page(GRAPH, "--input", "long.txt"))
        self.write("wrong.txt", "1 jump")
        self.page(GRAPH, "--input", "wrong.txt", status=1)
