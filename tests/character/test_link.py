"""The parts of a character, joined: clips, cells, a .moa, a model, a selector and layers."""
import json
import shutil

import support
from character.character_case import BONES, CharacterCase, keys, sheet
from moa.moa_case import chunk, moa

ARM = support.ROOT / "tests" / "model" / "fixtures" / "arm.x"


class Cells(CharacterCase):
    """At 60 ticks a second the cells of `jab` end on ticks 3, 9 and 12."""

    HEAD = 'sprites "s.json"\ncells none\nevent go\n'

    def setUp(self):
        super().setUp()
        self.write("s.json", sheet(("jab", 50, 100, 50), ("idle", 100)))

    def cell_starts(self, *lines):
        """The frame on which each cell starts, and the motion's length."""
        text = self.HEAD + "motion jab {\n" + "\n".join(lines) + \
            "\ncue a at cell 0, b at cell 1, c at cell 2\n}\n"
        rows = [row.split() for row in self.play(text, "0*30", "--details")]
        return [next(int(row[1]) for row in rows if cue in row[2:]) for cue in "abc"] + \
            [int(rows[-1][1]) + 1]

    def test_speed_and_frames_retime_them(self):
        self.assertEqual(self.cell_starts(), [0, 3, 9, 12])
        self.assertEqual(self.cell_starts("speed 0.5"), [0, 6, 18, 24])
        self.assertEqual(self.cell_starts("speed 100"), [0, 1, 2, 3])
        self.assertEqual(self.cell_starts("speed -1"), [9, 3, 0, 12])
        self.assertEqual(self.cell_starts("frames 8"), [0, 2, 6, 8])
        self.assertEqual(self.cell_starts("frames 3"), [0, 1, 2, 3])
        self.assertEqual(self.cell_starts("frames 2"), [0, 1, 1, 2])

    def test_a_window_in_cells_follows_the_art_also_in_a_shared_rule(self):
        for rules in ("motion jab { on go in cells 1 -> idle }\n",
                      "from all on go in cells 1 -> idle\nmotion jab {}\n"):
            for rate, window in ((60, range(3, 9)), (20, range(1, 3))):
                text = f"{self.HEAD}rate {rate}\n{rules}motion idle {{}}\n"
                taken = [frame for frame in range(10)
                         if self.play(text, f"0*{frame + 1} go")[-1] == "idle 0"]
                self.assertEqual(taken, list(window))

    def test_diff_sees_which_cells_a_motion_shows(self):
        self.write("old.animc", self.HEAD + "motion jab {\nspeed 1.1\n}\n")
        for lines, change in [
            ("clip idle\nframes 11", "jab, clip: was jab, now idle"),
            ("speed -1.1", "jab, clip: was jab, now jab, backwards"),
            ("speed 1.05", "jab, cell on frame 8: was jab 2, now jab 1"),
        ]:
            self.write("new.animc", self.HEAD + f"motion jab {{\n{lines}\n}}\n")
            self.assertIn(change, self.animc("diff", "old.animc", "new.animc", status=1).out)

    def test_a_selectors_speed_without_a_graph(self):
        self.write("a.set", '{go {if fast {anm "jab" 2}} {if back {anm "jab" -1}} {anm "jab"}}')
        lines = self.program('sprites "s.json"\ncells none\nselector "a.set"\n', """
            for (unsigned fact = 0; fact < 3; fact++) {
                hero_selector_state state;
                hero_selector_facts facts = {0};
                hero_selector_init(&state, 1);
                hero_selector_set(&facts, fact, true);
                const hero_selector_choice *choice =
                    hero_selector_select(&state, HERO_SELECTOR_REQ_GO, &facts);
                for (uint32_t tick = 0; tick < 14; tick++) {
                    printf("%d", hero_choice_cell(choice, tick, fact == 2)->frame);
                }
                puts("");
            }""")
        self.assertEqual(lines, ["22211111100000", "00111222222222", "00011111122200"])


