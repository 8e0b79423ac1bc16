"""Random characters, inputs and edits, each from a seeded generator."""
from __future__ import annotations

import copy
from random import Random

from character.player import Character, Condition, Motion, Rule, Tick, Window

EVENTS = ["punch", "kick", "jump", "struck", "guard"]
FLAGS = ["airborne", "crouching", "connected", "armed"]


def window(random: Random, frames: int) -> Window:
    first, last = sorted((random.randrange(frames), random.randrange(frames)))
    return random.choice([(first, last), (first, last), (first, None), (None, last), (last, last)])


def condition(random: Random, flags: list[str], depth: int = 2) -> Condition:
    if depth == 0 or random.random() < 0.4:
        return random.choice(flags)
    word = random.choice(["not", "and", "or"])
    return (word, *(condition(random, flags, depth - 1) for _ in range(1 if word == "not" else 2)))


def rule(random: Random, character: Character, frames: int, is_plain: bool = False) -> Rule:
    """A plain one is such as a .moa could say."""
    target = random.choice(character.motions)
    events = random.sample(list(character.events), random.choice([1, 1, 1, 2]))
    made = Rule(target.name, events, hold=random.random() < 0.1)
    made.window = window(random, frames) if random.random() < 0.5 else None
    made.at = random.randrange(target.frames) if random.random() < 0.3 else 0
    made.blend = random.choice([None, None, 0] + [1, 3, 7] * (not is_plain))
    if is_plain:
        return made
    made.on = random.choice([events] * 6 + ["none", "end", "end", None])
    made.restart = random.random() < 0.2
    if character.flags and (made.on is None or random.random() < 0.4):
        made.condition = condition(random, character.flags)
    if made.on is None and made.window is None and made.condition is None:
        made.window = window(random, frames)
    return made


def shared_rule(random: Random, character: Character, is_plain: bool = False) -> Rule:
    names = [motion.name for motion in character.motions] + list(character.groups)
    made = rule(random, character, min(motion.frames for motion in character.motions), is_plain)
    made.who = random.sample(names, 2) if random.random() < 0.5 else None
    made.but = random.sample(names, random.choice([0, 1]))
    return made


def add_marks(random: Random, motion: Motion) -> None:
    for _ in range(random.randrange(3)):
        motion.cues.append((random.choice(["step", "swing"]), random.randrange(motion.frames)))
    for _ in range(random.randrange(3)):
        area = (random.randint(-30, 30), random.randint(-30, 30), random.randint(1, 9), 4)
        motion.boxes.append((random.choice(["hit", "hurt"]), window(random, motion.frames), area))


def character(seed: int) -> Character:
    """One in four has no flag, buffer, cue or blend of its own."""
    random = Random(seed)
    is_plain = seed % 4 == 3
    motions = [Motion(f"m{i}", random.choice([1, 2, 4, 7, 9, 14]),
                      random.choice(["once"] * 4 + ["repeat", "roundtrip", "still", "jump"]))
               for i in range(random.randint(3, 7))]
    names = [motion.name for motion in motions]
    made = Character(motions, {name: 0 if is_plain else random.choice([0, 0, 1, 3, 6])
                               for name in EVENTS[:random.randint(2, 5)]})
    made.flags = [] if is_plain else FLAGS[:random.randint(0, 4)]
    made.blend = random.choice([0, 0, 2, 5])
    made.start = random.choice([None, random.choice(names)])
    made.numbers = random.choice([{}, {}, {"kick": 1}, {"punch": 70000, "kick": 2}])
    made.groups = {"outer": ["inner", random.choice(names)], "inner": random.sample(names, 2)}
    made.shared = [shared_rule(random, made, is_plain) for _ in range(random.randrange(4))]
    for motion in motions:
        motion.jump = random.randrange(motion.frames) if motion.loop == "jump" else 0
        motion.rules = [rule(random, made, motion.frames, is_plain)
                        for _ in range(random.randint(1, 4))]
        if not is_plain:
            add_marks(random, motion)
    return made


def ticks(seed: int, played: Character, count: int) -> list[Tick]:
    """Busy stretches and quiet ones take turns, so that motions also end and buffers run out."""
    random = Random(seed)
    made: list[Tick] = []
    flags: frozenset[str] = frozenset()
    while len(made) < count:
        chance = random.choice([0.05, 0.3, 0.9])
        for _ in range(20):
            if played.flags and random.random() < 0.2:
                flags ^= {random.choice(played.flags)}
            event = random.choice(list(played.events)) if random.random() < chance else None
            made.append((event, flags))
    return made[:count]


def edited(seed: int, original: Character) -> Character:
    """The character after one small edit, which may or may not change what it does."""
    random = Random(seed)
    made = copy.deepcopy(original)
    motion = random.choice(made.motions)
    chosen = random.choice(motion.rules)
    kind = seed % 12
    if kind == 0:
        motion.rules.remove(chosen)
    elif kind == 1:
        motion.rules.insert(random.randrange(len(motion.rules)), rule(random, made, motion.frames))
    elif kind == 2:
        chosen.window = window(random, motion.frames)
    elif kind == 3:
        made.flags.insert(0, "fresh")
        chosen.condition = condition(random, made.flags)
    elif kind == 4:
        chosen.hold = not chosen.hold
    elif kind == 5:
        motion.rules.reverse()
    elif kind == 6:
        made.events[random.choice(list(made.events))] += 1
    elif kind == 7:
        made.blend += 1
    elif kind == 8:
        motion.frames += 1
    elif kind == 9:
        add_marks(random, motion)
    elif kind == 10:
        made.shared.append(shared_rule(random, made))
    else:
        made.groups["inner"].pop()
    return made
