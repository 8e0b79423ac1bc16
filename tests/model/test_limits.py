"""Each limit of the model readers, from both sides."""
from model.common import ModelTest
from model.writers import (SQUARE, X_HEADER, Part, Polygon, mx_bytes, x_clip, x_frame, x_keys,
                           x_mesh)

MOST_ITEMS = 65000


class Limits(ModelTest):
    def assert_limit(self, name, make, most, words):
        self.animc("check", self.write(name, make(most)))
        outcome = self.animc("check", self.write(name, make(most + 1)), status=1)
        self.assertEqual(outcome.codes(), ["limit"])
        self.assertIn(words, outcome.err)

    def assert_x_limit(self, make, most, words):
        self.assert_limit("l.x", lambda count: X_HEADER + make(count), most, words)

    def test_nesting(self):
        self.assert_x_limit(lambda n: "Frame a {" * n + "}" * n, 256, "256 deep")

    def test_names(self):
        self.assert_x_limit(lambda n: x_frame("a" * n), 1024, "1024 bytes")

    def test_objects(self):
        self.assert_x_limit(lambda n: "Header{}" * n, 1_000_000, "1000000 objects")

    def test_nodes(self):
        self.assert_x_limit(lambda n: "Frame a{}" * n, MOST_ITEMS, "65000 nodes")
        self.assert_limit("l.mx", lambda n: mx_bytes([Part(root=1)] * n, []), MOST_ITEMS,
                          "65000 parts")

    def test_meshes(self):
        mesh = x_mesh(SQUARE[:1], [(0, 0, 0)])
        self.assert_x_limit(lambda n: mesh * n, MOST_ITEMS, "65000 meshes")

    def test_clips(self):
        self.assert_x_limit(lambda n: "AnimationSet a{}" * n, MOST_ITEMS, "65000 clips")

    def test_materials(self):
        material = "Material{" + "0;" * 11 + "}"
        self.assert_x_limit(lambda n: "Mesh{0;0;MeshMaterialList{%d;0;%s}}" % (n, material * n),
                            MOST_ITEMS, "65000 materials")

    def test_bones_of_a_skin(self):
        bone = 'SkinWeights{"a";0;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;}'
        self.assert_x_limit(lambda n: "Frame a{Mesh{0;0;%s}}" % (bone * n), MOST_ITEMS,
                            "65000 bones")

    def test_keys(self):
        for count, codes in (65535, []), (65536, ["too-many-keys"]):
            keys = x_keys(2, [(tick, (tick % 2, 0, 0)) for tick in range(count)])
            self.write("k.x", X_HEADER + x_frame("a", x_mesh(SQUARE, [(0, 1, 2)]))
                       + x_clip("c", {"a": keys}))
            self.assertEqual(self.animc("check", "k.x", status=len(codes)).codes(), codes)

    def test_triangles_count_each_use_of_a_polygon(self):
        def model(triangles):
            uses = [(0, 5000)] * 100 + [(5000, 1)] * (triangles - 1_000_000)
            parts = [Part(first, count, sibling=(i + 1) % len(uses), root=1)
                     for i, (first, count) in enumerate(uses)]
            return mx_bytes(parts, [Polygon()] * 5000 + [Polygon(SQUARE[:3])])

        self.assert_limit("l.mx", model, 1_000_000, "1000000 triangles")

    def test_references_cannot_multiply_a_mesh_without_end(self):
        mesh = "Mesh m {0;0;" + " " * (2**20 - 4) + "}"
        self.assert_x_limit(lambda n: mesh + x_frame("a", "{m}" * n), 64, "reference as a copy")

    def test_an_intricate_face_is_cut_within_a_budget(self):
        saw = [(i, 1 + i % 2, 0) for i in range(40000)] + [(40000, 0, 0), (0, 0, 0)]
        self.write("saw.x", X_HEADER + x_mesh(saw, [range(len(saw))]))
        self.assertEqual(self.animc("check", "saw.x").codes(), ["model-approximate"])
