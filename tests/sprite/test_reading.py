"""What a source file and an exported sheet mean, on files written here."""
import json
import struct
import zlib

from sprite.sheets import (BLUE, CLEAR, GREEN, RED, SheetTest, aseprite, cel, cel_chunk, chunk,
                           frame, layer, link, old_palette, palette, picture, png, rect, sheet,
                           side_by_side, simple, slice_of, tags, text)

DOT = picture("r")


def multiply(a, b):
    return round(a * b / 255)


def over(under, above, opacity=255):
    """Aseprite's normal blending."""
    share = multiply(above[3], opacity)
    if share == 0:
        return under
    alpha = share + under[3] - multiply(under[3], share)
    return (*(b + int((s - b) * share / alpha) for s, b in zip(above[:3], under)), alpha)


class Pictures(SheetTest):
    def flattened(self, *chunks, size=(2, 1), **header):
        return self.canvas(self.put("a.ase", aseprite(*size, frame(*chunks), **header)))

    def test_opacities_multiply(self):
        under = [(200, 10, 90, alpha) for alpha in (0, 1, 77, 255) for _ in range(4)]
        above = [(3, 250, 91, alpha) for alpha in (0, 2, 130, 255)] * 4
        chunks = [layer(), layer(opacity=150), cel([under]), cel([above], layer=1, opacity=201)]
        for flags, opacity in [(1, multiply(150, 201)), (0, 201)]:
            expected = [over(over(CLEAR, b), s, opacity) for b, s in zip(under, above)]
            self.assertEqual(self.flattened(*chunks, size=(16, 1), flags=flags), [expected])

    def test_order_hiding_and_clipping(self):
        red, green = cel(picture("rr")), picture("gg")
        for chunks, expected in [
            ([layer(), layer(), cel(green, layer=1), red], "gg"),
            ([layer(), layer(), red, cel(green, layer=1, z=-1)], "rr"),
            ([layer(), layer(), cel(picture("rr"), z=1), cel(green, layer=1)], "rr"),
            ([layer(), layer(flags=0, blend=3), red, cel(green, layer=1)], "rr"),
            ([layer(), layer(flags=65), red, cel(green, layer=1)], "rr"),
            ([layer(), layer(flags=0, kind=2), red, cel_chunk(bytes(32), 3, layer=1)], "rr"),
            ([layer(), layer(flags=0, kind=1), layer(kind=1, level=1), layer(level=2), red,
              cel(green, layer=3)], "rr"),
            ([layer(kind=1, opacity=0, blend=9), layer(level=1), cel(green, layer=1)], "gg"),
            ([layer(), cel(picture("rrr", "bbg"), x=-2, y=-1, raw=True)], "g."),
            ([layer(), cel(green, x=30000)], ".."),
            ([chunk(0x7777, b"new"), layer(), red], "rr"),
        ]:
            self.assertEqual(self.flattened(*chunks), picture(expected))

    def test_a_group_that_is_composed_apart_fades_as_one(self):
        chunks = [layer(), layer(kind=1, opacity=100), layer(level=1), layer(level=1),
                  cel(picture("b.")), cel(picture("rr"), layer=2), cel(picture("gg"), layer=3)]
        self.assertEqual(self.flattened(*chunks, flags=3),
                         [[over(BLUE, GREEN, 100), (0, 255, 0, 100)]])

    def test_grey_and_indexed(self):
        self.assertEqual(self.flattened(layer(), cel([[(9, 200), (5, 0)]]), depth=16),
                         [[(9, 9, 9, 200), CLEAR]])
        pixels = cel([[0, 1]])
        for chunks, expected in [
            ([palette([RED, GREEN]), layer()], [RED, CLEAR]),
            ([palette([RED, GREEN]), layer(flags=9, opacity=3)], [RED, GREEN]),
            ([old_palette([BLUE[:3]] * 2), layer()], [BLUE, CLEAR]),
            ([palette([RED, GREEN]), old_palette([BLUE[:3]] * 2), layer()], [RED, CLEAR]),
            ([old_palette([(63, 32, 0)] * 2, 0x11), layer()], [(255, 130, 0, 255), CLEAR]),
        ]:
            self.assertEqual(self.flattened(*chunks, pixels, depth=8, clear=1), [expected])

    def test_a_link_has_its_own_place_and_a_later_palette_holds_from_there(self):
        self.put("a.ase", aseprite(
            2, 1, frame(palette([CLEAR, RED]), layer(), cel([[1]]), old_count=True),
            frame(link(0, x=1), palette([BLUE], first=1), ms=0), frame(link(1)), frame(),
            depth=8, ms=70))
        self.assertEqual([self.canvas("a.ase", i) for i in range(4)],
                         [picture(row) for row in ("r.", ".b", "b.", "..")])
        self.assertEqual([each["ms"] for each in self.dump("a.ase")["frames"]], [100, 70, 100, 100])


