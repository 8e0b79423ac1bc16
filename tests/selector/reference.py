"""A naive selector that shares nothing with the compiler: it reads the text and walks it on every
call, with no resolving. It knows plain includes and macros without arguments."""
from __future__ import annotations

import math
import re
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

MASK = 0xFFFFFFFF
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", '"': '"'}
ALL_OF = ("human_kill_flags", "linked", "fsm_tags")


class Text(str):
    """A string in quotes, as against a word."""


def quote(text: str) -> str:
    letters = {byte: "\\" + letter for letter, byte in ESCAPES.items()}
    return '"' + "".join(letters.get(byte, byte) for byte in text) + '"'


def parse(path: Path, macros: dict[str, list[Any]]) -> list[Any]:
    stack: list[list[Any]] = [[]]
    for token in re.findall(r';.*|"(?:\\.|[^"\\])*"|[{}()]|[^\s{}()";]+', path.read_text("utf-8")):
        if token in "{(":
            stack.append([])
        elif token == "}":
            block = stack.pop()
            stack[-1].append(block)
        elif token == ")":
            head, *rest = stack.pop()
            if head == "define":
                macros[rest[0]] = rest[1:]
            else:
                stack[-1] += parse(path.parent / rest[0], macros) if rest else macros[head]
        elif token[0] == '"':
            stack[-1].append(Text(re.sub(r"\\(.)", lambda m: ESCAPES[str(m[1])], token[1:-1])))
        elif token[0] != ";":
            stack[-1].append(Fraction(token) if re.match(r"[-+\d]", token) else token)
    return stack[0]


def spell(item: Any) -> str:
    if isinstance(item, list):
        return "{" + " ".join(map(spell, item)) + "}"
    if isinstance(item, Fraction):
        return "%g" % item
    return quote(item) if isinstance(item, Text) else str(item)


def is_word(item: Any, *words: str) -> bool:
    return type(item) is str and (not words or item in words)


def split_condition(items: list[Any]) -> list[list[list[Any]]]:
    """Alternatives of terms. A term is its `not`s, its predicate and its arguments."""
    alternatives: list[list[list[Any]]] = [[[]]]
    for item in items:
        term = alternatives[-1][-1]
        named = [part for part in term if not is_word(part, "not")]
        if is_word(item, "or"):
            alternatives.append([[]])
        elif is_word(item, "and"):
            alternatives[-1].append([])
        elif is_word(item) and named and named != ["human_stuff"] and not (
            named[0] == "human_fsm_counter" and item in ("once", "inc", "get", "of")
        ):
            alternatives[-1].append([item])
        else:
            term.append(item)
    return alternatives


def mix(x: int) -> int:
    x = (x ^ x >> 16) * 0x21F0AAAD & MASK
    x = (x ^ x >> 15) * 0x735A2D97 & MASK
    return x ^ x >> 15


class Call(NamedTuple):
    request: str
    facts: list[tuple[str, Any]]  # a predicate and its value, which may be None

    def line(self) -> str:
        facts = (name if value is None else f"{name} {spell(value)}" for name, value in self.facts)
        return self.request + (": " if self.facts else "") + ", ".join(facts)


class Actor:
    def __init__(self, paths: list[Path], seed: int) -> None:
        self.random = mix(seed ^ 0x5BD1E995)
        self.counters: dict[str, int] = {}
        self.blocked: dict[str, int] = {}
        self.state = ""
        self.requests: dict[str, list[Any]] = {}
        for path in paths:
            for name, *items in parse(path, {}):
                if name == "init":
                    self.apply(items)
                else:
                    self.requests[f"{path.stem}/{name}" if paths[1:] else name] = items

    def draw(self, total: int) -> int:
        self.random = self.random + 0x9E3779B9 & MASK
        return mix(self.random) * total >> 32

    def elapse(self, milliseconds: int) -> None:
        self.blocked = {name: max(0, left - milliseconds) for name, left in self.blocked.items()}

    def apply(self, parts: list[Any]) -> None:
        for keyword, name, *times in parts:
            if keyword == "state":
                self.state = name
            elif keyword == "semaphore":
                least, most = (int(seconds * 1000) for seconds in times)
                self.blocked[name] = least + self.draw(most - least + 1)

    def test_counter(self, name: str, verb: str, *rest: Any) -> bool:
        value = self.counters.get(name, 0)
        if verb == "once":
            self.counters[name] = 0
            return value != 0
        if verb == "inc":
            value = self.counters[name] = value + 1 & MASK
        return bool(value % rest[2] == rest[0])

    def test(self, term: list[Any], call: Call) -> bool:
        name, *values = term
        if name == "not":
            return not self.test(values, call)
        if name == "human_fsm_counter":
            return self.test_counter(*values)
        if name in ("human_fsm_idle_state", "human_fsm_state"):
            return bool(self.state == values[0])
        if name in ("human_fsm_idle_semaphore", "human_fsm_semaphore"):
            return not self.blocked.get(values[0])
        if name == "human_stuff":
            name += " " + values.pop(0)
        given = [value for predicate, value in call.facts if predicate == name]
        if name == "place_mask":
            pattern = ".*".join(map(re.escape, values[0].split("*")))
            return any(re.fullmatch(pattern, seat, re.S) for seat in given)
        if name == "throwing_range":
            return any(values[0] <= distance <= values[1] for distance in given)
        if not values:
            return bool(given)
        return (all if name in ALL_OF else any)(value in given for value in values)

    def choose_weighted(self, entries: list[Any]) -> list[Any]:
        shares = [int(entry[1] * 100) for entry in entries]
        common = math.gcd(*shares)
        drawn = self.draw(sum(shares) // common) * common
        index = next(i for i in range(len(shares)) if drawn < sum(shares[:i + 1]))
        return ["anm", *entries[index][2:]]

    def choose_pick(self, counter: str, children: list[Any]) -> list[Any]:
        common = [part for child in children if child[0] == "common" for part in child[1:]]
        picks = [child for child in children if child[0] == "pick"]
        cycle = [pick[2:] for pick in picks for _ in range(int(pick[1]))]
        step = self.counters.get(counter, 0) % len(cycle)
        self.counters[counter] = (step + 1) % len(cycle)
        if any(not isinstance(part, list) for part in common + cycle[step]):
            return ["walk", *(cycle[step] or common)]
        return ["pose", *{slot[0]: slot for slot in common + cycle[step]}.values()]

    def walk(self, items: list[Any], call: Call) -> list[Any] | None:
        for item in items:
            if item[0] == "if":
                condition = split_condition([x for x in item[1:] if not isinstance(x, list)])
                if any(all(self.test(term, call) for term in terms) for terms in condition):
                    return self.walk([x for x in item if isinstance(x, list)], call)
            elif item[0] == "random_select":
                return self.choose_weighted(item[1:])
            elif item[0] == "switch_by_counter":
                return self.choose_pick(item[1], item[2:])
            else:
                self.apply(item[1:] if item[0] == "idle" else [])
                return list(item)
        return None

    def select(self, call: Call) -> list[Any] | None:
        """The leaf, with the speed of an anm filled in."""
        leaf = self.walk(self.requests[call.request], call)
        return (leaf + [Fraction(1)])[:3] if leaf and leaf[0] == "anm" else leaf


def trace_text(leaf: list[Any] | None) -> str:
    if leaf is None:
        return "none"
    return "keep" if leaf[0] == "anm" and not leaf[1].strip() else spell(leaf)
