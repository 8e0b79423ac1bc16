"""The blitter gives the host's pixels where bytes are big-endian and where an int has 16 bits."""
import json
import random
import unittest

import machines
import test_avr
import test_powerpc
from sprite.sheets import CLEAR, png, sheet

BUILDS = [("rgba8", "trimmed"), ("rgb565", "atlas"), ("argb1555", "trimmed"), ("indexed", "tiles"),
          ("indexed4", "trimmed"), ("indexed2", "trimmed")]
MAIN = """#include "asset.h"
#include <stdio.h>
int main(int count, char **words) {
    static uint16_t pixels[12 * 24];
    (void)count, (void)words;
    for (unsigned i = 0; i < 6 * 6; i++) {
        animc_surface screen = {pixels, 12, 12, 48, (animc_surface_format)(i % 6)};
        uint32_t sum = 0;
        for (unsigned k = 0; k < 12 * 24; k++) pixels[k] = 0x4242;
        animc_blit(&screen, asset_cell(i / 6), (int32_t)(i % 5) * 3, 6, i % 4, NULL);
        for (unsigned k = 0; k < 12 * 24; k++) {
            bool is_native = screen.format == ANIMC_SURFACE_RGB565;
            sum = animc_mix(sum + (is_native ? pixels[k] : animc_get16((uint8_t *)&pixels[k])));
        }
        printf("%lx\\n", (unsigned long)sum);
    }
    return 0;
}
"""


def check_blitter(test):
    draw = random.Random(1)
    inks = [CLEAR, (250, 130, 9, 255), (7, 200, 255, 255), (255, 255, 255, 140)]
    test.write("sheet.png", png([[draw.choice(inks) for _ in range(11)] for _ in range(9)]))
    test.write("a.json", json.dumps(sheet(11, 9)))
    for i, (texels, form) in enumerate(BUILDS):
        test.animc("build", "a.json", "--name", f"s{i}", "--textures", texels, "--cells", form)
    test.write("asset.h", '#include "animc_sprite.h"\nconst animc_cell *asset_cell(unsigned n);\n')
    test.write("asset.c", "".join(f'#include "s{i}.c"\n' for i in range(len(BUILDS)))
               + '#include "asset.h"\nconst animc_cell *asset_cell(unsigned n) {\nreturn '
               + "".join(f"n == {i} ? s{i}_frame(0) : " for i in range(len(BUILDS))) + "NULL;\n}\n")
    test.write("main.c", MAIN)
    host, guest = (test.link(each, "main.c", ["sprite"]) for each in (machines.HOST, test.machine))
    test.assert_same(guest(), host())


class PowerPC(test_powerpc.PowerPC):
    test_the_blitter = check_blitter


class Avr(test_avr.Avr):
    test_the_blitter = check_blitter


def load_tests(*_):
    """The machines' own tests run from their own files."""
    return unittest.TestSuite(each("test_the_blitter") for each in (PowerPC, Avr))
