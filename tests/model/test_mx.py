"""MX 1.0 and 2.0, on files written here."""
import math
import random
import struct

import support
from model.common import (AS_STORED, AT_REST, TO_Y_UP, ModelTest, area_vector, binary32, dot,
                          triangles_of)
from model.writers import SQUARE, Part, Polygon, mx_bytes, mx_material

PARTS, PART_SIZE = 32, 60


def to_parent(point, part):
    """Scale, turn about X, Y and Z in HGIMG's sense, move."""
    x, y, z = (value * factor for value, factor in zip(point, part.scale))
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(a), math.cos(a)) for a in map(binary32, part.turn))
    y, z = cx * y + sx * z, cx * z - sx * y
    x, z = cy * x - sy * z, sy * x + cy * z
    x, y = cz * x + sz * y, cz * y - sz * x
    return [value + offset for value, offset in zip((x, y, z), part.move)]


def random_tree(rng):
    """Parts in a shuffled order, one triangle each, and where those lie in the model."""
    def vector(size):
        return tuple(rng.uniform(-size, size) for _ in range(3))

    count = rng.randint(1, 12)
    parts = [Part(i, 1, move=vector(3), turn=vector(20), scale=vector(1.5)) for i in range(count)]
    polygons = [Polygon([vector(1) for _ in range(3)]) for _ in parts]
    parts[0].root = 1
    parents, placed = {0: None}, [0]
    for index in rng.sample(range(1, count), count - 1):
        parents[index] = rng.choice(placed)
        parts[index].sibling, parts[parents[index]].child = parts[parents[index]].child, index
        placed.append(index)
    expected = {}
    for index in range(count):
        points, at = polygons[index].points, index
        while at is not None:
            points, at = [to_parent(point, parts[at]) for point in points], parents[at]
        expected[f"part{index}"] = points
    return mx_bytes(parts, polygons, version=rng.choice([0x100, 0x200]), scattered=True), expected


