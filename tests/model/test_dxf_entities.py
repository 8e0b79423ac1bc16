"""DXF beyond 3DFACE: meshes, blocks, colours and drawings far from the origin."""
import math

from model.common import AT_REST, FIXTURES, ModelTest, area_vector, triangles_of
from model.writers import SQUARE, dxf_face, dxf_groups, dxf_section

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


def at(point, code=10):
    return [(code + 10 * axis, value) for axis, value in enumerate(point)]


def drawing(entities, blocks="", layers=()):
    rows = "".join(dxf_groups((0, "LAYER"), (2, name), colour) for name, colour in layers)
    return (dxf_section("TABLES", rows) + dxf_section("BLOCKS", blocks)
            + dxf_section("ENTITIES", entities))


def face(*groups, points=TRIANGLE):
    corners = [group for i, point in enumerate(points) for group in at(point, 10 + i)]
    return dxf_groups((0, "3DFACE"), *groups, *corners)


def polyline(flags, sizes, points, faces=()):
    groups = [(0, "POLYLINE"), (70, flags), *enumerate(sizes, 71)]
    for point in points:
        groups += [(0, "VERTEX"), *at(point[:3]), (70, (*point, 192 if flags & 64 else 64)[3])]
    for vertices in faces:
        groups += [(0, "VERTEX"), *at((9, 9, 9)), (70, 128), *enumerate(vertices, 71)]
    return dxf_groups(*groups, (0, "SEQEND"))


def mesh(points, face_list, level=0, count=None):
    return dxf_groups(
        (0, "MESH"), (92, 7), (100, "AcDbSubDMesh"), (91, level), (92, count or len(points)),
        *(group for point in points for group in at(point)), (93, len(face_list)),
        *((90, number) for number in face_list), (94, 1), (90, 0), (90, 1), (95, 0), (90, 0))


def block(name, body, base=(0, 0, 0)):
    return dxf_groups((0, "BLOCK"), (2, name), *at(base)) + body + dxf_groups((0, "ENDBLK"))


def insert(name, *groups):
    return dxf_groups((0, "INSERT"), (2, name), *groups)


