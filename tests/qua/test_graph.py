"""`build --poses`: a graph's state as bones, through fill-ups and between ticks."""
import random
import re

import support
from moa import moa_model
from moa.moa_random import random_events, random_graph
from qua import qua_reference as reference
from qua.qua_writer import Key, Motion, qua_bytes, turn

MOA = support.CORPUS / "moa"
PARTS = "[cm][lo][it]*"  # of the runtime: clip and motion

PRINT = r"""
#include <stdio.h>
static void print(int line, const char *name, const animc_transform *bone) {
    printf("%d\t%s", line, name);
    for (int i = 0; i < 10; i++) {
        float value = i < 4 ? bone->rotation[i]
                    : i < 7 ? bone->translation[i - 4] : bone->scale[i - 7];
        printf("\t%.9g", (double)value);
    }
    printf("\n");
}
"""

# Reads an event (or -1 for no tick) and a time between ticks, and prints every bone.
PLAYER = r"""
static void play_ID(void) {
    static ID_figure figure;
    ID_state state;
    long event;
    float between;
    ID_init(&state);
    for (int line = 0; scanf("%ld %f", &event, &between) == 2; line++) {
        if (event >= 0) {
            ID_tick(&state, (uint32_t)event);
        }
        ID_animate(&state, between, &figure);
        for (unsigned bone = 0; ID_bone_name(bone) != NULL; bone++) {
            print(line, ID_bone_name(bone), &figure.bones[bone]);
        }
    }
}
"""


def expected_poses(graph, motions, bones, calls):
    """Blends in doubles, and finds the start of a fill-up from the naive player's state."""
    def pose(motion, time):
        keys = motions[moa_model.qua_name(motion)].bones
        return [reference.bone_pose(keys.get(bone, []), time) for bone in bones]

    state, shown, origin, rows = moa_model.State(graph.idle), None, None, []
    for line, (event, between) in enumerate(calls):
        if event >= 0:
            earlier, state = state, moa_model.tick(graph, state, event)
            if state.motion != earlier.motion:
                origin = shown
                start = moa_model.look_up(graph, graph.motion(earlier.motion),
                                          moa_model.source_frame(graph, earlier), event)
                entry = start.start if start and start.target == state.motion else 0
        motion = graph.motion(state.motion)
        target = min(entry + graph.fill - 1, motion.frames - 1) if state.filling else state.frame
        if state.filling and state.frame < graph.fill - 1:
            weight = (state.frame + between) / (graph.fill - 1)
            shown = [reference.blend(a, b, weight) for a, b in zip(origin, pose(motion, target))]
        else:
            heading = state.resume - target if state.filling else next_step(motion, state)
            shown = pose(motion, target + heading * between)
        rows += [(line, f"#{bone}", one) for bone, one in zip(bones, shown)]
    return rows


def next_step(motion, state):
    """A loop's wrap holds the last frame."""
    if motion.loop != "roundtrip" and state.frame == motion.frames - 1:
        return 0
    return moa_model.step_frame(motion, state).frame - state.frame


class Case(support.TestCase):
    def write_graph(self, quas, name="g"):
        """A graph of one motion for each file; each is a common branch."""
        rows = "".join(f'"m{n}", "{qua}", "Normal0", 0, {n + 1}, 0, 0\n'
                       for n, qua in enumerate(quas))
        text = f"Motion Accelerator File ver6.0 type01\n#TRUNK {{\n{rows}}}\n"
        return self.write(f"{name}.moa", text.replace("Normal0", "Idling0", 1))

    def build(self, *motions, table=None, status=0):
        for n, motion in enumerate(motions):
            self.write(f"{n}.qua", qua_bytes(motion))
        options = ["--bones", self.write("bones.csv", table)] if table else []
        graph = self.write_graph(f"{n}.qua" for n in range(len(motions)))
        return self.animc("build", graph, "--poses", *options, status=status)

    def bones(self):
        return re.findall(r"(?m)^    G_BONE_(\w+),", self.read("g.h"))

    def run_main(self, name, body):
        self.write("main.c",
                   f'#include "{name}.h"\n{PRINT}int main(void) {{\n{body}return 0;\n}}\n')
        program = self.compile(["main.c", f"{name}.c"], PARTS)
        return reference.parse_trace(self.command(program).out)


