"""`animc render` for each kind of asset, and the pictures of `report`."""
import json
import random

import support
from draw.pictures import pictures_of_page, pixel_data, png_of_rows, read_gif, share_within
from draw.scenes import EVERYTHING, HEAD, SceneCase
from model.writers import X_HEADER, x_clip, x_keys, x_material_list, x_mesh
from qua.qua_writer import Key, Motion, qua_bytes, turn

RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0xC8, 0xD0, 0xDA)
BONES = "name,parent,x,y,z\nhip,,0,0,0\narm,hip,0,4,0\nhand,arm,0,9,0\n"
FIGHTER = """sprites "sheet.json"
event punch
motion idle {
    loop repeat
    on punch -> jab
}
motion jab {
    box hit in 3.. = 6, 1, 4, 3
}
"""


def triangle(points, colour="1;1;1", texture=""):
    inside = f'TextureFilename {{ "{texture}"; }}' if texture else ""
    material = f"Material {{ {colour};1;; 0; 0;0;0;; 0;0;0;; {inside} }}"
    return x_mesh(points, [(0, 1, 2)], x_material_list([0], [material]))


# In DirectX's axes: a red triangle on the right and a small green one above, both facing -Z.
SIGNPOST = X_HEADER + (triangle([(1, 0, 0), (1, 2, 0), (3, 0, 0)], "1;0;0")
                       + triangle([(-1, 3, 0), (-1, 4, 0), (0, 3, 0)], "0;1;0"))


def middle_of(picture, channel):
    """Of the pixels in which one channel stands out."""
    found = [(x, y) for x, y in picture.covered()
             if 2 * picture.at(x, y)[channel] > sum(picture.rgb(x, y)) + 100]
    return [sum(values) / len(found) for values in zip(*found)]


class RenderCase(SceneCase):
    def gif(self, path, *options):
        self.animc("render", path, *options, "-o", "film.gif")
        return read_gif((self.dir / "film.gif").read_bytes())

    def write_sheet(self):
        """Three cells of 4 x 4 and 50 ms: red is the tag idle, and green and blue are jab."""
        self.write("sheet.png", png_of_rows([[RED] * 4 + [GREEN] * 4 + [BLUE] * 4] * 4))
        size = {"w": 4, "h": 4}
        frames = [{"filename": str(i), "frame": {"x": 4 * i, "y": 0, **size}, "rotated": False,
                   "trimmed": False, "spriteSourceSize": {"x": 0, "y": 0, **size},
                   "sourceSize": size, "duration": 50} for i in range(3)]
        tags = [{"name": "idle", "from": 0, "to": 0, "direction": "forward"},
                {"name": "jab", "from": 1, "to": 2, "direction": "forward"}]
        self.write("sheet.json", json.dumps({"frames": frames, "meta": {
            "app": "https://www.aseprite.org/", "image": "sheet.png", "format": "RGBA8888",
            "size": {"w": 12, "h": 4}, "scale": "1", "frameTags": tags}}))

    def write_wave(self, degrees=90):
        keys = [Key(0), Key(9, turn("z", degrees))]
        self.write("wave.qua", qua_bytes(Motion(10, {"arm": keys})))
        self.write("bones.csv", BONES)


class Models(RenderCase):
    def test_a_model_is_upright_unmirrored_and_fills_the_picture(self):
        self.write("m.x", SIGNPOST)
        for options in ([], ["--axes", "right-y-up"], ["--vertices", "compact"]):
            got = self.render("m.x", "--view", "front", "--size", "80x60", *options)
            (red_x, red_y), (green_x, green_y) = middle_of(got, 0), middle_of(got, 1)
            self.assertTrue(green_x + 20 < red_x and green_y + 20 < red_y)
            _, top, _, bottom = got.bounds()
            self.assertTrue(2 <= top <= 4 and 55 <= bottom <= 57, (top, bottom))
        self.assertEqual(self.render("m.x", "--view", "back", "--size", "8x8").covered(), [])

    def test_zoom_and_background(self):
        self.write("m.x", SIGNPOST)
        options = ["m.x", "--size", "90x90", "--background"]
        whole, half = (self.render(*options, "none", "--zoom", zoom) for zoom in (1, 0.5))
        self.assertEqual({colour[3] for colour in whole.colours()}, {0, 64, 128, 191, 255})
        self.assertAlmostEqual(len(half.covered()) / len(whole.covered()), 0.27, delta=0.03)
        self.assertEqual(self.render(*options, "#102030").at(0, 0), (16, 32, 48, 255))

    def test_textures_are_read_without_being_asked_for(self):
        self.write("m.x", X_HEADER + triangle([(0, 0, 0), (0, 2, 0), (2, 0, 0)], texture="t.png"))
        outcome = self.animc("render", "m.x", "-o", "m.png")
        self.assertEqual(outcome.codes(), ["missing-texture"])
        self.write("t.png", png_of_rows([[BLUE]]))
        self.assertEqual(self.render("m.x", "--size", "40x40").rgb(14, 26)[:2], (0, 0))
        self.write("t.png", "not a picture")
        self.animc("render", "m.x", "-o", "m.png", status=1)
        self.assertIn("An image cannot be read", self.animc("report", "m.x").out)

    def test_a_clip_plays_before_a_camera_that_stands_still(self):
        frames = self.gif("flag.x", "--view", "back", "--size", "120x30", "--step", 20)
        self.assertEqual([delay for _, delay in frames], [33, 34, 33, 2])
        lefts = [picture.bounds()[0] for picture, _ in frames]
        self.assertEqual(lefts, sorted(set(lefts), reverse=True))
        outcome = self.animc("render", "flag.x", "--clip", "slid", "-o", "m.png", status=2)
        self.assertIn("there is no clip 'slid'; there are 'slide'", outcome.err)

    def test_bone_keys_are_drawn_as_a_figure_or_as_axes(self):
        self.write_wave()
        options = ["wave.qua", "--size", "60x60", "--view", "front"]
        upright, bent = (self.render(*options, "--bones", "bones.csv", "--frame", frame).bounds()
                         for frame in (0, 9))
        self.assertTrue(upright[2] - upright[0] < 10 and bent[2] - bent[0] > 25, (upright, bent))
        # A quarter turn about z takes the red x axis to where the green y axis was.
        before, after = (self.render(*options, "--frame", frame) for frame in (0, 9))
        for was, now in zip(middle_of(before, 1), middle_of(after, 0)):
            self.assertAlmostEqual(was, now, delta=2)


