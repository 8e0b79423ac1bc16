"""Selectors that are hard for the solver: its memory, and what it can still decide."""
import random
import resource
import unittest

import support


def tangled(count):
    """Rules that share facts in no order, which no decision diagram holds."""
    rng = random.Random(1)
    return "{r\n" + "".join(
        f'{{if f{rng.randrange(30)} not g{rng.randrange(30)} able "a{n % 500}" {{anm "a{n}"}}}}\n'
        for n in range(count)) + '{anm "z"} {anm "late"}}'


def seats(results):
    return "{r " + "".join(f'{{if place_mask "*s{n}_*" {{anm "{result}"}}}}'
                           for n, result in enumerate(results)) + "}"


class Growth(support.TestCase):
    def check_within(self, megabytes, *arguments):
        limit = megabytes << 20
        return self.animc("check", "a.set", *arguments, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_DATA, (limit, limit)))

    @unittest.skipIf(support.SANITIZED, "the sanitizers cannot live within a memory limit")
    def test_memory_is_in_step_with_the_rules(self):
        for count, megabytes in ((50, 20), (16000, 120)):
            self.write("a.set", tangled(count))
            self.assertIn("rule-after-default", self.check_within(megabytes).codes())

    @unittest.skipIf(support.SANITIZED, "the sanitizers cannot live within a memory limit")
    def test_lints_that_are_off_do_not_run_the_solver(self):
        self.write("a.set", tangled(50))
        outcome = self.check_within(4, "-Wno-hidden-rule", "-Wno-contradictory-condition")
        self.assertEqual(outcome.codes(), ["rule-after-default"])

    def test_overlapping_seats_differ_and_the_input_shows_it(self):
        self.write("old.set", seats("abcdefghijkl"))
        self.write("new.set", seats("abcdeXghijkl"))
        out = self.animc("diff", "old.set", "new.set", status=1).out
        call = out.split("input: ")[1].splitlines()[0]
        self.assertIn('"f"', self.animc("run", "old.set", input=call).out)
        self.assertIn('"X"', self.animc("run", "new.set", input=call).out)

    def test_sampled_seats_never_prove_two_selectors_the_same(self):
        self.write("old.set", seats("abcdefghijkl"))
        both = '{r {if place_mask "*s3_*" and place_mask "*s7_*" {anm "both"}}'
        self.write("new.set", seats("abcdefghijkl").replace("{r", both))
        self.assertNotEqual(self.animc("diff", "old.set", "new.set", status=None).status, 0)

    def test_swapped_entries_are_the_same_with_a_note(self):
        self.write("old.set", '{r {random_select {weight 1 "a"} {weight 2 "b"}}}')
        self.write("new.set", '{r {random_select {weight 2 "b"} {weight 1 "a"}}}')
        self.assertIn("request r is written differently, so the fingerprint changes",
                      self.animc("diff", "old.set", "new.set").out)
        self.write("new.set", '{r {random_select {weight 2 "a"} {weight 4 "b"}}} ; rescaled')
        self.assertNotIn("fingerprint", self.animc("diff", "old.set", "new.set").out)
