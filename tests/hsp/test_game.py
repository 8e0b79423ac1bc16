"""A whole game gives up its lists untouched, however its files were saved."""
from hsp_case import GAME, HspCase

# Worked out from the script's text, in the order in which it builds them.
LISTS = {
    "ev_chip": [
        "set dir to (-1, -1, -1) .. (1, 1, 1)",
        "turn on mode OBJ_MOVE",
        "move efx to (512, 0, 0) over 24",
        "wait 24 (25 frames)",
        "delete the object",
    ],
    "ev_seed": [
        "set dir to (0, -1.5, 0)",
        "add (0, 0, 0.3926991) to ang",
        "wait 41 (43 frames)",
        "delete the object",
    ],
    "ev_wasp": [
        "set mygroup to 4",
        "turn on mode OBJ_MOVE|OBJ_BORDER",
        "set dir to (-0.25, 0.75, 0) .. (0.25, 0.75, 0)",
        "move ang to (0, 0, 0) over 10",
        "wait 10 (11 frames)",
        "move ang to (0, 0, 0.5) over 10",
        "wait 10 (11 frames)",
        "jump to 3 at 75%",
        "jump to 2",
    ],
    "ev_queen": [
        "spline pos to (-20, -30, 0) over 30, then towards (20, -30, 5)",
        "wait 30 (31 frames)",
        "spline pos to (20, -30, 5) over 30, then towards (-20, -30, 0)",
        "wait 30 (31 frames)",
        "spawn m_wasp running ev_wasp",
        "jump to 0",
    ],
    "ev_fruit_0": ["set pos to (-30, -48, 0)", "add (0, 0.125, 0) to dir", "wait 100 (101 frames)"],
    "ev_fruit_1": [
        "set pos to (-10, -48, 0)",
        "add (0.5, 0.5, 0) to scale",
        "add (0, 0.25, 0) to dir",
        "wait 50 (51 frames)",
    ],
    "ev_fruit_3": ["set pos to (30, -48, 0)", "add (0, 0.25, 0) to dir", "wait 25 (26 frames)"],
    "ev_camera": [
        "add (0, 0, 0.5) to pos",
        "wait 20 (21 frames)",
        "move efx to (512, 0, 0) over 8",
        "wait 8 (9 frames)",
    ],
    "ev_smoke": [
        "set uv to (16, 0)",
        "wait 12 (13 frames)",
        "spawn m_chip running ev_chip",
        "delete the object",
    ],
    "ev_bonus": [
        "move scale to (2, 2, 2) over 5",
        "wait 5 (6 frames)",
        "move scale to (1, 1, 1) over 5",
        "wait 5 (6 frames)",
    ],
    "ev_sink": [
        "move efx to (0, 0, 0) over 60",
        "add (0, 0.5, 0) to pos",
        "wait 60 (61 frames)",
        "spawn m_fruit_2 running ev_fruit_3",
    ],
}

SAVINGS = {
    "Shift-JIS and CR LF": lambda text: text.replace("\n", "\r\n").encode("cp932"),
    "CR and Ctrl-Z": lambda text: (text.replace("\n", "\r") + "\x1a").encode("cp932"),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "spaces for tabs": lambda text: text.replace("\t", "    ").encode(),
    "full-width spaces": lambda text: text.replace("\t", "\u3000").encode("cp932"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines": lambda text: text.replace("loop\n", "loop\n\n\n").rstrip("\n").encode(),
}


class Game(HspCase):
    def test_its_lists(self):
        self.assertEqual(self.lists_of(GAME), LISTS)
        self.assertEqual(self.animc("check", GAME).codes(), ["missing-header", "left-out"])

    def test_its_opening_scene(self):
        lines = self.animc("dump", GAME).out.splitlines()
        self.assertIn("world: border (-48, -48, -10) to (48, 48, 10), pool 200 objects", lines)
        self.assertIn(
            "object player: id 2, model m_player, mode OBJ_MOVE|OBJ_FLIP|OBJ_BORDER, "
            "pos (0, 40, 0), mygroup 1, colgroup 4",
            lines,
        )

    def test_ordinary_variation_gives_the_same_code(self):
        self.animc("build", GAME, "-o", "plain")
        for name, save in SAVINGS.items():
            with self.subTest(name):
                for path in GAME.parent.rglob("*.hsp"):
                    place = path.relative_to(GAME.parent)
                    self.write(name / place, save(path.read_text(encoding="utf-8")))
                self.animc("build", f"{name}/{GAME.name}", "-o", "plain", "--verify")

    def test_the_depfile_lists_each_include(self):
        self.animc("build", GAME, "--depfile", "game.d")
        for name in ("orchard.hsp", "lib/score.hsp", "lib/effects.hsp"):
            self.assertIn(name, self.read("game.d"))
