"""The blitter against hand-written loops, and what a large texture costs the C compiler."""
from __future__ import annotations

import random
import shutil
import tempfile
from pathlib import Path

import support
from sprite.sheets import png
from support.measure import cortex_run, cortex_size, machine, output_of, print_table, usage_of

HERE = Path(__file__).resolve().parent
FIGHTER = support.ROOT / "examples/duel/assets/fighter.aseprite"
BLITTER = support.RUNTIME / "animc_sprite.c"
BITS = {"indexed4": 4, "indexed": 8, "rgb565": 16, "rgba8": 32}
SIDE = 1024
MODEL = """xof 0303txt 0032
Mesh {3; 0;0;0;,1;0;0;,0;1;0;; 1; 3;0,1,2;; MeshMaterialList {1; 1; 0;;
Material {1;1;1;1;;0;0;0;0;;0;0;0;; TextureFilename {"large.png";}}}}
"""


def compared(printed: str) -> list[str]:
    by_hand, ours = (int(word) / 100 for word in printed.split())
    return [f"{by_hand:.2f}", f"{ours:.2f}", f"{by_hand / ours:.2f}x"]


def blitter(folder: Path) -> None:
    host, board = [], []
    for name, bits in BITS.items():
        output_of(support.ANIMC, "build", FIGHTER, "--textures", name, "-o", folder)
        sources: list[support.Argument] = [f"-DBITS={bits}", "-I.", HERE / "main.c", "fighter.c",
                                           BLITTER]
        output_of(support.CC, "-O2", "-I", support.RUNTIME, *sources, "-o", "bench", cwd=folder)
        host.append([name, *compared(output_of(folder / "bench"))])
        if shutil.which("arm-none-eabi-gcc") and shutil.which("qemu-system-arm"):
            board.append([name, *compared(cortex_run(folder, "cortex-m0", "-Os", sources))])
    head = ["texels", "a loop for that format", "animc_blit", "gain"]
    print_table("Drawing onto RGB565, ns for each pixel, -O2", head, host)
    if board:
        print_table("The same on a Cortex-M0, instructions for each pixel, -Os", head, board)
        whole, small = (cortex_size(folder, [flag, BLITTER], ["animc_blit"]).total
                        for flag in ("-UANIMC_BLIT_SMALL", "-DANIMC_BLIT_SMALL"))
        print(f"\nThe blitter takes {whole:,} bytes, or {small:,} with ANIMC_BLIT_SMALL.")


def large_texture(folder: Path) -> None:
    draw = random.Random(1)
    words = [draw.getrandbits(32) for _ in range(SIDE * SIDE)]
    rows = [[tuple(word.to_bytes(4, "little")) for word in words[at:at + SIDE]]
            for at in range(0, len(words), SIDE)]
    (folder / "large.png").write_bytes(png(rows))
    (folder / "large.x").write_text(MODEL)
    (folder / "words.c").write_text("const unsigned texels[] = {%s};\n" % ",".join(map(hex, words)))
    compiler = (support.CC, "-O2", "-c", "-I", support.RUNTIME)
    steps: dict[str, tuple[support.Argument, ...]] = {
        "animc build": (support.ANIMC, "build", "large.x", "--textures", "rgba8"),
        "cc -O2 on its output": (*compiler, "large.c"),
        "cc -O2 on the same texels as 32-bit numbers": (*compiler, "words.c"),
    }
    usages = {name: usage_of(*command, rounds=2, cwd=folder) for name, command in steps.items()}
    print_table(f"A {SIDE} x {SIDE} texture of noise as RGBA8", ["step", "seconds", "MB"],
                [[name, f"{used.seconds:.2f}", used.bytes >> 20] for name, used in usages.items()])


def main() -> None:
    print(f"## Sprites and textures\n\n{machine()}")
    with tempfile.TemporaryDirectory(prefix="animc-") as scratch:
        blitter(Path(scratch))
        large_texture(Path(scratch))


if __name__ == "__main__":
    main()
