"""Sampling speed against a scalar key search with sinf and acosf, and the size of real poses."""
from __future__ import annotations

import json
import random
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import support
from qua.qua_reference import from_angles
from qua.qua_writer import CHANNELS, Key, Motion, qua_bytes

HERE = Path(__file__).resolve().parent
SAMPLER = support.RUNTIME / "animc_clip.c"
BUILDS = {"-O2": ["-O2"], "-O2, no SIMD": ["-O2", "-DANIMC_NO_SIMD"],
          "-O2 -march=native": ["-O2", "-march=native"]}


def output_of(*command: str | Path) -> str:
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout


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


def print_speed(folder: Path, name: str, files: list[Path]) -> None:
    sources = [write_clips(folder, files), HERE / "main.c", HERE / "baseline.c", SAMPLER,
               support.RUNTIME / "animc_clip_matrix.c"]
    for build, flags in BUILDS.items():
        output_of(support.CC, *flags, "-I", support.RUNTIME, "-I", HERE, *sources, "-lm", "-o",
                  folder / "bench")
        scan, bisect, ours, error = map(float, output_of(folder / "bench").split())
        if not error < 0.001:
            raise SystemExit(f"{name}: the sampler and the baseline differ by {error}")
        print(f"| {name} | {build} | {scan:.1f} | {bisect:.1f} | {ours:.2f} | "
              f"{min(scan, bisect) / ours:.1f}x |", flush=True)


def print_size(folder: Path, files: list[Path]) -> None:
    write_clips(folder, files)
    (folder / "all.c").write_text("".join(f'#include "m{n}.c"\n' for n in range(len(files))))
    print(f"\n| {len(files)} motions of `my/`, {sum(f.stat().st_size for f in files):,} bytes "
          "| tables | sampling code |\n|---|---|---|")
    for name, prefix, flags in (("host", "", ["-fno-pic", "-fno-asynchronous-unwind-tables"]),
                                ("Cortex-M0", "arm-none-eabi-", ["-mcpu=cortex-m0", "-mthumb"])):
        if not shutil.which(f"{prefix}gcc"):
            continue
        roots = [f"-Wl,-u,m{n}_sample" for n in range(len(files))]
        output_of(f"{prefix}gcc", *flags, "-Os", "-r", "-nostdlib", "-ffunction-sections",
                  "-fdata-sections", "-Wl,--gc-sections", *roots, "-I", support.RUNTIME,
                  folder / "all.c", SAMPLER, "-lgcc", "-o", folder / "all.o")
        rows = [row.split() for row in output_of(f"{prefix}size", "-A", folder / "all.o").split("\n")]
        tables, code = (sum(int(row[1]) for row in rows if row and row[0].startswith(section))
                        for section in (".rodata", ".text"))
        print(f"| {name}, -Os | {tables:,} | {code:,} |")


def main() -> None:
    real = {name: sorted((support.CORPUS / "moa" / name).glob("*.qua")) for name in ("my", "poo")}
    print("\n## Poses\n\n| ns a bone | build | scan | bisection | sampler | ratio to the better |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        folder = Path(scratch)
        for name, files in real.items():
            if files:
                print_speed(folder, f"real: `{name}/`", files)
        print_speed(folder, "bones share key frames", write_motions(folder, True))
        print_speed(folder, "each bone has its own", write_motions(folder, False))
        if real["my"]:
            print_size(folder, real["my"])
        else:
            print("\nReal motions: skipped, as the corpus is absent.")


if __name__ == "__main__":
    main()
