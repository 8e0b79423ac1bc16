"""DirectX files as real exporters write them: binary, compressed, with references and slips."""
import struct

import support
from model.common import FIXTURES, ModelTest
from model.writers import (SQUARE, X_HEADER, x_binary, x_clip, x_compressed, x_frame, x_keys,
                           x_material,
                           x_material_list, x_mesh, x_skin)

ARM = (FIXTURES / "arm.x").read_text()
TRIANGLE = x_mesh(SQUARE[:3], [(0, 1, 2)], "%s", "m")
GUID = "<0F0E0D0C-0B0A-0908-0706-050403020100>"


def moved(x):
    return [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [x, 0, 0, 1]]


def bits(*values):
    return struct.unpack(f"<{len(values)}I", struct.pack(f"<{len(values)}f", *values))


class XTest(ModelTest):
    def model(self, content, warnings=()):
        self.write("m.x", X_HEADER + content if isinstance(content, str) else content)
        self.warned = self.animc("check", "m.x")
        self.assertEqual(self.warned.codes(), list(warnings), self.warned.err)
        return self.dump("m.x")


class Forms(XTest):
    def test_every_form_gives_the_same_model(self):
        binary = x_binary(ARM)
        wanted = self.dump(FIXTURES / "arm.x")["fingerprint"]
        for data in [binary, x_binary(ARM, 64), binary + bytes(3), x_compressed(binary),
                     x_compressed(binary, 100), x_compressed(ARM.encode(), 333)]:
            self.assertEqual(self.dump(self.write("m.x", data))["fingerprint"], wanted, data[:16])

    def test_a_binary_name_may_hold_anything(self):
        names = ["two words", "腕", "12", "template", "a#b//c", "{"]
        frames = b"".join(b"\1\0\5\0\0\0Frame\1\0" + struct.pack("<I", len(name.encode("cp932")))
                          + name.encode("cp932") + b"\x0a\0\x0b\0" for name in names)
        model = self.model(b"xof 0303bin 0032" + frames, ["model-empty"])
        self.assertEqual([node["name"] for node in model["nodes"]], names)

    @support.needs("assimp")
    def test_assimp_reads_what_the_writer_of_these_tests_makes(self):
        text = X_HEADER + x_frame("f", x_mesh([tuple(map(float, p)) for p in SQUARE],
                                              [(0, 1, 2, 3)]), moved(2.0))
        for data in x_binary(text), x_compressed(x_binary(text)):
            self.assertRegex(self.command("assimp", "info", self.write("m.x", data)).out,
                             r"Maximum point +\(3.0+ 1.0+ ")
            self.assertEqual(self.model(data)["bounds"]["most"], [3, 1, 0])

    def test_damage_is_named_by_its_byte(self):
        good = x_binary(X_HEADER + TRIANGLE % "")
        wrong = x_binary(X_HEADER + (TRIANGLE % "").replace("0,1,2", "0,1,3"))
        numbers = good.index(b"\x0a\0") + 2
        packed = x_compressed(good, 40)
        second = 24 + struct.unpack_from("<H", packed, 22)[0]
        for data, code, offset, words in [
            (good[:16] + b"\x63\0", "x-token", 16, "99 is no token"),
            (good[:17], "x-truncated", 16, "a token"),
            (good[:-8], "x-count", numbers + 2, "file ends"),
            (good[:-2], "syntax", 16, "before this Mesh is closed"),
            (wrong, "model-index", numbers, "vertex 3"),
            (x_compressed(wrong, 10), "model-index", " error: at byte [1-9][0-9]+", "vertex 3"),
            (packed[:18], "x-truncated", 0, "header"),
            (packed[:second], "x-truncated", second, "compressed block"),
            (packed.replace(b"CK", b"KC"), "x-compressed", 24, "'CK'"),
            (packed[:26] + b"\xff" + packed[27:], "x-compressed", 20, "damaged"),
        ]:
            self.assert_refused("b.x", data, code, offset, words)

    def test_inflating_stops_at_the_limit(self):
        block = x_compressed(b"xof 0303txt 0032" + b" " * 65000, 65000)[20:]
        self.assert_refused("b.x", b"xof 0303tzip0032\xff\xff\xff\xff" + block * 1100, "limit",
                            " error: at byte [0-9]+", "64 MiB")


