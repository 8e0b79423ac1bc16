"""Small scripts and their art, for the tests of drawing."""
from __future__ import annotations

import atexit
import functools
import shutil
import tempfile
from pathlib import Path

import support
from draw.pictures import Picture, png_of_rows, read_png
from model.writers import (X_HEADER, Part, Polygon, dxf_text, mx_bytes, x_clip, x_frame, x_keys,
                           x_material, x_material_list, x_mesh, x_skin)

SHOW = Path(__file__).parent / "show.c"
SCENE_PARTS = ["clip*", "model*", "scene*", "draw*", "raster*"]
# With this lens a unit at z = 0 is one pixel, and the origin is pixel (32, 24).
HEAD = """#include "hgimg3.as"
screen 0, 64, 48, 0
hgini
setefx HGOBJ_CAMERA, 0.89504, 0.5, 768
"""
# A square that faces HGIMG3's camera.
FLAG = [(-8, -8, 0), (8, -8, 0), (8, 8, 0), (-8, 8, 0)]
GEM = [(9, 0, 0), (-9, 0, 0), (0, 9, 0), (0, -9, 0), (0, 0, 9), (0, 0, -9)]
GEM_FACES = [(0, 2, 4), (2, 1, 4), (1, 3, 4), (3, 0, 4), (2, 0, 5), (1, 2, 5), (3, 1, 5), (0, 3, 5)]


def cell_colour(cell: int) -> tuple[int, int, int]:
    """Of the 4 x 4 cells of cells.png, which are numbered as a font's. Cell 0 is black."""
    return cell % 16 * 16, cell // 16 * 32, 255 * (cell != 0)


def write_art(folder: Path) -> None:
    def painted(count: int, red: float) -> str:
        return x_material_list([0] * count, [x_material(red=red)])

    def smooth(points: str) -> str:
        return points.replace("Mesh  {", "MeshNormals {")

    cells = [[cell_colour(y // 4 * 16 + x // 4) for x in range(64)] for y in range(32)]
    slide = x_clip("slide", {"pole": x_keys(2, [(0, (0, 0, 0)), (4800, (100, 0, 0))])})
    skin = x_skin("pole", dict.fromkeys(range(4), 1.0))
    gem = x_mesh(GEM, GEM_FACES, smooth(x_mesh(GEM, GEM_FACES)) + painted(8, 0.8))
    files = {
        "cells.png": png_of_rows(cells),
        "flag.x": (X_HEADER + x_frame("pole") + x_mesh(FLAG, [(0, 1, 2, 3)], painted(1, 0.5) + skin)
                   + slide).encode(),
        "gem.x": (X_HEADER + gem).encode(),
        "sign.mx": mx_bytes([Part(count=1, root=1)], [Polygon(
            [(0, -9, 0), (9, -9, 0), (9, 0, 0), (0, 0, 0)][::-1], (0, 0, 1), colour=0x00FF00)]),
        "tile.dxf": dxf_text([FLAG]).encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)


# Every kind of shape, in every pass.
EVERYTHING = HEAD + """
texload "cells.png" : clstex 0
addplate plate, 1, 14, 14, 0, 0, 16, 16, 0
addsplate lit, 0, 12, 12, 0
addmesh grid, 3, 2, 0, 70, 70, 0
addmesh tiles, 2, 2, 16, 30, 30, 0
addline wire, -1, $ffff00
addline ribbon, 0, 19, 4
addspr icon, 1, 4, 4, 15, 11, 0
setbg 3, 2, 4, 4 : addbg board, 2, 2, 1 : texload "cells.png"
getbg cells, board : wpoke cells, 2, 37 : wpoke cells, 6, 90 : setmap board, 3, -1
setcolor 200, 100, 50 : addbox crate, 9, 6
addxfile flag, "flag.x" : modelshade flag, 2
addxfile gem, "gem.x" : maketoon gem, 1 : settoonedge gem, $00ffff, 1, 0.5
mxload "sign.mx" : sign = stat
dxfload "tile.dxf", $3060f0 : tile = stat
newevent spin : event_addang spin, 0.05, 0.11, 0.07 : event_wait spin, 99
regobj a, plate, OBJ_SORT, spin : setpos a, -18, -10, 3 : setefx a, 170
regobj b, lit, OBJ_SORT, spin : setpos b, -12, -8, 0
regobj c, grid, OBJ_FIRST : setpos c, 0, 14, 30
regobj d, tiles : setpos d, 10, 12, 0 : setang d, 0.4, 0, 0 : setefx d, $200 + 90
regobj e, wire, 0, spin : setwork e, 20, 9, 0
regobj f, ribbon, OBJ_LATE : setwork f, -20, 15, 70
regobj g, icon, OBJ_LATE, spin : setpos g, 22, -15, 0
regobj h, board : setpos h, -30, 10, 0
regobj i, crate, 0, spin : setpos i, 18, 0, 0 : objchild i, b
regobj j, flag : setpos j, -10, 6, -9
regobj k, gem, 0, spin : setpos k, 4, -10, 0
regobj l, sign : setpos l, -28, 4, 0
regobj m, tile, 0, spin : setpos m, 24, 12, 0 : setefx m, $400 + 9
hgdraw
"""


def one_unit(parts: list[str]) -> str:
    """A C file that includes parts of the runtime, which compiles far sooner than they do apart."""
    return "".join(f'#include "{path}"\n'
                   for part in parts for path in support.runtime_sources(part))


@functools.cache
def runtime_object() -> Path:
    """All that a drawn scene can need."""
    folder = Path(tempfile.mkdtemp(prefix="animc-"))
    atexit.register(shutil.rmtree, folder)
    outcome = support.run(support.CC, "-std=c99", *support.STRICT, "-c", "-xc", "-", "-o",
                          folder / "runtime.o", input=one_unit(SCENE_PARTS))
    assert outcome.status == 0, outcome.err
    return folder / "runtime.o"


class SceneCase(support.TestCase):
    def setUp(self) -> None:
        super().setUp()
        write_art(self.dir)

    def render(self, path: support.Argument, *options: support.Argument) -> Picture:
        self.animc("render", path, *options, "-o", "picture.png")
        return read_png((self.dir / "picture.png").read_bytes())

    def picture(self, text: str, *options: support.Argument, after: str = "") -> Picture:
        """`after` stands between hgdraw and hgsync."""
        script = f"{HEAD}{text}\nrepeat\nhgdraw\n{after}\nhgsync 16\nloop\n"
        return self.render(self.write("scene.hsp", script), *options)

    def show(self, path: support.Argument, *options: support.Argument) -> Path:
        """Compiles a script with show.c."""
        self.animc("build", path, "--draw", "--name", "asset", *options)
        return self.compile([SHOW, "asset.c", runtime_object()], "none")
