"""Each lint: when it speaks, whom it names, and when it stays quiet."""
import re

import support


def tangle(size):
    """Rules whose conditions no order of facts keeps small."""
    return "".join(
        f'{{if able "{i}" and able "{(i * 7 + 3) % size}" and not able "{(i * 31 + 5) % size}x" '
        f'and able "{(i * 17 + 1) % size}y" {{anm "a{i}"}}}}\n' for i in range(size))


class Lints(support.TestCase):
    def lint(self, text, *options):
        """The line and code of each warning, and the lines of the notes."""
        self.write("a.set", text)
        self.err = self.animc("check", "a.set", *options).err
        warnings = re.findall(r"a.set:(\d+):\d+: warning: .* \[(.*)\]", self.err)
        notes = re.findall(r"a.set:(\d+):\d+: note", self.err)
        return [(int(line), code) for line, code in warnings], [int(line) for line in notes]

    def test_duplicate_request(self):
        self.assertEqual(self.lint('{a {anm "x"}}\n{a {anm "y"}}'),
                         ([(2, "duplicate-request")], [1]))

    def test_rule_after_default(self):
        text = '{a {anm "x"}\n{if have_enemy {anm "y"} {anm "z"}}\n{anm "z"}}'
        self.assertEqual(self.lint(text),
                         ([(2, "rule-after-default"), (3, "rule-after-default")], [1, 1]))
        self.assertEqual(self.lint(text, "-Wno-rule-after-default"), ([], []))
        self.animc("check", "a.set", "--werror", status=1)
        self.assertIn("rule-after-default", self.animc("build", "a.set").codes())

    def test_contradictions(self):
        for condition in (
            "have_enemy and not have_enemy",
            'terrain_pp "road" terrain_pp "water"',
            'place_mask "seat1" and not place_mask "s*t*"',
            'place_mask "\u0448*" and place_mask "\u0449*"',
            "throwing_range 0 5 and throwing_range 5.01 9",
            'linked "car" and not linked',
            'human_fsm_counter "c" once and human_fsm_counter "c" once',
            'human_fsm_counter "c" get 0 of 4 and human_fsm_counter "c" get 1 of 2',
        ):
            with self.subTest(condition):
                self.assertEqual(self.lint(f"{{a {{if {condition}}}}}"),
                                 ([(1, "contradictory-condition")], []))

    def test_conditions_that_only_look_contradictory(self):
        for condition in (
            'item_in_hand "grenade" and item_in_hand "m24"',
            'place_mask "seat*" and place_mask "*1" and not place_mask "seat1"',
            "throwing_range 0 5 and throwing_range 5 9",
            'human_fsm_counter "c" inc 0 of 2 and human_fsm_counter "c" inc 1 of 2',
            'human_fsm_counter "c" get 77777 of 100000 and human_fsm_counter "c" get 0 of 11',
            'own "x" and not own',
        ):
            with self.subTest(condition):
                self.assertEqual(self.lint(f"{{a {{if {condition}}}}}"), ([], []))

    def test_contradiction_of_an_outer_if(self):
        self.assertEqual(self.lint("{a {if have_enemy\n{if linked\n{if not have_enemy}}}}"),
                         ([(3, "contradictory-condition")], [1]))

    def test_a_hidden_rule_names_the_winners(self):
        seats = '{a {if have_enemy}\n{if place_mask "seat*"}\n{if place_mask "seat1"}}'
        self.assertEqual(self.lint(seats), ([(3, "hidden-rule")], [2]))
        self.assertIn("the 'if' at a.set:2 always wins", self.err)
        self.assertEqual(self.lint('{a {if linked}\n{if not linked}\n{anm "x"}}'),
                         ([(3, "hidden-rule")], [1, 2]))
        many = "".join(f'{{if able "{i}"}}\n' for i in range(5))
        either = " or ".join(f'able "{i}"' for i in range(5))
        self.assertEqual(self.lint(f"{{a {many}{{if {either}}}}}"),
                         ([(6, "hidden-rule")], [1, 2, 3]))
        self.assertIn("and so do others", self.err)

    def test_repeated_animation(self):
        text = ('{a {random_select {weight 1 "x"}\n{weight 1 "y"}\n{weight 1 "x" 2}}}'
                '{b {random_select {weight 1 "x"} {weight 1 ""}}}')
        self.assertEqual(self.lint(text), ([], []))
        self.assertEqual(self.lint(text, "-Wrepeated-animation"),
                         ([(3, "repeated-animation")], [1]))

    def test_no_choice(self):
        text = ('{a {if have_enemy {if linked {anm "x"}}}\n'
                '{if able "a" {if linked {anm "x"}} {if not linked {anm "y"}}}\n{anm "z"}}\n'
                "{b {if have_enemy}}")
        self.assertEqual(self.lint(text), ([], []))
        self.assertEqual(self.lint(text, "-Wdead-end"), ([(1, "dead-end")], [3]))
        self.assertIn("when have_enemy and not linked;", self.err)

    def test_unused_clip(self):
        self.write("clips.csv", "name\nx\nspare\n")
        self.lint('{a {anm "x"}}', "--clips", "clips.csv")
        self.assertRegex(self.err, r"^clips.csv:3:1: warning: .*'spare'.*\[unused-clip\]")

    def test_a_long_list_is_within_the_budget(self):
        rules = "".join(f'{{if have_enemy able "{i}" able "{i}x"}}\n' for i in range(10000))
        self.assertEqual(self.lint(f'{{a {rules}{{if able "5" able "5x" have_enemy}}}}'),
                         ([(10001, "hidden-rule")], [6]))

    def test_past_the_budget_only_sure_things_are_said(self):
        text = "".join(f"{{{name} {tangle(200)}}}" for name in "abc")
        text += "{d " + tangle(200) + '{anm "x"}\n{anm "y"}}\n{e {if linked}\n{if linked}}'
        self.assertEqual(self.lint(text)[0], [(802, "rule-after-default"), (804, "hidden-rule")])

    @support.needs_corpus
    def test_real_selectors(self):
        folder = support.CORPUS / "gem" / "mow2" / "properties" / "animation_selector"
        found = {}
        for path in folder.glob("*.set"):
            err = self.animc("check", path).err
            found[path.name] = re.findall(r"(\w+\.\w+):\d+:\d+: warning: .*\[(.*)\]", err)
        self.assertEqual(len(found), 6)
        self.assertEqual({name: warnings for name, warnings in found.items() if warnings}, {
            "dog.set": [("dog.set", "duplicate-request")],
            "human.set": [("human_idle.inc", "rule-after-default")] * 4,
        })
