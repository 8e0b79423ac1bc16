""".sig models, and the keys of a .qua that act on them. Values are worked out from the rules."""
import math
from dataclasses import replace

from model.common import AT_REST, FIXTURES, ModelTest, area_vector, dot
from model.samples import ARM, FACE, HAND, HIP, SMILE, doll, fixtures, greeting, motion_bytes
from model.shown import FRAME_MS, ShownTest
from model.sig_writer import (A_PADDED, A_RIGID, B_FACINGS, B_LIST, B_LONG_JOINT, B_PADDED, B_TOON,
                              C_HIDDEN, C_OWN_PIVOTS, CORNER_MESH, DELETED, FOLDER, JOINT,
                              VERTEX_MESH, VOLUMES, Material, Part, Sig)
from qua.qua_writer import Key, Motion, qua_bytes, turn

SLEEVE, MORPH, BASE, TARGET = 3, 4, 5, 6
ANY_BYTE = " error: at byte [0-9]+"


def edited(part, version=14, **changes):
    model = doll(version)
    model.parts[part] = replace(model.parts[part], **changes)
    return model


class SigTest(ModelTest):
    def dumped(self, model, *options):
        return self.dump(self.write("m.sig", model.pack()), *options)

    def corners_of(self, mesh):
        return [mesh["vertices"][i] for r in mesh["ranges"] for t in r["triangles"] for i in t]

    def shares(self, model):
        """For each corner of the first mesh, the share of each joint."""
        mesh = self.dumped(model)["meshes"][0]
        return [{mesh["bindings"][b]["node"]: round(weight, 5)
                 for b, weight in zip(corner["bindings"], corner["weights"])}
                if mesh["bindings"] else {mesh["node"]: 1} for corner in self.corners_of(mesh)]


class Layout(SigTest):
    def test_every_version_and_every_block_to_skip_gives_one_model(self):
        def without_morph(version):
            model = doll(version)
            model.parts = model.parts[:MORPH] + [replace(model.parts[BASE], depth=2)]
            return model

        wanted = self.dumped(without_morph(14))["fingerprint"]
        for version in (2, *range(4, 15)):
            model = without_morph(version)
            for part in model.parts:
                part.extra_textures = 2
                part.a |= A_PADDED
                part.b = B_LONG_JOINT | B_TOON | B_PADDED | B_LIST | B_FACINGS
            volumes = [replace(part, materials=(), uvs=part.uvs or [(0, 0)] * 3)
                       for part in model.parts[SLEEVE:]]
            model.parts += [Part(VOLUMES, 40, "volumes", 2, b=volumes[0].b, volumes=volumes),
                            Part(FOLDER, 41, "folder", 2), Part(DELETED, 42, "gone", 3)]
            self.assertEqual(self.dumped(model)["fingerprint"], wanted, version)

    def test_the_committed_fixtures_are_those_of_the_script(self):
        for name, data in fixtures().items():
            if name.endswith((".sig", ".qua")):  # the others depend on the version of zlib
                self.assertEqual((FIXTURES / name).read_bytes(), data, name)