class Clips(SheetTest):
    def test_directions_and_repeats(self):
        cases = {(0, 0): "0123", (1, 0): "3210", (2, 0): "012321", (3, 0): "321012",
                 (0, 2): "01230123", (1, 1): "3210", (2, 1): "0123", (2, 2): "0123210",
                 (2, 3): "0123210123", (3, 2): "3210123"}
        rows = [(str(key), 0, 3, *key) for key in cases]
        rows += [("one", 2, 2, 2, 0), ("one", 1, 1, 3, 2)]
        clips = self.dump(self.put("a.ase", simple([DOT] * 4, extra=[tags(*rows)])))["clips"]
        self.assertEqual(["".join(str(cell["frame"]) for cell in clip["cells"]) for clip in clips],
                         [*cases.values(), "2", "1"])

    def test_a_cell_ends_on_the_nearest_tick_and_lasts_at_least_one(self):
        self.put("a.ase", simple([DOT] * 6, [1, 1, 23, 130, 130, 130]))
        for rate, ends in [(60, [1, 2, 3, 9, 17, 25]), (100, [1, 2, 3, 16, 29, 42])]:
            (clip,) = self.dump("a.ase", "--rate", rate)["clips"]
            self.assertEqual((clip["name"], [cell["last"] + 1 for cell in clip["cells"]]),
                             ("all", ends))

    def test_slices_hold_until_the_next_key_and_share_the_pivot(self):
        self.put("a.ase", simple([picture("rr", "rr")] * 4, extra=[
            slice_of("hit", (1, 5, 6, 3, 4), (3, 0, 0, 0, 0), (9, 1, 1, 1, 1), centre=True),
            slice_of("body", (1, 1, 1, 2, 2, 1, 2), (2, 0, 0, 0, 0, 9, 9), centre=True)]))
        hit = {"name": "hit", **rect(3, 3, 3, 4)}
        frames = self.dump("a.ase", "--pivot", "centre")["frames"]
        self.assertEqual([each["boxes"] for each in frames],
                         [[], [hit, {"name": "body", **rect(-1, -2, 2, 2)}], [hit], []])
        self.assertEqual({(each["pivot_x"], each["pivot_y"]) for each in frames}, {(2, 3)})

    def test_the_pivot_of_a_sheet_without_one(self):
        self.put("a.ase", simple([picture(*["rrrr"] * 6)]))
        for place, expected in [("corner", (0, 0)), ("centre", (2, 3)), ("feet", (2, 6))]:
            (only,) = self.dump("a.ase", "--pivot", place)["frames"]
            self.assertEqual((only["pivot_x"], only["pivot_y"]), expected)

    def test_user_text_names_cues(self):
        self.put("a.ase", aseprite(
            1, 1, frame(palette([RED]), text("sprite"), layer(), text("layer"), layer(flags=0),
                        tags(("a", 0, 2), ("b", 1, 1)), chunk(0x2020, bytes(4)), text("go"),
                        slice_of("s", (0, 0, 0, 1, 1)), text("slice"), cel(DOT)),
            frame(cel(DOT), chunk(0x2006, bytes(36)), text(" step, 足音"), cel(DOT, layer=1),
                  text("hidden")),
            frame(link(1))))
        self.assertEqual([[cell["cues"] for cell in clip["cells"]]
                          for clip in self.dump("a.ase")["clips"]],
                         [[[], ["step", "足音"], ["step", "足音"]], [["go", "step", "足音"]]])

    def test_warnings(self):
        pivots = [slice_of(name, (0, 0, 0, 1, 1, x, 0)) for x, name in enumerate("ab")]
        for content, code in [
            (aseprite(1, 1, frame(layer(), cel(DOT), text("redraw this arm"))), "text-not-a-cue"),
            (simple([DOT], extra=pivots), "two-pivots"),
            (simple([DOT], ratio=(2, 1)), "pixel-ratio"),
            (simple([[[5]]], extra=[palette([RED])], depth=8), "outside-palette"),
        ]:
            self.assertEqual(self.animc("check", self.put("a.ase", content)).codes(), [code])


