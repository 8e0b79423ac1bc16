"""The character that benchmarks and the diff line counts are measured on."""
from __future__ import annotations

from random import Random

from character.player import Character, Condition, Motion, Rule

PRESSES = [f"press{number}" for number in range(1, 13)]
FLAGS = ["airborne", "crouching", "connected", "armed", "tired", "dead"]
LOOPS = {"once": 12, "repeat": 5, "roundtrip": 2, "still": 1}


def bench_condition(random: Random) -> Condition:
    first, second = random.sample(FLAGS[:5], 2)
    choices: list[Condition] = [first, first, ("not", first), ("and", first, ("not", second)),
                                ("or", first, second)]
    return random.choice(choices)


def bench_rules(random: Random, motion: Motion, motions: list[Motion]) -> list[Rule]:
    """Six rules on a press, a third with a window and a third with a condition. A motion that ends
    may say what follows, and one that does not may be left when a flag says so."""
    def target() -> str:
        return random.choice(motions).name

    rules = []
    for event in random.sample(PRESSES, 6):
        first, last = sorted(random.sample(range(motion.frames), 2))
        rules.append(Rule(
            target(), [event], (first, last) if random.random() < 0.35 else None,
            bench_condition(random) if random.random() < 0.35 else None,
            blend=random.choice([None, None, 0, 2, 8]), restart=random.random() < 0.1))
    if motion.loop == "once" and random.random() < 0.5:
        rules.append(Rule(target(), "end", None, random.choice([None, bench_condition(random)])))
    elif motion.loop != "once":
        rules.append(Rule(target(), None, None, random.choice(FLAGS[:2])))
    return rules


def bench_character(count: int) -> Character:
    """A third of the presses are buffered, and five `from` rules cover groups of motions."""
    random = Random(count)
    motions = [Motion("idle", 40, "repeat")]
    for number in range(1, count):
        loop = random.choices(list(LOOPS), list(LOOPS.values()))[0]
        motions.append(Motion(f"move{number}", random.randint(12, 60), loop))
    names = [motion.name for motion in motions]
    for motion in motions:
        motion.rules = bench_rules(random, motion, motions)
        motion.cues = [("swing", random.randrange(motion.frames))] * (random.random() < 0.5)
    events = {name: 6 * (at % 3 == 0) for at, name in enumerate(PRESSES)}
    events.update(jump=0, dash=4, struck=0, thrown=0)
    shared = [
        Rule(names[1], None, None, "dead", blend=8, but=[names[1]]),
        Rule(names[2], ["struck"], restart=True, blend=0, but=[names[1]]),
        Rule(names[3], ["thrown"], None, ("not", "airborne"), who=["grounded"]),
        Rule(names[-1], ["jump"], None, ("not", "tired"), blend=2, who=["grounded"]),
        Rule(names[-2], ["dash"], (4, None), who=["attacks"]),
    ]
    groups = {"grounded": names[::2], "attacks": names[1::3]}
    return Character(motions, events, FLAGS[:], groups, shared, blend=4)