class References(XTest):
    def test_any_object_can_stand_elsewhere_by_name_or_uuid(self):
        uvs = "MeshTextureCoords %s { %s 3; 0,0, 1,0, 1,1; }"
        keys = x_keys(2, [(0, (0, 0, 0)), (9, (1, 2, 3))])
        inline = x_frame("f", TRIANGLE % (uvs % ("", "")
                                          + x_material_list([0], [x_material("red")])), moved(2))
        wanted = self.model(inline + x_clip("s", {"f": keys}))["fingerprint"]
        other = GUID.replace("0F", "FF")
        apart = (uvs % ("", other) + x_material("red").replace("{", "{" + GUID)
                 + "FrameTransformMatrix place { 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1; }"
                 + x_frame("f", "{ place }" + TRIANGLE % ("{%s}" % other.lower()
                                                          + x_material_list([0], ["{%s}" % GUID])))
                 + keys.replace("Key", "Key k") + "Animation f { {f} {k} } AnimationSet s { {f} }")
        self.assertEqual(self.model(apart)["fingerprint"], wanted)
        self.assertEqual(self.model(x_binary(X_HEADER + apart))["fingerprint"], wanted)

    def test_a_frame_stands_where_it_is_referred_to(self):
        model = self.model(x_frame("b", "{a}", moved(10)) + x_frame("a", TRIANGLE % "", moved(1))
                           + x_frame("c", "{a}", moved(20)))
        self.assertEqual([(node["name"], node["parent"]) for node in model["nodes"]],
                         [("b", None), ("a", "b"), ("c", None), ("a#2", "c")])
        self.assertEqual((model["bounds"]["least"][0], model["bounds"]["most"][0]), (11, 22))

    def test_cycles_and_explosions(self):
        doubling = "".join(x_frame(f"f{i}", f"{{f{i + 1}}} {{f{i + 1}}}")
                           for i in range(40)) + x_frame("f40")
        for text, code, words in [("Frame a { {a} }", "model-links", "holds itself"),
                                  ("Frame a { {b} } Frame b { {a} }", "model-links",
                                   "holds itself"),
                                  (doubling, "limit", "nodes"),
                                  ("Frame a { %s }" % ("{%s}" % GUID), "model-name",
                                   "no Mesh named")]:
            self.assert_refused("b.x", X_HEADER + text, code, "[0-9]+:[0-9]+", words)

    def test_a_repeated_material_name_means_the_nearest_above(self):
        user = TRIANGLE % x_material_list([0], ["{ red }"])
        self.assertEqual(len(self.model(x_material("red") * 2 + user)["materials"]), 1)
        model = self.model(x_material("red", 0.5) + user + x_material("red", 0.25) + user,
                           ["model-repaired"] * 2)
        self.assertEqual([m["diffuse"][0] for m in model["materials"]], [0.5, 0.25])


class VertexData(XTest):
    def test_declared_and_flagged_data(self):
        def words(*each):
            listed = [word for u in range(3) for part in each
                      for word in (bits(u, 0.5) if part == "uv" else part)]
            return f"{len(listed)}; {','.join(map(str, listed))};"

        up = bits(0, 1, 0)
        for inside, warnings in [
            ("DeclData { 2; 2,0,3,0; 1,0,5,0; %s }" % words(up, "uv"), []),
            ("DeclData { 3; 1,0,5,0; 4,0,10,0; 2,0,3,0; %s }" % words("uv", [2**32 - 1], up),
             ["model-left-out"]),
            ("FVFData { 274; %s }" % words(up, "uv"), []),
            ("FVFData { 274; %s }" % words(bits(9, 9, 9), up, "uv"), []),
        ]:
            vertices = self.model(TRIANGLE % inside, warnings)["meshes"][0]["vertices"]
            self.assertEqual([(v["normal"], v["uv"]) for v in vertices],
                             [([0, 1, 0], [u, 0.5]) for u in range(3)])
        plain = "FVFData { 258; %s } MeshTextureCoords { 3; 7,7, 7,7, 7,7; }" % words("uv")
        self.assertEqual(self.model(TRIANGLE % plain)["meshes"][0]["vertices"][0]["uv"], [7, 7])
        for inside, code in [("FVFData { 258; 2; 0, 0; }", "model-count"),
                             ("FVFData { 258; %s }" % words([0x7FC00000, 0]), "not-finite"),
                             ("DeclData { 1; 18,0,5,0; 0; }", "model-index")]:
            self.assert_refused("b.x", X_HEADER + TRIANGLE % inside, code, "[0-9]+:[0-9]+", "")


class Slips(XTest):
    def test_a_surplus_brace(self):
        wanted = self.model(x_frame("a", TRIANGLE % "") + x_frame("b"))["fingerprint"]
        self.assertEqual(self.model(x_frame("a", TRIANGLE % "") + "}" + x_frame("b"),
                                    ["model-repaired"])["fingerprint"], wanted)

    def test_a_key_at_time_minus_one_is_left_out(self):
        def clip(*times):
            return x_frame("f", TRIANGLE % "") + x_clip("s", {"f": x_keys(2, [(t, (t % 7, 0, 0))
                                                                              for t in times])})

        wanted = self.model(clip(0, 5))["fingerprint"]
        for content in clip(0, 5, -1), x_binary(X_HEADER + clip(0, 5, 2**32 - 1)):
            self.assertEqual(self.model(content, ["model-repaired"])["fingerprint"], wanted)

    def test_a_frame_that_the_exporter_left_out(self):
        skin = x_skin("mast", {0: 1, 1: 1}) + x_skin("boom", {2: 1}, moved(50))
        model = self.model(x_frame("mast", "", moved(-4))
                           + x_frame("sail", TRIANGLE % skin, moved(7))
                           + x_clip("s", {"masts": x_keys(2, [(0, (1, 1, 1))])}),
                           ["model-repaired"] * 2)
        self.assertRegex(self.warned.err, "(?s)'boom'.*'masts'.*did you mean 'mast'")
        self.assertEqual(model["bounds"], {"least": [-4, 0, 0], "most": [8, 1, 0]})
        self.assertEqual(model["clips"][0]["tracks"], [])

    def test_stray_bytes_matter_only_where_they_are_used(self):
        def with_bytes(text):
            return (X_HEADER + text).encode().replace(b"?", b"\xe4 \xff")

        self.model(with_bytes('Note { "M?hle"; }' + TRIANGLE % ""), ["model-left-out"])
        textured = TRIANGLE % x_material_list([0], [x_material(texture="?.bmp")])
        self.assert_refused("b.x", with_bytes(textured), "encoding", "[0-9]+:20", "--encoding")
