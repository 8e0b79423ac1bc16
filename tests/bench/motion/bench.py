"""Motion graphs: ticks beside an interpreter, a switch and Ragel; size and instructions on
Cortex-M. With arguments, only those parts: speed, resting, character, others, threads, size,
instructions."""
from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Sequence

import support
from character.player import text_of
from moa.moa_model import write_graph
from support import Argument, graph_baselines as baselines
from support import character_baseline
from support.bench_character import bench_character
from support.bench_graph import bench_graph, scatter_events
from support.measure import cortex_run, cortex_size, machine, output_of, print_table

HERE = Path(__file__).resolve().parent
RUNTIME = sorted(support.RUNTIME.glob("animc_motion*.c"))
LAYOUTS = ("table", "switch", "packed")
RAGEL_STYLES = ("-T0", "-T1", "-F0", "-F1", "-G0", "-G1", "-G2")
PATTERNS = ["no events, all idle", "90% zeros", "50% zeros", "bursts", "no events, mixed"]
CPU = Path("/proc/cpuinfo")
VECTORS = ["-mavx2"] if CPU.exists() and " avx2" in CPU.read_text() else []
ROUNDS = 16  # in each of main.c's laps


class Entrant(NamedTuple):
    label: str
    player: str  # a layout, "floor", or a baseline
    flags: Sequence[str] = VECTORS
    one_at_a_time: bool = False


INTERPRETER = Entrant("interpreter", "interpreter")
HAND_SWITCH = Entrant("hand-written switch", "by hand")
RAGEL_G2 = Entrant("Ragel `-G2`", "-G2")
RAGEL_T0 = Entrant("Ragel `-T0`", "-T0")
MANY = Entrant("`tick_many`, table" + ", AVX2" * bool(VECTORS), "table")
PORTABLE = Entrant("`tick_many`, table, portable C", "table", [*VECTORS, "-DANIMC_NO_SIMD"])
CHANGES = Entrant("`tick_many_changes`, table", "table", [*VECTORS, "-DLISTS_CHANGES"])
FLOOR = Entrant("floor", "floor")
HAND_SINGLE = Entrant("hand-written switch, a call each", "by hand", one_at_a_time=True)
SINGLE = Entrant("`tick`, table", "table", one_at_a_time=True)
FEW = [INTERPRETER, HAND_SWITCH, RAGEL_T0, MANY, PORTABLE, HAND_SINGLE, SINGLE]
ALL = [
    INTERPRETER, HAND_SWITCH, RAGEL_G2, RAGEL_T0, MANY, PORTABLE, CHANGES,
    Entrant("`tick_many`, table, without `-mavx2`", "table", []),
    Entrant("`tick_many`, table, portable C without `-mavx2`", "table", ["-DANIMC_NO_SIMD"]),
    *(Entrant(f"`tick_many`, {layout}", layout) for layout in LAYOUTS[1:]),
    FLOOR, HAND_SINGLE, SINGLE,
    *(Entrant(f"`tick`, {layout}", layout, one_at_a_time=True) for layout in LAYOUTS[1:]),
]