class Characters(RenderCase):
    def test_a_sheet_plays_a_tag(self):
        self.write_sheet()
        frames = self.gif("sheet.json", "--clip", "jab", "--zoom", 2, "--step", 3)
        self.assertEqual([(picture[:2], picture.bounds(), picture.rgb(8, 8), delay)
                          for picture, delay in frames],
                         [((16, 16), (4, 4, 11, 11), colour, 5) for colour in (GREEN, BLUE)])

    def test_a_character_plays_an_input_with_its_boxes(self):
        self.write_sheet()
        self.write("c.animc", FIGHTER)
        self.write("in.txt", "0 0 punch 0*4")
        options = ["c.animc", "--input", "in.txt", "--zoom", 1]
        trace = [line.split("\t")[1:3] for line in self.animc("run", *options[:3]).out.splitlines()]
        wanted = [RED if name == "idle" else BLUE if int(at) >= 3 else GREEN for name, at in trace]
        frames = [picture for picture, _ in self.gif(*options, "--step", 1, "--boxes")]
        self.assertEqual([picture.rgb(3, 3) for picture in frames], wanted)
        self.assertEqual([picture.rgb(8, 3) != GREY for picture in frames],
                         [colour == BLUE for colour in wanted])
        self.assertEqual(self.render(*options).rgb(3, 3), BLUE)
        self.assertEqual(self.render(*options, "--frame", 2).rgb(3, 3), GREEN)
        self.assertEqual(self.render("c.animc", "--zoom", 1).rgb(3, 3), RED)

    def test_a_blend_starts_from_what_was_shown_and_spheres_follow_bones(self):
        self.write_wave()
        self.write("c.animc", 'animations "wave.qua"\nbones "bones.csv"\nevent go\n'
                   "motion rest {\nclip wave\nloop still\non go -> bent at 9 blend 5\n}\n"
                   "motion bent {\nclip wave\nloop still\nbox hit in 0.. = hand, 1\n}\n")
        self.write("in.txt", "0 go 0*6")
        options = ["c.animc", "--input", "in.txt", "--size", "60x60", "--view", "front"]
        frames = [picture for picture, _ in self.gif(*options, "--step", 1)]
        widths = [picture.bounds()[2] - picture.bounds()[0] for picture in frames]
        self.assertEqual((widths, len(set(widths))), (sorted(widths), 5))
        self.assertGreater(share_within(self.render(*options, "--frame", 3), frames[3], 8), 0.999)
        boxed = self.render(*options, "--boxes")
        self.assertGreater(len(boxed.covered()), len(frames[-1].covered()))