class Meaning(ModelTest):
    def test_random_hierarchies_at_rest_and_through_their_transforms(self):
        for batch in range(support.SCALE):
            trees = [random_tree(random.Random(8 * batch + i)) for i in range(8)]
            paths = [self.write(f"t{i}.mx", content) for i, (content, _) in enumerate(trees)]
            options = [TO_Y_UP * (i % 2) for i in range(8)]
            self.link(*[(path, *more) for path, more in zip(paths, options)])
            for i, (_, expected) in enumerate(trees):
                dump = self.dump(paths[i], *options[i])
                points = [(x, -y if i % 2 else y, z)
                          for mesh in dump["meshes"] for x, y, z in expected[mesh["node"]]]
                self.assertEqual(len(points), 3 * len(expected))
                for corners in self.corners((i, AT_REST, 0), (i, 99, 0)):
                    self.assert_near([corner.position for corner in corners], points, 1e-4)
                self.assert_near(list(dump["bounds"].values()),
                                 [list(map(pick, zip(*points))) for pick in (min, max)], 1e-4)

    def test_floats_read_back_bit_for_bit(self):
        rng = random.Random(1)
        values = [-0.0, 1e-45, 1.1754944e-38, 3.4028234e38, 16777216.0, 0.1]
        values += [struct.unpack("<f", struct.pack("<I", rng.randrange(0x7F000000)))[0]
                   for _ in range(264)]
        values = [binary32(value) for value in values]
        points = [tuple(values[i:i + 3]) for i in range(0, len(values), 3)]
        polygons = [Polygon(triangle) for triangle in triangles_of(points)]
        self.link([self.write("f.mx", mx_bytes([Part(0, len(polygons), root=1)], polygons))])
        stored = [v for corner in self.corners((0, AS_STORED, 0))[0] for v in corner.position]
        self.assertEqual([value.hex() for value in stored], [value.hex() for value in values])

    def test_conversion_makes_faces_counter_clockwise_about_their_normals(self):
        self.link([self.write("q.mx", mx_bytes([Part(0, 1, root=1)], [Polygon()])), *TO_Y_UP])
        for triangle in triangles_of(self.corners((0, AT_REST, 0))[0]):
            area = area_vector(*(corner.position for corner in triangle))
            self.assertEqual(dot(area, triangle[0].normal), 1)

    def test_vertices_merge_only_where_everything_agrees(self):
        minus_zero = [(-0.0, 0, 0), *SQUARE[1:]]
        polygons = [Polygon(), Polygon(minus_zero), Polygon(normal=(0, 1, 0)),
                    Polygon(uvs=[(0, 0), (0, 0), (0, 0), (0, 9)]), Polygon(SQUARE[:3])]
        dump = self.dump(self.write("m.mx", mx_bytes([Part(0, 5, root=1)], polygons)))
        self.assertEqual((dump["vertex_count"], dump["triangle_count"]), (9, 9))

    def test_version_2_materials(self):
        polygons = [
            Polygon(texture=1, attributes=0x8401, colour=0x123456),
            Polygon(colour=0xFF3300, attributes=4),
            Polygon(texture=1, attributes=0x8C01, colour=0x654321),
            Polygon(texture=0, attributes=2),
        ]
        names = [b"sixteen_letters_", "石".encode("cp932")]
        materials = [mx_material(0, 1), mx_material(1, 0.25)]
        content = mx_bytes([Part(0, 4, root=1)], polygons, names, materials, 0x200, 2)
        path = self.write("m.mx", content)
        dump = self.dump(path)
        self.assertEqual((dump["format"], dump["uv_in_texels"]), ("MX 2.0", False))
        self.assertEqual(
            [(m["texture"], m["diffuse"], m["shading"], m["colour_key"])
             for m in dump["materials"]],
            [("石", [1, 1, 1, 0.25], "flat", True), (None, [1, 0.2, 0, 1], "wireframe", False),
             ("sixteen_letters_", [1, 1, 1, 1], "smooth", False)])
        self.assertEqual([len(r["triangles"]) for r in dump["meshes"][0]["ranges"]], [4, 2, 2])
        self.link([path])
        self.assertEqual([corner.material for corner in self.corners((0, AT_REST, 0))[0]],
                         [0] * 12 + [1] * 6 + [2] * 6)

    def test_scene_textures_add_the_base(self):
        content = mx_bytes([Part(0, 1, root=1)], [Polygon(texture=3, attributes=0x8000)],
                           version=0x200, flags=1, texture_base=10)
        dump = self.dump(self.write("s.mx", content))
        self.assertEqual((dump["materials"][0]["scene_texture"], dump["uv_in_texels"]), (13, True))
        self.link(["s.mx"])
        self.assertIn(".texture = 13,", self.read("m0.c"))
        self.assertIn("ANIMC_MATERIAL_COLOUR_KEY | ANIMC_MATERIAL_SCENE_TEXTURE", self.read("m0.c"))

    def test_version_1_has_no_attributes(self):
        content = mx_bytes([Part(0, 1, root=1)], [Polygon(attributes=0x8407)])
        material = self.dump(self.write("a.mx", content))["materials"][0]
        self.assertEqual((material["shading"], material["colour_key"]), ("unlit", False))

    def test_the_first_root_and_its_siblings_are_the_model(self):
        parts = [Part(0, 1), Part(0, 1, root=1, sibling=3), Part(0, 1, root=1), Part(0, 1)]
        self.write("r.mx", mx_bytes(parts, [Polygon()]))
        self.assertEqual([(node["name"], node["parent"]) for node in self.dump("r.mx")["nodes"]],
                         [("part1", None), ("part3", None)])
        self.assertEqual(self.animc("check", "r.mx").codes(), ["model-left-out"] * 2)

    def test_warnings(self):
        for count, codes in (256, []), (257, ["mx-many-parts"]):
            chain = [Part(0, 1, child=(i + 1) % count, root=1) for i in range(count)]
            self.write("w.mx", mx_bytes(chain, [Polygon()]))
            self.assertEqual(self.animc("check", "w.mx").codes(), codes)
        self.write("w.mx", mx_bytes([Part(root=1)], [], version=0x200, flags=4))
        self.assertEqual(self.animc("check", "w.mx").codes(), ["model-left-out", "model-empty"])
        self.link(["w.mx"])


