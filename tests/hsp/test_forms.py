"""Tables, compiled lists and lean pools give the same scene."""
import os
import random
import re

import support
from hsp_case import HERE, HspCase

FORMS = {"table": ["--dispatch", "table"], "code": ["--dispatch", "switch"], "lean": ["--lean"]}
GROUPS = ["pos", "ang", "scale", "dir", "efx", "work"]
MODES = ["OBJ_MOVE", "OBJ_BORDER | OBJ_FLIP", "OBJ_BORDER", "OBJ_XFRONT", "OBJ_LOOKAT",
         "OBJ_UVANIM", "OBJ_GRAVITY", "OBJ_EMITTER"]
SHOOTER = support.ROOT / "examples" / "shooter"


class RandomScript:
    """Each uses a few groups, modes and kinds of event, so that a lean pool leaves others out."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.groups = dice.sample(GROUPS, dice.randint(1, 3))
        self.modes = MODES[:2] + dice.sample(MODES[2:], 2)
        self.rare = dice.sample(
            ["uv @, 3, 4", "objact @, 0, 0, 2", "wwait @", "addtarget @, 0", "regobj @, m, e0",
             "aim @, 0, 0, 1, 1, 1", "aim @, 0, 4, 0, 0, 1", "delobj @", "eprim @, -1, 1, 0, 1",
             "prmset @, PRMSET_MYGROUP, 3"], 3)
        self.slots = 1 + seed % 4
        self.emits = seed % 3 == 0

    def vector(self):
        return ", ".join(str(self.dice.randint(-20, 20) / 10) for _ in range(3))

    def event(self):
        dice = self.dice
        group = dice.choice(self.groups)
        return dice.choice([
            f"wait @, {dice.randint(0, 9)}", f"wait @, {dice.randint(3, 20)}",
            f"add{group} @, {self.vector()}", f"set{group} @, {self.vector()}",
            f"set{group} @, {self.vector()}, {self.vector()}",
            f"{group} @, {dice.randint(1, 12)}, {self.vector()}, {dice.choice([0, 1, 2, 3, 17])}",
            f"prm{dice.choice(['on', 'off'])} @, PRMSET_MODE, {dice.choice(self.modes)}",
            f"jump @, 0, {dice.randint(1, 60)}", dice.choice(self.rare), dice.choice(self.rare),
        ])

    def text(self):
        dice = self.dice
        lines = ["addbox m : setborder 30, 30, 30"]
        for number in range(5):
            events = [self.event() for _ in range(dice.randint(1, 8))]
            events += ["wait @, 6", "jump @, 0"] * (number % 4 != 0)
            lines.append(f"newevent e{number}")
            lines += [f"event_{event}".replace("@", f"e{number}") for event in events]
        if self.emits:
            lines += ["newemit jet, EMITMODE_RANDOM, 1 : emit_event jet, e0, 2 : hgemit jet",
                      "emit_model jet, m, 0, OBJ_MOVE | OBJ_BORDER : emit_speed jet, 4, 2"]
        for number in range(200):
            lines += [f"regobj o, m, {dice.choice(self.modes)} | {dice.choice(self.modes[:2])}",
                      f"set{self.groups[0]} o, {self.vector()} : setdir o, {self.vector()}"]
            lines += [f"setevent o, e{dice.randrange(5)}, {slot}"
                      for slot in range(self.slots) if dice.random() < 0.6]
            lines += [f"setobjemit o, jet : setobjmode o, OBJ_EMITTER, {number // 40 % 2}"] * (
                self.emits and number % 40 == 0
            )
        return "\n".join(lines)


class Forms(HspCase):
    def test_random_scripts_give_the_same_bytes_in_every_form(self):
        seeds = range(6 * int(os.environ.get("ANIMC_TEST_SCALE", 1)))
        for seed in seeds:
            self.write("a.hsp", RandomScript(seed).text())
            for form, options in FORMS.items():
                self.animc("build", "a.hsp", "--name", f"{form}{seed}", "-Wno-all", *options)
        rows = ("{" + ", ".join(f"&{form}{seed}_script" for form in FORMS) + "}" for seed in seeds)
        names = [f"{form}{seed}" for seed in seeds for form in FORMS]
        self.write("scripts.c", "".join(f'#include "{name}.c"\n' for name in names)
                   + f"const animc_script *const scripts[][3] = {{{', '.join(rows)}}};\n"
                   + f"const size_t script_count = {len(seeds)};\n")
        printed = self.command(self.compile([HERE / "forms.c", "scripts.c"], "scene*")).out
        sizes = [tuple(map(int, line.split())) for line in printed.splitlines()]
        self.assertEqual(len(sizes), len(seeds))
        self.assertLess(max(lean for lean, _ in sizes), 300)
        self.assertGreater(sum(saved > 128 * 248 for _, saved in sizes), len(seeds) // 2)

    def test_the_shooter_plays_the_same_with_objects_of_128_bytes(self):
        printed = []
        for options in ([], ["--lean"]):
            stats = self.animc("build", SHOOTER / "shooter.hsp", "--stats", *options).out
            program = self.compile([SHOOTER / "main.c", "shooter.c"], "scene*")
            printed.append(self.command(program, 900).out)
        self.assertEqual(*printed)
        self.assertLessEqual(int(re.search(r"state +(\d+)", stats)[1]), 128 * 64)

    def test_a_lean_pool_keeps_what_is_asked_for_and_refuses_what_it_cannot_hold(self):
        self.write("a.hsp", "addbox m : regobj o, m : setpos 0, 1\n*main\nsetscale o, stat")
        self.animc("build", "a.hsp", "--name", "full")
        self.animc("build", "a.hsp", "--name", "lean", "--keep", "work,slot2")
        self.assertIn("\n * ang efx slot3 reach clip cells links */", self.read("lean.h"))
        self.write("main.c", """
            #include "full.h"
            #include "lean.h"
            #include <assert.h>
            static full_state full;
            static lean_state lean;
            static uint8_t bytes[FULL_SAVE_MAX];
            int main(void) {
                animc_scene a, b;
                full_init(&full, 1), full_view(&full, &a);
                lean_init(&lean, 1), lean_view(&lean, &b);
                assert(sizeof lean == animc_scene_bytes(&lean_script, LEAN_CAPACITY));
                assert(animc_scene_get(&b, ANIMC_CAMERA, ANIMC_EFX)[2] == 768);
                animc_scene_set(&b, 2, ANIMC_EFX, 9, 9, 9);
                assert(animc_scene_get(&b, 2, ANIMC_EFX)[0] == 256);
                assert(animc_scene_start(&b, 2, ANIMC_NO_LIST, 2) == 2);
                assert(animc_scene_start(&b, 2, ANIMC_NO_LIST, 3) == -1);
                animc_scene_set(&a, 2, ANIMC_WORK, 4, 5, 6);
                assert(lean_load(&lean, bytes, full_save(&full, bytes, sizeof bytes)));
                animc_scene_set(&a, 2, ANIMC_WORK, 7, 7, 7);
                animc_scene_set(&a, 2, ANIMC_ANG, 1, 0, 0);
                assert(!lean_load(&lean, bytes, full_save(&full, bytes, sizeof bytes)));
                assert(animc_scene_get(&b, 2, ANIMC_WORK)[1] == 5);
                return 0;
            }""")
        self.command(self.compile(["main.c", "full.c", "lean.c"], "scene*"))
        refusal = self.animc("build", "a.hsp", "--keep", "scael", status=2).err
        self.assertIn("did you mean 'scale'", refusal)

    def test_tables_are_what_the_first_release_printed(self):
        first = support.ROOT / "tests" / "compat" / "first"
        self.animc("build", first / "assets" / "scene.hsp", "--objects", 12, "--dispatch", "table")
        for name in ("scene.c", "scene.h"):
            self.assertEqual(self.read(name), (first / "generated" / name).read_text())

    def test_lists_that_are_too_varied_are_interpreted(self):
        script = "newevent e\n" + "".join(
            f"event_add{a} e, 1 : event_add{b} e, 1 : event_add{c} e, 1\n"
            f"event_{d} e : event_wait e\n"
            for a in GROUPS for b in GROUPS for c in GROUPS for d in GROUPS[:2]
        )
        self.assertIn("[interpreted]", self.on("build", script, "--dispatch", "switch").err)
        self.assertNotIn("_step", self.read("a.c"))
