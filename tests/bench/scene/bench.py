"""Event lists against a plain interpreter, the collision sweep against getcoli, and code size."""
from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path

import support
from support.measure import cortex_size, machine, output_of, print_table

HERE = Path(__file__).resolve().parent
RUNTIME = sorted(support.RUNTIME.glob("animc_scene*.c"))
SHOOTER = support.ROOT / "examples" / "shooter" / "shooter.hsp"
BUILDS: dict[str, list[str]] = {
    "batched": ["-O2"],
    "batched, no SIMD": ["-O2", "-DANIMC_NO_SIMD"],
    "one at a time, no SIMD": ["-O2", "-DANIMC_NO_SIMD", "-DANIMC_SCENE_NO_BATCHES"],
}
FORMS: dict[str, list[str]] = {"tables": ["--dispatch", "table"], "code": [], "lean": ["--lean"]}
GAME = """#include "shooter.h"
uint32_t game(shooter_state *state) { return shooter_init(state, 1) + shooter_tick(state); }
"""


def measure(folder: Path, flags: list[str], *arguments: str) -> list[list[str]]:
    """Rows of workload, objects, the baseline's time, ours, and their ratio."""
    output_of(support.CC, "-std=c11", *flags, "-I", support.RUNTIME, "-I.", HERE / "main.c",
              HERE / "interpreter.c", "patterns.c", *RUNTIME, "-o", "bench", cwd=folder)
    rows = [line.split() for line in output_of(folder / "bench", *arguments).splitlines()]
    return [[*row, f"{float(row[2]) / float(row[3]):.1f}x"] for row in rows]


def speed_rows(folder: Path, builds: list[str], *options: str) -> list[list[str]]:
    output_of(support.ANIMC, "build", HERE / "patterns.hsp", "--objects", 12000, "-o", folder,
              *options)
    return [[f"{row[0]}, {build}", *row[1:]] for build in builds
            for row in measure(folder, BUILDS[build])]


def size_row(folder: Path, form: str) -> list[object]:
    """The RAM of an object, with its share of the rest of the pool, and the flash."""
    stats = output_of(support.ANIMC, "build", SHOOTER, "-o", folder, "--stats", *FORMS[form])
    ram, objects = map(int, re.findall(r"\d+", stats.split("state")[-1]))
    flash = "-"
    if shutil.which("arm-none-eabi-gcc"):
        (folder / "game.c").write_text(GAME)
        flash = f"{cortex_size(folder, ['game.c', 'shooter.c', *RUNTIME], ['game']).total:,}"
    return [form, f"{ram / objects:.0f}", flash]


def main() -> None:
    print(f"## Event lists\n\n{machine()}")
    head = ["workload", "objects", "interpreter", "animc", "gain"]
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        folder = Path(scratch)
        print_table("Lists compiled to code, ns for each object and frame", head,
                    speed_rows(folder, list(BUILDS)))
        print_table("Collision of a whole pool, ns for each object",
                    ["objects", "getcoli on each", "sweep", "gain"],
                    [row[1:] for row in measure(folder, ["-O2"], "collision")])
        print_table("Lists as tables (--dispatch table), ns for each object and frame", head,
                    speed_rows(folder, ["batched", "one at a time, no SIMD"], *FORMS["tables"]))
        print_table("examples/shooter, in bytes. Flash is for a Cortex-M0 at -Os, to set up and "
                    "tick, with the software floats", ["form", "RAM for each object", "flash"],
                    [size_row(folder, form) for form in FORMS])


if __name__ == "__main__":
    main()