class Exports(SheetTest):
    def test_position_and_not_the_key_numbers_a_frame(self):
        self.put("sheet.png", png(picture("rgb")))
        entries = [json.dumps(entry) for entry in sheet(1, 1, 3)["frames"]]
        self.put("a.json", '{"frames": {"x 2": %s, "x 10": %s, "x 2": %s}, ' % tuple(entries)
                 + '"meta": {"image": "C:\\\\art\\\\SHEET.PNG"}}')
        self.assertEqual([self.canvas("a.json", i) for i in range(3)],
                         [picture(ink) for ink in "rgb"])

    def test_trimming_padding_and_hidden_colours(self):
        rows = picture("wwww", "wrgw", "wwww")
        rows[1][2] = (0, 255, 0, 0)
        self.put("sheet.png", png(rows))
        export = sheet(4, 3)
        export["frames"][0].update(spriteSourceSize=rect(1, 1, 2, 1), sourceSize={"w": 3, "h": 2})
        self.assertEqual(self.canvas(self.put("a.json", export)), picture("...", ".r."))

    def test_a_source_and_its_export_give_the_same_code(self):
        colours = [CLEAR, BLUE, GREEN, RED]
        pictures = [[[0, 3], [1, 1]], [[0, 0], [0, 2]]]
        self.put("a.aseprite", aseprite(
            2, 2, frame(palette(colours), layer(), tags(("jab", 0, 1, 2, 3)), text("go"),
                        slice_of("hit", (1, 0, 1, 2, 1, 1, 1)), cel(pictures[0]), ms=40),
            frame(cel(pictures[1]), text("swing"), ms=90), depth=8))
        self.put("sheet.png", png(side_by_side(pictures), colours))
        self.put("b.json", sheet(
            2, 2, 2, durations=[40, 90], layers=[{"cels": [{"frame": 1, "data": "swing"}]}],
            frameTags=[{"name": "jab", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3",
                        "data": "go"}],
            slices=[{"name": "hit", "keys": [{"frame": 1, "bounds": rect(0, 1, 2, 1),
                                              "pivot": {"x": 1, "y": 1}}]}]))
        for options in ([], ["--textures", "indexed2"], ["--textures", "indexed", "--cells=tiles"]):
            self.assertEqual(self.generated("a.aseprite", *options),
                             self.generated("b.json", *options))

    def test_the_image_is_a_dependency_and_is_needed_only_for_pixels(self):
        self.put("a.json", sheet(1, 1))
        without = self.generated("a.json", "--cells", "none")
        self.animc("render", "a.json", "--cells", "none", "-o", "a.png", "--cell", 0, status=1)
        self.put("sheet.png", png(DOT))
        self.assertEqual(self.generated("a.json", "--textures", "none"), without)
        self.animc("build", "a.json", "--depfile", "a.d")
        self.assertIn("sheet.png", self.read("a.d"))

    def test_a_folder_passes_over_the_files_of_other_programs(self):
        self.put("art/package.json", {"frames": 3})
        self.put("art/swatches.ase", b"ASEF\0\1\0\0")
        self.put("art/a.ase", simple([DOT]))
        self.assertEqual(self.animc("check", "art").err, "")
        self.put("art/a.json", sheet(1, 1))
        self.assertEqual(self.animc("check", "art", status=1).codes(), ["missing-image"])


