"""What `diff` says of particular edits."""
import json

import support
from test_lints import tangle

X, Y = '{anm "x"}', '{anm "y"}'
GIVES_X, GIVES_Y = '{anm "x" 1}', '{anm "y" 1}'


def switch(counter, *picks):
    return f'{{switch_by_counter "{counter}" ' + "".join(
        f'{{pick {count} single "{name}"}}' for count, name in picks) + "}"


def weights(*entries):
    return "{a {random_select " + "".join(f'{{weight {w} "{n}"}}' for w, n in entries) + "}}"


class Diff(support.TestCase):
    def diff(self, old, new, status=1):
        self.write("old.set", old)
        self.write("new.set", new)
        outcome = self.animc("diff", "old.set", "new.set", "--format", "json", status=status)
        return json.loads(outcome.out)["assets"][0]

    def changes(self, old, new):
        return [(c["subject"], c["was"], c["now"], c["input"])
                for c in self.diff(old, new)["changes"]]

    def when(self, condition):
        """How `diff` words the cases in which a condition holds."""
        changes = self.changes(f"{{a {{if {condition} {X}}}}}", f"{{a {{if {condition} {Y}}}}}")
        self.assertEqual(len(changes), 1)
        return changes[0][0].replace("a, when ", "")

    def test_equivalent_selectors_are_the_same(self):
        for old, new in (
            (f"{{a {X}}} {{b {Y}}}", f'(define "m" {{anm "%0" 1.0}}) {{b ("m" args y)}} {{a {X}}}'),
            (f"{{a {{if linked {X}}} {Y}}}", f"{{a {{if not linked {Y}}} {X}}}"),
            (f'{{a {{if terrain_pp "road" {X}}} {{if terrain_pp "water" {Y}}}}}',
             f'{{a {{if terrain_pp "water" {Y}}} {{if terrain_pp "road" {X}}}}}'),
            (weights((1, "x"), (2, "y"), (1, "x")), weights((0.5, "y"), (0.5, "x"))),
            ('{a {pose {aim "x"} {fire "y"}}}', '{a {pose {fire "y"} {aim "x"}}}'),
            (weights((1, "x"), (2, "x")), f"{{a {X}}}"),
            ("{a " + switch("c", (2, "x"), (1, "y")) + "}",
             "{a " + switch("c", (1, "x"), (1, "x"), (1, "y"), (2, "x"), (1, "y")) + "}"),
            ('{init {state "s"} {semaphore "t" 1 2}} {selector {idle {state "s"}}}',
             '{init {state "u"}} {selector {idle {state "s"}}}'),
        ):
            with self.subTest(new):
                self.assertEqual(self.diff(old, new, status=0)["verdict"], "same")

    def test_edits_of_one_word(self):
        cycle = switch("c", (1, "x"), (1, "y"))
        text = f'{{a {{if linked and have_enemy {X}}} {cycle}}} {{b {cycle}}}'
        for old, new in (("linked", "not linked"), ("and", "or"), ('"c"', '"d"')):
            with self.subTest(new):
                self.diff(text, text.replace(old, new, 1))

    def test_a_whole_period_is_not_zero(self):
        reader = f'{{b {{if human_fsm_counter "c" once {X}}}}}'
        changes = self.changes('{a {if human_fsm_counter "c" inc 0 of 1}}' + reader, "{a}" + reader)
        self.assertEqual([change[3] for change in changes], ["a\nb\n"])

    def test_a_changed_priority_gives_the_overlap(self):
        first, second = f"{{if have_enemy {X}}}", f'{{if able "a" {Y}}}'
        self.assertEqual(self.changes(f"{{a {first} {second}}}", f"{{a {second} {first}}}"), [
            ('a, when have_enemy and able "a"', GIVES_X, GIVES_Y, 'a: have_enemy, able "a"\n')])

    def test_conditions_come_back_in_their_own_words(self):
        for condition in (
            'human_stuff holding "smg" "rifle" and not have_enemy',
            'not human_stuff holding "smg" "rifle"',
            'place_mask "seat*" and not place_mask "seat1"',
            '(place_mask "a" or place_mask "b")',
            "throwing_range 2.5 10",
            "not throwing_range 0 1 and not throwing_range 5 6",
            'human_fsm_idle_state "calm" and not human_fsm_idle_semaphore "s"',
            'able "a" or able "b"',
        ):
            with self.subTest(condition):
                self.assertEqual(self.when(condition.strip("()")), condition)
        self.assertEqual(self.when('able "a" have_enemy or able "b" have_enemy'),
                         'have_enemy and (able "a" or able "b")')
        self.assertEqual(self.when("throwing_range 0 9 and not throwing_range 2 3"),
                         "(throwing_range 0 1.99 or throwing_range 3.01 9)")
        self.assertEqual(self.when('human_fsm_counter "c" inc 0 of 3'), 'counter "c" at 2 of 3')
        self.assertEqual(self.when('human_fsm_counter "c" once'), 'counter "c" above 0')
        self.assertEqual(self.when('not human_fsm_counter "c" once'), 'counter "c" at 0')
        self.assertRegex(self.when(" or ".join(f'able "{i}"' for i in range(9))), "further cases$")

    def test_only_the_chances_that_shift_are_listed(self):
        changes = self.changes(weights((2, "k"), (1, "x"), (1, "y")),
                               weights((4, "k"), (3, "x"), (1, "y")))
        self.assertEqual(changes, [
            ("a", f"{GIVES_X} 25% / {GIVES_Y} 25%", f"{GIVES_X} 37.5% / {GIVES_Y} 12.5%", None)])

    def test_small_shifts_get_enough_digits(self):
        (_, was, now, _), = self.changes(weights((100, "x"), (100, "y")),
                                         weights((100, "x"), (99.99, "y")))
        self.assertNotEqual(was, now)
        (_, was, now, _), = self.changes('{a {anm "x" 1.000001}}', '{a {anm "x" 1.000002}}')
        self.assertNotEqual(was, now)

    def test_requests_come_and_go(self):
        self.assertEqual(self.changes(f"{{a {X}}}", f"{{b {{if linked}} {Y}}}"), [
            ("request a", GIVES_X, None, "a\n"), ("request b", None, "2 rules", "b\n")])

    def test_a_switch_is_shown_by_repeating_the_call(self):
        changes = self.changes("{a " + switch("c", (2, "x"), (1, "y")) + "}",
                               "{a " + switch("c", (2, "x"), (1, "z")) + "}")
        self.assertEqual([(c[0], c[3]) for c in changes],
                         [('a, when counter "c" at 2 of 3', "a\n" * 3)])

    def test_a_counter_left_behind_shows_in_a_later_call(self):
        reader = f'{{b {{if human_fsm_counter "c" get 1 of 2 {Y}}}}}'
        (subject, was, now, calls), = self.changes(
            f'{{a {{if human_fsm_counter "c" inc 0 of 1 {X}}}}} {reader}', f"{{a {X}}} {reader}")
        self.assertEqual((subject, calls), ('counter "c" after a, when counter "c" at 0', "a\nb\n"))
        self.assertEqual((was, now), (f"1 (later, b gives {GIVES_Y})", "0 (it gives none)"))

    def test_a_difference_may_pass_from_counter_to_counter(self):
        rest = ('{b {if human_fsm_counter "c" get 1 of 2 and human_fsm_counter "d" inc 0 of 1}}'
                f'{{c {{if human_fsm_counter "d" get 1 of 2 {Y}}}}}')
        changes = self.changes('{a {if human_fsm_counter "c" inc 0 of 1}}' + rest, "{a}" + rest)
        self.assertEqual([change[3] for change in changes], ["a\nb\nc\n"])

    def test_a_renamed_counter_is_a_note_unless_a_condition_reads_it(self):
        text = "{a " + switch("c", (1, "x"), (1, "y")) + "}"
        asset = self.diff(text, text.replace('"c"', '"d"'), status=0)
        self.assertEqual(asset["notes"], ['counter "c" is now named "d"'])
        self.assertEqual(len(self.changes(text, text.replace('"c"', '"d"').replace('"y"', '"z"'))),
                         1)
        text = f'{{a {{if human_fsm_counter "c" once {X}}}}}'
        self.diff(text, text.replace('"c"', '"d"'))

    def test_the_first_state(self):
        text = ('{init {state "calm"} {semaphore "s" 5 5}} {selector '
                '{if human_fsm_idle_state "calm" '
                'and human_fsm_idle_semaphore "s" {idle {state "busy"}}}}')
        for old, new, subject, calls in (
            ('{state "calm"}', '{state "busy"}', "init, idle state",
             '@semaphore "s" 0\nselector\n'),
            ("5 5", "6 6", 'init, semaphore "s"', "@time 5000\nselector\n"),
            ('{semaphore "s" 5 5}', "", 'init, semaphore "s"', "selector\n"),
        ):
            changes = self.changes(text, text.replace(old, new))
            self.assertEqual([(change[0], change[3]) for change in changes], [(subject, calls)])

    def test_one_edit_among_thousands_of_rules(self):
        text = "{a " + "".join(f'{{if able "{i}" able "{i}x" {{anm "a{i}"}}}}'
                               for i in range(5000)) + "}"
        (_, was, now, calls), = self.changes(text, text.replace('"a4321"', '"x"'))
        self.assertEqual((was, now, calls),
                         ('{anm "a4321" 1}', GIVES_X, 'a: able "4321", able "4321x"\n'))

    def test_a_long_list_of_changes_is_cut(self):
        text = "".join(f"{{r{i} {X}}}" for i in range(230))
        asset = self.diff(text, text.replace(X, Y))
        self.assertEqual((len(asset["changes"]), asset["omitted"]), (200, 30))

    def test_past_the_budget_it_is_undecided(self):
        hard = "{a " + tangle(200)
        asset = self.diff(hard + X + "}", hard + f"{{if linked {X}}} {X}}}", status=2)
        self.assertEqual(asset["verdict"], "undecided")
        self.diff(hard + "}", "; the same\n" + hard + "}", status=0)

    def test_past_the_budget_an_edited_rule_is_still_tried(self):
        hard = "{a " + tangle(200) + "}"
        asset = self.diff(hard, hard.replace('"a150"', '"x"'))
        self.assertEqual([(c["was"], c["now"]) for c in asset["changes"]],
                         [('{anm "a150" 1}', GIVES_X)])
        self.assertIn("work budget", asset["undecided"])

    def test_a_cycle_of_two_billion(self):
        old = "{a " + switch("c", (2_000_000_000, "x"), (1, "y")) + "}"
        changes = self.changes(old, old.replace('"y"', '"z"'))
        self.assertEqual([change[3] for change in changes], ['@counter "c" 2000000000\na\n'])
        split = "{a " + switch("c", (1_999_999_999, "x"), (1, "x"), (1, "y")) + "}"
        self.assertEqual(self.diff(old, split, status=2)["verdict"], "undecided")
