"""glTF files that the tests write. The values are worked out from the specification."""
import math
import struct

from model.common import AT_REST, ModelTest, area_vector, triangles_of
from model.gltf_writer import TRIANGLE, Gltf, data_uri, tentacle
from model.samples import flag
from model.shown import ShownTest

QUARTER = math.sqrt(0.5)


def lone(make_primitive, **node):
    file = Gltf()
    file.add("nodes", mesh=file.mesh(make_primitive(file)), **node)
    return file


def moved(x, y, z):
    return (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1)


class Data(ModelTest):
    def dumped(self, file):
        return self.dump(self.write("m.glb", file.binary()))

    def corners_of(self, file, field="position"):
        mesh = self.dumped(file)["meshes"][0]
        return [tuple(mesh["vertices"][i][field]) for r in mesh["ranges"] for t in r["triangles"]
                for i in t]

    def test_every_container_gives_one_model(self):
        file = flag()
        self.write("Sub Folder/DATA 100%.bin", bytes(file.data))
        forms = {"a.glb": file.binary(), "b.gltf": file.text(), "c.gltf": file.binary(),
                 "d.glb": file.text(),
                 "e.gltf": file.text("sub%20folder\\data 100%.bin"), "f.gltf": "\ufeff"
                 + file.text()}
        self.assertEqual(len({self.dump(self.write(*form))["fingerprint"]
                              for form in forms.items()}), 1)
        self.animc("build", "e.gltf", "--depfile", "e.d")
        self.assertIn("DATA\\ 100", self.read("e.d"))

    def test_strides_sparse_elements_and_integers(self):
        def primitive(file):
            # The last element has no padding after it.
            data = b"".join(struct.pack("<3h2x", *p)
                            for p in [(0, 0, 0), (9, 9, 9), (0, 32767, -32768)])
            view = file.view(b"1234" + data[:-2], byteStride=8)
            sparse = {"count": 1,
                      "indices": {"bufferView": file.view(b"\1"), "componentType": 5121},
                      "values": {"bufferView": file.view(struct.pack("<3h", 32767, 0, 0))}}
            positions = file.add("accessors", bufferView=view, byteOffset=4, componentType=5122,
                                 normalized=True, count=3, type="VEC3", sparse=sparse)
            return file.primitive(
                positions, TEXCOORD_0=file.accessor([(0, 0), (3, 0), (0, 200)], "B"),
                NORMAL=file.add("accessors", componentType=5126, count=3, type="VEC3"),
                COLOR_0=file.accessor([(65535, 0, 13107, 32768)] * 3, "H", normalized=True))

        file = lone(primitive)
        file.json["extensionsRequired"] = ["KHR_mesh_quantization"]
        self.assertEqual(self.corners_of(file), [(0, 0, 0), (1, 0, 0), (0, 1, -1)])
        self.assertEqual(self.corners_of(file, "uv"), [(0, 0), (3, 0), (0, 200)])
        self.assertEqual(self.corners_of(file, "normal"), [(0, 0, 0)] * 3)
        self.assertEqual(self.corners_of(file, "colour"), [(255, 0, 51, 128)] * 3)

    def test_strips_and_fans_keep_one_winding_and_get_flat_normals(self):
        strip = [(0, 1, 0), (0, 0, 0), (1, 1, 0), (1, 0, 0), (2, 1, 0)]
        fan = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (-1, 1, 0)]
        for mode, points in (5, strip), (6, fan):
            file = lone(lambda file: file.primitive(points, mode=mode))
            areas = [tuple(area_vector(*t)) for t in triangles_of(self.corners_of(file))]
            self.assertEqual(areas, [(0, 0, 1)] * 3)
            self.assertEqual(set(self.corners_of(file, "normal")), {(0, 0, 1)})

    def test_materials(self):
        file = flag()
        file.json["textures"][0]["sampler"] = file.add("samplers", wrapS=33071, wrapT=33648,
                                                       magFilter=9728)
        cloth = file.json["materials"][0]
        cloth.update(alphaMode="MASK", alphaCutoff=0.25, doubleSided=True, emissiveFactor=[0, 1, 0],
                     extensions={"KHR_materials_unlit": {}})
        cloth["pbrMetallicRoughness"]["baseColorFactor"] = [1, 0.5, 0.25, 0.75]
        file.add("materials", alphaMode="BLEND")
        file.add("materials", pbrMetallicRoughness={"baseColorFactor": [1, 1, 1, 0.5]})
        first, second, third = self.dumped(file)["materials"]
        wanted = {"diffuse": [1, 0.5, 0.25, 0.75], "emissive": [0, 1, 0], "texture": "stripes",
                  "shading": "unlit", "alpha_mode": "mask", "alpha_cutoff": 0.25, "wrap_u": "clamp",
                  "wrap_v": "mirror", "nearest": True, "two_sided": True}
        self.assertEqual({key: first[key] for key in wanted}, wanted)
        self.assertEqual([(m["name"], m["alpha_mode"]) for m in (second, third)],
                         [("material1", "blend"), ("material2", "opaque")])

    def test_a_texture_chooses_and_moves_its_coordinates(self):
        file = flag()
        put(file, "meshes/0/primitives/0/attributes/TEXCOORD_1",
            file.accessor([(1, 0), (0, 1)] * 2))
        transform = {"offset": [10, 20], "scale": [2, 3], "rotation": math.pi / 2}
        put(file, "materials/0/pbrMetallicRoughness/baseColorTexture",
            {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": transform}})
        self.assert_near(self.corners_of(file, "uv")[:2], [(10, 18), (13, 20)])

    def test_only_the_scene_is_drawn_and_one_warning_names_what_is_left_out(self):
        file = flag()
        file.add("nodes", name="flag", mesh=0, camera=file.add("cameras"))
        file.add("nodes", mesh=file.mesh(file.primitive(mode=1)))
        file.add("scenes", nodes=[2])
        file.json["scene"] = file.add("scenes", nodes=[0, 3])
        file.json["materials"][0]["normalTexture"] = {"index": 0}
        file.json.update(extensionsUsed=["KHR_lights_punctual", "ACME_sparkle"],
                         extensionsRequired=["KHR_lights_punctual"],
                         extensions={"KHR_lights_punctual": {}})
        model = self.dumped(file)
        self.assertEqual([node["name"] for node in model["nodes"]],
                         ["pole", "flag", "flag#2", "node3"])
        self.assertEqual([mesh["node"] for mesh in model["meshes"]], ["flag"])
        outcome = self.animc("check", "m.glb")
        self.assertEqual(outcome.codes(), ["model-left-out"])
        self.assertIn("ACME_sparkle, normal maps, meshes outside the scene, points and lines, "
                      "cameras, lights", outcome.err)

    def test_a_channel_that_only_jitters_in_its_last_bits_costs_no_keys(self):
        def size(*values):
            file = lone(Gltf.primitive, translation=[0, 1, 0])
            file.animation((0, "translation", range(len(values)), values, "LINEAR"))
            self.animc("build", self.write("m.glb", file.binary()))
            return len(self.read("m.c"))

        self.assertEqual(size((0, 1.0000002, 0), (1e-8, 1, 0), (0, 0.9999999, 0)),
                         size(*[(0, 1, 0)] * 3))
        self.assertGreater(size((0, 1, 0), (0, 1.0001, 0), (0, 1, 0)), size(*[(0, 1, 0)] * 3))


class Playing(ShownTest):
    def skinned(self, scale=1):
        """The skin lists its joints in another order than the nodes, where a child comes first."""
        file = Gltf()
        primitive = file.primitive(
            JOINTS_0=file.accessor([(1, 0, 0, 0), (0, 9, 9, 9), (1, 1, 1, 1)], "B"),
            WEIGHTS_0=file.accessor([(102, 0, 0, 0), (51, 0, 0, 0), (1, 1, 1, 1)], "B",
                                    normalized=True),
            JOINTS_1=file.accessor([(0, 0, 0, 0)] * 3, "H"),
            WEIGHTS_1=[(0, 0.1, 0, 0), (0, 0, 0, 0), (1, 1, 1, 1)],
            targets=[{"POSITION": file.accessor([(0, 0, 1)] * 3)}])
        file.add("nodes", name="tip", translation=[10, 0, 0])
        file.add("nodes", name="base", children=[0], translation=[0, 5, 0], scale=[1, 1, scale])
        skin = file.add("skins", joints=[1, 0],
                        inverseBindMatrices=file.accessor([moved(0, 0, 0), moved(0, -1, 0)]))
        file.add("nodes", mesh=file.mesh(primitive, weights=[0.5]), skin=skin,
                 matrix=moved(99, 99, 99))
        return file

    def interpolated(self):
        file = Gltf()
        targets = [{"POSITION": file.accessor([step] * 3)} for step in [(1, 0, 0), (0, 1, 0)]]
        file.add("nodes", name="box", translation=[0, 0, 7], weights=[0.25, 0],
                 mesh=file.mesh(file.primitive(targets=targets), weights=[9, 9]))
        zero, upright, turned = (0, 0, 0), (0, 0, 0, 1), (0, 0, -QUARTER, -QUARTER)
        file.animation((0, "translation", [1, 2], [(1, 0, 0), (3, 0, 0)], "STEP"), name="z")
        file.animation((0, "translation", [1, 3], [zero, zero, (4, 0, 0), (0, 2, 0), (2, 2, 0),
                                                   zero], "CUBICSPLINE"), name="y")
        file.animation((0, "rotation", [0, 1], [upright, turned], "LINEAR"), name="x")
        file.animation((0, "weights", [1, 2], [0.5, 1, 1, 0], "STEP"))
        file.animation((0, "weights", [0, 1], [0, 0, 0, 1, 4, 0, 0, 0, 1, 0, 0, 0], "CUBICSPLINE"))
        file.animation((0, "scale", [0], [(-1, 0, 2)], "LINEAR"))
        return file

    def test_skins_morphs_and_interpolations(self):
        rig = Gltf()
        rig.add("nodes", name="box")
        rig.animation((0, "translation", [0, 1], [(0, 0, 0), (0, 0, 8)], "LINEAR"), name="x")
        self.write("slide.glb", rig.binary())
        self.write("left.x", "xof 0303txt 0032\nFrame box {} AnimationSet left { Animation { {box} "
                             "AnimationKey { 2; 1; 0; 3; 1, 2, 3; } } }")
        self.link_shown([self.write("a.glb", self.skinned().binary())],
                        [self.write("b.glb", self.interpolated().binary()), "--add-clips",
                         "slide.glb",
                         "--add-clips", "left.x"],
                        [self.write("c.glb", self.skinned(-1).binary())])
        rest, mirrored = self.show((0, AT_REST, 0), (2, AT_REST, 0))
        # The first vertex is 0.8 on the tip, and of the third's eight weights the base's four stay.
        self.assert_near(rest.positions(), [(8, 4.2, 0.5), (1, 5, 0.5), (0, 6, 0.5)])
        self.assertEqual(list(rest.joints), ["base", "tip"])
        self.assert_near(mirrored.positions(), [(8, 4.2, -0.5), (0, 6, -0.5), (1, 5, -0.5)])

        def second_corners(clip, *seconds):
            return [shown.positions()[1]
                    for shown in self.show(*((1, clip, 1000 * s) for s in seconds))]

        self.assertEqual(self.show((1, AT_REST, 0))[0].clips, {
            "z": 2000, "y": 3000, "x": 1000, "clip3": 2000, "clip4": 1000, "clip5": 0,
            "slide": 1000, "left": 0})
        self.assert_near(second_corners(AT_REST, 0), [(1.25, 0, 7)])
        self.assert_near(second_corners(0, 0, 1.99, 2, 9), [(2.25, 0, 0)] * 2 + [(4.25, 0, 0)] * 2)
        # Halfway, a curve is the mean of its ends, plus an eighth of the time x (out - in).
        self.assert_near(second_corners(1, 0.5, 2, 3),
                         [(1.25, 0, 0), (3.25, 0.5, 0), (3.25, 2, 0)], 1e-3)
        angle = math.radians(22.5)
        self.assert_near(second_corners(2, 0.25),
                         [(1.25 * math.cos(angle), 1.25 * math.sin(angle), 7)], 1e-4)
        self.assert_near(second_corners(3, 0, 1.5, 2), [(1.5, 1, 7), (1.5, 1, 7), (2, 0, 7)])
        self.assert_near(second_corners(4, 0.5), [(2, 0.5, 7)], 1e-3)
        self.assert_near(second_corners(5, 0), [(-1.25, 0, 7)])
        self.assert_near(second_corners(6, 0.5), [(1.25, 0, 4)])
        self.assert_near(second_corners(7, 0), [(2.25, 2, -3)])  # from left-handed axes


def put(file, path, value):
    """Sets the member at a path such as "nodes/0/mesh"; None removes it."""
    *above, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    tree = file.json
    for step in above:
        tree = tree[step]
    if value is None:
        del tree[last]
    else:
        tree[last] = value


class BadInput(ModelTest):
    def test_one_wrong_member(self):
        primitive = "meshes/0/primitives/0/"
        for path, value, code, words in [
            ("asset", None, "model-format", "not glTF"),
            ("asset/version", "1.0", "model-format", "glTF 1.0"),
            ("asset/version", 1, "model-format", "older glTF"),
            ("asset/minVersion", "2.1", "model-format", "glTF 2.1"),
            ("extensionsRequired", ["KHR_draco_mesh_compression"], "gltf-extension",
             "turn off Draco"),
            ("extensionsRequired", ["ACME_x"], "gltf-extension", "requires ACME_x.*turn that"),
            ("nodes", [], "model-format", "no nodes"),
            ("nodes/1/children", [0], "model-links", "cycle"),
            ("nodes/0/children", [1, 1], "model-links", "already a child"),
            ("nodes/0/children", [2], "model-index", "'nodes' has 2"),
            ("nodes/0/name", "n" * 1025, "limit", "1024 bytes"),
            ("nodes/0/rotation", [0, 0, 0, 0], "model-value", "all zeroes"),
            ("nodes/0/matrix", [1] * 16, "model-value", "end in 0, 0, 0 and 1"),
            ("nodes/0/scale", [1, 1], "json-value", "scale"),
            ("nodes/1/weights", [1, 1], "json-value", "weights"),
            ("nodes/1/skin", 0, "model-index", "'skins' has 0"),
            ("scene", 0, "model-index", "'scenes' has 0"),
            ("bufferViews/0/byteLength", 9999, "gltf-buffer", "ends at byte 9999"),
            ("bufferViews/0/byteLength", 5, "gltf-buffer", "end at byte 6"),
            ("bufferViews/2/byteStride", 8, "gltf-buffer", "stride is 8"),
            ("accessors/0/count", 2**31 - 1, "gltf-buffer", "elements end"),
            ("accessors/0/count", 5, "model-count", "5 corners"),
            ("accessors/0/componentType", 5124, "model-value", "no component type"),
            ("accessors/0/componentType", 5120, "model-value", "unsigned whole numbers"),
            ("accessors/2/type", "VEC2", "model-value", "positions need 3"),
            ("accessors/2/count", 3, "model-index", "vertex 3"),
            ("accessors/3/count", 3, "model-count", "TEXCOORD_0 has 3"),
            ("accessors/2/sparse", {"count": 4, "indices": {"bufferView": 0, "componentType": 5121},
                                    "values": {"bufferView": 2}}, "model-index",
             "number 3 does not"),
            (primitive + "material", 1, "model-index", "'materials' has 1"),
            (primitive + "mode", 7, "json-value", "mode"),
            ("materials/0/alphaMode", "CLEAR", "model-value", "OPAQUE, MASK or BLEND"),
            ("animations/0/samplers/0/interpolation", "BEZIER", "model-value", "CUBICSPLINE"),
            ("animations/0/samplers/1/interpolation", "STEP", "model-count",
             "needs 2 values, not 6"),
            ("animations/0/channels/0/sampler", 2, "json-value", "from 0 to 1"),
            ("animations/0/channels/0/target/node", 0, "model-value", "no morph targets"),
            ("animations/0/channels/0/target/path", "colour", "model-value", "path is"),
            ("animations/0/channels/0",
             {"sampler": 1, "target": {"node": 0, "path": "translation"}},
             "model-value", "already has a channel"),
        ]:
            with self.subTest(path):
                file = flag()
                put(file, path, value)
                self.assert_refused("b.gltf", file.text(), code, "[0-9]+:[0-9]+", words)

    def test_wrong_numbers(self):
        def animated(*channel):
            file = lone(Gltf.primitive)
            file.animation((0, *channel, "LINEAR"))
            return file

        def skinned(joint, weight):
            file = lone(lambda file: file.primitive(JOINTS_0=file.accessor([(joint, 0, 0, 0)] * 3,
                                                                           "B"),
                                                    WEIGHTS_0=[(weight, 0, 0, 0)] * 3), skin=0)
            file.add("skins", joints=[0])
            return file

        few_binds = tentacle(2, bones=3)
        put(few_binds, "skins/0/joints", [0, 1, 2, 3])
        for file, code, words in [
            (lone(lambda file: file.primitive([(0, math.nan, 0), *TRIANGLE[1:]])), "not-finite",
             "NaN"),
            (animated("scale", [1, 0.5], [(1, 1, 1)] * 2), "model-value", "time 1 .* not fall"),
            (animated("scale", [-1], [(1, 1, 1)]), "model-value", "start from 0"),
            (animated("rotation", [0], [(0, 0, 0, 0)]), "model-value", "all zeroes"),
            (skinned(1, 1), "model-index", "joint 1"),
            (skinned(0, -1), "model-value", "negative"),
            (few_binds, "model-count", "inverse bind matrix for each"),
        ]:
            self.assert_refused("b.glb", file.binary(), code, " error: at byte [0-9]+", words)

    def test_a_uri_is_only_ever_a_local_file_or_embedded(self):
        for uri in ["https://example.invalid/a.bin", "file:///a.bin", "//host/a.bin",
                    "\\\\host\\a.bin",
                    "%2F%2Fhost/a.bin", "data:,abcd", "data:;base64,ab!d", "data:;base64,abcde"]:
            self.assert_refused("b.gltf", flag().text(uri), "gltf-uri", "[0-9]+:[0-9]+", "")
            file = flag()
            put(file, "images/0/uri", uri)
            self.assert_refused("b.gltf", file.text(), "gltf-uri", "[0-9]+:[0-9]+", "")
        self.assert_refused("b.gltf", flag().text("gone.bin"), "model-missing", "5:11", "gone.bin")
        self.assert_refused("b.gltf", flag().text(data_uri(b"short")), "gltf-buffer", "4:18",
                            "only 5")

    def test_a_damaged_container(self):
        whole = flag().binary()
        for data, code, offset, words in [
            (whole[:10], "glb-truncated", 0, "header"),
            (whole[:4] + b"\1" + whole[5:], "glb-version", 4, "version 1"),
            (whole[:-1], "glb-truncated", 8, "header states"),
            (whole[:12] + b"\xff\xff\xff\xff" + whole[16:], "glb-truncated", 20, "a chunk"),
            (whole.replace(b"JSON", b"BIN\0"), "glb-chunk", 16, "type JSON"),
            (whole.replace(b"BIN\0", b"ELSE"), "gltf-buffer", 33, "no 'uri'"),
        ]:
            self.assert_refused("b.glb", data, code, offset, words)

    def test_zeroes_that_cost_the_file_nothing_meet_the_limits_before_they_are_stored(self):
        def zeroes(file, count, kind):
            return file.add("accessors", componentType=5126, count=count, type=kind)

        file = lone(lambda file: file.primitive(zeroes(file, 2**31 - 2, "VEC3")))
        self.assert_refused("b.gltf", file.text(), "limit", "[0-9]+:[0-9]+", "triangles")
        file = lone(Gltf.primitive)
        file.add("animations", channels=[{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
                 samplers=[{"input": zeroes(file, 10**9, "SCALAR"),
                            "output": zeroes(file, 10**9, "VEC3")}])
        self.assert_refused("b.gltf", file.text(), "limit", "[0-9]+:[0-9]+", "elements")