class BadInput(ModelTest):
    def patched(self, offset, layout, value):
        content = bytearray(mx_bytes([Part(0, 1, root=1)], [Polygon()]))
        struct.pack_into(layout, content, offset, value)
        return bytes(content)

    def test_headers(self):
        good = self.patched(4, "<i", 0x100)
        for content, code, offset, words in [
            (b"", "model-format", 0, "not an MX"),
            (b"MXG" + good[3:], "model-format", 0, "not an MX"),
            (good[:31], "model-format", 31, "ends inside its header"),
            (self.patched(4, "<i", 0x200)[:47], "model-format", 47, "ends inside its header"),
            (self.patched(4, "<i", 0x300), "model-format", 4, "version 0x300"),
            (self.patched(8, "<i", -60), "model-count", 8, "-60 bytes"),
            (self.patched(16, "<i", 167), "model-count", 16, "168-byte"),
            (self.patched(16, "<i", 168 * 12_000_000), "model-count", 16, "outside the file"),
            (self.patched(20, "<i", 93), "model-count", 16, "outside the file"),
            (self.patched(12, "<i", -1), "model-count", 8, "outside the file"),
            (self.patched(12, "<i", 2**31 - 1), "model-count", 8, "outside the file"),
        ]:
            self.assert_refused("b.mx", content, code, offset, words)

    def test_numbers(self):
        polygon = PARTS + PART_SIZE
        for offset in PARTS + 4, PARTS + 16, PARTS + 40, polygon + 56, polygon + 64, polygon + 156:
            self.assert_refused("b.mx", self.patched(offset, "<f", math.nan), "not-finite", offset,
                                "a NaN")
        self.assert_refused("b.mx", self.patched(polygon, "<f", math.inf), "not-finite", polygon,
                            "an infinity")
        for unused_w in PARTS + 12, polygon + 12, polygon + 76:
            self.animc("check", self.write("w.mx", self.patched(unused_w, "<f", math.nan)))
        huge = mx_bytes([Part(0, 1, root=1, move=(3e38, 0, 0), scale=(3e38, 1, 1))], [Polygon()])
        self.assert_refused("b.mx", huge, "not-finite", 0, "beyond the range")

    def test_indices(self):
        for offset, layout, value, at, words in [
            (PARTS + 50, "<h", 2, PARTS + 50, "2 polygons from index 0"),
            (PARTS + 50, "<h", -1, PARTS + 50, "-1 polygons"),
            (PARTS + 52, "<i", 1, PARTS + 50, "from index 1"),
            (PARTS + 52, "<i", -1, PARTS + 50, "from index -1"),
            (PARTS + 56, "<h", 1, PARTS + 56, "child part 1"),
            (PARTS + 58, "<h", -2, PARTS + 58, "sibling part -2"),
            (PARTS + PART_SIZE + 164, "<h", 0, PARTS + PART_SIZE + 164, "texture 0"),
        ]:
            content = self.patched(offset, layout, value)
            self.assert_refused("b.mx", content, "model-index", at, words)

    def test_version_2(self):
        polygon = 48 + PART_SIZE
        for look, material, code, offset, words in [
            (Polygon(attributes=0x401), mx_material(0, 1), "model-index", 166, "material 1"),
            (Polygon(attributes=3), b"", "model-value", 166, "shading 3"),
            (Polygon(attributes=0x400), mx_material(9, 1), "model-value", 170, "shading 9"),
            (Polygon(attributes=0x400), mx_material(0, math.nan), "not-finite", 180, "alpha"),
            (Polygon(texture=1), b"", "model-index", 164, "negative"),
        ]:
            content = mx_bytes([Part(0, 1, root=1)], [look], (), [material], 0x200, 1, -2)
            self.assert_refused("b.mx", content, code, polygon + offset, words)

    def test_links(self):
        for parts, offset, words in [
            ([], 0, "no part is a root"),
            ([Part()], 0, "no part is a root"),
            ([Part(root=1, child=1), Part(sibling=1)], PART_SIZE + 58, "cycle"),
            ([Part(root=1, child=1, sibling=1), Part()], 58, "two parents"),
            ([Part(root=1), Part(child=2), Part(child=1)], 2 * PART_SIZE + 56, "cycle"),
            ([Part(), Part(root=1, child=1)], PART_SIZE + 56, "cycle"),
        ]:
            self.assert_refused("b.mx", mx_bytes(parts, []), "model-links", PARTS + offset, words)
