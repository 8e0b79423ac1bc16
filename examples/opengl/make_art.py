"""Writes the example's model and pictures, in place of an artist's tools: make_art.py [FOLDER]."""
from __future__ import annotations

import math
import struct
import sys
from pathlib import Path
from typing import Callable, NamedTuple, Sequence

Colour = tuple[int, int, int, int]
Vector = tuple[float, float, float]
CLEAR = (0, 0, 0, 0)

# ---- Pictures ----


def tga(width: int, height: int, paint: Callable[[int, int], Colour]) -> bytes:
    head = struct.pack("<BBB5xHHHHBB", 0, 0, 2, 0, 0, width, height, 32, 0x28)
    colours = (paint(x, y) for y in range(height) for x in range(width))
    return head + b"".join(bytes((b, g, r, a)) for r, g, b, a in colours)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(p + (q - p) * min(max(share, 0), 1)) for p, q in zip(a, b))
    return red, green, blue, alpha


def sky(_: int, y: int) -> Colour:
    return mix((44, 74, 150, 255), (255, 205, 190, 255), y / 112)


def snow(x: int, y: int) -> Colour:
    turn = math.tau / 32
    drift = math.sin(y * turn * 2 + 1.3 * math.sin(x * turn)) + math.sin((x + y) * turn)
    return mix((250, 252, 255, 255), (214, 226, 248, 255), round(drift * 4 + 8) / 16)


def fir(x: int, y: int) -> Colour:
    """Four tiers, each with snow on its shoulders. Clear texels are green too, so that filtering
    leaves no dark fringe."""
    across = x - 31.5
    for top, bottom, reach in ((2, 26, 13), (16, 44, 19), (32, 64, 25), (50, 84, 30)):
        depth = (y - top) / (bottom - top)
        hem = 1 - 0.09 * abs(math.sin(across * 0.45))
        if 0 <= depth < hem and abs(across) < reach * depth + 0.6:
            if abs(across) > reach * depth - 3.5 - 2 * math.sin(y * 0.9) or depth < 0.3:
                return (244, 248, 255, 255) if across < 0 else (190, 205, 238, 255)
            return mix((44, 122, 104, 255), (18, 66, 78, 255), round(across / reach * 3 + 3) / 6)
    return (84, 58, 56, 255) if 76 <= y < 95 and abs(across) < 3.5 else (120, 160, 160, 0)


def flake(x: int, y: int) -> Colour:
    return 255, 255, 255, round(255 * min(max(1.6 - math.hypot(x - 3.5, y - 3.5) / 2.2, 0), 1))


def crate(x: int, y: int) -> Colour:
    if min(x, y, 31 - x, 31 - y) < 3 or abs(x - y) < 3:
        return 214, 158, 96, 255
    return (120, 76, 48, 255) if y % 7 == 2 else (176, 120, 72, 255)


# Each row of a glyph is a digit in base 32, whose five bits are its pixels.
GLYPHS = {"A": "ehhvhhh", "E": "vgguggv", "F": "vgguggg", "G": "ehgnhhf", "I": "e44444e",
          "M": "hrllhhh", "N": "hppljjh", "P": "uhhuggg", "R": "uhhukih", "S": "fgge11u",
          "U": "hhhhhhe", "D": "uhhhhhu", "0": "ehjlphe", "1": "4c4444e", "2": "eh1248v",
          "3": "u11e11u", "4": "26aiv22", "5": "vgu11he", "6": "68guhhe", "7": "v124888",
          "8": "ehhehhe", "9": "ehhf12c"}


