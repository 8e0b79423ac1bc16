"""Each rule of HGIMG3's drawing, on a picture of 64 x 48 in which a unit is a pixel."""
import json

import support
from draw.pictures import Picture
from draw.scenes import EVERYTHING, HEAD, SceneCase, cell_colour, one_unit
from model.writers import Part, Polygon, mx_bytes

BLACK, RED, GREEN, WHITE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (255, 255, 255)
DOT = "setcolor 255, 255, 255 : addplate dot, 0, 3, 3\n"
CELLS = 'texload "cells.png"\n'
# A light along the camera's axis, with no ambient.
HEAD_ON = "setang HGOBJ_LIGHT, 0, 0, 0 : setdir HGOBJ_LIGHT, 0, 0, 0\n"


def middle_of(picture):
    """From the origin, in units."""
    left, top, right, bottom = picture.bounds()
    return (left + right) / 2 - 32, (top + bottom) / 2 - 24


class Objects(SceneCase):
    def test_a_grandparent_acts_twice(self):
        family = DOT + """regobj old, dot, OBJ_HIDE : setpos old, 5, 0, 0
            regobj parent, dot, OBJ_HIDE : setpos parent, 0, 3, 0 : objchild old, parent
            regobj child, dot, %s : setpos child, 1, 1, 0 : objchild parent, child\n"""
        self.assertEqual(middle_of(self.picture(family % 0)), (11, 4))
        self.assertEqual(middle_of(self.picture(family % "OBJ_XFRONT")), (1, 4))

    def test_a_primitive_is_turned_before_it_is_scaled_and_a_model_after(self):
        pose = "regobj a, m : setang a, 0, 0, 1.5707963 : setscale a, 1.5625, 0.5625, 1\n"
        plate = self.picture("setcolor 255, 0, 0 : addplate m, 0, 16, 16\n" + pose)
        model = self.picture('addxfile m, "flag.x" : modelspeed m, 0\n' + pose)
        self.assertEqual((plate.bounds(), model.bounds()), ((20, 20, 44, 28), (28, 12, 36, 36)))

    def test_each_range_of_efx_blends_its_own_way(self):
        wanted = {51: (120, 100, 80), 256: (200, 100, 0), 300: (200, 100, 0), 563: (140, 120, 100),
                  819: (80, 80, 80), 1025: (22, 61, 100), 1280: (200, 100, 0),
                  1587: (140, 120, 100), -5: (100, 100, 100)}
        for efx, colour in wanted.items():
            got = self.picture("clscolor $646464 : setcolor 200, 100, 0 : addplate m, 0, 9, 9\n"
                               f"regobj a, m : setefx a, {efx}").rgb(32, 24)
            self.assertLessEqual(max(abs(a - b) for a, b in zip(got, colour)), 1, (efx, got))

    def test_only_256_writes_depth_and_from_1280_a_plate_skips_the_test(self):
        pair = """setcolor 255, 0, 0 : addplate red, 0, 9, 9 : setcolor 0, 255, 0
            addplate green, 0, 9, 9 : regobj a, red : setefx a, %d
            regobj b, green : setpos b, 0, 0, -5 : setefx b, %d"""
        got = [self.picture(pair % efx).rgb(32, 24)
               for efx in ((256, 256), (257, 256), (256, 1280))]
        self.assertEqual(got, [RED, GREEN, GREEN])

    def test_the_passes_have_their_order(self):
        script = HEAD + CELLS + """addplate p, 0, 4, 4 : addspr s, 0, 0, 0, 3, 3, 0
            addxfile x, "gem.x"\n"""
        modes = {"late": "OBJ_LATE", "sort": "OBJ_SORT", "plain": 0, "first": "OBJ_FIRST"}
        names = [f"{mode}_{kind}" for mode in modes for kind in "psx"] + ["sort_far", "hidden"]
        script += "".join(f"regobj {name}, {name[-1]}, {modes[name[:-2]]}\n" for name in names[:12])
        script += "regobj sort_far, p, OBJ_SORT : setpos sort_far, 0, 0, -9\n"
        script += "regobj hidden, p, OBJ_HIDE\nhgdraw\n"
        frame = json.loads(self.command(self.show(self.write("s.hsp", script)), "list", 0).out)
        self.assertEqual([names[draw["object"] - 2] for draw in frame["draws"]],
                         ["first_x", "first_s", "first_p", "plain_x", "sort_s", "plain_s",
                          "plain_p", "sort_far", "sort_x", "sort_p", "late_x", "late_p", "late_s"])

    def test_an_object_is_drawn_in_the_frame_in_which_it_dies(self):
        script = DOT + "newevent die : event_delobj die : regobj a, dot, 0, die"
        covered = [len(self.picture(script, "--frame", n).covered()) for n in (0, 1)]
        self.assertEqual(covered, [9, 0])

    def test_a_mesh_lies_on_the_ground_and_can_repeat_its_texture(self):
        above = ("setpos HGOBJ_CAMERA, 0, -50, 0 : setang HGOBJ_CAMERA, -1.5707963, 0, 0\n"
                 "setang HGOBJ_LIGHT, -1.5707963, 0, 0 : addmesh m, 2, 1, %d, 64, 32\n"
                 + CELLS + "regobj a, m")
        self.assertEqual(self.picture(above % 0).rgb(22, 18), cell_colour(2 * 16 + 5))
        self.assertEqual(self.picture(above % 16).rgb(32 + 11, 18), cell_colour(2 * 16 + 5))

    def test_the_sky_lies_behind_everything_and_follows_the_camera(self):
        script = DOT + """setpos HGOBJ_CAMERA, 20, 0, 50 : regobj sky, dot, $2000
            setcolor 255, 0, 0 : addplate wall, 0, 2, 99 : regobj a, wall, OBJ_FIRST"""
        got = self.picture(script)
        # It stands at (15, 0, 37.5), which is seen four times as large, 20 pixels to the left.
        self.assertEqual([got.rgb(x, 24) for x in (5, 8, 12, 16, 19)],
                         [BLACK, WHITE, RED, WHITE, BLACK])

    def test_lines_lie_in_front_of_everything(self):
        got = self.picture("""setcolor 255, 0, 0 : addplate wall, 0, 99, 99 : addline m, -1, $00ff00
            regobj a, wall : setpos a, 0, 0, 9 : regobj b, m : setwork b, 10, 10, 0""")
        self.assertEqual(got.covered(), [(32 + i, 24 + i) for i in range(10)])
        strip = self.picture(CELLS + "addline m, 0, 19, 4 : regobj b, m : setwork b, 20, 0, 0")
        self.assertEqual((strip.bounds(), strip.rgb(42, 24)), ((32, 22, 51, 25), cell_colour(19)))


