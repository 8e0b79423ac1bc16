"""What `diff` and `report` say of a sheet."""
import json

from sprite.sheets import (BLUE, CLEAR, GREEN, RED, SheetTest, aseprite, cel, frame, layer,
                           palette, picture, simple, slice_of, tags, text)

ART = ["r...", "rg..", "rgb.", "rgbw", "k..."]
TAGS = [("idle", 0, 0), ("jab", 1, 3)]
HIT = [(2, 1, 0, 2, 1)]


def hero(art=ART, durations=(100,) * 6, tag_rows=TAGS, hit=HIT, cue=None):
    marks = [layer(), tags(*tag_rows), slice_of("hit", *hit)]
    return aseprite(4, 1, *(frame(*(marks if i == 0 else []), cel(picture(row)),
                                  *([text(cue)] if cue and i == 2 else []), ms=durations[i])
                            for i, row in enumerate(art)))


class Review(SheetTest):
    def diff(self, old, new, *options, status=1):
        self.put("old/a.ase", old)
        self.put("new/a.ase", new)
        out = self.animc("diff", "old/a.ase", "new/a.ase", *options, status=status).out
        return [line.strip() for line in out.splitlines() if line.startswith(" ")]

    def test_each_edit_is_named(self):
        for new, expected in [
            (hero(durations=[100, 100, 150, 100, 100]),
             ["tag 'jab', retimed from cell 1: was 6 + 6 + 6 = 18 ticks, "
              "now 6 + 9 + 6 = 21 ticks"]),
            (hero(art=[*ART[:2], "rkk.", *ART[3:]]),
             ["tag 'jab', frame 1, redrawn: was #00FF00 at (1, 0), now #000000, one of 2 pixels "
              "repainted between (1, 0) and (2, 0)"]),
            (hero(art=[*ART[:4], ".k.."]),
             ["the sheet, frame 4, picture moved: was at (0, 0), now at (1, 0)"]),
            (hero(hit=[(2, 1, 0, 3, 1), (4, 1, 0, 2, 1)]),
             ["tag 'jab', frames 1..2, box 'hit': was 1, 0, 2, 1, now 1, 0, 3, 1"]),
            (hero(cue="swing"), ["tag 'jab', cell 1, cues: added (swing)"]),
            (hero(tag_rows=[TAGS[0], (*TAGS[1], 1)]),
             ["tag 'jab': was 3 frames, forward, now 3 frames, reverse"]),
            (hero(tag_rows=[*TAGS, ("down", 4, 4)]), ["tag 'down': added (1 frame, forward)"]),
        ]:
            self.assertEqual(self.diff(hero(), new), expected)

    def test_an_added_frame_is_not_a_repaint_of_those_after_it(self):
        new = hero([*ART[:2], "wwww", *ART[2:]], tag_rows=[TAGS[0], ("jab", 1, 4)],
                   hit=[(3, 1, 0, 2, 1)])
        lines = self.diff(hero(), new)
        self.assertIn("tag 'jab', frame 1, picture: added (a frame)", lines)
        self.assertFalse([line for line in lines if "redrawn" in line or "box" in line])

    def test_edits_that_change_no_tick_are_notes(self):
        (note,) = self.diff(hero(), hero(durations=[101] * 5), status=0)
        self.assertIn("the duration of 5 frames changed, but no tag's ticks did", note)

    def test_a_reordered_palette_matters_to_an_indexed_format(self):
        old = simple([[[1, 2]]], extra=[palette([CLEAR, RED, GREEN, BLUE])], depth=8)
        new = simple([[[2, 1]]], extra=[palette([CLEAR, GREEN, RED, BLUE])], depth=8)
        self.assertEqual(self.diff(old, new, status=0), [])
        self.assertIn("palette entry 1: was #FF0000, now #00FF00",
                      self.diff(old, new, "--textures", "indexed"))

    def test_names_stay_text(self):
        self.diff(hero(), hero(tag_rows=[('<b>"\\', 0, 0)]))
        json.loads(self.animc("diff", "old", "new", "--format", "json", status=1).out)
        self.animc("report", "new/a.ase", "-o", "page.html")
        self.assertNotIn('<b>"', self.read("page.html"))

    def test_the_report_has_old_cells_only_where_a_tag_changed(self):
        self.diff(hero(), hero(durations=[100, 100, 150, 100, 100], cue="swing"))
        self.animc("report", "new/a.ase", "--old", "old/a.ase", "-o", "page.html")
        idle, jab = self.read("page.html").split("Tag idle")[-1].split("Tag jab")
        self.assertNotIn("old 0:", idle)
        self.assertIn("old 1: ticks 6..11", jab)
        self.assertIn("new 1: ticks 6..14, cue swing", jab)

    def test_a_cell_is_rendered_exactly_or_not_at_all(self):
        self.put("a.ase", hero())
        for options, words in [(["--cell=5"], "last is 4"), (["--cell=0", "--zoom=2"], "--zoom")]:
            outcome = self.animc("render", "a.ase", "-o", "a.png", *options, status=2)
            self.assertIn(words, outcome.err)