class Asset:
    """A graph, and a folder in which each of its players is built."""

    def __init__(self, folder: Path, *arguments: Argument) -> None:
        self.folder = folder
        self.arguments = arguments
        folder.mkdir(exist_ok=True)
        self.dump = json.loads(output_of(support.ANIMC, "dump", *arguments, "--format", "json"))
        self.dump = self.dump.get("graph", self.dump)
        self.events = "-DKNOWN_EVENTS=" + ",".join(
            str(event["number"]) for event in self.dump["events"])

    def sources(self, player: str) -> list[Argument]:
        """What a C compiler needs for a hero_tick of this kind."""
        folder = self.folder / player.replace(" ", "")
        folder.mkdir(exist_ok=True)
        source = folder / "hero.c"
        if player in LAYOUTS:
            built = support.run(support.ANIMC, "build", *self.arguments, "--name", "hero",
                                "-o", folder, "--dispatch", player)
            assert built.status == 0, built.err
            return ["-I", folder, source, *RUNTIME]
        if "flags" in self.dump:
            source.write_text(character_baseline.interpreter(self.dump))
            return ["-I", HERE / "character_baseline", source]
        plan = baselines.Plan(self.dump)
        if player in RAGEL_STYLES:
            (folder / "hero.rl").write_text(baselines.ragel(plan))
            output_of("ragel", "-L", player, folder / "hero.rl", "-o", source)
        else:
            write = baselines.interpreter if player == "interpreter" else baselines.switch
            source.write_text(write(plan))
        return ["-I", HERE / "baseline", f"-DBASELINE_NUMBER={plan.number}", source]

    def library(self, entrant: Entrant, name: str) -> Path:
        sources: list[Argument] = [HERE / "floor.c"]
        if entrant.player != "floor":
            sources = [*self.sources(entrant.player), HERE / "variant.c"]
        if "flags" in self.dump:
            sources += ["-DWITH_FLAGS"]
        if entrant.one_at_a_time:
            sources += ["-DONE_AT_A_TIME", "-DBASELINE_TICK_ONLY"]
        output_of(support.CC, "-O2", *entrant.flags, "-shared", "-fPIC", "-fvisibility=hidden",
                  "-I", support.RUNTIME, *sources, "-o", self.folder / name)
        return self.folder / name

    def times(self, mode: Argument, entrants: Sequence[Entrant],
              laps: int = 10) -> list[list[float]]:
        libraries = [self.library(entrant, f"{at}.so") for at, entrant in enumerate(entrants)]
        output_of(support.CC, "-O2", "-I", support.RUNTIME, self.events, HERE / "main.c", "-ldl",
                  "-pthread", f"-DLAPS={laps}", "-o", self.folder / "main")
        lines = output_of(self.folder / "main", mode, *libraries).splitlines()
        return [[float(word) for word in line.split()] for line in lines]


def speed(asset: Asset) -> None:
    times = {entrant.label: row for entrant, row in zip(ALL, asset.times(ROUNDS, ALL))}
    print_table("64 motions, 10,000 instances: ns per instance-tick", ["", *PATTERNS],
                ([label, *(f"{ns:.2f}" for ns in row)] for label, row in times.items()))

    def ratios(ours: Entrant, theirs: Entrant) -> list[str]:
        pairs = zip(times[theirs.label], times[ours.label])
        return [f"{ours.label} against {theirs.label}", *(f"{a / b:.2f}x" for a, b in pairs)]

    pairs = [(MANY, INTERPRETER), (MANY, RAGEL_G2), (PORTABLE, INTERPRETER), (FLOOR, MANY),
             (SINGLE, HAND_SINGLE)]
    print_table("The same, as speed-ups", ["", *PATTERNS], (ratios(*pair) for pair in pairs))


