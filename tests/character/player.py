"""A character as plain data, its text, and a naive player of it.

The player follows the description of a tick step by step, and shares nothing with the compiler: it
keeps groups as lists, conditions as trees, and tries every rule on every tick.
"""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterable, Optional, Union

# A flag's name, ("not", a), ("and", a, b) or ("or", a, b).
Condition = Union[str, tuple]
Window = tuple[Optional[int], Optional[int]]
Tick = tuple[Optional[str], frozenset[str]]


@dataclass
class Rule:
    target: str
    on: list[str] | str | None = None  # events, "none" or "end"
    window: Window | None = None
    condition: Condition | None = None
    at: int = 0
    blend: int | None = None
    restart: bool = False
    hold: bool = False
    who: list[str] | None = None  # of a shared rule; None is all
    but: list[str] = field(default_factory=list)


@dataclass
class Motion:
    name: str
    frames: int
    loop: str = "once"
    jump: int = 0
    rules: list[Rule] = field(default_factory=list)
    cues: list[tuple[str, int]] = field(default_factory=list)
    boxes: list[tuple[str, Window, tuple[int, int, int, int]]] = field(default_factory=list)


@dataclass
class Character:
    motions: list[Motion]
    events: dict[str, int]  # the buffer of each, or 0
    flags: list[str] = field(default_factory=list)
    groups: dict[str, list[str]] = field(default_factory=dict)
    shared: list[Rule] = field(default_factory=list)
    blend: int = 0
    start: str | None = None
    numbers: dict[str, int] = field(default_factory=dict)  # of the events that state one

    def number(self, event: str | None) -> int:
        if event is None or event in self.numbers:
            return self.numbers.get(event or "", 0)
        free = [n for n in range(1, 2 * len(self.events) + 1) if n not in self.numbers.values()]
        return free[[name for name in self.events if name not in self.numbers].index(event)]

    def members(self, names: Iterable[str]) -> set[str]:
        return {motion for name in names
                for motion in (self.members(self.groups[name]) if name in self.groups else [name])}


# ---- Text ----


def condition_text(condition: Condition, within: str = "or") -> str:
    """With no more parentheses than the binding needs."""
    if isinstance(condition, str):
        return condition
    word, *parts = condition
    texts = [condition_text(part, word) for part in parts]
    text = f"not {texts[0]}" if word == "not" else f" {word} ".join(texts)
    order = ["or", "and", "not"]
    return f"({text})" if order.index(word) < order.index(within) else text


def window_text(window: Window) -> str:
    first, last = ("" if end is None else str(end) for end in window)
    return first if first == last else f"{first}..{last}"


def rule_text(rule: Rule) -> str:
    words = []
    if rule.on is not None:
        words += ["on", rule.on if isinstance(rule.on, str) else ", ".join(rule.on)]
    if rule.window is not None:
        words += ["in", window_text(rule.window)]
    if rule.condition is not None:
        words += ["if", condition_text(rule.condition)]
    words += ["->", rule.target] + ["at", str(rule.at)] * (rule.at > 0)
    if rule.blend is not None:
        words += ["blend", str(rule.blend)] if rule.blend else ["cut"]
    return " ".join(words + ["restart"] * rule.restart + ["hold"] * rule.hold)


def lines_of(character: Character) -> list[tuple[str, object]]:
    """Each line, with the rule or motion that it declares."""
    lines: list[tuple[str, object]] = [(f"blend {character.blend}", None)]
    if character.start:
        lines.append((f"start {character.start}", None))
    for name, buffer in character.events.items():
        number = f" = {character.numbers[name]}" if name in character.numbers else ""
        lines.append((f"event {name}{number}" + f" buffer {buffer}" * (buffer > 0), None))
    lines += [(f"flag {flag}", None) for flag in character.flags]
    lines += [(f"group {name} = {', '.join(members)}", None)
              for name, members in character.groups.items()]
    for rule in character.shared:
        who = ", ".join(rule.who) if rule.who else "all"
        but = f" except {', '.join(rule.but)}" if rule.but else ""
        lines.append((f"from {who}{but} {rule_text(rule)}", rule))
    for motion in character.motions:
        loop = f"repeat from {motion.jump}" if motion.loop == "jump" else motion.loop
        lines += [(f"motion {motion.name} {{", motion), (f"    frames {motion.frames}", None),
                  (f"    loop {loop}", None)]
        lines += [(f"    {rule_text(rule)}", rule) for rule in motion.rules]
        lines += [(f"    cue {name} at {frame}", None) for name, frame in motion.cues]
        lines += [(f"    box {kind} in {window_text(window)} = {', '.join(map(str, area))}", None)
                  for kind, window, area in motion.boxes]
        lines.append(("}", None))
    return lines


def text_of(character: Character) -> str:
    return "".join(line + "\n" for line, _ in lines_of(character))


