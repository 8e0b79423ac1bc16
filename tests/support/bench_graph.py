"""The graph that benchmarks and the diff line counts are measured on."""
from __future__ import annotations

import random

from moa.moa_model import Graph, Motion, Row

EVENTS = 32
COMMONS = 4
LOOPS = {"clamp": 11, "repeat": 5, "roundtrip": 2, "jump": 1, "stop": 1}


def bench_rows(rng: random.Random, motion: Motion, motions: list[Motion]) -> list[Row]:
    """Eight live branches. A third have a frame limit, and half of those have a second window."""
    events = rng.sample([*motion.forbids, *range(COMMONS + 1, EVENTS + 1)], 8)
    rows: list[Row] = []
    for event in events:
        limited = rng.random() < 0.35
        limits = [rng.randrange(motion.frames - 1)] if limited else []
        for limit in limits + [-1] * (not limited or rng.random() < 0.5):
            start = rng.randrange(8) if rng.random() < 0.25 else 0
            no_fill, hold = rng.random() < 0.2, rng.random() < 0.05
            rows.append(Row(rng.choice(motions).name, event, limit, start, no_fill, hold))
    return rows[:8]


def bench_graph(count: int) -> Graph:
    rng = random.Random(count)
    motions = [Motion("idle", 40, "repeat")]
    for number in range(1, count):
        frames = rng.randint(12, 60)
        loop = rng.choices(list(LOOPS), list(LOOPS.values()))[0]
        motions.append(Motion(
            f"move{number}", frames, loop,
            jump=frames // 2 if loop == "jump" else 0,
            ev0idle=loop == "repeat" and rng.random() < 0.4,
            common=number if number <= COMMONS else 0,
            forbids=rng.sample(range(1, COMMONS + 1), rng.choice([0, 0, 0, 0, 1, 2])),
        ))
    for motion in motions:
        motion.rows = bench_rows(rng, motion, motions)
    return Graph(motions, "idle")


def scatter_events(graph: Graph, far: int = 5000) -> Graph:
    """Moves the common events far from the others, as real files have them."""
    def moved(event: int) -> int:
        return event + far if 0 < event <= COMMONS else event

    for motion in graph.motions:
        motion.common = moved(motion.common)
        motion.forbids = [moved(event) for event in motion.forbids]
        for row in motion.rows:
            row.event = moved(row.event)
    return graph
