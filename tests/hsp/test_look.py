"""What --draw reads from a script. The tests of drawing hold the pictures to it."""
import struct

from hsp_case import HspCase

TRIANGLE = """xof 0303txt 0032
Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;
  MeshMaterialList { 1; 1; 0;; Material { 1;0.5;0;1;; 0; 0;0;0;; 0;0;0;; } } }
"""


def picture(width, height, rgb=(9, 8, 7)):
    """An uncompressed TGA of one colour."""
    return struct.pack("<2xB9xHHBB", 2, width, height, 24, 32) + bytes(rgb[::-1]) * width * height


class Look(HspCase):
    def setUp(self):
        super().setUp()
        self.write("a.tga", picture(3, 5))
        self.write("b.tga", picture(2, 2, (0, 0, 0)))
        self.write("t.x", TRIANGLE)

    def looks(self, script, *keys):
        models = self.dump(script, "--draw")["models"]
        return {model["name"]: tuple(model["look"][key] for key in keys) for model in models}

    def test_files_are_needed_only_with_the_option(self):
        script = 'addbox m\ntexload "gone.bmp"\ndxfload "gone.dxf"\nsetuv stat : texmake 8, 8'
        self.assertEqual(self.on("build", script).err, "")
        printed = self.on("build", script, "--draw", status=1).err
        self.assertRegex(printed, r"a\.hsp:2:9: error: .*gone\.bmp")
        self.assertRegex(printed, r"a\.hsp:3:9: error: .*gone\.dxf")

    def test_textures_take_the_lowest_free_id(self):
        script = ('addspr first : texload "a.tga" : addspr second : texload2 "A.TGA"\n'
                  'kept = stat : texdel 0\n'
                  'hgsetreq SYSREQ_COLORKEY, $090807 : picload "b.tga" : settex 2, 2\n'
                  "addspr third : addspr named, 0, 0, 0, 1, 1, kept")
        self.assertEqual(self.looks(script, "texture"),
                         dict(first=("0",), second=("1",), third=("none",), named=("1",)))
        self.assertEqual(self.dump(script, "--draw")["textures"],
                         ["b.tga, 2 x 2, colour key #090807", "A.TGA, 3 x 5"])
        self.assertEqual(self.dump('texload "a.tga"', "--draw")["textures"],
                         ["a.tga, 4 x 8, colour key #000000"])

    def test_omitted_arguments_come_from_the_pen(self):
        script = ("setsizef 4, 6 : setcolor 1, 2, 3 : addplate plain : addbox tinted, , 2\n"
                  'addbox named, 1, 1, 0 : setuv 1, 2, 3, 4 : addplate cut, 1 : texload "a.tga"')
        self.assertEqual(self.looks(script, "size", "colour", "texture"), dict(
            plain=("4 x 6", "#010203", "none"), tinted=("4 x 2", "#010203", "0"),
            named=("1 x 1", "#FFFFFF", "0"), cut=("4 x 6", "#FFFFFF", "0"),
        ))
        self.assertEqual(self.looks(script, "texels", "keyed")["cut"], ("(1, 2) to (3, 4)", "yes"))

    def test_the_window_is_the_last_screen_before_hgini(self):
        look = self.dump("screen 0, 9, 9 : screen 0, 320, 200 : hgini : screen 2, 50, 50\n"
                         "clsblur 9 : clscolor -1 : hgdraw : clscolor 5", "--draw")["look"]
        self.assertEqual((look["window"], look["background"]), ("320 x 200", "the last frame"))

    def test_only_constant_draws_are_overlays(self):
        script = ('setfont 1, 1, 1, 1 : texload "a.tga"\nrepeat : hgdraw\nfprt "hi", 3, 4\n'
                  'fprt "score " + cnt, 0, 0 : if stat : hgline 0, 0, 1, 1\n'
                  "color rnd(9) : hgrect 1, 1 : color 255 : hgline 1, 2, 3, 4\nhgsync : loop")
        self.assertEqual([text.split(", ")[0] for text in self.dump(script, "--draw")["overlays"]],
                         ['text "hi" at (3', "line in #FF0000 from (1"])

    def test_a_frame_may_be_drawn_in_a_routine(self):
        script = ('setfont 1, 1 : texload "a.tga"\n'
                  'repeat : gosub *frame : if stat : clscolor 1\nloop\n'
                  '*frame\nhgdraw : fprt "n " + n : fprt "hi" : hgsync : n++ : return')
        overlays = self.dump(script, "--draw")["overlays"]
        self.assertEqual([text[:9] for text in overlays], ['text "hi"'])
        self.assertEqual(self.animc("check", "a.hsp", "--draw").err, "")

    def test_what_cannot_be_drawn_is_reported(self):
        self.assert_reports("\n".join(
            f"{statement} ;! warning left-out" for statement in (
                "addbox a, rnd(2)", "addmesh b, 0", "addeprim c", "addbg d, 2, 2", "texmake 8, 8",
                "boxf : settex 8, 8", "texload refstr", 'if rnd(2) : texload "a.tga"',
                "setuv rnd(2)",
                "modelshade a, 3", "cammode 4", "cammode 2, 77", "screen 0, 0", "adddxf e, bytes",
                "dxfload refstr", "hgview 0, 0, 9, 9", "setbg 2, 2, 1, 1 : addbg m, 1, 1 : "
                "getbg cells, m : wpoke cells, 7, 1",
            )), "--draw")

    def test_diff_sees_every_change_of_look(self):
        script = ("screen 0, 64, 48 : clscolor 1 : setfont 2, 2, 3, 0 : falpha 256\n"
                  "setcolor 1, 2, 3 : addbox box, 1, 2 : addmesh mesh, 2, 3, 0, 4, 4\n"
                  "addline line, -1, $ff, 16 : addspr spr, 0, 0, 0, 1, 1\n"
                  "modelscale box, 1, 1, 1\n"
                  "setbg 4, 4, 1, 1 : addbg map, 2, 2, 0\n"
                  "getbg v, map : wpoke v, 2, 7 : setmap map, 0\n"
                  'hgsetreq SYSREQ_COLORKEY, 0 : texload "a.tga" : addxfile x, "t.x"\n'
                  "modelorder x, 1 : modelshade x, 1 : maketoon x, 1 : settoonedge x, 0, 0.1, 0.5\n"
                  "regobj o, box : reglight l : objlight o, l, 1 : objproj o, 0 : cammode 0, o\n"
                  'hgdraw : fprt "a", 1, 1 : gmode 3, 2, 2, 99 : hgrect 5, 5, 0 : hgsync')
        edits = {
            "0, 64": "0, 65", "clscolor 1": "clscolor 2", "2, 3, 0 :": "2, 4, 0 :", "a 256": "a 9",
            "1, 2, 3": "1, 2, 4", "box, 1, 2": "box, 1, 3", "mesh, 2": "mesh, 1",
            "0, 4, 4": "16, 4, 4", "$ff": "$fe", "spr, 0": "spr, 1", "0, 0, 1, 1": "0, 0, 2, 1",
            "box, 1, 1, 1": "box, 2, 1, 1", "setbg 4": "setbg 5", "map, 2, 2": "map, 2, 3",
            "v, 2, 7": "v, 4, 7", "map, 0": "map, 1", "KEY, 0": "KEY, $090807",
            "texload": "texload2", "a.tga": "b.tga", "order x, 1": "order x, 2",
            "shade x, 1": "shade x, 2", "toon x, 1": "toon x, 0", "0.1": "0.2", "l, 1": "l, 3",
            "proj o, 0": "proj o, 1", "cammode 0": "cammode 2", '"a",': '"b",', "99": "98",
        }
        self.write("old.hsp", script)
        self.assertEqual(self.animc("check", "old.hsp", "--draw").err, "")
        for old, new in edits.items():
            self.write("new.hsp", script.replace(old, new, 1))
            with self.subTest(new):
                self.animc("diff", "old.hsp", "new.hsp", "--draw", status=1)
                self.animc("diff", "old.hsp", "new.hsp")
        self.write("copy.tga", picture(3, 5))
        self.write("new.hsp", script.replace("a.tga", "copy.tga"))
        self.animc("diff", "old.hsp", "new.hsp", "--draw")

    def test_diff_sees_a_repainted_texture_of_a_model(self):
        model = TRIANGLE.replace("0;0;0;; } }", '0;0;0;; TextureFilename { "skin.tga"; } } }')
        for side, rgb in (("old", (1, 1, 1)), ("new", (1, 2, 1))):
            self.write(f"{side}/a.hsp", 'addxfile m, "t.x"')
            self.write(f"{side}/t.x", model)
            self.write(f"{side}/skin.tga", picture(2, 2, rgb))
        outcome = self.animc("diff", "old/a.hsp", "new/a.hsp", "--draw", status=1)
        self.assertIn("model m", outcome.out)