def input_text(ticks: Iterable[Tick]) -> str:
    words = []
    now: frozenset[str] = frozenset()
    for event, flags in ticks:
        words += [f"+{flag}" for flag in sorted(flags - now)]
        words += [f"-{flag}" for flag in sorted(now - flags)]
        words.append(event or "0")
        now = flags
    return " ".join(words)


# ---- Playing ----


def is_true(condition: Condition | None, flags: frozenset[str]) -> bool:
    if condition is None or isinstance(condition, str):
        return condition is None or condition in flags
    values = [is_true(part, flags) for part in condition[1:]]
    return {"not": not values[0], "and": all(values), "or": any(values)}[condition[0]]


def is_within(window: Window | None, frame: int) -> bool:
    first, last = window or (None, None)
    return (first is None or frame >= first) and (last is None or frame <= last)


class Player:
    def __init__(self, character: Character) -> None:
        self.character = character
        self.motions = {motion.name: motion for motion in character.motions}
        self.idle = self.motions[character.start] if character.start else character.motions[0]
        self.motion = self.idle
        self.f = self.length = self.resume = self.buffer_ticks = 0
        self.fresh = True
        self.hold = False
        self.direction = 1
        self.buffered: str | None = None
        self.cues: list[str] = []
        self.fired: list[Rule] = []  # on the last tick
        self.took: str | None = None  # the event that a rule took on it

    def source_frame(self) -> int:
        return max(0, self.resume - self.length) + self.f if self.length else self.f

    def shown(self) -> int:
        return min(self.source_frame(), self.motion.frames - 1)

    def rules(self) -> list[Rule]:
        name, members = self.motion.name, self.character.members
        return [rule for rule in self.character.shared
                if (rule.who is None or name in members(rule.who)) and name not in members(rule.but)
                ] + self.motion.rules

    def switch(self, motion: Motion, start: int, blend: int) -> None:
        self.motion, self.fresh, self.length = motion, True, blend
        self.f = 0 if blend else start
        self.resume = min(start + blend, motion.frames - 1)

    def fire(self, rules: list[Rule], flags: frozenset[str]) -> tuple[Rule | None, bool]:
        """The first of these that holds, and whether it switched."""
        for rule in rules:
            if is_within(rule.window, self.source_frame()) and is_true(rule.condition, flags):
                self.fired.append(rule)
                self.hold = rule.hold
                switches = rule.target != self.motion.name or rule.restart
                if switches:
                    blend = self.character.blend if rule.blend is None else rule.blend
                    self.switch(self.motions[rule.target], rule.at, blend)
                return rule, switches
        return None, False

    def advance(self) -> None:
        last, loop = self.motion.frames - 1, self.motion.loop
        if self.fresh:
            self.fresh = False
        elif self.length:
            self.f += 1
            if self.f == self.length:
                self.length, self.f = 0, self.resume
        elif loop == "roundtrip" and not 0 <= self.f + self.direction <= last:
            self.direction = -self.direction
        elif loop == "roundtrip":
            self.f += self.direction
        elif loop != "still" and self.f < last:
            self.f += 1
        elif loop in ("repeat", "jump"):
            self.f = self.motion.jump if loop == "jump" else 0

    def tick(self, event: str | None, flags: frozenset[str] = frozenset()) -> None:
        is_first, shown_before, self.fired = self.fresh, self.shown(), []
        offered = event or (self.buffered if self.buffer_ticks > 0 else None)
        winner, switched = self.fire(
            [rule for rule in self.rules() if rule.on is None or (rule.on == "none" and not event)
             or (isinstance(rule.on, list) and offered in rule.on)], flags)
        if (not switched and self.motion.loop == "once" and not self.length and not self.hold
                and self.f == self.motion.frames - 1):
            ending, switched = self.fire([rule for rule in self.rules() if rule.on == "end"], flags)
            if ending is None and self.motion is not self.idle:
                self.switch(self.idle, 0, self.character.blend)
                switched = True
        self.took = offered if winner and isinstance(winner.on, list) else None
        self.buffer_ticks -= 1
        if self.took:
            self.buffer_ticks = 0
        elif event and self.character.events.get(event):
            self.buffered, self.buffer_ticks = event, self.character.events[event]
        self.advance()
        is_new = is_first or switched or self.shown() != shown_before
        self.cues = [name for name, frame in self.motion.cues if is_new and frame == self.shown()]

    def line(self) -> str:
        return f"{self.motion.name}\t{self.f}\t{'fill' if self.length else 'play'}"

    def details(self) -> str:
        """The cues and the boxes, in two columns."""
        boxes = [f"{kind}({', '.join(map(str, area))})" for kind, window, area in self.motion.boxes
                 if is_within(window, self.shown())]
        return f"{' '.join(sorted(set(self.cues))) or '-'}\t{' '.join(boxes) or '-'}"


def trace(character: Character, ticks: Iterable[Tick], details: bool = False) -> list[str]:
    player = Player(character)
    lines = []
    for number, (event, flags) in enumerate(ticks):
        player.tick(event, flags)
        lines.append(f"{number}\t{player.line()}" + (f"\t{player.details()}" if details else ""))
    return lines