class Bones(CharacterCase):
    HEAD = 'animations "walk.qua", "aim.qua"\nbones "bones.csv"\n'

    def setUp(self):
        super().setUp()
        self.write("bones.csv", BONES)
        self.write("walk.qua", keys(9, "repeat", hips=(8, 4, 16), leg=(8, 0, 0)))
        self.write("aim.qua", keys(5, chest=(0, 0, 4), head=(0, 0, 8), leg=(0, 0, 4)))

    def test_speed_root_motion_and_spheres(self):
        text = self.HEAD + "motion walk {\nspeed 2\nroot hips\nbox hit in 1.. = head, 0.5\n}\n"
        lines = self.program(text, """
            hero_state state;
            static hero_figure figure;
            hero_init(&state);
            for (int tick = 0; tick < 3; tick++) {
                const animc_sphere *spheres;
                hero_tick(&state, 0);
                hero_animate(&state, 0.0f, &figure);
                const float *hips = figure.bones[HERO_BONE_HIPS].translation;
                size_t count = hero_spheres(&state, &spheres);
                printf("%g %g | %g %g %g | %d\\n", hero_travel(&state).x, hero_travel(&state).z,
                       hips[0], hips[1], hips[2], count && spheres->bone == HERO_BONE_HEAD);
            }
            printf("%u\\n", hero_motion_frames(HERO_WALK));""")
        self.assertEqual(lines, ["0 0 | 0 0 0 | 0", "2 4 | 0 1 0 | 1", "2 4 | 0 2 0 | 1", "5"])

    def test_a_choice_plays_both_halves_through_the_mask(self):
        self.write("a.set", '{go {walk "aim" "walk"}}')
        text = self.HEAD + 'selector "a.set"\nmotion walk {}\nmotion aim {}\n'
        self.assertEqual(self.check(text).codes(), ["no-upper-mask"])
        text += "mask upper = hips 0, chest 0.5 except head\nadditive aim\n"
        lines = self.program(text, """
            hero_state state;
            hero_selector_state selector;
            hero_selector_facts facts = {0};
            animc_transform bones[HERO_BONE_COUNT];
            hero_init(&state);
            hero_selector_init(&selector, 1);
            const hero_selector_choice *choice =
                hero_selector_select(&selector, HERO_SELECTOR_REQ_GO, &facts);
            printf("%d %d\\n", hero_play_choice(&state, choice, false),
                   hero_play_choice(&state, NULL, false));
            hero_sample(hero_pose(&state).motion, 4.0f, bones);
            hero_layer_choice(choice, 4, bones);
            for (int round = 0; round < 2; round++) {
                printf("%g %g %g %g\\n", bones[HERO_BONE_LEG].translation[0],
                       bones[HERO_BONE_LEG].translation[2], bones[HERO_BONE_CHEST].translation[2],
                       bones[HERO_BONE_HEAD].translation[2]);
                hero_add(HERO_ADDITIVE_AIM, 4.0f, 1.0f, NULL, bones);
            }""")
        self.assertEqual(lines, ["1 0", "4 0 2 0", "4 4 6 8"])

    def test_diff_takes_in_keys_bones_masks_and_travel(self):
        text = self.HEAD + "mask upper = chest\nmotion walk { root hips }\n"
        for name, content, subject in [
            ("a.animc", text.replace("= chest", "= head"), "mask upper: was chest, now head"),
            ("a.animc", text + "additive aim\n", "additive clip aim: added"),
            ("a.animc", text.replace("root hips", ""), "walk, root motion: removed"),
            ("bones.csv", BONES.replace("head,chest,3", "head,chest,4"), "bone head"),
            ("walk.qua", keys(9, "repeat", hips=(8, 4, 16), leg=(9, 0, 0)),
             "motion walk, bone leg"),
            ("walk.qua", keys(9, "repeat", hips=(8, 4, 32), leg=(8, 0, 0)),
             "walk, root motion: was"),
        ]:
            self.write("a.animc", text)
            shutil.rmtree(self.dir / "new", ignore_errors=True)
            shutil.copytree(self.dir, self.dir / "new", ignore=shutil.ignore_patterns("new"))
            self.write(f"new/{name}", content)
            self.assertIn(subject, self.animc("diff", "a.animc", "new/a.animc", status=1).out)


