"""Assets of every language whose size is proportional to `scale`."""
from __future__ import annotations

import random
from pathlib import Path

from moa.moa_model import write_graph
from model import writers
from qua.qua_writer import Key, Motion, qua_bytes, turn
from support.bench_graph import bench_graph


def moa(path: Path, scale: int) -> None:
    write_graph(bench_graph(2000 * scale), path)


def selector(path: Path, scale: int) -> None:
    path.write_text("".join(
        f"{{request{n}\n"
        f'\t{{if have_enemy and not fact{n % 50} {{anm "fight{n}"}}}}\n'
        f'\t{{if human_stuff holding "pistol" "rifle" {{anm "armed{n}" -1}}}}\n'
        f'\t{{random_select {{weight 3 "calm{n}"}} {{weight 1 "shared{n % 9}"}}}}\n}}\n'
        for n in range(1500 * scale)
    ))


def hsp(path: Path, scale: int) -> None:
    path.write_text('#include "hgimg3.as"\n\taddbox box, 2, 2\n\tregobj actor, box\n' + "".join(
        f"\tnewevent list{n}\n"
        f"\tevent_pos list{n}, {10 + n % 20}, {n % 7}.5, 0, -{n % 5}\n"
        f"\tevent_wait list{n}, {1 + n % 9}\n"
        f"\tevent_setdir list{n}, 0.25, 0, {n % 3}\n"
        f"\tevent_jump list{n}, 0, 50\n"
        for n in range(2000 * scale)
    ) + "\tsetevent actor, list0\n")


def qua(path: Path, scale: int) -> None:
    rng = random.Random(1)
    bones = {
        f"bone{bone}": [Key(frame, turn("y", rng.uniform(-80, 80))) for frame in range(100)]
        for bone in range(40 * scale)
    }
    path.write_bytes(qua_bytes(Motion(100, bones)))


def squares(count: int) -> list[list[tuple[float, ...]]]:
    rng = random.Random(1)
    return [[(x + n % 100, y + n // 100, round(rng.random(), 3)) for x, y, _ in writers.SQUARE]
            for n in range(count)]


def x_file(path: Path, scale: int) -> None:
    points = [point for square in squares(100) for point in square]
    mesh = writers.x_mesh(points, [range(at, at + 4) for at in range(0, len(points), 4)])
    frames = "".join(writers.x_frame(f"part{n}", mesh) for n in range(20 * scale))
    path.write_text(writers.X_HEADER + frames)


def dxf(path: Path, scale: int) -> None:
    path.write_text(writers.dxf_text(squares(2000 * scale)))


def mx(path: Path, scale: int) -> None:
    polygons = [writers.Polygon(square) for square in squares(2000 * scale)]
    path.write_bytes(writers.mx_bytes([writers.Part(count=len(polygons), root=1)], polygons))


WRITERS = {".moa": moa, ".set": selector, ".hsp": hsp, ".qua": qua, ".x": x_file, ".dxf": dxf,
           ".mx": mx}
