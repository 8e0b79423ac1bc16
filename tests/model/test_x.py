"""Text DirectX files: meshes, materials, syntax and bad input."""
import math

from model.common import (AS_STORED, AT_REST, FIXTURES, TO_Y_UP, ModelTest, area_vector, dot,
                          triangles_of, unit)
from model.writers import (SQUARE, X_HEADER, x_frame, x_material, x_material_list, x_mesh, x_skin)

ARM = (FIXTURES / "arm.x").read_text()
TRIANGLE = x_mesh(SQUARE[:3], [(0, 1, 2)])


class Meaning(ModelTest):
    def load(self, text, *options):
        return self.dump(self.write("m.x", X_HEADER + text), *options)

    def test_the_arm(self):
        dump = self.dump(FIXTURES / "arm.x")
        self.assertEqual([(node["name"], node["parent"]) for node in dump["nodes"]],
                         [("shoulder", None), ("elbow", "shoulder"), ("wrist", "elbow"),
                          ("body", None)])
        self.assertEqual(dump["bounds"], {"least": [0, -0.25, 0], "most": [2.5, 0.25, 0]})
        self.assertEqual(dump["textures"], ["cloth\\sleeve.png"])
        self.assertEqual([m["name"] for m in dump["materials"]], ["plain", "sleeve", "skin"])
        sleeve = dump["materials"][1]
        self.assertEqual([sleeve[field] for field in ("diffuse", "power", "specular", "emissive")],
                         [[0.2, 0.4, 0.8, 1], 8, [0.5] * 3, [0] * 3])
        arm = dump["meshes"][1]
        self.assertEqual([r["material"] for r in arm["ranges"]], ["sleeve", "skin"])
        self.assertEqual(arm["vertices"][2], {"position": [1, 0.25, 0], "normal": [0, 0, -1],
                                              "uv": [0.5, 0], "bindings": [0, 1],
                                              "weights": [0.5, 0.5]})

    def test_conversion_mirrors_z_and_keeps_faces_toward_their_normals(self):
        self.link([FIXTURES / "arm.x"], [FIXTURES / "arm.x", *TO_Y_UP])
        for corners, z in zip(self.corners((0, AT_REST, 0), (1, AT_REST, 0)), (-1, 1)):
            self.assert_near([corner.normal for corner in corners], [(0, 0, z)] * 15)
            self.assert_near([unit(area_vector(*(corner.position for corner in triangle)))
                              for triangle in triangles_of(corners)], [(0, 0, z)] * 5)

    def test_missing_normals_are_smooth_and_follow_a_stretch_and_a_mirror(self):
        roof = x_mesh([(0, 0, 0), (0, 1, 0), (1, 0, 1), (-1, 0, 1)], [(0, 1, 2), (0, 3, 1)])
        stretch = [[-2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
        self.link([self.write("m.x", X_HEADER + x_frame("a", roof, stretch))])
        stored, placed = self.corners((0, AS_STORED, 0), (0, AT_REST, 0))
        self.assert_near([c.normal for c in stored[:3]], [(0, 0, -1), (0, 0, -1), unit((1, 0, -1))])
        self.assert_near([unit(placed[2].normal)], [unit((-0.5, 0, -1))])

    def test_concave_faces_stay_inside_their_outlines(self):
        comb = [(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1),
                (1, 3), (0, 3)]
        frame = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]
        dart = [(0, 0), (2, 1), (4, 0), (2, 3)]
        for outline, area in (comb, 11), (frame, 8), (dart, 4):
            count, text = len(outline), ""
            for start in range(count):
                axis, order = start % 3, range(count)[::1 if start % 2 else -1]
                points = [((0, x, y) * 2)[axis:axis + 3] for x, y in outline]
                text += x_mesh(points, [[(start + i) % count for i in order]])
            for mesh in self.load(text)["meshes"]:
                vectors = [area_vector(*(mesh["vertices"][i]["position"] for i in triangle))
                           for triangle in mesh["ranges"][0]["triangles"]]
                self.assertEqual(sum(math.sqrt(dot(v, v)) for v in vectors), 2 * area)
            self.assertEqual(self.animc("check", "m.x").err, "")

    def test_a_short_list_of_materials_repeats_its_last(self):
        materials = [x_material("a"), x_material("b")]
        for numbers, expected in ([], {"a": 3}), ([1], {"b": 3}), ([1, 0], {"a": 2, "b": 1}):
            mesh = x_mesh(SQUARE, [(0, 1, 2)] * 3, x_material_list(numbers, materials))
            ranges = self.load(mesh)["meshes"][0]["ranges"]
            self.assertEqual({r["material"]: len(r["triangles"]) for r in ranges}, expected)

    def test_materials_merge_when_name_and_values_agree(self):
        listed = [x_material("a"), x_material("a"), x_material("a", 0.5), x_material(),
                  x_material(), "{ a }"]
        dump = self.load(x_mesh(SQUARE, [(0, 1, 2)], x_material_list([5], listed)))
        self.assertEqual([m["name"] for m in dump["materials"]],
                         ["a", "a#2", "material", "material#2"])
        self.assertEqual(dump["meshes"][0]["ranges"][0]["material"], "a")

    def test_a_mesh_of_the_top_level_stands_alone_unless_frames_refer_to_it(self):
        mesh = x_mesh(SQUARE, [(0, 1, 2)], name="m")
        for frames, nodes in (x_frame("a"), ["(root)"]), (x_frame("a", "{m}") * 2, ["a", "a#2"]):
            self.assertEqual([m["node"] for m in self.load(frames + mesh)["meshes"]], nodes)

    def test_weights(self):
        bones = "abcde"
        skins = [{0: 0.1, 1: 0.25}, {0: 0.3, 1: 0.25}, {0: 0.05}, {0: 0.35, 2: 0}, {0: 0.2}]
        text = "".join(map(x_frame, bones)) + x_frame(
            "own", x_mesh(SQUARE, [(0, 1, 2)], "".join(map(x_skin, bones, skins))))
        mesh = self.load(text)["meshes"][0]
        self.assertEqual([[mesh["bindings"][b]["node"] for b in v["bindings"]]
                          for v in mesh["vertices"]], [list("dbea"), list("ab"), ["own"]])
        self.assert_near([v["weights"] for v in mesh["vertices"]],
                         [[w / 0.95 for w in (0.35, 0.3, 0.2, 0.1)], [0.5, 0.5], [1]])
        self.assertRegex(self.animc("check", "m.x").err, "more than four.*model-approximate")

    def test_points_in_one_place_stay_apart_when_their_bones_differ(self):
        skins = x_skin("a", dict.fromkeys(range(6), 1.0)), x_skin("a", {0: 1.0, 1: 1.0, 2: 1.0})
        for skin, vertices in zip(skins, (3, 6)):
            mesh = x_mesh(SQUARE[:3] * 2, [(0, 1, 2), (3, 4, 5)], skin)
            self.assertEqual(self.load(x_frame("a") + mesh)["vertex_count"], vertices)

    def test_index_width(self):
        for count, options, bits in [(256, (), 8), (257, (), 16), (65536, (), 16), (65537, (), 32),
                                     (256, ("--index-bits", 32), 32),
                                     (257, ("--index-bits", 8), 16)]:
            mesh = x_mesh([(i, 0, 0) for i in range(count)], [range(count)])
            self.animc("build", self.write("m.x", X_HEADER + TRIANGLE + mesh), *options)
            self.assertIn(f"typedef uint{bits}_t m_index;", self.read("m.h"))

    def test_what_is_left_out_is_warned_of_once(self):
        colours = "MeshVertexColors { 1; 0; 1;1;1;1;; }"
        self.load(x_mesh(SQUARE, [(0, 1, 2), (0, 1), (1,)], colours) * 2 + "Header { 1; 0; 1; }")
        self.assertEqual(self.animc("check", "m.x").codes(), ["model-left-out"] * 2)

    def test_spellings_give_the_same_code(self):
        arm = ARM.replace("elbow", "肘").replace("sleeve.png", "表.png")
        self.animc("build", self.write("arm.x", arm), "-o", "out")
        for spelling in [
            arm.replace("\n", "\r\n").encode("cp932") + b"\x1a",
            arm.replace("\n", "\r").encode("utf-16"),
            arm.replace("\n", " \t\n\n").encode("utf-8-sig"),
            arm.replace("Frame 肘 {", 'FRAME\u3000"肘"{<1234-abcd>').replace("0032", "0064"),
            arm.replace(";;", ";").replace(" 0.25", " +2.5E-1").replace("{ 10; }", "{ 10.0; }"),
            arm.encode().replace(b"# In", b"# \xff\x83 In").replace(b"// A", b"// \xe9 A"),
            arm + "template T { <12-ab> array DWORD a[n][2]; [...] [Mesh <12>] }",
        ]:
            self.animc("build", self.write("other/arm.X", spelling), "-o", "out", "--verify")


class BadInput(ModelTest):
    def test_syntax(self):
        for text, code, place, words in [
            ("", "model-format", "1:1", "not a text DirectX"),
            ("SECTIONS { .text : { *(.text) } }", "model-format", "1:1", "not a text DirectX"),
            (X_HEADER + "Frame a {\n Mesh { 0; 0; }", "syntax", "2:1", "this Frame is closed"),
            (X_HEADER + "template a {", "syntax", "2:13", "inside a template"),
            (X_HEADER + "Frame a { } ]", "syntax", "2:13", "unexpected ']'"),
            (X_HEADER + "Mesh { 1; 0; zero; 0; 0; }", "syntax", "2:14", "'zero' is neither"),
            (X_HEADER + 'Frame "a {\n}', "syntax", "2:7", "not closed"),
            (X_HEADER + "Frame a \x01", "syntax", "2:9", "unexpected character"),
            (X_HEADER.encode() + b'Frame "\xff" { }', "encoding", "2:8", "--encoding"),
        ]:
            self.assert_refused("b.x", text, code, place, words)

    def test_one_wrong_edit_of_the_arm(self):
        for old, new, code, words in [
            ("0.5; 0.0; 0.0;;", "nan; 0.0; 0.0;;", "not-finite", "'nan'"),
            ("0.0; 0.0; -1.0;;", "0.0; 0.0; -1.#IND00;;", "not-finite", "'-1.#IND00'"),
            ("0.2; 0.4", "3.5e38; 0.4", "not-finite", "'3.5e38'"),
            ("        3;\n", "        4000000000;\n", "model-count", "4000000000 vertices"),
            ("        3;\n", "        -3;\n", "model-value", "whole number"),
            ("        3;\n", "        2.5;\n", "model-value", "whole number"),
            ("        1;\n", "        5;\n", "model-count", "5 faces"),
            ("3; 0, 1, 2;;", "3; 0, 1, 3;;", "model-index", "vertex 3"),
            ("3; 0, 1, 2;;", "3; 0, 1, 2, 0;;", "model-count", "more values"),
            ("{ 2; 2; 2; }", "{ 2; 2; 2; } 7;", "model-count", "more values"),
            ("4; 0, 0, 0, 0;,", "4; 0, 0, 0, 1;,", "model-index", "normal 1"),
            ("4; 0, 0, 0, 0;,", "3; 0, 0, 0;,", "model-count", "4 corners here, not 3"),
            ("      6;\n", "      5;\n", "model-count", "6 vertices here, not 5"),
            ("0, 1;\n", "0, 2;\n", "model-index", "material 2"),
            ("2;\n      2;\n      0, 1;", "3; 2; 0, 1;", "model-count", "3 materials"),
            ("2;\n      0, 1;", "3;\n      0, 1, 1;", "model-count", "2 faces, not 3"),
            ("0.6; 1.0;; 0.0;", "0.6; 1.0;;", "model-count", "needs more values"),
            ("{ sleeve }", "{ sleve }", "model-name", "no Material named 'sleve'"),
            ('"cloth\\\\sleeve.png"', "1", "model-value", "double quotes"),
            ("2, 3, 4, 5;", "2, 3, 4, 6;", "model-index", "vertex 6"),
            ("1.0, 1.0, 0.5,", "1.0, -1.0, 0.5,", "model-value", "negative"),
            ("0,0,1,0, -1,0,0,1", "0,0,1,-1, 0,0,0,1", "model-value", "rows of a matrix"),
            ("Frame wrist {", "Frame wrist { { glove }", "model-name", "no Mesh named"),
            ("{ 10; }", "{ 0; }", "model-value", "at least one tick"),
            ("Animation {\n    { elbow }", "Animation {\n", "model-name", "must name one"),
            ("      0;\n", "      5;\n", "model-index", "key type 5"),
            ("0; 4; 1.0,", "0; 3; 1.0,", "model-count", "has 4 values, not 3"),
            ("0; 4; 1.0,", "0; 4; 0.0,", "model-value", "four zeroes"),
            (",\n      10; 4;", ",      16777217; 4;", "limit", "later than"),
            ("0; 4; 1.0, 0.0, 0.0, 0.0;;,\n", "11; 4; 1,0,0,0;;,", "model-value", "in order"),
            ("{ elbow }", "{ elbow } AnimationKey {2;1;0;3;0,0,0;;} AnimationKey {2;1;0;3;0,0,0;;}",
             "model-value", "already has translation keys"),
        ]:
            self.assertEqual(ARM.count(old), 1, old)
            line = str(ARM[:ARM.index(old)].count("\n") + 1)
            self.assert_refused("b.x", ARM.replace(old, new), code, line, words)

    def test_a_name_that_two_frames_have(self):
        self.assert_refused("b.x", ARM + "Frame shoulder { }", "model-name", "[0-9]+",
                            "more than one Frame")

    def test_independent_errors_are_all_reported(self):
        self.write("b.x", ARM.replace("{ sleeve }", "{ s }").replace("3; 0, 1, 2", "3; 0, 1, 9")
                   .replace("{ elbow }", ""))
        self.assertEqual(len(self.animc("check", "b.x", status=1).codes()), 3)