class Models(SceneCase):
    def test_a_skin_follows_its_clip(self):
        script = 'addxfile m, "flag.x" : modelspeed m, 10 : regobj a, m : setpos a, 0.5, 0.5, 0'
        self.assertEqual(middle_of(self.picture(script, "--frame", 11)), (12.5, 0.5))

    def test_each_shade_has_its_formula(self):
        # The flag's red is 0.5. The light is 60 degrees off its normal, so that t is 0.5.
        script = """addxfile m, "flag.x" : modelshade m, %d : regobj a, m
            setang HGOBJ_LIGHT, 0, 1.0471976, 0 : setscale HGOBJ_LIGHT, 204, 204, 204
            setdir HGOBJ_LIGHT, 51, 51, 51"""
        wanted = [0.5 * 0.8, 0.5 * 0.5 + 0.8 * 0.2, 0.5 * (0.2 + 0.6 * 0.75)]
        for shade, red in enumerate(wanted):
            self.assertAlmostEqual(self.picture(script % shade).at(32, 24)[0], 255 * red, delta=1)

    def test_an_object_can_take_another_light(self):
        script = HEAD_ON + """setcolor 255, 255, 255 : addsplate m, 0, 9, 9 : regobj a, m
            reglight lamp : setscale lamp, 0, 255, 0 : objlight a, lamp, 2"""
        self.assertEqual(self.picture(script).rgb(32, 24), GREEN)

    def test_toon_shading_has_two_tones_and_an_outline(self):
        got = self.picture("""addxfile m, "gem.x" : maketoon m, 1 : settoonedge m, $00ff00, 3, 0.5
            regobj a, m : setang HGOBJ_LIGHT, 0, 1.5707963, 0""")
        self.assertEqual([got.rgb(x, 24) for x in (19, 22, 26, 36, 42)],
                         [BLACK, GREEN, (102, 0, 0), (204, 0, 0), GREEN])

    def test_mx_has_y_down_and_dxf_takes_one_colour(self):
        sign = self.picture(HEAD_ON + 'mxload "sign.mx" : m = stat : regobj a, m')
        self.assertEqual((sign.rgb(36, 20), sign.rgb(36, 28)), (GREEN, BLACK))
        tile = self.picture(HEAD_ON + 'dxfload "tile.dxf", $3060f0 : m = stat : regobj a, m')
        self.assertEqual(tile.rgb(32, 24), (0x30, 0x60, 0xF0))

    def test_an_mx_file_can_show_a_texture_of_the_script(self):
        face = Polygon([(0, 0, 0), (9, 0, 0), (9, -9, 0), (0, -9, 0)], (0, 0, 1), [(10, 6)] * 4,
                       texture=0)
        self.write("m.mx", mx_bytes([Part(count=1, root=1)], [face], version=0x200, flags=1))
        got = self.picture(HEAD_ON + CELLS + 'mxload "m.mx" : m = stat : regobj a, m')
        self.assertEqual(got.rgb(36, 20), cell_colour(18))

    def test_only_objproj_reaches_beyond_the_far_plane(self):
        script = 'addxfile m, "gem.x" : regobj a, m : setpos a, 0, 0, -900 : setscale a, 9, 9, 1\n'
        self.assertEqual(self.picture(script).covered(), [])
        self.assertEqual(middle_of(self.picture(script + "objproj a, 1")), (0, 0))


