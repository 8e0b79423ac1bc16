"""A small edit to a large selector changes few lines of generated code."""
import random

import support

MOST_LINES = 15
ITEMS = ["pistol", "smg", "rifle", "mgun", "bazooka", "flamer"]


def known_term(rng):
    return rng.choice([
        "have_enemy", f'human_stuff holding "{rng.choice(ITEMS)}"', f'able "a{rng.randrange(30)}"',
        f'place_mask "seat{rng.randrange(6)}"', f'item_in_hand "i{rng.randrange(12)}"'])


def known_choice(rng):
    if rng.random() < 0.25:
        return "{random_select " + "".join(
            f'{{weight {rng.randint(1, 5)} "clip{rng.randrange(300)}"}}' for _ in range(3)) + "}"
    return f'{{anm "clip{rng.randrange(300)}"}}'


def large_selector(rng):
    return [(f"r{i}",
             [f"{{if {known_term(rng)} {known_choice(rng)}}}" for _ in range(rng.randrange(4))]
             + [known_choice(rng)]) for i in range(200)]


def with_rule(rng, requests, rule):
    at = rng.randrange(len(requests))
    name, rules = requests[at]
    place = rng.randrange(len(rules))
    return [*requests[:at], (name, [*rules[:place], rule, *rules[place:]]), *requests[at + 1:]]


def with_request(rng, requests, rule):
    at = rng.randrange(len(requests))
    return [*requests[:at], ("r100b", [rule]), *requests[at:]]


EDITS = {
    "a rule with known names": lambda rng, requests: with_rule(
        rng, requests, f'{{if {known_term(rng)} {{anm "clip{rng.randrange(300)}"}}}}'),
    "a rule with a new fact and a new animation": lambda rng, requests: with_rule(
        rng, requests, '{if able "a1b" {anm "clip1b"}}'),
    "a request with a new animation": lambda rng, requests: with_request(
        rng, requests, '{anm "clip1b"}'),
    "a rule with a new seat and a random choice": lambda rng, requests: with_rule(
        rng, requests,
        '{if place_mask "seat1*" {random_select {weight 1 "clip1b"} {weight 2 "clip7"}}}'),
    "a request with a rule and a default": lambda rng, requests: with_request(
        rng, requests, '{if able "a1b" {anm "clip1b"}} {anm "clip7"}'),
}


class StableOutput(support.TestCase):
    def generated(self, requests):
        self.write("a.set", "".join(f"{{{name} {' '.join(rules)}}}\n" for name, rules in requests))
        self.animc("build", "a.set")
        return [self.read(name).splitlines() for name in ("a.h", "a.c")]

    def changed_lines(self, before, after):
        """Lines removed plus lines added."""
        self.write("before", "\n".join(before[0] + before[1]))
        self.write("after", "\n".join(after[0] + after[1]))
        lines = self.command("diff", "before", "after", status=None).out.splitlines()
        return [line for line in lines if line[0] in "<>"]

    @support.needs("diff")
    def test_an_added_rule_or_request(self):
        most = dict.fromkeys(EDITS, 0)
        for seed in range(6 * support.SCALE):
            rng = random.Random(seed)
            requests = large_selector(rng)
            before = self.generated(requests)
            for name, edit in EDITS.items():
                changed = self.changed_lines(before, self.generated(edit(rng, requests)))
                self.assertLessEqual(len(changed), MOST_LINES,
                                     "\n".join([f"{name}, {seed}", *changed]))
                most[name] = max(most[name], len(changed))
        self.assertGreater(min(most.values()), 2)
        print("most lines changed:", most)
