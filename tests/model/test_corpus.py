"""The real models of HGIMG and HGIMG3, against what is known of them."""
import support
from model.common import (AS_STORED, CORPUS, TO_Y_UP, ModelTest, area_vector, dot, triangles_of)


@support.needs_corpus
class Corpus(ModelTest):
    def test_all_compile_without_a_warning_and_are_wound_as_stated(self):
        paths = sorted([*CORPUS.glob("*.x"), *CORPUS.glob("*.mx")])
        self.assertEqual(len(paths), 8)
        self.assertEqual(self.animc("check", *paths).err, "")
        self.link(*[(path, *TO_Y_UP) for path in paths])
        for path, corners in zip(paths, self.corners(*[(i, AS_STORED, 0) for i in range(8)])):
            facing = [dot(area_vector(*(c.position for c in triangle)), triangle[0].normal) > 0
                      for triangle in triangles_of(corners)]
            self.assertGreater(sum(facing) / len(facing), 0.95, path)

    def test_the_robots(self):
        for name, parts, polygons, triangles in ("rb_000", 17, 295, 22), ("rb_010", 19, 307, 51):
            dump = self.dump(CORPUS / f"{name}.mx")
            self.assertEqual((dump["format"], len(dump["nodes"]), dump["triangle_count"]),
                             ("MX 1.0", parts, 2 * polygons - triangles))
            self.assertEqual([n["name"] for n in dump["nodes"] if not n["parent"]], ["part0"])
            self.assertNotIn("part0", [mesh["node"] for mesh in dump["meshes"]])
            self.assertEqual([(m["texture"], m["diffuse"]) for m in dump["materials"]],
                             [("rb_001", [1, 1, 1, 1])])
            uvs = [value for m in dump["meshes"] for v in m["vertices"] for value in v["uv"]]
            self.assertTrue(dump["uv_in_texels"] and 0 <= min(uvs) and 100 < max(uvs) <= 128)

    def test_part_2_of_the_first_robot(self):
        dump = self.dump(CORPUS / "rb_000.mx")
        nodes = {node["name"]: node for node in dump["nodes"]}
        self.assertEqual([row[3] for row in nodes["part2"]["matrix"]], [0.75, -0.5, 0])
        self.assertEqual(nodes["part3"]["parent"], "part2")
        self.assertEqual(nodes["part5"]["parent"], nodes["part2"]["parent"])
        content = (CORPUS / "rb_000.mx").read_bytes()
        polygons = [content[1052 + 168 * i:][:64] for i in range(16, 16 + 21)]
        mesh = next(mesh for mesh in dump["meshes"] if mesh["node"] == "part2")
        self.assertEqual(len(mesh["ranges"][0]["triangles"]),
                         sum(1 if polygon[32:44] == polygon[48:60] else 2 for polygon in polygons))

    def test_the_x_files(self):
        for name, vertices, materials in ("font_a", 96, 1), ("skybox", 20, 1), ("eye", 543, 5):
            dump = self.dump(CORPUS / f"{name}.x")
            self.assertEqual((dump["vertex_count"], len(dump["materials"])), (vertices, materials))
        dump = self.dump(CORPUS / "tamane2_s.x", "--add-clips", CORPUS / "tamane2_w.x",
                         "--add-clips", CORPUS / "tamane2_r.x")
        frames = [node for node in dump["nodes"] if node["name"] != "(root)"]
        self.assertEqual((dump["vertex_count"], len(frames)), (614, 17))
        self.assertEqual([(clip["ticks"], clip["ticks_per_second"]) for clip in dump["clips"]],
                         [(59, 60), (23, 60), (20, 60)])

    def test_the_walker_puts_one_foot_forward_and_then_the_other(self):
        self.link([CORPUS / "tamane2_w.x"])
        stored, *poses = self.corners((0, AS_STORED, 0), (0, 0, 100), (0, 0, 283))
        feet = [min((i for i, c in enumerate(stored) if side * c.position[0] > 0),
                    key=lambda i: stored[i].position[1]) for side in (-1, 1)]
        leads = [pose[feet[0]].position[2] - pose[feet[1]].position[2] for pose in poses]
        self.assertLess(min(leads), -20)
        self.assertGreater(max(leads), 20)
