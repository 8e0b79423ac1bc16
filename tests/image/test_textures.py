"""A model's images as textures, read back by compiled code."""
import difflib
import random

from model.writers import X_HEADER
from sprite.sheets import CLEAR, SheetTest, png

SHOW = """
#include <stdio.h>
static void show(const animc_texture *texture) {
    for (unsigned i = 0; i < (unsigned)texture->width * texture->height; i++) {
        animc_argb texel = animc_texture_texel(texture, i % texture->width, i / texture->width);
        printf("%08lx ", (long)texel);
    }
    printf("%d\\n", (int)((size_t)texture->texels % 4));
}
"""


def model(*images):
    materials = "".join(f'Material {{1;1;1;1;;0;0;0;0;;0;0;0;; TextureFilename {{"{name}";}}}}'
                        for name in images)
    return (X_HEADER + f"Mesh {{3; 0;0;0;,1;0;0;,0;1;0;; {len(images)}; "
            + ",".join(["3;0,1,2;"] * len(images)) + f"; MeshMaterialList {{{len(images)}; "
            + f"{len(images)}; {','.join(map(str, range(len(images))))};; {materials}}}}}")


def noise(width, height, colours):
    draw = random.Random(1)
    return [[draw.choice(colours) for _ in range(width)] for _ in range(height)]


def inks(count):
    return [(i * 37 % 256, i * 101 % 256, i, 255) for i in range(count)]


def widened(value, bits):
    return value >> 8 - bits << 8 - bits | value >> 8 - bits >> 2 * bits - 8


class Textures(SheetTest):
    def test_each_format_holds_the_image(self):
        """The rows are longer than a line of C, and no whole number of bytes or of lines."""
        full = (8, 8, 8)
        cases = [("rgba8", 256, full), ("rgb565", 256, (5, 6, 5)), ("argb1555", 256, (5, 5, 5)),
                 ("indexed", 256, full), ("indexed", 255, full), ("indexed4", 16, full),
                 ("indexed2", 3, full), ("indexed1", 2, full)]
        self.put("m.x", model("art.png"))
        expected = []
        for i, (texels, count, depths) in enumerate(cases):
            rows = noise(201, 13, [CLEAR, *inks(count)])
            self.put("art.png", png(rows))
            self.animc("build", "m.x", "--textures", texels, "--name", f"m{i}", "--werror")
            expected.append([bytes([255, *map(widened, pixel, depths)]).hex() if pixel[3] else "00"
                             for row in rows for pixel in row] + ["0"])
        self.write("main.c", "".join(f'#include "m{i}.c"\n' for i in range(len(cases))) + SHOW
                   + "int main(void) {\n"
                   + "".join(f"show(m{i}_extras.textures);\n" for i in range(len(cases))) + "}\n")
        lines = self.command(self.compile(["main.c"], "sprite")).out.splitlines()
        self.assertTrue([[word[:2] if word[:2] == "00" else word for word in line.split()]
                         for line in lines] == expected)

    def test_equal_images_are_stored_once_and_are_dependencies(self):
        rows = noise(4, 4, inks(9))
        self.put("Maps/A.PNG", png(rows))
        self.put("b.png", png([[pixel[:3] for pixel in row] for row in rows]))
        self.put("m.x", model(r"maps\\a.png", "C:/somewhere/b.png"))
        code = self.generated("m.x", "--textures", "rgba8", "--depfile", "m.d")
        self.assertEqual(code.count("ANIMC_TEXELS"), 1)
        self.assertRegex(self.read("m.d"), r"(?s)Maps/A\.PNG.*b\.png")

    def test_a_small_repaint_in_a_new_colour_is_a_small_diff(self):
        self.put("m.x", model("art.png"))
        for texels, most in [("rgba8", 1), ("rgb565", 1), ("indexed", 2)]:
            rows = noise(300, 20, inks(200))
            self.put("art.png", png(rows))
            old = self.generated("m.x", "--textures", texels).splitlines()
            rows[7][150] = (0, 0, 99, 255)
            self.put("art.png", png(rows))
            new = self.generated("m.x", "--textures", texels).splitlines()
            added = [line for line in difflib.unified_diff(old, new, n=0)
                     if line[:2] == "+ " and "FINGERPRINT" not in line]
            self.assertEqual(len(added), most, texels)

    def test_too_many_colours_are_counted(self):
        self.put("art.png", png([[(i % 256, i // 256, 0, 255) for i in range(700)]]))
        self.assert_refused("m.x", model("art.png"), "too-many-colours",
                            "art.png' has 700 colours.*holds 256", "--textures", "indexed")
