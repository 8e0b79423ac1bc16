"""Random selectors, and their meaning worked out by trying everything. It shares nothing with
the compiler.

A rule is ("if", alternatives, rules), ("leaf", name), ("random", [(weight, name)]),
("switch", counter, [(count, name)]) or ("idle", state). An alternative is a list of
(negated, term).
"""
import copy
import itertools
from fnmatch import fnmatchcase
from fractions import Fraction

LARGEST = 2**32 - 1
PERIOD = 6  # every modulus and cycle below divides it

PATTERNS = ["a*", "*b", "ab", "a", "*"]
# Each theme has the terms that a selector may use, and all that a game could say about them.
THEMES = {
    "flags": ([("fact", "have_enemy"), ("fact", "human_hold_strap")],
              [{"have_enemy"}, {"human_hold_strap"}, {"have_enemy", "human_hold_strap"}]),
    "hands": ([("any", "human_stuff holding", v) for v in (["smg"], ["rifle"], ["smg", "rifle"])],
              [{'human_stuff holding "smg"'}, {'human_stuff holding "rifle"'}]),
    "death": ([("all", "human_kill_flags", v) for v in (["go"], ["run"], ["run", "go"])],
              [{'human_kill_flags "go"'}, {'human_kill_flags "run"'},
               {'human_kill_flags "go"', 'human_kill_flags "run"'}]),
    "links": ([("fact", "linked"), ("all", "linked", ["car"])],
              [{"linked"}, {"linked", 'linked "car"'}]),
    "seats": ([("seat", pattern) for pattern in PATTERNS],
              [{("seat", name)} for name in ("a", "ab", "ax", "axb", "b", "x")]),
    "range": ([("range", *ends) for ends in ((0, 5), (5, 10), (2, 3), (0, 10))],
              [{("range", metres)} for metres in (1, 2.5, 5, 7, 11)]),
    "count": ([("once", "c"), ("inc", "c", 0, 2), ("inc", "c", 1, 3), ("get", "c", 1, 2),
               ("get", "c", 0, 3), ("get", "c", 0, 1), ("inc", "c", 0, 1)], []),
    "other": ([("once", "d"), ("inc", "d", 0, 2), ("get", "d", 1, 2)], []),
    "moods": ([("state", "calm"), ("state", "busy"), ("free", "s")], []),
}
NAMES = ["x", "y", "z"]


class Maker:
    def __init__(self, rng):
        self.rng = rng
        self.themes = rng.sample(sorted(THEMES), 2)
        if "other" in self.themes:
            self.themes = ["count", "other"]
        self.terms = [term for theme in self.themes for term in THEMES[theme][0]]

    def situations(self):
        choices = [[set()] + THEMES[theme][1] for theme in self.themes]
        return [first | second for first, second in itertools.product(*choices)]

    def condition(self):
        rng = self.rng
        return [[(rng.random() < 0.3, rng.choice(self.terms)) for _ in range(rng.choice([1, 1, 2]))]
                for _ in range(rng.choice([1, 1, 1, 2]))]

    def choice(self):
        rng = self.rng
        roll = rng.random()
        if roll < 0.3 and "count" in self.themes:
            counts = rng.choice([[1], [1, 1], [2], [1, 2], [1, 1, 1], [3, 3]])
            return ("switch", "c", [(count, rng.choice(NAMES[:2])) for count in counts])
        if roll < 0.3 and "moods" in self.themes:
            return ("idle", rng.choice(["calm", "busy"]))
        if roll > 0.85:
            return ("random", [(rng.choice([1, 2]), rng.choice(NAMES[:2])) for _ in range(3)])
        return ("leaf", rng.choice(NAMES))

    def rules(self, depth=0):
        rng = self.rng
        count = rng.choice([[1, 2, 3], [0, 0, 1], [0]][depth])
        rules = [("if", self.condition(), self.rules(depth + 1)) for _ in range(count)]
        if rng.random() < 0.85:
            rules.insert(count if rng.random() < 0.9 else 0, self.choice())
        return rules

    def selector(self):
        return {"a": self.rules(), "b": self.rules()}

    def edited(self, selector):
        """A small edit, which often changes nothing."""
        rng = self.rng
        selector = copy.deepcopy(selector)
        lists = [rules for top in selector.values() for rules in lists_in(top)]
        rules = rng.choice([rules for rules in lists if rules])
        at = rng.randrange(len(rules))
        rule = rules[at]
        roll = rng.randrange(7)
        if roll == 0:
            del rules[at]
        elif roll == 1:
            rng.shuffle(rules)
        elif roll <= 3:
            rules.insert(at, ("if", self.condition(), copy.deepcopy(rules[at:])))
        elif rule[0] == "if" and roll == 4:
            rule[1].reverse()
            rule[1][0].reverse()
        elif rule[0] == "if":
            rules[at] = ("if", self.condition(), rule[2])
        elif rule[0] == "random":
            rules[at] = ("random", [(weight * 3, name) for weight, name in reversed(rule[1])])
        elif rule[0] == "switch" and sum(count for count, _ in rule[2]) == 3:
            rules[at] = ("switch", "c", rule[2] * 2)
        else:
            rules[at] = self.choice()
        return selector


def lists_in(rules):
    yield rules
    for rule in rules:
        if rule[0] == "if":
            yield from lists_in(rule[2])