class Meshes(SigTest):
    def test_sides_and_normals(self):
        for sides, z in (2, -1), (1, 1), (3, -1):
            mesh = self.dumped(edited(SLEEVE, sides=sides))["meshes"][0]
            corners = self.corners_of(mesh)
            self.assertEqual({tuple(corner["normal"]) for corner in corners}, {(0, 0, z)})
            self.assertGreater(dot(area_vector(*(c["position"] for c in corners[:3])), (0, 0, z)),
                               0)
            self.assertEqual(mesh["two_sided"], sides == 3)

    def test_a_fold_is_smooth_or_creased_by_its_angle(self):
        fold = {"points": [(0, 0, 0), (0, 1, 0), (1, 0, 0), (0, 0, 1)],
                "triangles": [(0, 1, 2), (0, 3, 1)]}
        half = math.sqrt(0.5)
        smooth = (-half, 0, -half)
        for crease, count, normal in (180, 4, smooth), (91, 4, smooth), (89, 6, (0, 0, -1)):
            part = Part(CORNER_MESH, 5, "fold", 2, crease=crease, vertex_count=count, **fold)
            mesh = self.dumped(Sig([part]))["meshes"][0]
            self.assertEqual(len(mesh["vertices"]), count)
            self.assert_near([self.corners_of(mesh)[0]["normal"]], [normal])

    def test_materials(self):
        model = doll()
        model.materials += [Material(6, "keyed", "a.bmp", transparency=1),
                            Material(7, "glass", "b.png", transparency=2),
                            Material(8, "glow", blend=101), Material(9, "beam", blend=2)]
        model.parts.append(replace(model.parts[BASE], serial=50, name="hat", depth=2, materials=(),
                                   texture="hat.bmp", alpha=0.25))
        found = [(m["name"], m["alpha_mode"], m["colour_key"], m["texture"], m["diffuse"][3])
                 for m in self.dumped(model)["materials"]]
        self.assertEqual(found, [
            ("cloth", "mask", False, "cloth.png", 1), ("skin", "blend", False, None, 0.5),
            ("keyed", "mask", True, "a.bmp", 1), ("glass", "blend", False, "b.png", 1),
            ("glow", "add", False, None, 1), ("beam", "add_scaled", False, None, 1),
            ("hat_mat0", "blend", False, "hat.bmp", 0.25)])

    def test_a_morph_is_hidden_by_its_own_header_alone(self):
        for part, changes, hidden in [(SLEEVE, {"disabled": 1}, [True, False]),
                                      (SLEEVE, {"c": C_HIDDEN}, [True, False]),
                                      (MORPH, {"disabled": 1}, [False, True]),
                                      (BASE, {"disabled": 1}, [False, False])]:
            self.assertEqual([m["hidden"] for m in self.dumped(edited(part, **changes))["meshes"]],
                             hidden)

    def test_computed_weights(self):
        # The arm's joint is at (0, 10), with the hip 5 below it and the hand 4 to its right.
        points = [(1, 10, 0), (-0.04, 10, 0), (0, 4, 0)]
        mesh = {"points": points, "triangles": [(0, 1, 2)], "weights": (), "uvs": (),
                "materials": [5]}
        self.assertEqual(self.shares(edited(SLEEVE, **mesh)),
                         [{"hand": 1}, {"hand": 0.35, "arm": 0.65}, {"arm": 1}])
        self.assertEqual(self.shares(edited(SLEEVE, ignored=[2], **mesh)), [{"arm": 1}] * 3)
        self.assertEqual(self.shares(edited(SLEEVE, wanted=[1, 77], **mesh))[2], {"arm": 1})
        self.assertEqual(self.shares(edited(SLEEVE, a=A_RIGID, **mesh)), [{"arm": 1}] * 3)
        self.assertEqual(self.shares(edited(SLEEVE, ignored=[0], **mesh)), [{"(root)": 1}] * 3)