class Screen(SceneCase):
    def test_a_sprite_shows_its_texels_and_a_key_clears_black(self):
        script = "clscolor $ff0000 : addspr m, %d, 0, 0, 7, 3\n" + CELLS + "regobj a, m"
        self.assertEqual([self.picture(script % key).rgb(31, 24) for key in (0, 1)], [BLACK, RED])
        got = self.picture(script % 1)
        self.assertEqual((got.bounds(), got.rgb(32, 24)), ((32, 22, 35, 25), cell_colour(1)))
        self.assertEqual(self.picture(script % 0 + " : setscale a, -1, 1, 1").covered(), [])

    def test_uv_animation_runs_down_the_texture(self):
        script = "addspr m, 0, 4, 0, 7, 3\n" + CELLS + "uvanim m, 0, 4 : regobj a, m, OBJ_UVANIM"
        self.assertEqual([self.picture(script, "--frame", n).rgb(32, 24) for n in (0, 1, 3)],
                         [cell_colour(cell) for cell in (17, 33, 1)])

    def test_a_map_scrolls_within_its_window(self):
        got = self.picture("setbg 3, 2, 4, 4 : addbg m, 2, 1, 0\n" + CELLS + "getbg cells, m\n"
                           "repeat 6 : wpoke cells, 2 * cnt, 17 + cnt : loop\n"
                           "setmap m, 5, 4 : regobj a, m")
        self.assertEqual(got.bounds(), (32, 24, 39, 27))
        self.assertEqual([got.rgb(x, 24) for x in range(32, 40)],
                         [cell_colour(cell) for cell in [21] * 3 + [22] * 4 + [20]])

    def test_backgrounds(self):
        stretched = self.picture(CELLS + "clstex 0")
        self.assertEqual([stretched.rgb(4, 6), stretched.rgb(63, 47)],
                         [cell_colour(17), cell_colour(127)])
        moving = DOT + "regobj a, dot, OBJ_MOVE : setdir a, 5, 0, 0\n"
        for command, trail in (("clscolor -1", [255, 255, 255]), ("clsblur 102", [92, 153, 255])):
            got = self.picture(moving + command, "--frame", 2)
            self.assertEqual([got.at(x, 24)[0] for x in (37, 42, 47)], trail)

    def test_direct_drawing(self):
        text = self.picture("setfont 4, 4, 6, 0\n" + CELLS, after='fprt "A b", 3, 5')
        self.assertEqual([text.bounds(), text.rgb(3, 5), text.rgb(9, 5), text.rgb(18, 8)],
                         [(3, 5, 18, 8), cell_colour(65), BLACK, cell_colour(98)])
        rectangle = self.picture("", after="color 255, 0, 0 : gmode 3, 0, 0, 51\n"
                                           "hgrect 20, 10, 0, 8, 4")
        self.assertEqual((rectangle.bounds(), rectangle.rgb(20, 10)), ((16, 8, 23, 11), (51, 0, 0)))
        turned = self.picture(CELLS, after="gmode 0, 8, 4 : pos 20, 20\n"
                                           "hgrotate 0, 4, 4, 1.5707964, 17, 9")
        self.assertEqual([turned.rgb(20, 14), turned.rgb(20, 25)],
                         [cell_colour(17), cell_colour(18)])
        line = self.picture("", after="color 0, 255, 0 : hgline 5, 7, 9, 7")
        self.assertEqual((line.covered(), line.rgb(5, 7)), ([(x, 7) for x in range(5, 9)], GREEN))


