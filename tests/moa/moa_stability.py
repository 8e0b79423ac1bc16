"""Small edits to a graph of 200 motions, and how many lines of generated code each one changes."""

import copy
import subprocess

from moa.moa_model import Graph, Motion, Row

MOTIONS = 200
COMMONS = 4


def any_row(rng, graph, motion, events):
    """A row that ties with none of the motion's, so that their order means nothing."""
    while True:
        target = rng.choice(graph.motions)
        limit = rng.choice([-1, -1, rng.randrange(motion.frames - 1)])
        row = Row(target.name, rng.choice(events), limit, rng.choice([0, 0, rng.randrange(12)]))
        row.no_fill, row.hold = rng.random() < 0.2, rng.random() < 0.1
        if not any((other.event, other.limit) == (row.event, limit) for other in motion.rows):
            return row


def any_motion(rng, name):
    loop = rng.choice(["clamp", "clamp", "clamp", "repeat", "roundtrip", "stop", "jump"])
    return Motion(name, rng.randint(12, 50), loop, ev0idle=rng.random() < 0.1)


def big_graph(rng, sparse=False):
    events = sorted(rng.sample(range(1, 10**6), 24)) if sparse else list(range(1, 25))
    graph = Graph([any_motion(rng, f"m{at}") for at in range(MOTIONS)], "m0", fill=4)
    for motion, event in zip(rng.sample(graph.motions, COMMONS), events):
        motion.common = event
    for motion in graph.motions:
        motion.forbids = rng.sample(events[:COMMONS], rng.choice([0, 0, 0, 1]))
        for _ in range(8):
            motion.rows.append(any_row(rng, graph, motion, events[COMMONS:] + motion.forbids))
    return graph


def own_events(graph):
    return graph.events()[COMMONS:]


def add_row(rng, graph, motion):
    motion.rows.append(any_row(rng, graph, motion, own_events(graph) + motion.forbids))


def add_row_with_new_event(rng, graph, motion):
    most = graph.events()[-1]
    event = rng.choice([most + 1, most + rng.randint(2, 6), rng.randrange(most + 1, 2**31)])
    motion.rows.append(any_row(rng, graph, motion, [event]))


def remove_row(rng, graph, motion):
    motion.rows.pop(rng.randrange(len(motion.rows)))


def edit_row(rng, graph, motion):
    remove_row(rng, graph, motion)
    rng.choice([add_row, add_row, add_row_with_new_event])(rng, graph, motion)


def add_motion(rng, graph, motion):
    """In the middle, with a branch into it and two out of it."""
    added = any_motion(rng, "added")
    graph.motions.insert(rng.randint(MOTIONS // 4, 3 * MOTIONS // 4), added)
    add_row(rng, graph, added)
    add_row(rng, graph, added)
    add_row(rng, graph, motion)
    motion.rows[-1].target = added.name


# Each edit, with the most lines that it may change.
EDITS = [
    (add_row, 8),
    (add_row_with_new_event, 8),
    (remove_row, 8),
    (edit_row, 8),
    (add_motion, 15),
]


def edited(rng, graph, edit):
    graph = copy.deepcopy(graph)
    edit(rng, graph, rng.choice(graph.motions))
    return graph


def changed_lines(old, new):
    """Lines removed plus lines added, between two files or folders."""
    out = subprocess.run(["diff", "-r", "--minimal", old, new], capture_output=True).stdout
    return sum(line.startswith((b"<", b">")) for line in out.splitlines())
