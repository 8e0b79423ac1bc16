"""The compiler itself: beside Ragel and its bare lexers, at ten times the size, and what its output
costs GCC. With arguments, only those parts: ragel, scaling, gcc."""
from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path

import support
from large_assets import WRITERS
from moa.moa_model import write_graph
from support import graph_baselines
from support.bench_graph import bench_graph
from support.measure import Usage, machine, output_of, print_table, usage_of

HERE = Path(__file__).resolve().parent
ROUNDS = 9
MIB = 2**20


def build(path: Path, *options: str, rounds: int = ROUNDS) -> Usage:
    """Each round writes into a new folder, as an unchanged output is not written again."""
    return min(
        usage_of(support.ANIMC, "build", path, *options, "-o", tempfile.mkdtemp(dir=path.parent))
        for _ in range(rounds)
    )


def ragel(folder: Path) -> None:
    path = write_graph(bench_graph(10000), folder / "g.moa")
    dump = output_of(support.ANIMC, "dump", path, "--format", "json")
    plan = graph_baselines.Plan(json.loads(dump))
    found = {"`animc build`": build(path)}
    for label, chart, rounds in (("one state chart", True, 1), ("a machine a motion", False, 3)):
        (folder / "g.rl").write_text(graph_baselines.ragel(plan, chart))
        found[f"Ragel `-T0`, {label}"] = usage_of("ragel", "-T0", "g.rl", rounds=rounds, cwd=folder)
    ours = found["`animc build`"]
    print_table("10,000 motions and 80,000 branches", ["", "seconds", "MiB", "time", "memory"], (
        [label, f"{used.seconds:.3f}", f"{used.bytes / MIB:.0f}",
         f"{used.seconds / ours.seconds:.0f}x", f"{used.bytes / ours.bytes:.0f}x"]
        for label, used in found.items()
    ))


def scaling(folder: Path) -> None:
    built = support.ANIMC.parent
    includes = [support.ROOT / "compiler", support.ROOT, built / "generated"]
    output_of(support.CC, "-O2", *(f"-I{path}" for path in includes), HERE / "lexers.c",
              built / "libanimc_compiler.a", built / "libanimc_runtime.a", "-lm",
              "-o", folder / "lexers")
    rows = []
    for extension, write in WRITERS.items():
        paths = [folder / f"times{scale}{extension}" for scale in (1, 10)]
        write(paths[0], 1)
        write(paths[1], 10)
        pairs = [[build(path, rounds=1) for path in paths] for _ in range(ROUNDS)]
        small, large = (min(usages) for usages in zip(*pairs))
        megabytes = paths[1].stat().st_size / 1e6
        lexer = "-"
        if extension in (".moa", ".set", ".hsp"):
            lexer = f"{megabytes * 1e9 / float(output_of(folder / 'lexers', paths[1])):.0f}"
        rows.append([f"`{extension}`", f"{megabytes:.1f}", f"{large.seconds * 1000:.0f}",
                     f"{large.bytes / MIB:.0f}", f"{large.seconds / small.seconds:.1f}x",
                     f"{large.bytes / small.bytes:.1f}x", f"{megabytes / large.seconds:.0f}",
                     lexer])
    print_table("Each language, beside an asset a tenth of the size",
                ["", "MB", "ms", "MiB", "time", "memory", "MB/s", "bare lexer, MB/s"], rows)


def gcc(folder: Path) -> None:
    path = write_graph(bench_graph(1000), folder / "g.moa")
    rows = []
    for layout in ("table", "packed", "switch"):
        usage_of(support.ANIMC, "build", path, "--dispatch", layout, "-o", folder)
        used = usage_of(support.CC, "-O2", "-I", support.RUNTIME, "-c", "g.c", cwd=folder,
                        rounds=1 if layout == "switch" else 3)
        rows.append([layout, f"{used.seconds:.2f}"])
    print_table("`cc -O2` on the output for 1,000 motions", ["", "seconds"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (ragel, scaling, gcc)}
    print(f"## The compiler\n\n{machine()}")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory(prefix="animc-bench-") as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
