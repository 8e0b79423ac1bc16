"""The rasteriser beside Mesa's llvmpipe on one thread, and what it costs on a Cortex-M4.

With a folder as its argument it also leaves each subject's frames there, as raw RGBA.
"""
from __future__ import annotations

import math
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import support
from support import Argument
from support.measure import BOARD, cortex_flags, machine, output_of, print_table

HERE = Path(__file__).resolve().parent
OPENGL = support.ROOT / "examples" / "opengl"
RUNTIME = [path for part in ("clip*", "model*", "draw", "draw_model", "raster*")
           for path in support.runtime_sources(part)]
M4 = [*cortex_flags("cortex-m4", "-O2"), "-mfloat-abi=hard"]


class Subject(NamedTuple):
    name: str
    files: list[Argument]  # the model and what else `animc build` takes; none for fill.c
    settings: dict[str, object]


def model(name: str, files: list[Argument], clip: int, degrees: float, zoom: float = 1) -> Subject:
    angle = math.radians(degrees)
    return Subject(name, files, {"CLIP": clip, "ZOOM": f"{zoom:f}f",
                                 "TURN_SINE": f"{math.sin(angle):f}f",
                                 "TURN_COSINE": f"{math.cos(angle):f}f"})


def subjects() -> list[Subject]:
    poo, my = support.CORPUS / "moa" / "poo", support.CORPUS / "moa" / "my"
    kicking: list[Argument] = [poo / "poo.sig", "--add-clips", poo / "kick.qua"]
    real = [
        model("`poo` kicking", kicking, 0, -25),
        model("`my` dancing", [my / "my.sig", "--add-clips", my / "大踊り右.qua"], 0, -15),
        model("the Fox running", [support.CORPUS / "gltf" / "fox" / "Fox.gltf"], 2, -70),
        model("`tamane2` walking", [support.CORPUS / "hgimg3" / "tamane2_w.x"], 0, 155),
        model("`poo`, three times as near", kicking, 0, -25, 3),
    ]
    if not support.CORPUS.is_dir():
        print("\nReal models: skipped, as the corpus is absent.")
    return [*(real if support.CORPUS.is_dir() else []),
            Subject("a floor that fills the picture", [], {"LAYERS": 0}),
            Subject("the same under 3 translucent layers", [], {"LAYERS": 3})]


def sources_of(subject: Subject, folder: Path, textures: str) -> list[Argument]:
    settings = [f"-D{name}={value}" for name, value in subject.settings.items()]
    if not subject.files:
        return [*settings, HERE / "fill.c"]
    output_of(support.ANIMC, "build", *subject.files, "--textures", textures, "-Wno-all",
              "--name", "asset", "-o", folder)
    return [*settings, "-I", folder, HERE / "model.c", folder / "asset.c"]


def objects_of(folder: Path, compiler: list[Argument], sources: list[Path]) -> list[Path]:
    folder.mkdir()
    output_of(*compiler, "-c", *sources, cwd=folder)
    return sorted(folder.glob("*.o"))


def compare(folder: Path, all_subjects: list[Subject]) -> None:
    compiler: list[Argument] = [support.CC, "-O2", "-I", support.RUNTIME, "-I", OPENGL]
    shared = objects_of(folder / "host", compiler,
                        [*RUNTIME, OPENGL / "draw_gl.c", HERE / "host.c"])
    rows = []
    for number, subject in enumerate(all_subjects):
        output_of(*compiler, *sources_of(subject, folder, "rgba8"), *shared, "-lEGL", "-lGL",
                  "-o", folder / "bench")
        frames = [Path(kept) / f"{number}.rgba" for kept in sys.argv[1:]]
        triangles, agreed, filling, theirs, ours, bands = map(
            float, output_of(folder / "bench", *frames).split())
        if not agreed > 0.95:
            raise SystemExit(f"{subject.name}: only {agreed:.1%} of the drawn pixels agree")
        rows.append([subject.name, f"{triangles:,.0f}", f"{agreed:.1%}",
                     *(f"{time:,.0f}" for time in (filling, theirs, ours, bands)),
                     f"{theirs / ours:.1f}x"])
    print_table("Drawing at 320 x 240, microseconds a frame",
                ["subject", "triangles", "drawn pixels that agree", "posing and the list",
                 "llvmpipe", "rasteriser", "in 15 RGB565 bands", "gain on llvmpipe"], rows)


def flash_of(folder: Path, arguments: list[Argument], root: str) -> tuple[int, int]:
    """Code and data, with all that `root` needs of libgcc."""
    output_of(*M4, "-nostdlib", *arguments, "-lgcc", f"-Wl,-e,{root}", "-o", folder / "size.elf")
    listing = output_of("arm-none-eabi-size", "-A", folder / "size.elf")
    sizes = {name: int(size) for name, size in re.findall(r"(?m)^\.(\w+) +(\d+)", listing)}
    return sizes["text"], sizes.get("rodata", 0)


def count(folder: Path, all_subjects: list[Subject]) -> None:
    runtime = objects_of(folder / "m4", [*M4, "-ffreestanding"], RUNTIME)
    rows = []
    for subject in all_subjects:
        sources = sources_of(subject, folder, "rgb565")
        output_of(*M4, *sources, HERE / "count.c", *runtime, BOARD / "hosted.c", "-T",
                  BOARD / "hosted.ld", "--specs=rdimon.specs", "-o", folder / "count.elf",
                  "-Wl,--defsym=flash_size=4M,--defsym=ram_size=4M")
        counts = output_of("qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-serial",
                           "none", "-monitor", "none", "-semihosting-config",
                           "enable=on,target=native", "-icount", "shift=0", "-kernel",
                           folder / "count.elf").split()
        code, data = flash_of(folder, ["-ffreestanding", *sources, *runtime], "subject_list")
        rows.append([subject.name, *(f"{int(number) / 1e6:.2f}" for number in counts),
                     *((f"{code:,}", f"{data:,}") if subject.files else ("", ""))])
    print_table("Cortex-M4 at -O2 with RGB565 textures, millions of instructions a frame",
                ["subject", "posing and the list", "rasteriser", "in 15 bands",
                 "bytes of code before the rasteriser", "bytes of asset"], rows)
    sizes = [flash_of(folder, [level, "-ffreestanding", *support.runtime_sources("raster*")],
                      "animc_raster") for level in ("-O2", "-Os")]
    print(f"\nThe rasteriser takes {sum(sizes[0]):,} bytes of flash at -O2, "
          f"and {sum(sizes[1]):,} at -Os.")


def main() -> None:
    print(f"\n{machine()}")
    all_subjects = subjects()
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        compare(Path(scratch), all_subjects)
        if shutil.which("arm-none-eabi-gcc") and shutil.which("qemu-system-arm"):
            count(Path(scratch), all_subjects)
        else:
            print("\nCortex-M4: skipped, as its compiler or QEMU is absent.")


if __name__ == "__main__":
    main()
