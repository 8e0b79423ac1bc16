"""The C of a sheet: every form in every format, its calls, and how little of it an edit changes."""
import difflib
import random
import re

import support
from sprite.sheets import (BLACK, BLUE, CLEAR, GREEN, RED, WHITE, SheetTest, aseprite, cel, flat,
                           frame, layer, palette, picture, simple, slice_of, tags, text)

FORMS = ["trimmed", "atlas", "tiles"]
# With the most opaque colours that each is given. A full palette leaves transparent to a mask.
FORMATS = [("rgba8", 5), ("rgb565", 5), ("argb1555", 5), ("indexed", 5), ("indexed4", 5),
           ("indexed2", 3), ("indexed2", 4), ("indexed1", 1), ("indexed1", 2)]
COLOURS = [WHITE, BLACK, RED, GREEN, BLUE]

SHOW = """
#include <stdio.h>
static void show(const animc_cell *cell) {
    uint8_t pixels[11][19][4] = {0};
    animc_surface canvas = {pixels, 19, 11, sizeof *pixels, ANIMC_SURFACE_RGBA8};
    animc_blit(&canvas, cell, 0, 0, 0, NULL);
    for (size_t i = 0; i < sizeof pixels; i++) {
        printf("%02x", ((uint8_t *)pixels)[i]);
    }
    putchar('\\n');
}
"""


def scribble(seed, inks, clear=CLEAR):
    """19 x 11, with a margin to trim."""
    draw = random.Random(seed)
    return [[draw.choice([clear, *inks]) if x > 0 and y > 1 else clear for x in range(19)]
            for y in range(11)]


def changed_lines(old, new):
    return [line for line in difflib.unified_diff(old.splitlines(), new.splitlines(), n=0)
            if line[0] in "+-" and line[:3] not in ("+++", "---")]


