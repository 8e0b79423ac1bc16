"""What the Windows runtime drew: its vertices, their order and its pictures."""
import csv
import json

import support
from draw.pictures import read_png, share_within
from draw.scenes import SceneCase

DRAWING = support.CORPUS / "hgimg3" / "drawing"
BLENDS = ["copy", "mix", "add", "darken", "filter"]
SCREEN, DEPTH_WRITE, CULL_CW = 1, 4, 8
PRIMITIVE = 3


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def cross(a, b):
    return [a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3] for i in range(3)]


def through(matrix, point):
    return [dot(matrix[row], [*point, 1]) for row in "xyz"]


def projected(frame, draw, vertex):
    """By the formulas of animc_draw.h, as are the two below."""
    x, y, z = through(draw, vertex["position"])
    if draw["flags"] & SCREEN:
        return x, y, 0
    x, y, z = through(frame, [x, y, z])
    width, height = frame["size"]
    return width / 2 + frame["focal"] * x / -z, height / 2 - frame["focal"] * y / -z, -z


def lit(draw, vertex):
    t = 0
    if draw["lighting"] == PRIMITIVE:
        rows = [draw[row][:3] for row in "xyz"]
        cofactors = [cross(rows[(i + 1) % 3], rows[(i + 2) % 3]) for i in range(3)]
        normal = [dot(row, vertex["normal"]) / dot(rows[0], cofactors[0]) for row in cofactors]
        t = min(max(dot(normal, draw["light"]), 0), 1)
    return [255 * min(own + t * more, 1) for own, more in zip(draw["colour"], draw["diffuse"])]


def is_seen(frame, draw, corner):
    a, b, c = (projected(frame, draw, vertex)
               for vertex in draw["vertices"][corner // 4 * 4:][:3])
    is_clockwise = (b[0] - a[0]) * (c[1] - a[1]) > (c[0] - a[0]) * (b[1] - a[1])
    return not (is_clockwise and draw["flags"] & CULL_CW)


@support.needs_corpus
class Drawing(SceneCase):
    def assert_row(self, row, frame, draw, vertex):
        for got, name in zip(projected(frame, draw, vertex), ("x", "y", "depth")):
            self.assertAlmostEqual(got, float(row[name]), delta=0.01, msg=row)
        for got, name in zip(lit(draw, vertex), "rgb"):
            self.assertAlmostEqual(got, int(row[name]), delta=1, msg=row)
        texel = [uv * scale + offset if draw["texture"] >= 0 else 0 for uv, scale, offset
                 in zip(vertex["uv"], draw["uv_scale"], draw["uv_offset"])]
        self.assertEqual(
            [draw["object"], vertex["corner"], *texel, draw["texture"],
             round(255 * draw["colour"][3]), bool(draw["flags"] & DEPTH_WRITE),
             is_seen(frame, draw, vertex["corner"]), BLENDS[draw["blend"]]],
            [*(int(row[name]) for name in
               ("object", "corner", "u", "v", "texture", "alpha", "zwrite", "front")),
             row["blend"]], row)

    def test_compiled_code_gives_the_vertices_in_their_order(self):
        for name in ("lit_box", "plates"):
            lines = self.command(self.show(DRAWING / f"{name}.hsp"), "list", 11).out.splitlines()
            frames = [json.loads(line) for line in lines]
            drawn = [(number, order, frames[number], draw, vertex) for number in (0, 1, 5, 11)
                     for order, draw in enumerate(frames[number]["draws"])
                     for vertex in draw["vertices"]]
            table = (DRAWING / f"{name}.tsv").read_text().splitlines()
            rows = list(csv.DictReader(table, delimiter="\t"))
            self.assertEqual([item[:2] for item in drawn],
                             [(int(row["frame"]), int(row["order"])) for row in rows])
            for row, item in zip(rows, drawn):
                self.assert_row(row, *item[2:])

    def test_the_pictures_agree(self):
        for name in ("lit_box", "plates"):
            wanted = read_png((DRAWING / f"{name}.frame5.png").read_bytes())
            got = self.render(DRAWING / f"{name}.hsp", "--frame", 5)
            self.assertGreater(share_within(got, wanted, 24), 0.999, name)