class Playing(ShownTest):
    def test_bones_and_looks(self):
        def built(name, model, motion):
            return [self.write(name + ".sig", model.pack()), "--add-clips",
                    self.write(name + ".qua", motion)]

        own_pivots = replace(doll(), c=C_OWN_PIVOTS)
        turned = [Key(0, turn("z", 90))]
        twins = edited(2, name="arm")  # the upper one has the lower serial
        rivals = Motion(9, {"腰": [], "arm": [], "hand": []}, version=11, extras=[
            ("texture", "arm", 1, ("cloth", "low.png")), ("texture", "腰", 3, ("cloth", "high.png")),
            ("texture", "hand", 5, ("cloth", "late.png")), ("alpha", "hand", 0, ("skin", 0.25)),
            ("alpha", "arm", 0, ("cloth", 0.25)), ("morph", "arm", 0, (0, 1, 1.0)),
            ("switch", "arm", 9, (3, 0))])
        numbered = Motion(9, {0: []}, extras=[("morph", 0, 0, (0, 1, 1.0))])
        self.link_shown(
            built("a", doll(), motion_bytes(greeting())),
            built("b", own_pivots, qua_bytes(Motion(2, {"hand": turned}))),
            built("c", doll(), qua_bytes(Motion(2, {1: turned}, version=3))),
            built("d", twins, qua_bytes(Motion(2, {"arm": turned}))),
            built("e", doll(), motion_bytes(rivals)),
            built("f", doll(), motion_bytes(numbered, [(FACE, "stale"), (SMILE, "names")])),
            built("g", doll(), motion_bytes(greeting())) + ["--axes", "right-y-up"])

        def at(model, *frames):
            return self.show(*((model, 0, (frame + 1e-4) * FRAME_MS) for frame in frames))

        # The hand turns about the arm's place. A share of -1 stays at rest.
        raised, = at(0, 10)
        self.assert_near([raised.joints["hand"]], [(0, 14, 0)], 1e-3)
        self.assert_near(raised.positions("sleeve")[:3], [(0, 10, 0), (0, 12, 0), (-0.5, 13.5, 0)],
                         1e-3)
        self.assert_near([at(1, 0)[0].joints["hand"]], [(4, 10, 0)], 1e-3)
        # An old number names the joint above those that move.
        self.assert_near([at(2, 0)[0].joints["hand"]], [(0, 14, 0)], 1e-3)
        self.assert_near([at(3, 0)[0].joints["arm"]], [(-5, 5, 0)], 1e-3)

        frames = at(0, 0, 3, 4, 6, 14, 15, 20)
        self.assert_near([f.positions("face")[2][1:2] for f in frames],
                         [[20], [20], [22], [24], [26], [26], [26]], 1e-3)
        self.assertEqual([f.corners[-1].colour[:2] for f in frames[1:5]],
                         [(200, 100), (150, 150), (100, 200), (50, 250)])
        self.assert_near([[f.materials["skin"].alpha] for f in frames],
                         [[0.5], [0.5], [0.5], [0.5], [0.6], [0.5], [0]], 1e-3)
        self.assertEqual([f.materials["cloth"].texture[:4] for f in frames[:5]],
                         ["clot", "torn", "torn", "clot", "clot"])
        self.assertEqual([f.meshes["sleeve"].shown for f in frames[4:]], [1, 0, 0])
        self.assertTrue(self.show((0, AT_REST, 0))[0].meshes["sleeve"].shown)

        # The hip has the highest serial, then the hand. Only the hip's morph keys count.
        frames = at(4, 0, 1, 3, 8)
        self.assertEqual([f.materials["cloth"].texture for f in frames],
                         ["cloth.png", "low.png", "high.png", "high.png"])
        last = frames[-1]
        self.assertEqual((last.materials["skin"].alpha, last.materials["cloth"].alpha), (0.25, 1))
        self.assertEqual((last.positions("face")[2][1], last.meshes["sleeve"].shown), (20, 1))
        self.assertEqual(at(5, 0)[0].positions("face")[2][1], 24)
        self.assert_near(sorted(at(6, 7)[0].positions()),
                         sorted((x, y, -z) for x, y, z in at(0, 7)[0].positions()))

    def test_keys_that_name_nothing_are_warned_of(self):
        self.write("m.sig", doll().pack())
        for extra, words in [(("alpha", "hand", 0, ("felt", 0.5)), "material 'felt'"),
                             (("switch", "hand", 0, (100, 0)), "switch 100"),
                             (("switch", "tail", 0, (3, 0)), "bone 'tail'")]:
            self.write("m.qua", motion_bytes(Motion(2, {"hand": [], "tail": []}, version=11,
                                                    extras=[extra])))
            outcome = self.animc("check", "m.sig", "--add-clips", "m.qua")
            self.assertEqual(outcome.codes(), ["model-left-out"])
            self.assertIn(words, outcome.err)