class BadSources(SheetTest):
    def test_refusals(self):
        good = simple([DOT])

        def patched(at, form, value):
            return good[:at] + struct.pack(form, value) + good[at + struct.calcsize(form):]

        def of(*chunks, **header):
            return aseprite(1, 1, frame(*chunks), **header)

        def packed(width, height, size):
            return cel_chunk(struct.pack("<HH", width, height) + zlib.compress(bytes(size)), 2)

        export = "Export Sprite Sheet"
        for content, code, words in [
            (b"", "aseprite-truncated", "the header"),
            (b"ASEF\0\1\0\0", "aseprite-magic", "swatches"),
            (patched(4, "<H", 0xA5E1), "aseprite-magic", "at byte 4"),
            (patched(132, "<H", 0), "aseprite-magic", "at byte 132.*frame 0"),
            (patched(12, "<H", 24), "aseprite-depth", "24 bits"),
            (patched(6, "<H", 0), "aseprite-size", "no frames"),
            (patched(6, "<H", 2), "aseprite-truncated", "a frame's header"),
            (patched(8, "<H", 16385), "image-too-large", "16384 a side"),
            (patched(0, "<I", 100), "aseprite-size", "100 bytes"),
            (patched(128, "<I", 15), "aseprite-size", "15 bytes"),
            (patched(128, "<I", 999), "aseprite-truncated", "the file has only"),
            (patched(144, "<I", 5), "aseprite-size", "at byte 144"),
            (patched(144, "<I", 999), "aseprite-truncated", "its frame has only"),
            (of(chunk(0x2004, bytes(9)), layer()), "aseprite-truncated", "ends inside a layer"),
            (of(layer(), cel(DOT, layer=1)), "aseprite-cel", "layer 1, which is missing"),
            (of(layer(kind=1), cel(DOT)), "aseprite-cel", "a group"),
            (of(layer(), cel(DOT), cel(DOT)), "aseprite-cel", "two cels"),
            (of(layer(), link(0)), "aseprite-link", "no earlier cel"),
            (of(layer(), layer(level=1)), "aseprite-layer", "no group"),
            (of(*(layer(kind=1, level=i) for i in range(258))), "aseprite-layer", "256 groups"),
            (of(layer(), packed(2, 2, 15)), "aseprite-pixels", "2 x 2"),
            (of(layer(flags=0), packed(2, 2, 17)), "aseprite-pixels", "2 x 2"),
            (of(layer(), packed(8000, 8000, 4)), "aseprite-pixels", "too short"),
            (of(layer(), packed(65535, 65535, 4)), "aseprite-limit", "256 MiB"),
            (of(layer("shade", blend=1)), "aseprite-unsupported", f"'shade'.*multiply.*{export}"),
            (of(layer(kind=1, blend=2), flags=3), "aseprite-unsupported", "screen"),
            (of(layer(kind=2), cel_chunk(b"", 3)), "aseprite-unsupported", f"tilemap.*{export}"),
            (of(tags(("a", 1, 0))), "sheet-tag", "from frame 1 back to 0"),
            (of(tags(("a", 0, 1))), "aseprite-tag", "last frame is 0"),
            (of(tags(("a", 0, 0, 4))), "aseprite-tag", "direction 4"),
            (of(tags(("a", 0, 0, 0, 65535))), "limit", "65000 ticks"),
            (of(slice_of("a", (0, 0, 0, 2**32 - 1, 1))), "out-of-range", "'a'"),
            (of(slice_of("a", (0, 30000, 0, 9000, 1))), "out-of-range", "16-bit box"),
            (of(layer(), cel(DOT), text(",".join(f"c{i}" for i in range(33)))), "limit", "33 cues"),
        ]:
            self.assert_refused("a.ase", content, code, words)

    def test_every_cut_is_refused(self):
        whole = simple([DOT], extra=[tags(("a", 0, 0)), slice_of("s", (0, 0, 0, 1, 1))])
        names = [self.put(f"cut{size}.ase", struct.pack("<I", size) + whole[4:size]).name
                 for size in range(120, len(whole), 2)]
        outcome = self.animc("check", *names, status=1)
        self.assertEqual(len(outcome.codes()), len(names))

    def test_too_many_colours_are_counted(self):
        rows = [[(i, 0, 0, 255) for i in range(17)] + [CLEAR, RED]]
        self.assert_refused("a.ase", simple([rows]), "too-many-colours",
                            "18 colours.*'indexed4' holds 16.*'indexed'", "--textures", "indexed4")


class BadExports(SheetTest):
    def test_refusals(self):
        self.put("sheet.png", png(picture("rg")))

        def with_frame(**fields):
            export = sheet(1, 1, 2)
            export["frames"][1].update(fields)
            return export

        def with_tag(**fields):
            return sheet(1, 1, 2, frameTags=[{"name": "a", "from": 0, "to": 1, **fields}])

        for content, code, words in [
            ({"name": "a package"}, "not-a-sheet", "not a sprite sheet"),
            ("[1]", "not-a-sheet", "not a sprite sheet"),
            ({"frames": [{"frame": rect(0, 0, 1, 1)}]}, "not-a-sheet", "durations"),
            (sheet(1, 1, 0), "sheet-frame", "no frames"),
            ({"frames": sheet(1, 1)["frames"]}, "sheet-image", "--cells none"),
            (sheet(1, 1, image="shet.png"), "missing-image", "did you mean 'sheet.png'"),
            (sheet(1, 1, size={"w": 3, "h": 1}), "sheet-image", "export both again"),
            (sheet(1, 1, 3), "sheet-frame", "leaves 'sheet.png'"),
            (with_frame(rotated=True), "sheet-frame", "rotated"),
            (with_frame(sourceSize={"w": 2, "h": 1}), "sheet-frame", "a sheet of its own"),
            (with_frame(spriteSourceSize=rect(1, 0, 1, 1)), "sheet-frame", "leaves the canvas"),
            (with_frame(frame=rect(0, 0, 2, 1)), "sheet-frame", "trimmed linked cels"),
            (with_tag(to=2), "sheet-tag", "Ignore Empty.*Split Layers"),
            (with_tag(**{"from": 1, "to": 0}), "sheet-tag", "back to 0"),
            (with_tag(direction="pingpang"), "sheet-tag", "did you mean 'pingpong'"),
            (with_tag(repeat="often"), "sheet-tag", "'repeat'"),
            (sheet(1, 1, layers=[{"cels": [{"frame": 1, "data": "x"}]}]), "sheet-tag", "frame 1"),
        ]:
            self.assert_refused("a.json", content, code, words)