def font(x: int, y: int) -> Colour:
    rows = GLYPHS.get(chr(y // 8 * 16 + x // 8), "")
    is_lit = y % 8 < len(rows) and x % 8 < 5 and int(rows[y % 8], 32) >> (4 - x % 8) & 1
    return (255, 255, 255, 255) if is_lit else CLEAR


# ---- The penguin, which faces +Z ----

NAVY, WHITE, ORANGE = (0.16, 0.22, 0.42), (1.0, 1.0, 1.0), (1.0, 0.62, 0.16)
RED, BLACK = (0.9, 0.22, 0.26), (0.04, 0.04, 0.08)


class Blob(NamedTuple):
    centre: Vector
    radii: Vector
    colour: Vector
    rings: int = 5


class Limb(NamedTuple):
    name: str
    joint: Vector
    blobs: list[Blob]
    turn: Callable[[float], Vector]  # its angles in radians, by the phase of a stride
    children: Sequence[Limb] = ()


def pair(side: int) -> list[Limb]:
    name = "left" if side > 0 else "right"
    return [
        Limb(f"{name}_flipper", (1.25 * side, 3.0, 0),
             [Blob((0.1 * side, -0.85, 0), (0.22, 1.05, 0.48), NAVY)],
             lambda t: (0.35 * side * math.sin(t), 0, side * (0.5 + 0.2 * math.cos(2 * t)))),
        Limb(f"{name}_foot", (0.62 * side, 0.9, 0),
             [Blob((0, -0.68, 0.5), (0.46, 0.2, 0.72), ORANGE)],
             lambda t: (-0.45 * side * math.sin(t), 0.25 * side, 0)),
    ]


HEAD = Limb("head", (0, 3.5, 0), [
    Blob((0, 0.75, 0), (1.18, 1.05, 1.1), NAVY, 8),
    Blob((0, 0.55, 1.2), (0.32, 0.17, 0.46), ORANGE, 4),
    *(Blob((0.43 * side, 0.85, 0.76), (0.38, 0.45, 0.32), WHITE) for side in (1, -1)),
    *(Blob((0.42 * side, 0.88, 1.03), (0.12, 0.17, 0.09), BLACK, 4) for side in (1, -1)),
], lambda t: (0.05 * math.cos(2 * t), 0.15 * math.sin(t), -0.1 * math.cos(t)))

PENGUIN = Limb("body", (0, 0, 0), [
    Blob((0, 2.05, 0), (1.5, 1.8, 1.35), NAVY, 8),
    Blob((0, 1.85, 0.74), (1.08, 1.32, 0.82), WHITE, 8),
    Blob((0, 3.42, 0.04), (1.24, 0.33, 1.2), RED, 6),
    Blob((0.62, 2.8, 1.24), (0.28, 0.66, 0.16), RED, 4),
], lambda t: (0, 0.12 * math.sin(t), 0.13 * math.cos(t)), [HEAD, *pair(1), *pair(-1)])


def numbers(values: Sequence[float], separator: str = ";") -> str:
    return separator.join(f"{round(value, 3) + 0.0:.3f}" for value in values)


def listed(rows: Sequence[str]) -> str:
    return f"{len(rows)};\n" + ",\n".join(rows) + ";\n"


def blob_mesh(blob: Blob) -> str:
    around = 2 * blob.rings
    directions = [(0.0, 1.0, 0.0)]
    for ring in range(1, blob.rings):
        level, rise = math.sin(math.pi * ring / blob.rings), math.cos(math.pi * ring / blob.rings)
        directions += [(level * math.sin(math.tau * i / around), rise,
                        level * math.cos(math.tau * i / around)) for i in range(around)]
    directions.append((0.0, -1.0, 0.0))

    def vertex(ring: int, step: int) -> int:
        return min(max(1 + (ring - 1) * around + step % around, 0), len(directions) - 1)

    faces = []
    for ring in range(blob.rings):
        for i in range(around):
            quad = [vertex(ring, i), vertex(ring + 1, i), vertex(ring + 1, i + 1),
                    vertex(ring, i + 1)]
            corners = list(dict.fromkeys(quad))
            faces.append(f"{len(corners)};{','.join(map(str, corners))};")
    points = [[c + r * d for c, r, d in zip(blob.centre, blob.radii, way)] for way in directions]
    slopes = [[d / r for r, d in zip(blob.radii, way)] for way in directions]
    normals = [[part / math.hypot(*slope) for part in slope] for slope in slopes]
    return (f"Mesh {{\n{listed([numbers(point) + ';' for point in points])}{listed(faces)}"
            f"MeshNormals {{\n{listed([numbers(normal) + ';' for normal in normals])}"
            f"{listed(faces)}}}\nMeshMaterialList {{ 1; {listed(['0'] * len(faces))}"
            f"Material {{ {numbers(blob.colour)};1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; }} }}\n"
            "}\n")


def frame(limb: Limb) -> str:
    matrix = numbers([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *limb.joint, 1], ",")
    inside = "".join([*map(blob_mesh, limb.blobs), *map(frame, limb.children)])
    return f"Frame {limb.name} {{\nFrameTransformMatrix {{ {matrix};; }}\n{inside}}}\n"


def animation(limb: Limb) -> str:
    """The angles are small, so they can stand for a turn about one axis. A .x file stores the
    inverse of a rotation, with w first."""
    keys = []
    for step in range(13):
        angles = limb.turn(math.tau * step / 12)
        size = math.hypot(*angles)
        axis = [-angle / size * math.sin(size / 2) for angle in angles]
        keys.append(f"{4 * step};4;{numbers([math.cos(size / 2), *axis], ',')};;")
    own = f"Animation {{ {{ {limb.name} }}\nAnimationKey {{ 0; {listed(keys)}}} }}\n"
    return own + "".join(map(animation, limb.children))


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "assets"
    pictures = {"sky": tga(1, 256, sky), "snow": tga(32, 32, snow), "fir": tga(64, 96, fir),
                "flake": tga(8, 8, flake), "crate": tga(32, 32, crate), "font": tga(128, 48, font)}
    for name, content in pictures.items():
        (folder / f"{name}.tga").write_bytes(content)
    text = (f"xof 0303txt 0032\n{frame(PENGUIN)}AnimTicksPerSecond {{ 60; }}\n"
            f"AnimationSet waddle {{\n{animation(PENGUIN)}}}\n")
    (folder / "penguin.x").write_bytes(text.encode())


if __name__ == "__main__":
    main()
