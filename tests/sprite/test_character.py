"""A sheet in a character file: its tags are clips, its slices boxes and its texts cues."""
import difflib

import support
from sprite.sheets import SheetTest, aseprite, cel, frame, layer, picture, slice_of, tags, text

CHARACTER = """sprites "hero.aseprite"
event punch, turn
motion stand {
    loop repeat
    on punch -> jab
    on turn -> back
}
motion jab {
    on punch in cells 2..3 -> pause
    on turn in 3..4 -> stand
    box reach in cells 3 = 9, 9, 1, 1
}
motion back {
    clip jab
    speed -1
}
motion pause { frames 2 }
"""

BLAZE = """sprites "hero.aseprite"
textures indexed
pivot feet
event jump, kick buffer 6
flag moving, airborne
from idle, run on jump -> jumpUp
from idle, run on kick -> kickCharge
motion idle { if moving -> run }
motion run {
    loop repeat
    if not moving -> idle
}
motion jumpUp {
    loop repeat
    if not airborne -> land
}
motion land {}
motion kickCharge { on end -> kick }
motion kick {}
"""

# Each character of the argument is a tick's event. It prints the frame shown, and what marks it.
MAIN = """#include "hero.c"
#include <stdio.h>
int main(int count, char **words) {
    hero_state state;
    hero_init(&state);
    for (const char *event = words[count - 1]; *event; event++) {
        hero_tick(&state, (uint32_t)(*event - '0'));
        printf(" %u", hero_cell(&state)->frame);
#ifdef HERO_CUE_SWING
        const animc_box *box;
        for (size_t left = hero_boxes(&state, &box); left > 0; left--, box++) {
            printf("%c%d",
                   box->kind == HERO_BOX_HIT ? 'h' : box->kind == HERO_BOX_REACH ? 'r' : 'b',
                   box->x);
        }
        printf("%s", hero_cues(&state) == HERO_CUE_SWING ? "!" : "");
#endif
    }
}
"""


def hero(first_ms=33):
    """`jab` is the frames 2 to 5, and nothing shows frame 6."""
    marks = [layer(), tags(("stand", 0, 1, 2), ("jab", 2, 5)),
             slice_of("hit", (4, 3, 0, 1, 1), (5, 0, 0, 0, 0)),
             slice_of("body", (3, 0, 0, 2, 1, 1, 1), (5, 0, 0, 0, 0, 0, 0))]
    art = ["r...", "g...", "b...", "bb..", "bbbb", "k...", "wwww"]
    return aseprite(4, 1, *(
        frame(*marks * (i == 0), cel(picture(row)), *[text("swing")] * (i == 4), ms=ms)
        for i, (row, ms) in enumerate(zip(art, [17, 33, first_ms, 17, 33, 17, 17]))))


class Character(SheetTest):
    def setUp(self):
        super().setUp()
        self.put("hero.aseprite", hero())
        self.put("hero.animc", CHARACTER)

    def program(self):
        self.animc("build", "hero.animc")
        program = self.compile([self.write("main.c", MAIN)], "motion*")
        return lambda events: self.command(program, events).out.split()

    def test_cells_boxes_and_cues_play(self):
        play = self.program()
        self.assertEqual(play("00000"), "0 1 1 0 1".split())
        self.assertEqual(play("1000000"), "2 2 3b-1 4h2b-1! 4h2b-1 5r9 0".split())
        self.assertEqual(play("200000"), "5 4h2b-1! 4h2b-1 3b-1 2 2".split())
        self.assertEqual(play("10001")[-1], "65535")
        self.assertEqual(play("1001")[-1], "4h2b-1!")
        self.assertNotIn(r"\xFF" * 16, self.read("hero.c"))

    def test_retiming_a_cell_changes_few_lines(self):
        for layout in ("table", "switch", "packed"):
            self.put("hero.aseprite", hero())
            old = self.generated("hero.animc", "--dispatch", layout).splitlines()
            self.put("hero.aseprite", hero(100))
            new = self.generated("hero.animc", "--dispatch", layout).splitlines()
            signs = [line[0] for line in difflib.unified_diff(old, new, n=0)][2:]
            self.assertIn(max(signs.count("+"), signs.count("-")), range(4, 13), layout)

    def test_the_review_says_what_a_retimed_tag_does_to_the_rules(self):
        self.put("new/hero.aseprite", hero(67))
        self.put("new/hero.animc", CHARACTER)
        out = self.animc("diff", "hero.animc", "new/hero.animc", status=1).out
        self.assertIn("tag 'jab', retimed from cell 0: was 2 + 1 + 2 + 1 = 6 ticks, "
                      "now 4 + 1 + 2 + 1 = 8 ticks", out)
        self.assertIn("'on punch in cells 2..3 -> pause' follows the art: was frames 3..5, "
                      "now frames 5..7", out)
        self.assertIn("'on turn in 3..4 -> stand' counts frames, so its window did not follow the "
                      "art: it was on cell 2 and is on cells 0..1", out)
        self.animc("report", "new/hero.animc", "--old", "hero.animc", "-o", "page.html")
        self.assertRegex(self.read("page.html"), r"(?s)Cells of jab.*old 2: ticks 3\.\.4, cue swing"
                                                 r".*new 2: ticks 5\.\.6.*Cells of back")

    @support.needs_corpus
    def test_a_real_hero_plays(self):
        self.put("hero.aseprite",
                 (support.CORPUS / "aseprite/nuclear-blaze/hero.aseprite").read_bytes())
        self.put("hero.animc", BLAZE)
        # The tags `kickCharge` and `kick` are the frames 20 to 26: 100, 500, 66, then 100 ms each.
        ticks = {20: 6, 21: 30, 22: 4, 23: 6, 24: 6, 25: 6, 26: 6, 0: 2}
        self.assertEqual(self.program()("2" + "0" * 65),
                         [str(shown) for shown, count in ticks.items() for _ in range(count)])
