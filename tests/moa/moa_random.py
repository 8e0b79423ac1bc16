"""Seeded random motion graphs, event streams and edits. `rng` is a random.Random."""

import copy

from moa.moa_model import LOOP_VALUES, Graph, Motion, Row

HOSTILE_NAMES = [
    "歩く", "表ソ能", "*/", "/*", "??/", "back\\", "int", "Walk", "walk", "WALK", "wa-lk", "wa_lk",
    "%s%n", "<b>&amp;", "a'b", "{x}", "}", "9lives", "_", "__", "motion_count", "fingerprint",
    "event_walk", "#TRUNK", "a,b", "$id", "`|`", "end", "😀", "é", "\\n", "\\N", "state", "-1",
]  # fmt: skip


def random_event_numbers(rng, count):
    """Dense, bit flags, or sparse up to the largest."""
    style = rng.choice(["dense", "dense", "flags", "sparse"])
    if style == "dense" or count > 31:
        return list(range(1, count + 1))
    if style == "flags":
        return [1 << bit for bit in rng.sample(range(31), count)]
    edges = [255, 256, 65535, 65536, 2**31 - 1]
    return rng.sample(sorted({*edges, *rng.sample(range(1, 2**31), count)}), count)


def random_motion(rng, name, most_frames, events):
    frames = rng.choice([1, 2, *(rng.randint(1, most_frames) for _ in range(5))])
    loop = rng.choice([*LOOP_VALUES, "clamp", "clamp", "roundtrip"])
    return Motion(
        name,
        frames,
        loop,
        jump=rng.randrange(frames) if loop == "jump" else 0,
        ev0idle=rng.random() < 0.2,
        common=rng.choice(events) if rng.random() < 0.3 else 0,
        forbids=[rng.choice(events) for _ in range(rng.choice([0, 0, 1, 3]))],
        no_fill=rng.random() < 0.3,
    )


def random_row(rng, graph, motion, events):
    target = rng.choice(graph.motions)
    no_fill = rng.random() < 0.35
    edges = [0, motion.frames - 1, motion.frames, graph.fill - 1, graph.fill]
    return Row(
        target.name,
        rng.choice(events) if rng.random() < 0.97 else 0,
        limit=rng.choice([-1, -1, -2, rng.choice(edges), *rng.choices(range(motion.frames), k=3)]),
        start=rng.choice([0, rng.randrange(target.frames + (0 if no_fill else 3))]),
        no_fill=no_fill,
        hold=rng.random() < 0.25,
    )


def random_graph(rng, motions=8, frames=14, events=6, rows=6, hostile=False):
    """Uses every rule, dead rows and ties included. The sizes are upper bounds."""
    count = rng.randint(max(1, motions // 3), motions)
    names = rng.sample(HOSTILE_NAMES, min(count, len(HOSTILE_NAMES))) if hostile else []
    names += [f"m{number}" for number in range(len(names), count)]
    numbers = random_event_numbers(rng, rng.randint(min(2, events), events))
    graph = Graph(
        [random_motion(rng, name, frames, numbers) for name in names],
        idle=rng.choice(names),
        fill=rng.choice([1, 2, 3, 4, rng.randint(1, min(60, frames + 2))]),
        exclusive=rng.random() < 0.25,
    )
    for motion in graph.motions:
        motion.rows = [random_row(rng, graph, motion, numbers) for _ in range(rng.randint(0, rows))]
    return graph


def random_events(rng, graph, ticks):
    """Taps, held keys, waits that outlast motions, and numbers that match nothing."""
    known = graph.events() or [1]
    longest = max(motion.frames for motion in graph.motions) + graph.fill
    events = []
    while len(events) < ticks:
        event = rng.choice(known)
        stranger = rng.choice(
            [min(event + 1, 2**31 - 1), event ^ 256, event ^ 65536, 2**31 - 2]
        )
        event = rng.choices([event, 0, stranger], [6, 3, 1])[0]
        events += [event] * rng.choice([1, 1, 1, 1, 2, 3, rng.randint(1, min(longest, 100) + 2)])
    return events[:ticks]


def repair(graph):
    """Brings back into range what an edit may have left outside it."""
    names = {motion.name for motion in graph.motions}
    for motion in graph.motions:
        motion.jump = min(motion.jump, motion.frames - 1) if motion.loop == "jump" else 0
        motion.rows = [row for row in motion.rows if row.target in names]
        for row in motion.rows:
            if row.no_fill:
                row.start = min(row.start, graph.motion(row.target).frames - 1)


def edit_rows(rng, graph, motion, events):
    fresh = random_row(rng, graph, motion, events)
    action = rng.choice(["add", "remove", "change", "change"]) if motion.rows else "add"
    if action == "add":
        motion.rows.insert(rng.randint(0, len(motion.rows)), fresh)
    elif action == "remove":
        motion.rows.pop(rng.randrange(len(motion.rows)))
    else:
        column = rng.choice(list(vars(fresh)))
        setattr(rng.choice(motion.rows), column, getattr(fresh, column))


def random_edit(rng, graph):
    """A copy with one thing changed, which may or may not change what it does."""
    graph = copy.deepcopy(graph)
    motion = rng.choice(graph.motions)
    events = [*graph.events(), 77]
    kind = rng.choices(["rows", "trunk", "order", "add", "drop", "whole"], [8, 8, 1, 1, 1, 1])[0]
    if kind == "rows":
        edit_rows(rng, graph, motion, events)
    elif kind == "trunk":
        fresh = random_motion(rng, motion.name, motion.frames + 2, events)
        column = rng.choice(["frames", "loop", "jump", "ev0idle", "common", "forbids", "no_fill"])
        setattr(motion, column, getattr(fresh, column))
    elif kind == "order":
        rng.shuffle(graph.motions)
    elif kind == "add":
        added = random_motion(rng, f"new{rng.randrange(10**9)}", 6, events)
        graph.motions.insert(rng.randint(0, len(graph.motions)), added)
    elif kind == "drop" and motion.name != graph.idle:
        graph.motions.remove(motion)
    elif rng.random() < 0.5:
        graph.idle = motion.name
    else:
        graph.fill = rng.randint(1, 4)
    repair(graph)
    return graph