class Speeds(CharacterCase):
    TEXT = """selector "a.set"
event hit, punch
flag low
group busy = wave
from all except busy on punch -> stand restart
from busy on hit -> hurt
motion stand { frames 4 }
motion hurt { frames 4 }
motion wave {
    frames 8
    cue hello at 2
    box hand in 2..3 = 1, 2, 3, 4
    on punch in 6.. if not low -> hurt
}
"""
    PLAY = """
        static const uint32_t events[] = {0, HERO_EVENT_PUNCH, HERO_EVENT_HIT};
        for (unsigned fact = 0; fact < 3; fact++) {
            hero_selector_state selector;
            hero_selector_facts facts = {0};
            hero_state state;
            hero_init(&state);
            hero_selector_init(&selector, 1);
            hero_selector_set(&facts, fact, true);
            hero_play_choice(&state, hero_selector_select(&selector, 0, &facts), false);
            unsigned motion = hero_pose(&state).motion;
            printf("%s", hero_motion_name(motion));
            for (hero_tick(&state, 0); hero_pose(&state).motion == motion; hero_tick(&state, 0)) {
                const animc_box *boxes;
                printf(" %s", hero_cues(&state) ? "c" : "");
                printf("%s", hero_boxes(&state, &boxes) ? "b" : ".");
                printf("%s", hero_peek(&state, events[1]) == HERO_HURT ? "p" : "");
                printf("%s", hero_peek(&state, events[2]) == HERO_HURT ? "" : "?");
                unsigned when_low = hero_peek_if(&state, events[1], HERO_FLAG_LOW);
                printf("%s", when_low == HERO_HURT ? "?" : "");
            }
            puts("");
        }"""

    def test_a_copy_keeps_its_rules_and_retimes_its_marks(self):
        self.write("a.set", '{go {if a {anm "wave" 2}} {if b {anm "wave" -1}} {anm "wave"}}')
        self.assertEqual(self.program(self.TEXT, self.PLAY), [
            "wave_x2 . cb . .p", "wave_reversed .p .p . . b cb . .", "wave . . cb b . . .p .p"])
        self.assertEqual(self.check(self.TEXT).err, "")

    def test_names_are_checked_and_edits_that_only_it_reaches_are_changes(self):
        self.write("a.set", '{go {anm "wvae"}}')
        self.assertEqual(self.reports(self.TEXT), ["a.set:1:10 unknown-animation"])
        self.write("a.set", '{go {anm "wave"}}')
        self.write("b.animc", self.TEXT.replace("in 6..", "in 5.."))
        self.assertIn("wave, rule: was", self.animc("diff", "a.animc", "b.animc", status=1).out)

    def test_a_selectors_input_says_which_part_it_is_for(self):
        for folder, name in (("old", "wave"), ("new", "hurt")):
            self.write(f"{folder}/a.set", f'{{go {{if a {{anm "{name}"}}}} {{anm "wave"}}}}')
            self.write(f"{folder}/a.animc", self.TEXT)
        printed = self.animc("diff", "old", "new", "--format", "json", status=1).out
        [asset] = json.loads(printed)["assets"]
        [change] = asset["changes"]
        self.assertEqual([self.animc("run", f"{folder}/a.animc", *change["options"].split(),
                                     input=change["input"]).out for folder in ("old", "new")],
                         ['go\t{anm "wave" 1}\n', 'go\t{anm "hurt" 1}\n'])