class Playing(Case):
    def test_random_graphs_with_interrupted_fill_ups_and_fast_displays(self):
        cases, source = [], ""
        for seed in range(9 * support.SCALE):
            rng = random.Random(seed)
            graph = random_graph(rng)
            path = moa_model.write_graph(graph, self.dir / f"{seed}" / "g.moa")
            motions = {}
            for motion in graph.motions:
                keys = reference.random_motion(rng, 4, rng.sample(range(3), 2), curves=False).bones
                keys = {bone: [key for key in its if key.frame < motion.frames] or [Key(0)]
                        for bone, its in keys.items()}
                motions[moa_model.qua_name(motion)] = Motion(motion.frames, keys, motion.loop,
                                                             motion.jump)
            for name, clip in motions.items():
                self.write(path.parent / name, qua_bytes(clip))
            self.animc("build", path, "--poses", "--name", f"g{seed}", *graph.options(),
                       "--dispatch", ("table", "switch", "packed")[seed % 3])
            source += f'#include "g{seed}.c"\n' + (PRINT if seed == 0 else "")
            source += PLAYER.replace("ID", f"g{seed}")
            calls = [(0, 0.0)]
            for event in random_events(rng, graph, 250):
                calls += [(event, 0.0)] + [(-1, part / 4) for part in range(1, rng.choice([1, 4]))]
            bones = sorted({bone for clip in motions.values() for bone in clip.bones})
            cases.append((calls, expected_poses(graph, motions, bones, calls)))
        players = ", ".join(f"play_g{seed}" for seed in range(len(cases)))
        self.write("main.c", source + f"#include <stdlib.h>\nint main(int count, char **words) {{\n"
                   f"void (*const players[])(void) = {{{players}}};\n"
                   "players[atoi(words[count - 1])]();\nreturn 0;\n}\n")
        program = self.compile(["main.c"], PARTS)
        for seed, (calls, wanted) in enumerate(cases):
            with self.subTest(seed=seed):
                text = "".join(f"{event} {between}\n" for event, between in calls)
                got = reference.parse_trace(self.command(program, seed, input=text).out)
                reference.assert_traces_agree(got, wanted, 0.0005)

    def test_a_fill_up_stops_at_the_length_that_a_clip_table_sets(self):
        self.write("0.qua", qua_bytes(Motion(20, {0: [Key(0), Key(19, translation=(19, 0, 0))]})))
        clips = self.write("clips.csv", "name,frames\nm0,4\n")
        self.animc("build", self.write_graph(["0.qua"]), "--poses", "--clips", clips, "--fill", 1)
        rows = self.run_main("g", """
            static g_figure figure;
            g_state state;
            g_init(&state);
            for (unsigned frame = 2; frame < 4; frame++) {
                g_play(&state, G_M0, frame, true);
                g_animate(&state, 0.5f, &figure);
                print(0, "", figure.bones);
            }""")
        self.assertEqual([round(row[2][4], 4) for row in rows], [2.5, 3])

    @support.needs_corpus
    def test_the_fill_up_of_the_corpus(self):
        self.animc("build", MOA / "poo" / "poo.moa", "--poses", "--fill", 10)
        rows = self.run_main("poo", """
            static poo_figure figure;
            poo_state state;
            poo_init(&state);
            poo_play(&state, POO_KICK, 12, false);
            poo_animate(&state, 0, &figure);
            poo_play(&state, POO_WALK, 0, true);
            for (int step = 0; step < 10; step++) {
                poo_tick(&state, 1);
                poo_animate(&state, 0, &figure);
                for (unsigned bone = 0; bone < POO_BONE_COUNT; bone++) {
                    print(step, poo_bone_name(bone), &figure.bones[bone]);
                }
            }""")
        wanted = reference.parse_trace((MOA / "poses" / "fill-poo-kick-walk.expected").read_text())
        reference.assert_traces_agree(rows, wanted, 0.0001)


