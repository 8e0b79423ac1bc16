"""Builds fixtures/hero.moa, and plain graphs of a given size."""

from pathlib import Path

import support
from moa.moa_model import Graph, Motion, Row, write_graph

HERE = Path(__file__).resolve().parent
HERO = [HERE / "fixtures" / "hero.moa", "--clips", HERE / "fixtures" / "hero.csv"]
WIDE = [HERE / "fixtures" / "wide.moa", "--clips", HERE / "fixtures" / "wide.csv"]
LAYOUTS = ("table", "switch", "packed")
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] * support.SANITIZED


class HeroCase(support.TestCase):
    def build_hero(self, layout, *options, name="hero"):
        self.animc("build", *HERO, "--dispatch", layout, "--name", name, *options)
        return f"{name}.c"

    def plain_graph(self, motions, events, frames=12):
        """The idle motion has a branch for each event."""
        graph = Graph([Motion(f"m{at}", frames) for at in range(motions)], "m0")
        graph.motions[0].rows = [Row(f"m{1 + event % (motions - 1)}", event) for event in events]
        return write_graph(graph, self.dir / "plain.moa")