class Parts(CharacterCase):
    MOA = moa(chunk("#TRUNK", '"idle", "rest.qua", "Idling0", 0, 0, 0, 0',
                    '"bend", "gone.qua", "Normal0", 0, 3, 0, 1'))

    def test_a_project_file_gives_the_selectors_own_code(self):
        self.write("game/parts/a.inc", '{anm "base"}')
        self.write("mod/parts/a.inc", '(mod "mp" {if armed {anm "mod"}})')
        self.write("game/set/a.set", '{go (include "/parts/a.inc")}')
        self.write("a.animc", 'selector "game/set/a.set"\nroots "mod", "game"\nmode mp\n')
        self.animc("build", "game/set/a.set", "-I", "mod", "-I", "game", "--mode", "mp",
                   "--harness")
        self.animc("build", "a.animc", "--verify", "--harness")
        self.assertEqual(self.animc("run", "a.animc", input="go: armed").out, 'go\t{anm "mod" 1}\n')
        self.assertEqual(self.animc("run", "a.animc", "-I", "game", input="go").out,
                         'go\t{anm "base" 1}\n')

    def test_a_moa_takes_its_files_and_the_models_clips(self):
        shutil.copy(ARM, self.dir)
        self.write("g.moa", self.MOA)
        self.write("rest.qua", keys(7, "repeat", wrist=30))
        text = ('graph "g.moa"\nmodel "arm.x"\nrate 30\nevent flex = 3\n'
                "motion bend { cue up at 30 }\n")
        lines = self.program(text, """
            hero_state state;
            static hero_figure figure;
            hero_init(&state);
            hero_tick(&state, HERO_EVENT_FLEX);
            while (hero_cues(&state) == 0) {
                hero_tick(&state, 0);
            }
            hero_animate(&state, 0.0f, &figure);
            float turned = figure.bones[HERO_NODE_ELBOW].rotation[2];
            printf("%u %u %.3f %d\\n", hero_motion_frames(HERO_IDLE), hero_motion_frames(HERO_BEND),
                   turned < 0 ? -turned : turned, hero_model.node_count == HERO_BONE_COUNT);""")
        self.assertEqual(lines, ["7 31 0.707 1"])
        dumped = json.loads(self.animc("dump", "hero.animc", "--format", "json").out)
        self.assertEqual(list(dumped), ["graph", "model"])
        self.assertIn("model: vertices", self.animc("build", "hero.animc", "--stats").out)
        self.assertIn("cue up", self.animc("report", "hero.animc").out)

    def test_a_moa_takes_no_rules(self):
        self.write("g.moa", self.MOA)
        self.write("c.csv", "name,frames\nidle,4\nbend,4\n")
        text = ('graph "g.moa"\nclips "c.csv"\nflag f\nmotion bend {\nframes 3\non end -> idle\n}\n'
                "motion bned {}\n")
        self.assertEqual(self.reports(text),
                         ["3:1 conflict", "5:1 conflict", "6:1 conflict", "8:8 unknown-motion"])

    def test_a_selector_on_a_models_clips(self):
        shutil.copy(ARM, self.dir)
        self.write("a.set", '{go {anm "bend" -2}}')
        lines = self.program('model "arm.x"\nselector "a.set"\nmask upper = elbow\n', """
            hero_selector_state state;
            hero_selector_facts facts = {0};
            animc_transform got[HERO_NODE_COUNT], wanted[HERO_NODE_COUNT];
            float length = animc_model_milliseconds(&hero_model, HERO_CLIP_BEND);
            hero_selector_init(&state, 1);
            hero_sample_choice(hero_selector_select(&state, 0, &facts), length / 8, false, got);
            animc_model_sample(&hero_model, HERO_CLIP_BEND, length * 3 / 4, wanted);
            printf("%.4f\\n%.4f\\n", got[HERO_NODE_ELBOW].rotation[2],
                   wanted[HERO_NODE_ELBOW].rotation[2]);""")
        self.assertEqual(lines[0], lines[1])
        self.assertAlmostEqual(abs(float(lines[0])), 0.556, delta=0.01)

    @support.needs_corpus
    def test_two_lines_give_a_skinned_character(self):
        folder = support.CORPUS / "moa" / "poo"
        self.write("hero.animc", f'graph "{folder}/poo.moa"\nmodel "{folder}/poo.sig"\n')
        ticks = (support.CORPUS / "moa" / "traces" / "poo.events").read_bytes()
        self.assertEqual(self.animc("run", "hero.animc", input=ticks).out,
                         self.animc("run", folder / "poo.moa", input=ticks).out)
        self.animc("build", folder / "poo.sig", "--name", "lone", "--add-clips",
                   folder / "kick.qua")
        self.animc("build", "hero.animc")
        self.write("main.c", """#include "hero.h"
            #include "lone.h"
            #include <string.h>
            int main(void) {
                static animc_transform ours[HERO_BONE_COUNT], rest[HERO_BONE_COUNT];
                static animc_transform alone[LONE_NODE_COUNT];
                hero_sample(HERO_KICK, 20.0f, ours);
                hero_sample(HERO_MOTION_COUNT, 0.0f, rest);
                animc_clip_sample(&lone_skeleton, &lone_clips[0], 20.0f, alone);
                return sizeof ours != sizeof alone || memcmp(ours, alone, sizeof ours) != 0 ||
                       memcmp(ours, rest, sizeof ours) == 0;
            }""")
        self.command(self.compile(["main.c", "hero.c", "lone.c"]))