class BadInput(SigTest):
    def test_one_wrong_field(self):
        one = [[(HIP, 1)]]
        for part, changes, code, offset, words in [
            (1, {"depth": 4}, "sig-depth", 268, "no parent"),
            (1, {"depth": 1}, "sig-depth", 268, "no parent"),
            (1, {"serial": HIP}, "sig-serial", 0, "repeats the serial 9"),
            (1, {"type": 20}, "sig-type", 4, "curves and surfaces"),
            (1, {"place": (0, math.inf, 0)}, "sig-not-finite", 612 + 72, "infinite"),
            (SLEEVE, {"switch": 100}, "sig-value", 588, "switch 100"),
            (SLEEVE, {"crease": math.nan}, "sig-not-finite", 608, "crease"),
            (SLEEVE, {"links": [-1, 1, -1, 0, 2, -1]}, "sig-index", 680 + 72 + 4, "not before it"),
            (SLEEVE, {"b": 0, "links": [-1] * 6}, "sig-count", 680 + 72 + 24 + 48 + 72, "make 6"),
            (SLEEVE, {"materials": [5, 4]}, "sig-index", None, "no material has the number 4"),
            (SLEEVE, {"weights": [[(FACE, 1)]] + one * 3}, "sig-serial", None, "no joint has"),
            (SLEEVE, {"weights": [[(ARM, -1)]] + one * 3}, "sig-value", None, "negative"),
            (SLEEVE, {"weights": [[(HAND, 0.2)] * 5] + one * 3}, "sig-count", None, "5 weights"),
            (MORPH, {"morph": (HIP, HIP, SMILE)}, "sig-serial", 680, "no mesh has the serial 9"),
            (MORPH, {"morph": (FACE, FACE, SMILE)}, "sig-serial", 684, "no joint has"),
            (MORPH, {"morph": (FACE, HIP, 30)}, "sig-morph", 692, "differs from its base"),
            (BASE, {"triangles": [(0, 1, 3)]}, "sig-index", 680 + 36 + 8, "vertex 3"),
            (TARGET, {"points": [(math.nan, 0, 0)] * 1 + [(0, 0, 0)] * 2}, "sig-not-finite", 680,
             "NaN"),
        ]:
            with self.subTest(changes):
                model = edited(part, **changes)
                place = ANY_BYTE if offset is None else model.offset_of(part) + offset
                self.assert_refused("b.sig", model.pack(), code, place, words)

    def test_versions_counts_and_early_ends(self):
        for version in (1, 3, 15):
            self.assert_refused("b.sig", doll(version).pack(), "sig-magic", 0,
                                "version 2 or 4 to 14")
        whole = doll().pack()
        self.assert_refused("b.sig", whole[:606] + bytes(30) + whole[-612:], "sig-type", 640,
                            "root")
        at = doll().offset_of(SLEEVE) + 612 + 8
        for count, words in (b"\xff\xff\xff\xff", "negative"), (b"\xff\xff\xff\x7f", "file ends"):
            self.assert_refused("b.sig", whole[:at] + count + whole[at + 4:], "sig-count", at,
                                words)
        for length in [0, 3, *range(600, len(whole), 397), len(whole) - 1]:
            self.write("b.sig", whole[:length])
            self.assertIn(self.animc("check", "b.sig", status=1).codes(),
                          (["sig-truncated"], ["sig-count"]))

    def test_warnings(self):
        projected = doll()
        projected.materials[0].mapping = 0
        steered = edited(SLEEVE, weights=())
        steered.parts.append(Part(VOLUMES, 40, "volumes", 2))
        for data, code, words in [(doll().pack() + b"12", "trailing-bytes", "2 bytes"),
                                  (edited(SLEEVE, sides=0).pack(), "model-repaired", "sides as 0"),
                                  (doll(10).pack(), "model-left-out", "names no base"),
                                  (projected.pack(), "model-approximate", "projects its texture"),
                                  (steered.pack(), "model-approximate", "part 'volumes'")]:
            outcome = self.animc("check", self.write("w.sig", data))
            self.assertEqual(outcome.codes(), [code])
            self.assertIn(words, outcome.err)

    def test_work_that_would_take_the_square_of_the_size_meets_a_limit(self):
        joints = [Part(JOINT, 2 + i, "", 2) for i in range(4000)]
        meshes = [Part(VERTEX_MESH, 5000 + i, "", 2) for i in range(3200)]
        self.assert_refused("b.sig", Sig(joints + meshes).pack(), "limit",
                            " error: at byte [0-9]+", "computing weights")