class Entities(ModelTest):
    def summary(self, *parts, codes=(), **more):
        self.write("d.dxf", drawing(*parts, **more))
        self.assertEqual(self.animc("check", "d.dxf").codes(), list(codes))
        return self.dump("d.dxf")

    def assert_shape(self, dump, triangles, least, most):
        self.assertEqual(dump["triangle_count"], triangles)
        self.assert_near([dump["bounds"]["least"], dump["bounds"]["most"]], [least, most])

    def test_meshes_give_the_faces_that_they_list(self):
        expected = self.summary(dxf_face(SQUARE) + dxf_face(SQUARE[:3]))
        for entity in [polyline(64, (4, 2), SQUARE, [(1, -2, 3, 4), (1, 2, -3)]),
                       polyline(64, (0, 0), SQUARE, [(1, 2, 3, 4), (1, 2, 3, 3)]),
                       mesh(SQUARE, [4, 0, 1, 2, 3, 3, 0, 1, 2])]:
            self.assertEqual(self.summary(entity), expected)

    def test_polygon_meshes_may_be_closed_or_smoothed(self):
        grid = [(m, n, m * n) for m in range(3) for n in range(4)]
        for flags, quads in [(16, 6), (17, 9), (48, 8), (49, 12)]:
            self.assert_shape(self.summary(polyline(flags, (3, 4), grid)), 2 * quads,
                              (0, 0, 0), (2, 3, 6))
        frame, surface = [(9, 9, 9, 80)] * 4, [(*point, 72) for point in grid]
        self.assert_shape(self.summary(polyline(20, (2, 2, 3, 4), frame + surface)), 12,
                          (0, 0, 0), (2, 3, 6))

    def test_insertions(self):
        blocks = (block("outer", insert("FIN", *at((0, 0, 5)), (50, 90)))
                  + block("fin", face(), base=(1, 0, 0)))
        root = math.sqrt(0.5)
        for entity, triangles, least, most in [
            (insert("fin", *at((10, 0, 0)), (41, 2), (42, 3)), 1, (8, 0, 0), (10, 3, 0)),
            (insert("fin", (50, 45)), 1, (-2 * root, -root, 0), (0, 0, 0)),
            (insert("fin", (41, 2), (70, 3), (71, 2), (44, 10), (45, 7)),
             6, (-2, 0, 0), (20, 8, 0)),
            (insert("fin", *at((5, 0, 2)), *at((0, 0, -1), 210)), 1, (-5, 0, -2), (-4, 1, -2)),
            (insert("fin", *at((3, 0, 0), 210)), 1, (0, -1, 0), (0, 0, 1)),
            (insert("outer", (41, 2), (43, 2)), 1, (-2, -1, 10), (0, 0, 10)),
        ]:
            codes = [] if "outer" in entity else ["dxf-block"]
            self.assert_shape(self.summary(entity, blocks, codes=codes), triangles, least, most)

    def test_a_mirrored_insertion_keeps_its_side_up(self):
        self.write("d.dxf", drawing(insert("a") + insert("a", (41, -1)), block("a", face())))
        self.link(["d.dxf"])
        (corners,) = self.corners((0, AT_REST, 0))
        self.assertEqual([area_vector(*(corner.position for corner in triangle))[2]
                          for triangle in triangles_of(corners)], [1, 1])

    def test_colours(self):
        layers = [("Walls", (62, -3)), ("roof", (420, 0x102030))]
        blocks = (block("own", face((62, 5))) + block("taken", face((62, 0)))
                  + block("layered", face((8, "0"))))
        for entity, colour in [
            (face(), "plain"), (face((62, 7)), "plain"), (face((62, 0)), "plain"),
            (face((62, 1)), "rgb ff0000"), (face((62, 30)), "rgb ff7f00"),
            (face((62, 153)), "rgb 527ca5"), (face((62, 252)), "rgb 848484"),
            (face((62, 1), (420, 0xABCDEF)), "rgb abcdef"),
            (face((8, "WALLS"), (62, 256)), "rgb 00ff00"), (face((8, "roof")), "rgb 102030"),
            (insert("own", (62, 1)), "rgb 0000ff"), (insert("taken", (62, 1)), "rgb ff0000"),
            (insert("layered", (8, "walls"), (62, 1)), "rgb 00ff00"),
        ]:
            dump = self.summary(entity, blocks, layers=layers, codes=["dxf-block"])
            self.assertEqual([material["name"] for material in dump["materials"]], [colour])
        self.assertEqual(dump["materials"][0]["diffuse"], [0, 1, 0, 1])

    def test_a_far_drawing_keeps_its_detail(self):
        far = [(7e5 + x / 100, 1.7e7 + y / 100, 0) for x, y, _ in TRIANGLE]
        dump = self.summary(face(points=far), codes=["model-approximate"])
        self.assertEqual(dump["vertex_count"], 3)
        self.assert_near([dump["meshes"][0]["bounds"]["most"]], [(0.01, 0.01, 0)])
        self.assert_near([dump["bounds"]["least"]], [(7e5, 1.7e7, 0)])
        self.summary(face(points=far) + face(), codes=["model-approximate"])
        self.summary(face(points=[(1000.1 + x, y, 0) for x, y, _ in TRIANGLE]))

    def test_what_is_not_carried_is_warned_of(self):
        for entity, code in [(insert("elsewhere"), "model-left-out"),
                             (polyline(1, (), SQUARE), "model-left-out"),
                             (polyline(64, (), SQUARE, [(1, 2)]), "model-left-out"),
                             (face((440, 0x2000080)), "model-left-out"),
                             (mesh(SQUARE, [3, 0, 1, 2], level=2), "model-approximate")]:
            self.summary(face() + entity, codes=[code])

    def test_the_seed_of_the_fuzzer_has_every_kind(self):
        self.assertEqual(self.dump(FIXTURES / "yard.dxf")["triangle_count"], 2 * 2 + 2 + 2 + 1)

    def test_refusals(self):
        def chain(count, *groups):
            return "".join(block(i, insert(i + 1, *groups)) for i in range(count))

        for entities, blocks, code, words in [
            (polyline(64, (), SQUARE, [(1, 2, -5)]), "", "model-index", "vertex 5"),
            (polyline(16, (2, 3), SQUARE), "", "model-count", "2 x 3 vertices, but has 4"),
            (mesh(SQUARE, [3, 0, 1, 4]), "", "model-index", "cannot hold 4"),
            (mesh(SQUARE, [4, 0, 1, 2]), "", "model-count", "5 numbers"),
            (mesh(SQUARE, [], count=10**9), "", "model-count", "but has 4"),
            (polyline(64, ["x"], []) + face(), "", "model-value", "group 71"),
            (dxf_groups((0, "INSERT")), "", "model-value", "name of its block"),
            (insert("a"), block("a", insert("A")), "model-value", "into itself"),
            (insert(0), chain(70), "limit", "64 deep"),
            (insert(0), chain(9, (70, 9999)) + block(9, face()), "limit", "triangles"),
            (insert(0), chain(9, (70, 9999)) + block(9, ""), "model-format", "no 3DFACE"),
            (insert(0), chain(2, (41, 1e30)) + block(2, face()), "not-finite", "beyond the range"),
        ]:
            self.assert_refused("b.dxf", drawing(entities, blocks), code, r"\d+:\d+", words)