class Compiled(SceneCase):
    def test_generated_code_draws_what_render_does_and_counts_what_does_not_fit(self):
        program = self.show(self.write("all.hsp", EVERYTHING))
        wanted = self.render("all.hsp", "--frame", 7)
        self.assertGreater(len(set(wanted.colours())), 300)
        got = bytes.fromhex(self.command(program, "picture", 7).out)
        self.assertEqual(Picture(64, 48, got), wanted)

        def room(draws, vertices):
            return tuple(map(int, self.command(program, "room", 7, draws, vertices).out.split()))

        # The background, thirteen objects and an outline.
        self.assertEqual(room(99, 99), (15, 0))
        self.assertEqual(room(15, 99), (15, 0))
        self.assertEqual(room(12, 99), (12, 3))
        for vertices in range(0, 50, 7):
            self.assertGreater(room(99, vertices)[1], 0)

    def test_a_script_without_models_links_no_posing(self):
        self.animc("build", self.write("dot.hsp", HEAD + DOT + "regobj a, dot\n"), "--draw")
        parts = ["scene*", "draw", "draw_direct", "draw_scene", "draw_scene_shapes"]
        self.compile(["dot.c", self.write("parts.c", one_unit(parts))], "none",
                     ["-ffreestanding", "-nostdlib", "-fno-pic", "-fno-stack-protector", "-r"],
                     "all.o")
        self.assertEqual(self.command("nm", "-u", "all.o").out, "")
        self.command("c++", "-std=c++11", *support.STRICT, "-fsyntax-only", "-xc++",
                     "-I", support.RUNTIME, "dot.h")

    def test_a_missing_texture_is_an_error_at_its_line_and_only_when_drawing(self):
        self.write("s.hsp", HEAD + 'texload "cellz.png"\n')
        self.animc("build", "s.hsp")
        for command in (["build", "s.hsp", "--draw"], ["render", "s.hsp", "-o", "s.png"]):
            self.assertRegex(self.animc(*command, status=1).err, r"s\.hsp:5:\d+: error: .*cellz")
        self.assertFalse((self.dir / "s.png").exists())
        self.assertIn("Its art cannot be read", self.animc("report", "s.hsp").out)

    def test_too_many_cells_are_refused(self):
        self.write("s.hsp", HEAD + "addmesh a, 400, 400, 0, 9, 9 : addmesh b, 400, 400, 0, 9, 9\n")
        self.assertIn("limit", self.animc("check", "s.hsp", "--draw", status=1).err)
