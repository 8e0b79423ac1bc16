"""Event lists against a plain interpreter, the collision sweep against getcoli, and code size."""
from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

import support
from support.measure import cortex_size, machine, output_of, print_table

HERE = Path(__file__).resolve().parent
RUNTIME = sorted(support.RUNTIME.glob("animc_scene*.c"))
BUILDS = {"-O2": ["-O2"], "-O2, no SIMD": ["-O2", "-DANIMC_NO_SIMD"],
          "-O2, no SIMD or batches": ["-O2", "-DANIMC_NO_SIMD", "-DANIMC_SCENE_NO_BATCHES"]}


def measure(folder: Path, flags: list[str], *arguments: str) -> list[list[str]]:
    """Rows of workload, objects, the baseline's time, ours, and their ratio."""
    output_of(support.CC, "-std=c11", *flags, "-I", support.RUNTIME, "-I.", HERE / "main.c",
              HERE / "interpreter.c", "patterns.c", *RUNTIME, "-o", "bench", cwd=folder)
    rows = [line.split() for line in output_of(folder / "bench", *arguments).splitlines()]
    return [[*row, f"{float(row[2]) / float(row[3]):.1f}x"] for row in rows]


def main() -> None:
    print(f"## Event lists\n\n{machine()}")
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        folder = Path(scratch)
        output_of(support.ANIMC, "build", HERE / "patterns.hsp", "--objects", 12000, "-o", folder)
        print_table("Event lists, ns for each object and frame",
                    ["workload", "objects", "interpreter", "animc", "gain"],
                    [[f"{row[0]}, {build}", *row[1:]] for build, flags in BUILDS.items()
                     for row in measure(folder, flags)])
        print_table("Collision of a whole pool, ns for each object",
                    ["objects", "getcoli on each", "sweep", "gain"],
                    [row[1:] for row in measure(folder, ["-O2"], "collision")])
        if shutil.which("arm-none-eabi-gcc"):
            roots = ["animc_scene_tick", "animc_scene_attach", "animc_scene_reset"]
            size = cortex_size(folder, RUNTIME, roots)
            print(f"\nThe scene runtime takes {size.total:,} bytes on a Cortex-M0 at -Os, with its "
                  "software floats, to set up and tick.")


if __name__ == "__main__":
    main()