class Generated(SheetTest):
    def run_main(self, names, body, prelude=""):
        includes = "".join(f'#include "{name}.c"\n' for name in names)
        self.write("main.c",
                   f"#include <stdio.h>\n{includes}{prelude}int main(void) {{\n{body}}}\n")
        return self.command(self.compile(["main.c"], "sprite")).out

    def test_every_form_and_format_draws_what_was_drawn(self):
        names, expected = [], []
        for texels, count in FORMATS:
            inks = COLOURS[:count]
            pictures = [scribble(1, inks), [[CLEAR] * 19] * 11, [[inks[-1]] * 19] * 11]
            entries = [[[(inks + [CLEAR]).index(pixel) for pixel in row] for row in rows]
                       for rows in pictures]
            self.put("rgba.ase", simple(pictures))
            self.put("indexed.ase", simple(entries, extra=[palette(inks + [GREEN])], depth=8,
                                           clear=count))
            for form in FORMS:
                for source in ("rgba.ase", "indexed.ase"):
                    names.append(f"s{len(names)}")
                    self.animc("build", source, "--name", names[-1], "--werror",
                               "--textures", texels, "--cells", form)
                    expected += [flat(rows).hex() for rows in pictures]
        body = "".join(f"show({name}_frame({i}));\n" for name in names for i in range(3))
        self.assertEqual(self.run_main(names, body, SHOW).split(), expected)

    def test_an_indexed_sprite_keeps_its_palette(self):
        colours = [RED, GREEN, BLUE, BLUE, WHITE, BLACK]
        self.put("a.ase", simple([[[4, 3, 1, 2]], [[4, 2, 1, 3]]], extra=[palette(colours)],
                                 depth=8, clear=1))
        self.animc("build", "a.ase", "--textures", "indexed4")
        self.animc("build", "a.ase", "--textures", "indexed2", "--name", "b")
        out = self.run_main("ab", """
            for (unsigned i = 0; i < 2; i++) {
                printf("%02x%02x ", a_frame(i)->texture->texels[0], a_frame(i)->texture->texels[1]);
            }
            for (unsigned i = 0; i < A_PALETTE_SIZE; i++) printf("%lx ", (long)a_palette[i]);
            for (unsigned i = 0; i < B_PALETTE_SIZE; i++) printf("%lx ", (long)b_palette[i]);
        """)
        self.assertEqual(out.split(), "4312 4213 ffff0000 0 ff0000ff ff0000ff ffffffff ff000000 "
                                      "0 ff0000ff ffffffff".split())

    def test_equal_pictures_and_tiles_are_stored_once(self):
        self.put("a.ase", simple([picture("rg."), picture("bb."), picture(".rg")]))
        self.put("b.ase", simple([picture(*["r" * 8 + "g" * 8 + "r" * 8] * 16)]))
        self.animc("build", "a.ase")
        self.animc("build", "a.ase", "--name", "c", "--cells", "atlas")
        self.animc("build", "b.ase", "--cells", "tiles")
        out = self.run_main("abc", """
            printf("%d %d ", a_frame(0)->texture == a_frame(2)->texture, a_frame(2)->x);
            printf("%d %d %d ", c_frame(0)->u, c_frame(1)->u, c_frame(2)->u);
            printf("%d %d %d ", c_atlas.width, c_atlas.height, B_TILE_COUNT);
            for (unsigned i = 0; i < 6; i++) printf("%d", b_frame(0)->tiles[i]);
        """)
        self.assertEqual(out, "1 1 0 3 0 8 8 2 010010")

    def test_the_calls_of_a_sheet(self):
        names = [("jab", 0, 2, 1), ("*/ ??/\\", 0, 0), ("jab", 1, 1), ("count", 2, 2)]
        self.put("a.ase", aseprite(
            4, 2, frame(layer(), tags(*names), slice_of("hit", (1, 2, 0, 5, 6, -1, 1)), ms=50),
            frame(cel(picture("r")), text("step,swing"), ms=17), frame(ms=34)))
        self.animc("build", "a.ase", "--cells", "none")
        out = self.run_main("a", """
            for (uint32_t tick = 0; tick < a_tag_ticks(A_TAG_JAB) + 1u; tick++) {
                const animc_box *box;
                const animc_cell *cell = a_tag_cell(A_TAG_JAB, tick);
                printf("%u", cell->frame);
                if (a_frame_boxes(cell->frame, &box) == 1 && box->kind == A_BOX_HIT) putchar('b');
                if (a_tag_cues(A_TAG_JAB, tick) == (A_CUE_STEP | A_CUE_SWING)) putchar('!');
                putchar(' ');
            }
            const animc_cell *cell = a_tag_cell(A_TAG_JAB_2, 0);
            printf("%u %d %d %u %u %d ", cell->frame, cell->x, cell->y, cell->w, cell->h,
                   !cell->texture);
            printf("%u %u %u", a_frame(3)->frame, a_tag_cell(A_TAG_COUNT, 0)->w, a_tag_ticks(99));
        """)
        self.assertEqual(out, "2b 2b 1b! 0 0 0 0 1 -1 -1 4 2 1 65535 0 1")

    def test_it_is_freestanding_and_its_header_is_cpp(self):
        self.put("a.ase", simple([scribble(1, COLOURS)], extra=[slice_of("s", (0, 0, 0, 1, 1))]))
        self.animc("build", "a.ase", "--textures", "indexed4")
        self.assert_freestanding(["a.c"], "sprite")
        self.command("c++", "-std=c++11", *support.STRICT, "-fsyntax-only", "-I", support.RUNTIME,
                     "-x", "c++", "a.h")

    def test_repainting_a_cell_changes_no_line_of_another(self):
        """The first cell stops being equal to the third, grows, and brings a new first colour."""
        pictures = [scribble(seed, COLOURS[:1] + COLOURS[2:]) for seed in (1, 2, 1, 3)]
        repainted = [[list(row) for row in pictures[0]], *pictures[1:]]
        repainted[0][0][0] = BLACK
        for texels in ("rgba8", "rgb565", "indexed", "indexed4"):
            for form in ("trimmed", "tiles"):
                options = ("--textures", texels, "--cells", form)
                old = self.generated(self.put("a.ase", simple(pictures)), *options)
                new = self.generated(self.put("a.ase", simple(repainted)), *options)
                gone = [line for line in set(old.splitlines()) - set(new.splitlines())
                        if not line.startswith("#")]
                self.assertEqual([re.search(r"hero_art_\w+", line).group() for line in gone],
                                 ["hero_art_cell_all_0"], (texels, form))

    def test_a_repaint_in_an_atlas_changes_its_row(self):
        pictures = [scribble(seed, COLOURS[:4]) for seed in range(4)]
        for texels in ("rgba8", "indexed"):
            options = ("--textures", texels, "--cells", "atlas")
            pictures[1][5][5] = RED
            old = self.generated(self.put("a.ase", simple(pictures)), *options)
            pictures[1][5][5] = BLUE
            new = self.generated(self.put("a.ase", simple(pictures)), *options)
            rows = [line for line in changed_lines(old, new) if "\\x" in line]
            self.assertEqual(len(rows), 2)

    def test_retiming_a_cell_changes_one_line_and_the_fingerprint(self):
        pictures = [scribble(seed, COLOURS) for seed in range(9)]
        old = self.generated(self.put("a.ase", simple(pictures, [110] * 9)))
        new = self.generated(self.put("a.ase", simple(pictures, [170] + [110] * 8)))
        self.assertEqual([line[0] for line in changed_lines(old, new)], list("-+-+-+"))

    def test_rounded_alpha_is_warned_of(self):
        self.put("a.ase", simple([[[(9, 9, 9, 127), (9, 9, 9, 128), RED]]]))
        for texels, codes in [("rgb565", ["alpha-rounded"]), ("argb1555", ["alpha-rounded"]),
                              ("indexed2", [])]:
            self.assertEqual(self.animc("check", "a.ase", "--textures", texels).codes(), codes)