def against_the_interpreter(title: str, asset: Asset, entrants: Sequence[Entrant]) -> None:
    slow, *rows = asset.times(ROUNDS // 4, [INTERPRETER, *entrants], laps=3)
    print_table(f"{title}: ns per instance-tick, and the speed-up", ["", *PATTERNS], [
        [INTERPRETER.label, *(f"{ns:.2f}" for ns in slow)],
        *([entrant.label, *(f"{ns:.2f} ({theirs / ns:.1f}x)" for ns, theirs in zip(row, slow))]
          for entrant, row in zip(entrants, rows))])


def resting(asset: Asset) -> None:
    graph = bench_graph(64)
    graph.motions[0].loop = "clamp"
    folder = asset.folder.parent / "resting"
    against_the_interpreter(
        "The same graph with a `clamp` idle",
        Asset(folder, write_graph(graph, folder / "hero.moa")),
        [MANY, PORTABLE, Entrant("`tick_many`, table, without `-mavx2`", "table", []),
         Entrant("`tick_many`, packed", "packed")])


def character(asset: Asset) -> None:
    entrants = [MANY, Entrant("`tick_many`, table, without `-mavx2`", "table", []), CHANGES,
                *(Entrant(f"`tick_many`, {layout}", layout) for layout in LAYOUTS[1:]), SINGLE]
    rows = []
    for count in (16, 64):
        path = asset.folder.parent / f"character{count}.animc"
        path.write_text(text_of(bench_character(count)))
        fighter = Asset(path.with_suffix(""), path)
        against_the_interpreter(f"A character of {count} motions with flags, buffers and blends",
                                fighter, entrants)
        sizes = (cortex_size(fighter.folder, fighter.sources(player), ["hero_init", "hero_tick_if"])
                 for player in (*LAYOUTS, "interpreter"))
        rows.append([f"{count} motions", *(f"{size.total:,}" for size in sizes)])
    print_table("Those characters on Cortex-M0 at `-Os`: bytes", ["", *LAYOUTS, "interpreter"],
                rows)


def others(asset: Asset) -> None:
    folder = asset.folder.parent
    graphs = {"1,000 motions": write_graph(bench_graph(1000), folder / "large" / "large.moa")}
    for name in ("poo/poo.moa", "my/my3.moa"):
        if (support.CORPUS / "moa" / name).exists():
            graphs[f"`{Path(name).name}`"] = support.CORPUS / "moa" / name
    columns = [Asset(folder / path.stem, path).times(ROUNDS // 2, FEW) for path in graphs.values()]
    print_table("Other graphs: ns per instance-tick at 90% zeros / 50% zeros / bursts",
                ["", *graphs],
                ([entrant.label, *(" / ".join(f"{ns:.2f}" for ns in row[1:4]) for row in rows)]
                 for entrant, *rows in zip(FEW, *columns)))


def threads(asset: Asset) -> None:
    one, two = asset.times("threads", [MANY])
    print_table("200,000 instances: ns of wall time per instance-tick", ["", *PATTERNS], [
        ["one thread", *(f"{ns:.2f}" for ns in one)],
        ["two threads", *(f"{ns:.2f}" for ns in two)],
        ["speed-up", *(f"{a / b:.2f}x" for a, b in zip(one, two))],
    ])


def size(asset: Asset) -> None:
    sizes = {
        player: cortex_size(asset.folder, ["-DBASELINE_TICK_ONLY", *asset.sources(player)],
                            ["hero_init", "hero_tick"])
        for player in (*LAYOUTS, "interpreter", "by hand", *RAGEL_STYLES)
    }
    smallest = min(RAGEL_STYLES, key=lambda style: sizes[style].total)
    labels = {**{layout: layout for layout in LAYOUTS}, "interpreter": INTERPRETER.label,
              "by hand": HAND_SWITCH.label, "-G2": RAGEL_G2.label,
              smallest: f"Ragel `{smallest}`, its smallest"}
    print_table("64 motions on Cortex-M0 at `-Os`: bytes", ["", "code", "data", "all", "to packed"],
                ([label, *(f"{n:,}" for n in (*sizes[player], sizes[player].total)),
                  f"{sizes[player].total / sizes['packed'].total:.2f}x"]
                 for player, label in labels.items()))
    folder = asset.folder.parent / "scattered"
    scattered = Asset(folder, write_graph(scatter_events(bench_graph(64)), folder / "hero.moa"))
    packed = cortex_size(folder, scattered.sources("packed"),
                         ["hero_init", "hero_tick", "hero_pose"])
    print_table("The same with its common events at 5,001 to 5,004, and with `hero_pose`",
                ["", "code", "data", "all"],
                [["packed", *(f"{n:,}" for n in (*packed, packed.total))]])


def instructions(asset: Asset) -> None:
    labels = {**{layout: layout for layout in LAYOUTS}, "interpreter": INTERPRETER.label,
              "by hand": HAND_SWITCH.label, "-G2": RAGEL_G2.label}
    for core in ("cortex-m0", "cortex-m4"):
        rows, checksums = [], set()
        for player, label in labels.items():
            sources = ["-DBASELINE_TICK_ONLY", *asset.sources(player), HERE / "count.c"]
            lines = cortex_run(asset.folder, core, "-Os", [asset.events, *sources]).splitlines()
            tenths, worst, sums = zip(*(map(int, line.split()) for line in lines))
            rows.append([label, *(f"{mean / 10:.1f}" for mean in tenths[:4]), max(worst)])
            checksums.add(sums)
        assert len(checksums) == 1, "the players disagree"
        print_table(f"Instructions per tick on {core.title()} at `-Os`",
                    ["", "idle", *PATTERNS[1:4], "worst seen"], rows)


def main() -> None:
    parts = {part.__name__: part
             for part in (speed, resting, character, others, threads, size, instructions)}
    print(f"## Motion graphs\n\n{machine()}")
    with tempfile.TemporaryDirectory(prefix="animc-bench-") as scratch:
        folder = Path(scratch) / "hero"
        asset = Asset(folder, write_graph(bench_graph(64), folder / "hero.moa"))
        for name in sys.argv[1:] or parts:
            parts[name](asset)


if __name__ == "__main__":
    main()