class Files(RenderCase):
    def test_a_gif_keeps_few_colours_exactly_and_comes_near_to_many(self):
        rng = random.Random(1)
        for colours, levels in ((255, 0), (20000, 48)):
            palette = [tuple(rng.randbytes(3)) for _ in range(colours)]
            self.write("noise.png", png_of_rows([rng.choices(palette, k=160) for _ in range(120)]))
            self.write("s.hsp", HEAD.replace("64, 48", "160, 120")
                       + 'texload2 "noise.png" : clstex 0')
            ((frame, _),) = self.gif("s.hsp", "--frames", 1)
            self.assertEqual(share_within(frame, self.render("s.hsp"), levels), 1)

    def test_a_gif_of_a_script_has_the_frames_that_are_asked_for(self):
        self.write("s.hsp", EVERYTHING)
        frames = self.gif("s.hsp", "--frame", 3, "--frames", 6, "--step", 2)
        self.assertEqual([delay for _, delay in frames], [3, 4, 3])
        self.assertGreater(share_within(frames[2][0], self.render("s.hsp", "--frame", 7), 24), 0.99)
        self.assertLess(share_within(frames[0][0], frames[2][0], 24), 0.95)

    def test_a_size_scales_all_of_a_script(self):
        script = ('addspr s, 0, 4, 4, 7, 7 : texload "cells.png"\n'
                  "regobj a, s : setpos a, -20, 0, 0\n"
                  "setcolor 255, 0, 0 : addplate p, 0, 9, 9 : regobj b, p : setpos b, 20, 10, 0")
        self.assertEqual(self.picture(script).bounds(), (10, 22, 56, 38))
        self.assertEqual(self.picture(script, "--size", "128x96").bounds(), (20, 44, 112, 76))

    def test_wrong_usage_is_named_and_leaves_the_old_picture(self):
        self.write("s.hsp", HEAD)
        self.write("a.set", "{idle {anm \"a\"}}\n")
        self.write("c.animc", "motion a { frames 3 }\n")
        self.animc("render", "flag.x", "--size", "9x9", "-o", "old.png")
        old = (self.dir / "old.png").read_bytes()
        cases = {"flag.x --size 0x4": "--size takes", "flag.x --size 9000x4": "--size takes",
                 "flag.x --view up": "--view takes", "flag.x --view 1e9,0": "--view takes",
                 "flag.x --zoom 0": "--zoom takes", "flag.x --background red": "--background takes",
                 "flag.x --frame 61": "there is no frame 61; the last is 60",
                 "flag.x --frames 2": "a PNG holds one frame", "flag.x -o x.jpg": "OUT.png or",
                 "flag.x --frames 62 -o x.gif": "only 61 frames", "a.set": "render does not apply",
                 "s.hsp --frames 99999 -o x.gif": "a GIF takes", "s.hsp --view top": "own camera",
                 "s.hsp --input s.hsp": "--input does not apply", "c.animc": "nothing to draw",
                 "flag.x -o cells.png": "was not generated by animc"}
        for words, message in cases.items():
            outcome = self.animc("render", "-o", "old.png", *words.split(), status=2)
            self.assertIn(message, outcome.err)
        self.assertIn("render needs -o", self.animc("render", "flag.x", status=2).err)
        self.assertEqual((self.dir / "old.png").read_bytes(), old)


class Reports(RenderCase):
    def pictures(self, new, *options):
        return pictures_of_page(self.animc("report", new, *options).out)

    def test_an_old_model_is_shown_where_it_looks_different_and_to_the_same_scale(self):
        self.write("new.x", SIGNPOST)
        self.write("old.x", X_HEADER + triangle([(1, 0, 0), (1, 2, 0), (3, 0, 0)], "1;0;0"))
        self.assertEqual(len(self.pictures("new.x", "--old", "new.x")), 3)
        pictures = self.pictures("new.x", "--old", "old.x")
        self.assertEqual(len(pictures), 6)
        self.assertEqual(middle_of(pictures[0], 0), middle_of(pictures[3], 0))
        self.assertGreater(len(pictures[0].covered()), len(pictures[3].covered()))

    def test_a_changed_clip_is_drawn_even_among_too_many(self):
        def clips(last):
            return "".join(x_clip(f"c{i}", {"pole": x_keys(2, [(0, (0, 0, 0)), (9, (end, 0, 0))])})
                           for i, end in enumerate([1] * 13 + [last]))

        self.write("old.x", self.read("flag.x") + clips(1))
        self.write("new.x", self.read("flag.x") + clips(2))
        page = self.animc("report", "new.x", "--old", "old.x").out
        self.assertEqual([f"Clip c{i}:" in page for i in (9, 10, 13)], [True, False, True])
        self.assertIn("12 of the 15 clips are drawn", page)

    def test_old_bone_keys_and_an_old_scene_are_shown_too(self):
        self.write_wave(45)
        (self.dir / "wave.qua").rename(self.dir / "old.qua")
        self.write_wave()
        self.assertEqual(len(self.pictures("wave.qua", "--old", "old.qua")), 12)
        self.write("old.hsp", EVERYTHING)
        self.write("new.hsp", EVERYTHING.replace("200, 100, 50", "0, 100, 50"))
        pictures = self.pictures("new.hsp", "--old", "old.hsp", "--frames", 9)
        self.assertEqual([pictures[1], pictures[4]],
                         [self.render(name, "--frame", 3) for name in ("new.hsp", "old.hsp")])

    def test_the_picture_in_the_readme_is_what_its_command_makes(self):
        wanted = (support.ROOT / "docs/parade.png").read_bytes()
        self.animc("render", support.ROOT / "examples/opengl/assets/parade.hsp", "--frame", 470,
                   "--zoom", 2, "-o", "parade.png")
        got, wanted = pixel_data((self.dir / "parade.png").read_bytes()), pixel_data(wanted)
        self.assertEqual(len(got), len(wanted))
        self.assertGreater(sum(map(int.__eq__, got[::7], wanted[::7])), 0.99 * len(got) / 7)
