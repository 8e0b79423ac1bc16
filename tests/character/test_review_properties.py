"""`diff`, the lints and `explain --input` on seeded characters, held to the naive player."""
import json
import re

import support
from character import seeded
from character.player import Player, input_text, lines_of, text_of, trace


def ticks_of(text, character):
    """Reads an input that `diff` printed, as one version of the character takes it."""
    by_number = {str(character.number(name)): name for name in character.events}
    ticks, flags = [], frozenset()
    for word in text.replace("?", "").split():
        if word[0] in "+-":
            flags = flags | {word[1:]} if word[0] == "+" else flags - {word[1:]}
            continue
        name, _, count = word.partition("*")
        ticks += [(None if name == "0" else by_number.get(name, name), flags)] * int(count or 1)
    return ticks


class Properties(support.TestCase):
    def test_a_change_has_an_input_that_shows_it_and_same_has_none(self):
        verdicts = []
        for seed in range(72 * support.SCALE):
            old = seeded.character(seed // 3)
            new = seeded.edited(seed, old)
            self.write("old.animc", text_of(old))
            self.write("new.animc", text_of(new))
            outcome = self.animc("diff", "old.animc", "new.animc", "--format", "json", status=None)
            self.assertIn(outcome.status, (0, 1), f"seed {seed}\n{outcome.err}")
            verdicts.append(outcome.status)
            [asset] = json.loads(outcome.out)["assets"]
            for change in asset["changes"]:
                self.check_change(change, old, new, f"seed {seed}: {change}")
            if outcome.status == 0:
                ticks = seeded.ticks(seed, new, 1500)
                self.assertEqual(trace(old, ticks, True), trace(new, ticks, True), f"seed {seed}")
        self.assertGreater(min(verdicts.count(0), verdicts.count(1)), len(verdicts) // 6)

    def check_change(self, change, old, new, where):
        is_of_marks = ", cue " in change["subject"] or ", box " in change["subject"]
        if not change.get("input"):
            self.assertTrue(is_of_marks, where)
            return
        in_detail = change.get("options") == "--details"
        self.assertTrue(in_detail or not is_of_marks, where)
        text = change["input"]
        self.assertNotEqual(trace(old, ticks_of(text, old), in_detail),
                            trace(new, ticks_of(text, new), in_detail), where)
        printed = [self.animc("run", name, *["--details"] * in_detail, input=text).out
                   for name in ("old.animc", "new.animc")]
        self.assertNotEqual(*printed, where)

    def test_nothing_that_a_lint_calls_dead_ever_happens(self):
        codes = set()
        for seed in range(60 * support.SCALE):
            character = seeded.character(seed)
            lines = lines_of(character)
            self.write("a.animc", text_of(character))
            found = re.findall(r"(?m)^a\.animc:(\d+):\d+: warning: .*\[([a-z-]+)\]$",
                               self.animc("check", "a.animc").err)
            codes |= {code for _, code in found}
            dead = {id(lines[int(line) - 1][1]): line for line, _ in found}
            player = Player(character)
            for event, flags in seeded.ticks(seed, character, 1000):
                player.tick(event, flags)
                happened: list[object] = [player.motion, *player.fired]
                self.assertEqual([dead[id(each)] for each in happened if id(each) in dead], [],
                                 f"seed {seed}")
        self.assertLessEqual({"hidden-rule", "dead-window", "dead-rule", "unreachable-motion"},
                             codes)

    def test_explain_names_the_rule_that_took_each_press(self):
        for seed in range(20 * support.SCALE):
            character = seeded.character(seed)
            line_of = {id(what): number + 1 for number, (_, what) in enumerate(lines_of(character))}
            # No event comes twice running, since those are told as one.
            ticks = seeded.ticks(seed, character, 200)
            ticks = [(event if i % 2 else None, flags) for i, (event, flags) in enumerate(ticks)]
            player, expected, buffered_on = Player(character), {}, 0
            for tick, (event, flags) in enumerate(ticks):
                player.tick(event, flags)
                if player.took:
                    expected[tick if event else buffered_on] = line_of[id(player.fired[0])]
                elif event:
                    expected[tick] = None
                    buffered_on = tick if character.events[event] else buffered_on
            self.write("a.animc", text_of(character))
            out = self.animc("explain", "a.animc", "--input", "-", input=input_text(ticks)).out
            entries = re.findall(r"(?m)^tick (\d+): (.*)\n  (?:a\.animc:(\d+))?", out)
            told = {int(tick): int(line) if "taken" in text else None
                    for tick, text, line in entries}
            self.assertEqual(told, expected, f"seed {seed}")
