"""A small edit to a graph makes a small diff of its generated code, in every layout."""

import random

import support
from moa.moa_case import LAYOUTS, MoaCase
from moa.moa_stability import EDITS, big_graph, changed_lines, edited


class Stability(MoaCase):
    def build(self, graph, folder, **options):
        name = self.save(graph, **options)
        for layout in LAYOUTS:
            self.animc("build", name, "--dispatch", layout, "-o", f"{folder}/{layout}")

    def changed(self):
        return {
            layout: changed_lines(self.dir / "old" / layout, self.dir / "new" / layout)
            for layout in LAYOUTS
        }

    def test_small_edits(self):
        for seed in range(2 * support.SCALE):
            rng = random.Random(seed)
            graph = big_graph(rng, sparse=seed % 2 == 1)
            self.build(graph, "old")
            noticed = set()
            for edit, most in EDITS * 3:
                self.build(edited(rng, graph, edit), "new")
                for layout, lines in self.changed().items():
                    with self.subTest(seed=seed, edit=edit.__name__, layout=layout):
                        self.assertLessEqual(lines, most)
                    noticed |= {(edit, layout)} if lines else set()
            self.assertEqual(len(noticed), len(EDITS) * len(LAYOUTS))

    def test_the_order_of_rows_and_chunks_changes_nothing(self):
        for seed in range(2 * support.SCALE):
            rng = random.Random(seed)
            graph = big_graph(rng, sparse=seed % 2 == 1)
            self.build(graph, "old")
            for motion in graph.motions:
                rng.shuffle(motion.rows)
            self.build(graph, "new", shuffle=rng)
            self.assertEqual(self.changed(), dict.fromkeys(LAYOUTS, 0))