class Skeleton(Case):
    numbered = Motion(12, {5: [Key(0, turn("x", 40))], 2: [Key(0, turn("y", 40))]})
    named = Motion(12, {"leg": [Key(0, turn("z", 40))], "arm": [Key(0)], "unkeyed": []})

    def test_without_a_table_numbers_and_names_stay_apart(self):
        self.assertEqual(self.build(self.named, self.numbered).codes(), ["mixed-bones"])
        self.assertEqual(self.bones(), ["2", "5", "LEG", "ARM", "UNKEYED"])

    def test_a_table_matches_them_and_sets_the_order(self):
        table = "name,number\narm,2\ntail,\nleg,5\n"
        self.assertEqual(self.build(self.named, self.numbered, table=table).codes(), [])
        self.assertEqual(self.bones(), ["ARM", "TAIL", "LEG"])
        rows = self.run_main("g", """
            animc_transform bones[G_BONE_COUNT];
            for (unsigned motion = 0; motion <= G_MOTION_COUNT; motion++) {
                g_sample(motion, 3, bones);
                print(0, "", &bones[G_BONE_LEG]);
            }""")
        wanted = [(0, "", [*rotation, *reference.REST[4:]])
                  for rotation in (turn("z", 40), turn("x", 40), turn("x", 0))]
        reference.assert_traces_agree(rows, wanted, 0.00002)
        self.assert_freestanding(["g.c"], PARTS)

    def test_bones_that_the_table_lacks_are_kept_with_a_warning(self):
        outcome = self.build(self.named, self.numbered, table="name,number\narm,2\nlegs,\n")
        self.assertEqual(outcome.codes(), ["unknown-bone"] * 2)
        self.assertRegex(outcome.err, "did you mean.*legs")
        self.assertEqual(self.bones(), ["ARM", "LEGS", "5", "LEG"])

    def test_old_and_new_numbers_draw_a_warning(self):
        old = Motion(12, {5: [Key(0)]}, version=3)
        self.assertEqual(self.build(old, old).codes(), [])
        self.assertEqual(self.build(old, Motion(12, {5: [Key(0)]}, version=4)).codes(),
                         ["mixed-bones"])

    def test_equal_motions_share_their_keys(self):
        self.build(self.numbered, Motion(30, self.numbered.bones), Motion(12, {5: [Key(0)]}))
        self.assertEqual(re.findall(r"int16_t (g_rotations\w+)", self.read("g.c")),
                         ["g_rotations_M0"])
        self.assertIn("[G_M1] = {29.0f, 0.0f, g_tracks_M0, NULL, g_rotations_M0}", self.read("g.c"))

    def test_keys_leave_the_graphs_fingerprint_alone(self):
        prints = []
        for motion in (self.numbered, self.named):
            self.build(motion)
            prints.append(re.findall(r"define G_(?:POSES_)?FINGERPRINT (.*)", self.read("g.h")))
        self.assertEqual([a == b for a, b in zip(*prints)], [True, False])

    def test_only_poses_need_the_keys_to_be_there_and_whole(self):
        self.write("0.qua", qua_bytes(self.named)[:-1])
        clips = ["--clips", self.write("clips.csv", "name,frames,loop\nm0,20,repeat\n")]
        for qua in ("0.qua", "absent.qua"):
            self.animc("build", self.write_graph([qua]), *clips)
            outcome = self.animc("build", "g.moa", *clips, "--poses", status=1)
            self.assertEqual(len(outcome.codes()), 1)

    def test_other_keys_are_left_out_with_a_warning(self):
        motion = Motion(12, {0: [Key(0)]}, extras=[("morph", 0, 1, (1, 2, 0.5))])
        self.assertEqual(self.build(motion).codes(), ["keys-left-out"])

    @support.needs_corpus
    def test_the_real_graph_that_mixes_numbers_and_names(self):
        graph = MOA / "my" / "my3.moa"
        self.assertIn("mixed-bones", self.animc("build", graph, "--poses", "--name", "g").codes())
        self.assertEqual(len(self.bones()), 52)
        walk = self.animc("run", MOA / "my" / "walk.qua").out
        names = [row[1] for row in reference.parse_trace(walk)]
        table = "name,number\n" + "".join(f"{name},{n}\n" for n, name in enumerate(names[:26]))
        outcome = self.animc("build", graph, "--poses", "--name", "g", "--bones",
                             self.write("bones.csv", table.encode("cp932")))
        self.assertFalse({"mixed-bones", "unknown-bone"} & set(outcome.codes()))
        self.assertEqual(len(self.bones()), 26)
