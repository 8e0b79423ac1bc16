"""Selectors: speed beside a tree-walking interpreter, size on Cortex-M0, and compile time."""
from __future__ import annotations

import json
import os
import random
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

from support import ANIMC, CC, CORPUS, ROOT, RUNTIME, Argument
from tree import Tree

HERE = Path(__file__).resolve().parent
HUMAN = CORPUS / "gem/mow2/properties/animation_selector/human.set"
CALLS = 200_000
CROWD = 1000

Dump = dict[str, Any]


def output(*command: Argument, data: bytes = b"") -> str:
    words = [str(part) for part in command]
    return subprocess.run(words, input=data, stdout=subprocess.PIPE, check=True).stdout.decode()


def one_value_each(dump: Dump, rng: random.Random) -> Callable[[], int]:
    """Facts as a game has them: each predicate has one of its values, or none."""
    groups: dict[str, list[int]] = {}
    for number, fact in enumerate(dump["facts"]):
        groups.setdefault(fact["name"].split('"')[0].rstrip("0123456789. "), [0]).append(1 << number)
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
    output(CC, "-std=c11", "-O2", "-I.", "-I", RUNTIME, "-I", HERE, HERE / "main.c",
           HERE / "interpreter.c", "tree.c", "jump.c", "actor.c", RUNTIME / "animc_selector.c",
           "-o", "speed")
    print(f"| ns a call, {asset.name} | generated | interpreter | ratio | a bare switch |")
    print("|---|---|---|---|---|")
    for label, facts, run_length in (
        ("random request, one random value a predicate", one_value_each, 1),
        ("random request, each fact a coin flip", coin_flips, 1),
        (f"one request for {CROWD} actors, one random value a predicate", one_value_each, CROWD),
        (f"one request for {CROWD} actors, each fact a coin flip", coin_flips, CROWD),
    ):
        times = output("./speed", data=make_calls(dump, facts, run_length))
        generated, interpreter, jump = map(float, times.split())
        print(f"| {label} | {generated:.1f} | {interpreter:.1f} "
              f"| {interpreter / generated:.2f}x | {jump:.1f} |")
    print()


def size(asset: Path) -> None:
    """Code and constants of a program that only initialises and selects, with libgcc's share."""
    if not shutil.which("arm-none-eabi-gcc"):
        print("Size skipped: arm-none-eabi-gcc is not installed.\n")
        return
    print(f"| {asset.name}, -Os, without names | bytes |\n|---|---|")
    for core in ("cortex-m0", "cortex-m4"):
        output("arm-none-eabi-gcc", f"-mcpu={core}", "-mthumb", "-Os", "-ffunction-sections",
               "-fdata-sections", "-nostdlib", "-Wl,--gc-sections,-e,actor_select,-u,actor_init",
               "-I", RUNTIME, "actor.c", RUNTIME / "animc_selector.c", "-lgcc", "-o", "actor.elf")
        text, data = output("arm-none-eabi-size", "actor.elf").splitlines()[1].split()[:2]
        print(f"| {core} | {int(text) + int(data)} |")
    print()


def large_selector(requests: int) -> str:
    return "".join(
        f'{{request_{n}\n  {{if human_stuff holding "rifle" "smg" {{anm "long_{n}"}}}}\n'
        f'  {{if linked "vehicle_{n // 10}" and not have_enemy\n'
        f'    {{random_select {{weight 3 "ride_{n}"}} {{weight 1 "long_{n}" -1}}}}}}\n'
        f'  {{anm "rest"}}}}\n'
        for n in range(requests)
    )


def compile_time() -> None:
    print("| animc build | ms | MB/s | peak MiB |\n|---|---|---|---|")
    rows = []
    for requests in (3000, 30000):
        source = large_selector(requests)
        Path("large.set").write_text(source)
        seconds = []
        for _ in range(7):
            start = time.perf_counter()
            output(ANIMC, "build", "large.set")
            seconds.append(time.perf_counter() - start)
        output("time", "-f", "%M", "-o", "peak", ANIMC, "build", "large.set")
        rows.append((min(seconds), int(Path("peak").read_text()) / 1024))
        print(f"| {requests} requests | {1000 * min(seconds):.0f} "
              f"| {len(source) / min(seconds) / 1e6:.0f} | {rows[-1][1]:.0f} |")
    print(f"| ratio | {rows[1][0] / rows[0][0]:.1f}x | | {rows[1][1] / rows[0][1]:.1f}x |\n")


def main() -> None:
    asset = HUMAN if HUMAN.exists() else ROOT / "examples/sentry/sentry.set"
    print("## Selectors\n")
    with tempfile.TemporaryDirectory(prefix="animc-bench-") as scratch:
        os.chdir(scratch)
        output(ANIMC, "build", asset, "--name", "actor")
        speed(asset)
        size(asset)
        compile_time()


if __name__ == "__main__":
    main()
