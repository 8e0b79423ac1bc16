"""Lines of generated code that one edit to a graph of 200 motions changes, beside Ragel's."""

from __future__ import annotations

import json
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from moa.moa_model import Graph, write_graph
from moa.moa_stability import EDITS, big_graph, changed_lines, edited
from support import ANIMC, graph_baselines as baselines

GRAPHS = 4
TRIES = 5  # of each edit on each graph
LAYOUTS = ["table", "switch", "packed"]
RAGEL_STYLES = ["-G2", "-T0"] if shutil.which("ragel") else []


def generate(graph: Graph, folder: Path) -> None:
    """One folder of output for each column."""
    source = write_graph(graph, folder / "graph.moa")
    for layout in LAYOUTS:
        command = [str(ANIMC), "build", str(source), "--dispatch", layout, "-o", layout]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    dump = subprocess.check_output([str(ANIMC), "dump", str(source), "--format", "json"])
    (folder / "graph.rl").write_text(baselines.ragel(baselines.Plan(json.loads(dump))))
    for style in RAGEL_STYLES:
        (folder / style).mkdir(exist_ok=True)
        # -L leaves out #line, which would shift with every edit.
        command = ["ragel", style, "-L", "graph.rl", "-o", f"./{style}/graph.c"]
        subprocess.run(command, cwd=folder, check=True)


def main() -> None:
    columns = LAYOUTS + RAGEL_STYLES
    counts: dict[tuple[str, str], list[int]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        for seed in range(GRAPHS):
            rng = random.Random(seed)
            graph = big_graph(rng, sparse=seed % 2 == 1)
            generate(graph, old)
            for edit, _ in EDITS * TRIES:
                generate(edited(rng, graph, edit), new)
                for column in columns:
                    lines = changed_lines(old / column, new / column)
                    counts.setdefault((edit.__name__, column), []).append(lines)
    print(f"Lines removed plus lines added: median (most) of {GRAPHS * TRIES} random edits.\n")
    print("| edit |", " | ".join(LAYOUTS + [f"Ragel {style}" for style in RAGEL_STYLES]), "|")
    print("|---" * (len(columns) + 1) + "|")
    for edit, _ in EDITS:
        rows = [counts[edit.__name__, column] for column in columns]
        cells = [f"{statistics.median_low(row):,} ({max(row):,})" for row in rows]
        print(f"| {edit.__name__.replace('_', ' ')} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
