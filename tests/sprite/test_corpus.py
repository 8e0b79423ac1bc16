"""Real Aseprite files and exports, against tables that other readers made."""
import csv
import zlib

import support
from sprite.sheets import SheetTest, flat

FOLDER = support.CORPUS / "aseprite"

# Each frame goes through the blitter onto a transparent canvas, and is printed in hexadecimal.
DRIVER = """
static void show(const animc_cell *cell, unsigned width, unsigned height, int x, int y) {
    uint8_t pixels[64 * 64 * 4] = {0};
    animc_surface canvas = {pixels, (uint16_t)width, (uint16_t)height, 4 * width,
                            ANIMC_SURFACE_RGBA8};
    animc_blit(&canvas, cell, x, y, 0, NULL);
    for (unsigned i = 0; i < 4 * width * height; i++) {
        printf("%02x", pixels[i]);
    }
}

#define SHOW(id, ID)                                                                        \\
    for (unsigned i = 0; i < ID##_FRAME_COUNT; i++) {                                       \\
        show(id##_frame(i), ID##_CANVAS_WIDTH, ID##_CANVAS_HEIGHT, ID##_PIVOT_X, ID##_PIVOT_Y); \\
        putchar('\\n');                                                                      \\
    }

#define SHOW_BOXES(id, ID)                                                                  \\
    for (unsigned i = 0; i < ID##_FRAME_COUNT; i++) {                                       \\
        const animc_box *box;                                                               \\
        for (size_t left = id##_frame_boxes(i, &box); left > 0; left--, box++) {            \\
            printf("%u %d %d %d %d\\n", i, box->x, box->y, box->w, box->h);                  \\
        }                                                                                   \\
    }
"""


def table(name, file=None):
    with open(FOLDER / "expected" / f"{name}.tsv", newline="") as rows:
        return [row for row in csv.DictReader(rows, delimiter="\t") if file in (None, row["file"])]


@support.needs_corpus
class Corpus(SheetTest):
    def run_sheets(self, builds, macro):
        """Builds each (file, options) into one program, which uses the macro on all of them."""
        for i, (file, options) in enumerate(builds):
            self.animc("build", FOLDER / file, "--name", f"s{i}", "--werror", *options)
        includes = "".join(f'#include "s{i}.c"\n' for i in range(len(builds)))
        calls = "".join(f"{macro}(s{i}, S{i})\n" for i in range(len(builds)))
        self.write("main.c", f"#include <stdio.h>\n{includes}{DRIVER}"
                             f"int main(void) {{\n(void)show;\n{calls}}}\n")
        return self.command(self.compile(["main.c"], "sprite")).out.splitlines()

    def test_every_frame_through_the_blitter(self):
        builds = [(row["file"], []) for row in table("sprites")]
        for form, texels in [("atlas", "rgba8"), ("tiles", "rgba8"), ("trimmed", "indexed"),
                             ("atlas", "indexed"), ("tiles", "indexed")]:
            builds += [(file, ["--cells", form, "--textures", texels])
                       for file in ("nuclear-blaze/hero.aseprite", "tiny-link/player.ase",
                                    "official/bg-index-3.aseprite", "official/1empty3.aseprite")]
        frames = [bytes.fromhex(line) for line in self.run_sheets(builds, "SHOW")]
        got = [(sum(alpha != 0 for alpha in data[3::4]), f"{zlib.crc32(data):08x}")
               for data in frames]
        self.assertEqual(got, [(int(row["pixels"]), row["crc32"])
                               for file, _ in builds for row in table("frames", file)])

    def test_compiled_boxes_are_measured_from_the_pivot(self):
        files = list(dict.fromkeys(row["file"] for row in table("slices")))
        expected = []
        for row in table("slices"):
            x, y = row["x"], row["y"]
            if row["pivot_x"] != "-":
                x, y = -int(row["pivot_x"]), -int(row["pivot_y"])
            expected.append(f"{row['frame']} {x} {y} {row['w']} {row['h']}")
        self.assertEqual(self.run_sheets([(file, []) for file in files], "SHOW_BOXES"), expected)

    def test_sizes_durations_tags_and_slices(self):
        for row in table("sprites"):
            file = row["file"]
            dump = self.dump(FOLDER / file)
            durations = [str(frame["ms"]) for frame in dump["frames"]]
            self.assertEqual(
                [str(value) for value in (dump["width"], dump["height"], dump.get("depth", "-"),
                                          len(durations), dump["tag_count"], dump["slice_count"])],
                [row[key] for key in ("width", "height", "depth", "frames", "tags", "slices")])
            self.assertEqual(durations, [frame["ms"] for frame in table("frames", file)])
            keys = ("name", "from", "to", "direction", "repeat")
            self.assertEqual(
                [[*(str(clip[key]) for key in keys),
                  ",".join(durations[clip["from"]:clip["to"] + 1])]
                 for clip in dump["clips"][:dump["tag_count"]]],
                [[tag[key] for key in (*keys, "ms")] for tag in table("tags", file)])
            self.assertEqual(
                [(i, box["name"], box["x"] + frame["pivot_x"], box["y"] + frame["pivot_y"])
                 for i, frame in enumerate(dump["frames"]) for box in frame["boxes"]],
                [(int(box["frame"]), box["name"], int(box["x"]), int(box["y"]))
                 for box in table("slices", file)])

    def test_render_writes_the_whole_canvas(self):
        for file in ("official/z-order.aseprite", "beetle/beetle-rgba-multi-layer.aseprite",
                     "kayahr/kayahr.aseprite.json", "official/1empty3.aseprite"):
            for row in table("frames", file):
                pixels = flat(self.canvas(FOLDER / file, row["frame"]))
                self.assertEqual(f"{zlib.crc32(pixels):08x}", row["crc32"], file)

    def test_a_source_and_its_export_give_the_same_code(self):
        for source, export in [
            ("beetle/beetle.aseprite", "beetle/beetle.json"),
            ("deliveryman/16x16Deliveryman.aseprite", "deliveryman/16x16Deliveryman.json"),
            ("kayahr/kayahr.aseprite", "kayahr/kayahr.aseprite.json"),
            ("peachy/man.aseprite", "peachy/man.json"),
            ("peachy/countAndColours.aseprite", "peachy/countAndColours.json"),
            ("tiny-link/player.ase", "made/player.json"),
        ]:
            for options in ([], ["--cells", "none"], ["--cells", "atlas", "--textures", "rgb565"]):
                self.assertEqual(self.generated(FOLDER / source, *options),
                                 self.generated(FOLDER / export, *options))
            self.animc("diff", FOLDER / source, FOLDER / export)
