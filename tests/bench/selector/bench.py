"""Selectors: speed beside a tree-walking interpreter, and size on Cortex-M0."""
from __future__ import annotations

import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

from support import ANIMC, CC, CORPUS, ROOT, RUNTIME, Argument, measure
from tree import Tree

HERE = Path(__file__).resolve().parent
HUMAN = CORPUS / "gem/mow2/properties/animation_selector/human.set"
CALLS = 200_000
CROWD = 1000
EXPORTS = "select init save load needs choice_index set_seat set_distance".split()

Dump = dict[str, Any]


def output(*command: Argument, data: bytes = b"") -> str:
    words = [str(part) for part in command]
    return subprocess.run(words, input=data, stdout=subprocess.PIPE, check=True).stdout.decode()


def one_value_each(dump: Dump, rng: random.Random) -> Callable[[], int]:
    """Facts as a game has them: each predicate has one of its values, or none."""
    groups: dict[str, list[int]] = {}
    for number, fact in enumerate(dump["facts"]):
        predicate = fact["name"].split('"')[0].rstrip("0123456789. ")
        groups.setdefault(predicate, [0]).append(1 << number)
    return lambda: sum(rng.choice(group) for group in groups.values())


def coin_flips(dump: Dump, rng: random.Random) -> Callable[[], int]:
    return lambda: rng.getrandbits(len(dump["facts"]))


def make_calls(dump: Dump, facts: Callable[[Dump, random.Random], Callable[[], int]],
               run_length: int) -> bytes:
    rng = random.Random(1)
    next_facts = facts(dump, rng)
    size = 4 * (len(dump["facts"]) // 32 + 1)
    calls = bytearray()
    for _ in range(CALLS // run_length):
        request = struct.pack("<I", rng.randrange(len(dump["requests"])))
        for _ in range(run_length):
            calls += request + next_facts().to_bytes(size, "little")
    return bytes(calls)


def bare_jump(count: int) -> str:
    cases = "".join(f'case {n}: __asm__ volatile("# {n}"); return {n};\n' for n in range(count))
    return f"unsigned bare_jump(unsigned request) {{ switch (request) {{\n{cases}}} return 0; }}\n"


def speed(asset: Path) -> None:
    dump = json.loads(output(ANIMC, "dump", asset, "--format", "json"))
    Path("tree.c").write_text(Tree(dump).c_source())
    Path("jump.c").write_text(bare_jump(len(dump["requests"])))
    # The same source again under other names, as the switch alone.
    Path("plain.c").write_text(
        "#define ANIMC_SELECTOR_SHORTCUTS 0\n"
        + "".join(f"#define actor_{name} plain_{name}\n" for name in EXPORTS)
        + '#include "actor.c"\n'
    )
    output(CC, "-std=c11", "-O2", "-I.", "-I", RUNTIME, HERE / "main.c", HERE / "interpreter.c",
           "-I", HERE, "tree.c", "jump.c", "actor.c", "plain.c", RUNTIME / "animc_selector.c",
           "-o", "speed")
    rows = []
    for label, facts, run_length in (
        ("random requests, one random value a predicate", one_value_each, 1),
        ("random requests, each fact a coin flip", coin_flips, 1),
        (f"one request for {CROWD} actors, one random value a predicate", one_value_each, CROWD),
        (f"one request for {CROWD} actors, each fact a coin flip", coin_flips, CROWD),
    ):
        times = output("./speed", data=make_calls(dump, facts, run_length))
        interpreter, *others, jump = map(float, times.split())
        rows.append([label, f"{interpreter:.1f}",
                     *(f"{ns:.1f} ({interpreter / ns:.2f}x)" for ns in others), f"{jump:.1f}"])
    head = ["ns a call", "interpreter", "generated", "without shortcuts", "a switch with no rules"]
    measure.print_table(f"Selecting on {asset.name}", head, rows)


def size(asset: Path) -> None:
    if not shutil.which("arm-none-eabi-gcc"):
        print("\nSize skipped: arm-none-eabi-gcc is not installed.")
        return
    rows = []
    for label, flag in (("as built", "-U{}"), ("without short jumps", "-D{}=0")):
        tuning = flag.format("ANIMC_SELECTOR_SHORT_JUMPS")
        used = measure.cortex_size(Path.cwd(), ["actor.c", RUNTIME / "animc_selector.c", tuning],
                                   ["actor_select", "actor_init"])
        rows.append([label, used.code, used.data, used.total])
    measure.print_table(f"{asset.name} on Cortex-M0 at -Os, without names",
                        ["bytes", "code", "data", "total"], rows)


def main() -> None:
    asset = HUMAN if HUMAN.exists() else ROOT / "examples/sentry/sentry.set"
    print(f"## Selectors\n\n{measure.machine()}")
    with tempfile.TemporaryDirectory(prefix="animc-bench-") as scratch:
        os.chdir(scratch)
        output(ANIMC, "build", asset, "--name", "actor", "-Wno-rule-after-default")
        speed(asset)
        size(asset)


if __name__ == "__main__":
    main()
