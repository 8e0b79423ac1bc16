"""Sampling speed against a scalar key search with sinf and acosf, and the size of real poses."""
from __future__ import annotations

import json
import random
import shutil
import tempfile
from pathlib import Path
from typing import Any, Iterator

import against_release
import support
from qua.qua_reference import from_angles
from qua.qua_writer import CHANNELS, Key, Motion, qua_bytes
from support.measure import output_of, print_table

HERE = Path(__file__).resolve().parent
SAMPLER = [support.RUNTIME / "animc_clip.c", support.RUNTIME / "animc_clip_matrix.c"]
BUILDS = {"-O2": ["-O2"], "-O2, no SIMD": ["-O2", "-DANIMC_NO_SIMD"],
          "-O2 -march=native": ["-O2", "-march=native"]}


def write_motions(folder: Path, shared_frames: bool) -> list[Path]:
    """16 motions of 32 bones and 8 keys. Every bone turns, and the root also moves."""
    rng = random.Random(1)

    def frames() -> list[int]:
        return [0, *sorted(rng.sample(range(1, 59), 6)), 59]

    def key(bone: int, frame: int) -> Key:
        place = [rng.uniform(-9, 9) * (bone == 0) for _ in range(3)]
        return Key(frame, from_angles([rng.uniform(-40, 40) for _ in range(3)]), place)

    files = [folder / f"{shared_frames}{number}.qua" for number in range(16)]
    for file in files:
        common = frames()
        bones = {bone: [key(bone, frame) for frame in (common if shared_frames else frames())]
                 for bone in range(32)}
        file.write_bytes(qua_bytes(Motion(60, bones)))
    return files


def braces(values: Any) -> str:
    return "{" + ", ".join(map(braces, values)) + "}" if isinstance(values, list) else f"{values}"


def plain_track(keys: list[dict[str, Any]]) -> str:
    frames = braces([key["frame"] for key in keys])
    poses = braces([[key[channel] for channel in CHANNELS] for key in keys])
    return f"{{{len(keys)}, (const float[]){frames}, (const animc_transform[]){poses}}},\n"


def write_clips(folder: Path, files: list[Path]) -> Path:
    """A C file with every motion in both forms."""
    text = '#include "baseline.h"\n'
    for n, file in enumerate(files):
        output_of(support.ANIMC, "build", file, "--name", f"m{n}", "-o", folder)
        bones = json.loads(output_of(support.ANIMC, "dump", file, "--format", "json"))["bones"]
        text += f'#include "m{n}.c"\nstatic const PlainTrack plain{n}[] = {{\n'
        text += "".join(plain_track(bone["keys"]) for bone in bones) + "};\n"
    rows = "".join(f"{{&m{n}_skeleton, m{n}_clips, plain{n}}},\n" for n in range(len(files)))
    text += f"const BenchClip bench_clips[] = {{\n{rows}}};\n"
    (folder / "clips.c").write_text(text + f"const size_t bench_clip_count = {len(files)};\n")
    return folder / "clips.c"


def speed_rows(folder: Path, name: str, files: list[Path]) -> Iterator[list[str]]:
    sources = [write_clips(folder, files), HERE / "main.c", HERE / "baseline.c", *SAMPLER]
    for build, flags in BUILDS.items():
        output_of(support.CC, *flags, "-I", support.RUNTIME, "-I", HERE, *sources, "-lm", "-o",
                  folder / "bench")
        scan, bisect, ours, error = map(float, output_of(folder / "bench").split())
        if not error < 0.001:
            raise SystemExit(f"{name}: the sampler and the baseline differ by {error}")
        times = [f"{time:.1f}" for time in (scan, bisect, ours)]
        yield [f"{name}, {build}", *times, f"{min(scan, bisect) / ours:.1f}x"]


def size_rows(folder: Path, files: list[Path]) -> Iterator[list[str]]:
    write_clips(folder, files)
    (folder / "all.c").write_text("".join(f'#include "m{n}.c"\n' for n in range(len(files))))
    for name, prefix, flags in (("host", "", ["-fno-pic", "-fno-asynchronous-unwind-tables"]),
                                ("Cortex-M0", "arm-none-eabi-", ["-mcpu=cortex-m0", "-mthumb"])):
        if not shutil.which(f"{prefix}gcc"):
            continue
        roots = [f"-Wl,-u,m{n}_sample" for n in range(len(files))]
        output_of(f"{prefix}gcc", *flags, "-Os", "-r", "-nostdlib", "-ffunction-sections",
                  "-fdata-sections", "-Wl,--gc-sections", *roots, "-I", support.RUNTIME,
                  folder / "all.c", *SAMPLER, "-lgcc", "-o", folder / "all.o")
        sizes = output_of(f"{prefix}size", "-A", folder / "all.o")
        rows = [row.split() for row in sizes.splitlines()]
        tables, code = (sum(int(row[1]) for row in rows if row and row[0].startswith(section))
                        for section in (".rodata", ".text"))
        yield [f"{name}, -Os", f"{tables:,}", f"{code:,}", f"{tables + code:,}"]


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        folder = Path(scratch)
        sets = {f"`{name}/`": sorted((support.CORPUS / "moa" / name).glob("*.qua"))
                for name in ("my", "poo")}
        sets["shared key frames"] = write_motions(folder, True)
        sets["own key frames"] = write_motions(folder, False)
        rows = [row for name, files in sets.items() if files
                for row in speed_rows(folder, name, files)]
        print_table("Sampling poses, ns for each bone",
                    ["motions", "scan", "bisection", "sampler", "gain on the better"], rows)
        against_release.print_tables(folder)
        real = sets["`my/`"]
        if not real:
            print("\nReal motions: skipped, as the corpus is absent.")
            return
        size = sum(file.stat().st_size for file in real)
        print_table(f"Bytes for the {len(real)} motions of `my/` ({size:,} as .qua)",
                    ["target", "tables", "code", "total"], size_rows(folder, real))


if __name__ == "__main__":
    main()
