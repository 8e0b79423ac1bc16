"""DXF, on files written here."""
from model.common import AT_REST, FIXTURES, TO_Y_UP, ModelTest, area_vector, triangles_of, unit
from model.writers import SQUARE, dxf_face, dxf_groups, dxf_section, dxf_text

EOF_GROUP = dxf_groups((0, "EOF"))


class Meaning(ModelTest):
    def test_faces_get_flat_normals_and_z_up_becomes_y_up(self):
        tent = FIXTURES / "tent.dxf"
        self.assertEqual(self.dump(tent)["bounds"], {"least": [0, 0, 0], "most": [2, 2, 1.5]})
        self.assertEqual(self.dump(tent, *TO_Y_UP)["bounds"],
                         {"least": [0, 0, -2], "most": [2, 1.5, 0]})
        self.link([tent], [tent, *TO_Y_UP])
        for corners in self.corners((0, AT_REST, 0), (1, AT_REST, 0)):
            self.assertEqual(len(corners), 18)
            for triangle in triangles_of(corners):
                normal = unit(area_vector(*(corner.position for corner in triangle)))
                self.assert_near([corner.normal for corner in triangle], [normal] * 3)

    def test_neighbours_in_one_plane_share_vertices(self):
        beside = [(x + 1, y, z) for x, y, z in SQUARE]
        dump = self.dump(self.write("f.dxf", dxf_text([SQUARE, beside])))
        self.assertEqual((dump["vertex_count"], dump["triangle_count"]), (6, 4))

    def test_spellings_of_one_triangle(self):
        plain = dxf_text([SQUARE[:3]])
        short = [(0, "3DFACE"), (12, 1), (22, 1), (10, 0), (20, 0), (11, 1), (21, 0), (14, 7)]
        header = dxf_section("HEADER", dxf_groups((9, "$EXTMIN"), (10, 5), (1, ""), (0, "TABLE")))
        expected = self.dump(self.write("t.dxf", plain))
        self.assertEqual(expected["triangle_count"], 1)
        for spelling in [
            plain.replace(" ", ""),
            plain.replace("\n", "\r"),
            plain.replace("\n", " \t\r\n") + "\x1a",
            plain.replace("\n 1", "\n\n 1").replace(" 20\n", " 20\n\n").rstrip(),
            plain.replace("walls", "3DFACE"),
            plain.replace("walls", "壁").encode("cp932"),
            plain.lower().encode("utf-16"),
            header + plain + "anything may follow",
            dxf_groups(*short) + EOF_GROUP,
            plain.removesuffix(EOF_GROUP),
        ]:
            self.assertEqual(self.dump(self.write("T.DXF", spelling)), expected, spelling)
            self.assertEqual(self.animc("check", "T.DXF").err, "")

    def test_other_entities_and_blocks_are_warned_of_once(self):
        line = dxf_groups((0, "LINE"), (10, 9), (20, 9))
        block = dxf_groups((0, "BLOCK"), (2, "b")) + dxf_face(SQUARE) * 2
        block += dxf_groups((0, "ENDBLK"))
        self.write("b.dxf", dxf_section("BLOCKS", block) + dxf_section("ENTITIES", line * 2))
        self.assertEqual(self.animc("check", "b.dxf").codes(), ["dxf-block", "model-left-out"])
        self.assertEqual(self.dump("b.dxf")["bounds"]["most"], [1, 1, 0])


class BadInput(ModelTest):
    def test_refusals(self):
        good = dxf_text([[(7, 8, 9), *SQUARE[1:]]])
        for content, code, place, words in [
            (b"AutoCAD Binary DXF\r\n\x1a\0", "model-format", 0, "binary DXF"),
            ("", "model-format", "1:1", "no 3DFACE"),
            ("solid cube\n", "syntax", "1:1", "group code"),
            (good.replace(" 20\n", "2000\n"), "syntax", "11:1", "group code"),
            (good.replace("\n7\n", "\nnan\n"), "not-finite", "10:1", "'nan'"),
            (good.replace("\n7\n", "\n7,5\n"), "not-finite", "10:1", "'7,5'"),
            (good.replace("\n7\n", "\n1e39\n"), "not-finite", "10:1", "'1e39'"),
            (good.replace(" 20\n8\n", ""), "model-value", "6:1", "lacks group 20"),
            (good.replace(" 30\n", " 20\n"), "model-value", "14:1", "already has a group 20"),
            (good[:good.index(" 11\n")], "syntax", "6:1", "cut short"),
            (good[:good.index(" 11\n") + 4], "syntax", "15:2", "before the value"),
        ]:
            self.assert_refused("b.dxf", content, code, place, words)
