"""Models that a script pulls in with addxfile and addxanim."""
import re

import support
from model.common import FIXTURES, ModelTest

ARM = (FIXTURES / "arm.x").read_text()

SCRIPT = """
addxfile body, "Art\\\\ARM.X"
addxanim body, "art/wave.x"
addxfile body_node, "art/still.x"
addxanim body_node, "art/wave.x"
addxfile twin, "art/arm.x"
addxanim twin, "art/wave.x"
regobj hero, body
regobj statue, body_node
objact hero, 1
objact statue, 1
"""

# Prints the height of each wrist after 10 and 40 frames of 15 ms.
MAIN = """#include "game.h"
#include <stdio.h>
int main(void) {
    static game_state state;
    animc_scene scene;
    animc_transform bones[GAME_XFILE_MAX_NODES];
    animc_matrix world[GAME_XFILE_MAX_NODES];
    game_init(&state, 1);
    game_view(&state, &scene);
    for (int frame = 1; frame <= 40; frame++) {
        game_tick(&state);
        for (int id = GAME_OBJECT_HERO; id <= GAME_OBJECT_STATUE && frame % 30 == 10; id++) {
            int clips = game_pose(&scene, id, bones, world)->clip_count;
            printf("%d %.2f, ", clips, (double)world[GAME_XFILE_BODY_NODE_WRIST].m[1][3]);
        }
    }
    return game_model(GAME_MODEL_TWIN) != &game_xfile_body_model || game_model(GAME_MODEL_COUNT);
}
"""


class Script(ModelTest):
    def setUp(self):
        super().setUp()
        # The frame's constant is also that which would count the nodes of the model "body_node".
        self.write("art/arm.x", ARM + "Frame node_count { }\nAnimationSet never_used { }")
        self.write("art/still.x", ARM[:ARM.index("AnimationSet")])
        self.write("art/wave.x", (FIXTURES / "arm_wave.x").read_text())
        self.write("game.hsp", SCRIPT)

    def test_objects_play_clips_that_are_numbered_by_file(self):
        self.animc("build", "game.hsp", "--models", "--depfile", "game.d")
        self.assertEqual(set(re.findall(r"\w+\.x", self.read("game.d"))),
                         {"arm.x", "still.x", "wave.x"})
        self.assertIn("#define GAME_XFILE_MAX_NODES 5\n", self.read("game.h"))
        sources = [self.write("main.c", MAIN), "game.c", support.RUNTIME / "animc_model.c",
                   *support.RUNTIME.glob("animc_scene*.c")]
        self.assertEqual(self.command(self.compile(sources, "clip*")).out,
                         "2 1.00, 2 1.00, 2 -1.00, 2 -1.00, ")

    def test_an_edit_of_a_model_changes_the_fingerprint(self):
        def fingerprint():
            self.animc("build", "game.hsp", "--models")
            return re.search(r"GAME_FINGERPRINT .*", self.read("game.h"))[0]

        before = fingerprint()
        self.write("art/still.x", self.read("art/still.x").replace("8.0;", "9.0;"))
        self.assertNotEqual(fingerprint(), before)

    def test_stats_count_a_model_as_its_own_build_does(self):
        self.write("game.hsp", 'addxfile body, "art/still.x"')
        alone = re.search(r"total +(\d+)", self.animc("build", "art/still.x", "--stats").out)[1]
        self.assertRegex(self.animc("build", "game.hsp", "--models", "--stats").out,
                         f"model body +{alone} bytes")

    def test_a_missing_file_is_an_error_at_its_name(self):
        self.write("game.hsp", SCRIPT.replace("still.x", "stil.x"))
        outcome = self.animc("build", "game.hsp", "--models", status=1)
        self.assertRegex(outcome.err, r"^game.hsp:4:.*'art/stil.x'.*\[model-missing\]")