def term_source(term):
    kind = term[0]
    if kind in ("any", "all"):
        return term[1] + "".join(f' "{value}"' for value in term[2])
    return {
        "fact": "{}", "seat": 'place_mask "{}"', "range": "throwing_range {} {}",
        "once": 'human_fsm_counter "{}" once', "inc": 'human_fsm_counter "{}" inc {} of {}',
        "get": 'human_fsm_counter "{}" get {} of {}', "state": 'human_fsm_idle_state "{}"',
        "free": 'human_fsm_idle_semaphore "{}"',
    }[kind].format(*term[1:])


def rule_lines(rule):
    """Pairs of a line and the rule that starts on it."""
    if rule[0] == "if":
        words = " or ".join(" and ".join("not " * negated + term_source(term) for negated,
                                         term in run)
                            for run in rule[1])
        return [("{if " + words, rule), *(p for r in rule[2] for p in rule_lines(r)), ("}", None)]
    if rule[0] == "random":
        text = "random_select" + "".join(f' {{weight {w} "{name}"}}' for w, name in rule[1])
    elif rule[0] == "switch":
        text = f'switch_by_counter "{rule[1]}"' + "".join(
            f' {{pick {count} single "{name}"}}' for count, name in rule[2])
    else:
        text = ('anm "{}"' if rule[0] == "leaf" else 'idle {{state "{}"}}').format(rule[1])
    return [("{" + text + "}", rule)]


def lines_of(selector):
    lines = []
    for name, rules in selector.items():
        lines += [("{" + name, None), *(p for rule in rules for p in rule_lines(rule)), ("}", None)]
    return lines


def source_of(selector):
    return "".join(line + "\n" for line, _ in lines_of(selector))


def reduced(value):
    return value if value in (0, LARGEST) else 1 + (value - 1) % PERIOD


def holds(term, facts, actor):
    kind, subject = term[:2]
    if kind == "fact":
        return subject in facts
    if kind in ("any", "all"):
        return (any if kind == "any" else all)(f'{subject} "{v}"' in facts for v in term[2])
    if kind in ("seat", "range"):
        given = [fact[1] for fact in facts if fact[0] == kind]
        return any(fnmatchcase(g, subject) if kind == "seat" else subject <= g <= term[2]
                   for g in given)
    if kind == "state":
        return actor["state"] == subject
    value = actor[subject]
    if kind == "free":
        return value == 0
    if kind == "once":
        actor[subject] = 0
        return value != 0
    if kind == "inc":
        actor[subject] = value = reduced((value + 1) % 2**32)
    return value % term[3] == term[2]


def call(rules, facts, actor, taken=None):
    """The chance of each result. It changes the actor, and adds the rules it takes to `taken`."""
    for rule in rules:
        if rule[0] == "if" and not any(
                all(holds(term, facts, actor) != negated for negated, term in run)
                for run in rule[1]):
            continue
        if taken is not None:
            taken.add(id(rule))
        if rule[0] == "if":
            return call(rule[2], facts, actor, taken)
        if rule[0] == "random":
            total = sum(weight for weight, _ in rule[1])
            return {("leaf", name): Fraction(sum(w for w, n in rule[1] if n == name), total)
                    for _, name in rule[1]}
        if rule[0] == "switch":
            cycle = [name for count, name in rule[2] for _ in range(count)]
            place = actor[rule[1]] % len(cycle)
            actor[rule[1]] = (place + 1) % len(cycle)
            return {("walk", cycle[place]): 1}
        if rule[0] == "idle":
            actor["state"] = rule[1]
        return {rule: 1}
    return {}


def settings(maker):
    """By part of the state, the values that a game could give it."""
    parts = {}
    if "count" in maker.themes:
        parts["c"] = [*range(PERIOD + 1), LARGEST]
    if "other" in maker.themes:
        parts["d"] = [0, 1, 2, LARGEST]
    if "moods" in maker.themes:
        parts.update(state=[None, "calm", "busy"], s=[0, 1])
    return parts


def behave_alike(maker, old, new):
    """Plays both side by side through every pair of states that calls and settings can reach."""
    parts = settings(maker)
    situations = maker.situations()
    start = {part: values[0] for part, values in parts.items()}
    queue = [(start, start)]
    seen = set()
    while queue:
        left, right = queue.pop()
        key = (*left.values(), *right.values())
        if key in seen:
            continue
        seen.add(key)
        for request, facts in itertools.product(old, situations):
            after = (dict(left), dict(right))
            if call(old[request], facts, after[0]) != call(new[request], facts, after[1]):
                return False
            queue.append(after)
        queue += [({**left, part: value}, {**right, part: value})
                  for part, values in parts.items() for value in values]
    return True


def dead_lines(maker, selector):
    """The lines of the outermost rules that nothing can take."""
    parts = settings(maker)
    taken = set()
    for rules, facts, values in itertools.product(
            selector.values(), maker.situations(), itertools.product(*parts.values())):
        call(rules, facts, dict(zip(parts, values)), taken)
    live_lists = list(selector.values()) + [
        rule[2] for _, rule in lines_of(selector) if id(rule) in taken and rule[0] == "if"]
    dead = {id(rule) for rules in live_lists for rule in rules} - taken
    return [number for number, (_, rule) in enumerate(lines_of(selector), 1) if id(rule) in dead]
