"""Random selectors with hostile names, and random calls for any selector."""
from __future__ import annotations

import random
from fractions import Fraction
from typing import Any

from reference import Actor, Call, Text, quote, split_condition

ANIMATIONS = [
    "run", "Run", "run-", "r_un", "r-un", "歩く", "*/", "??/", "end\\", "int", "count", "none",
    "NULL", 'say "hi"', "%%d", "$id", "tab\there", "keep", "run_reversed", "9", "",
]
REQUESTS = ["if", "walk", "idle", "count", "None", "a_b", "a__b", "A_b", "default", "main"]
ITEMS = ["axe", "Axe", "a b", "a_b", "斧", "*/", "\\"]
SEATS = ["gunner", "gunner*", "*", "*2", "g*n*r", "", "seat_*_l"]
COUNTERS = ["pose", "count", "a b"]
STATES = ["calm", "none", "休"]
SEMAPHORES = ["smoke", "??/"]


class Generator:
    """Few names, so that tests repeat along a path and give the resolver work."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.wide_weights = seed % 3 == 2

    def name(self, pool: list[str]) -> str:
        return quote(self.rng.choice(pool))

    def names(self, pool: list[str], least: int = 1) -> str:
        return " ".join(self.name(pool) for _ in range(self.rng.randint(least, 3)))

    def state_test(self) -> str:
        rng = self.rng
        cycle = rng.randint(1, 3)
        verb = rng.choice(["inc", "get"]) + f" {rng.randrange(cycle)} of {cycle}"
        return rng.choice([
            f"human_fsm_counter {self.name(COUNTERS)} {rng.choice([verb, verb, 'once'])}",
            f"human_fsm_counter {self.name(COUNTERS)} {verb}",
            f"human_fsm{rng.choice(['', '_idle'])}_state {self.name(STATES)}",
            f"human_fsm{rng.choice(['', '_idle'])}_semaphore {self.name(SEMAPHORES)}",
        ])

    def fact_test(self, kind: int) -> str:
        low = self.rng.randint(-2, 6)
        return [
            self.rng.choice(["have_enemy", "is_brave"]),
            "human_stuff holding " + self.names(["pistol", "rifle", "smg", "mgun", "flag", "body"]),
            "human_kill_flags " + self.names(["front", "back", "blast"]),
            "item_in_hand " + self.names(ITEMS),
            "linked " + self.names(["car", "boat"], 0),
            "place_mask " + self.name(SEATS),
            f"throwing_range {low / 2} {low / 2 + self.rng.randint(0, 3)}",
            "mood " + self.names([f"m{n}" for n in range(60)]),
        ][kind]

    def condition(self, kinds: list[int]) -> str:
        rng = self.rng
        text = ""
        for i in range(rng.choice([1, 1, 1, 2, 3, 4])):
            text += rng.choice([" and ", " or ", " "]) if i else ""
            text += rng.choice(["", "", "", "", "not ", "not not "])
            kind = rng.choice(kinds)
            text += self.state_test() if kind < 0 else self.fact_test(kind)
        return text

    def anm(self) -> str:
        return self.name(ANIMATIONS) + self.rng.choice(["", "", " -1", " +1", " 0.75", " 1e-3"])

    def slots(self) -> str:
        keys = self.rng.sample(["aim", "fire", "idle"], self.rng.randint(0, 3))
        second = ["", " " + self.name(ANIMATIONS)]
        return " ".join(f"{{{key} {self.name(ANIMATIONS)}{self.rng.choice(second)}}}"
                        for key in keys)

    def bare(self) -> str:
        first = self.rng.choice(["single", self.name(ANIMATIONS)])
        return f"{self.rng.choice(['', 'wind '])}{first} {self.name(ANIMATIONS)}"

    def effects(self) -> list[str]:
        times = ["0 0", "0.25 3", "1 90"]
        parts = [f"{{semaphore {self.name(SEMAPHORES)} {self.rng.choice(times)}}}"
                 for _ in range(self.rng.randint(0, 2))]
        return parts + [f"{{state {self.name(STATES)}}}"] * self.rng.randint(0, 1)

    def switch(self) -> str:
        rng = self.rng
        payload = rng.choice([self.slots, self.bare])
        common = rng.choice(["", f"{{common {payload()}}}"])
        picks = "".join(
            f"{{pick {rng.randint(1, 3)} {'' if common and rng.random() < 0.3 else payload()}}}"
            for _ in range(rng.randint(1, 4))
        )
        return f"{{switch_by_counter {self.name(COUNTERS)} {common}{picks}}}"

    def leaf(self) -> str:
        rng = self.rng
        weights = ["1", "2", "0.5"] + (["0.01", "100", "99.99"] * 3 if self.wide_weights else [])
        entries = (f"{{weight {rng.choice(weights)} {self.anm()}}}"
                   for _ in range(rng.choice([1, 2, 3, 12])))
        parts = self.effects() + [f"{{run {self.name(['', 'r0', 'r1'])}}}"] * rng.randint(0, 1)
        rng.shuffle(parts)
        return rng.choice([
            f"{{anm {self.anm()}}}", f"{{anm {self.anm()}}}", f"{{pose {self.slots()}}}",
            f"{{walk {self.bare()}}}", f"{{type {self.name(['side', 'mega'])}}}", self.switch(),
            f"{{random_select {''.join(entries)}}}", f"{{idle {' '.join(parts)}}}",
        ])

    def rules(self, kinds: list[int], depth: int) -> str:
        rng = self.rng
        count = rng.choice([[0, 1, 3, 5, 7], [0, 0, 0, 2, 3], [0, 0, 0, 2], [0]][depth])
        items = [f"{{if {self.condition(kinds)} {self.rules(kinds, depth + 1)}}}\n"
                 for _ in range(count)]
        if rng.random() < 0.85:
            items.insert(rng.choice([count] * 9 + [count // 2]), self.leaf())
        return "".join(items)

    def request(self) -> str:
        if self.rng.random() < 0.2:  # plain tests of one predicate, as shortcuts take them
            kind = self.rng.choice([1, 3, 5, 7])
            return "".join(f"{{if {self.fact_test(kind)} {self.leaf()}}}\n"
                           for _ in range(self.rng.randint(1, 14))) + self.leaf()
        return self.rules(self.rng.sample(range(-2, 8), self.rng.choice([1, 1, 2, 3])), 0)

    def selector(self, requests: int) -> str:
        names = REQUESTS + [f"r{n}" for n in range(requests)] + ["walk"]
        return f"{{init {' '.join(self.effects())}}}\n" + "".join(
            f"{{{name} {self.request()}}}\n" for name in names
        )


def facts_for(term: list[Any], rng: random.Random) -> list[tuple[str, Any]]:
    """Facts that pass a term, or nearly."""
    name, *values = [part for part in term if part != "not"]
    if name.startswith("human_fsm"):
        return []
    if name == "human_stuff":
        name += " " + values.pop(0)
    if name == "place_mask":
        return [(name, Text(values[0].replace("*", rng.choice(["", "2", "nn_r"]))))]
    if name == "throwing_range":
        return [(name, rng.choice(values) + Fraction(rng.randint(-1, 1), 100))]
    return [(name, value) for value in values or [None] if rng.random() < 0.8]


def aimed_facts(items: list[Any], rng: random.Random) -> list[tuple[str, Any]]:
    """Facts that lead down a random path, so that deep rules are reached too."""
    tests = [item for item in items if item[0] == "if"]
    facts = []
    for item in rng.sample(tests, min(len(tests), rng.choice([0, 1, 1, 1, 1, 1, 2, 3]))):
        for term in rng.choice(split_condition([x for x in item[1:] if not isinstance(x, list)])):
            facts += facts_for(term, rng)
        facts += aimed_facts([x for x in item if isinstance(x, list)], rng)
    return facts


def play(actor: Actor, count: int, seed: int) -> tuple[str, list[tuple[Call, Any]]]:
    """Input for `run`, and the leaf that the reference gives for each of its calls."""
    rng = random.Random(seed)
    names = list(actor.requests)
    sizes = [1 + str(actor.requests[name]).count("'if'") for name in names]
    lines, results = [], []
    for request in rng.choices(names, sizes, k=count):
        command = rng.randrange(30)
        if command < 3:
            milliseconds = rng.choice([1, 700, 20000])
            actor.elapse(milliseconds)
            lines.append(f"@time {milliseconds}")
        elif command == 3:
            name = rng.choice(COUNTERS + ["forced_smoke"])
            actor.counters[name] = rng.choice([1, 5, 2**32 - 1])
            lines.append(f"@counter {quote(name)} {actor.counters[name]}")
        elif command == 4:
            actor.state = rng.choice(STATES + ["", "idle", "idle", "smoking"])
            lines.append(f"@state {quote(actor.state)}")
        elif command == 5:
            name = rng.choice(SEMAPHORES)
            actor.blocked[name] = rng.choice([0, 1, 700])
            lines.append(f"@semaphore {quote(name)} {actor.blocked[name]}")
        call = Call(request, aimed_facts(actor.requests[request], rng))
        lines.append(call.line())
        results.append((call, actor.select(call)))
    return "\n".join(lines) + "\n", results
