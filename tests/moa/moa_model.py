"""Motion graphs as plain data: a writer of .moa and .qua files, and a naive reference player.

The player shares nothing with the compiler. It scans the rows as written on every tick, and
resolves nothing ahead of time.
"""

import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import List, NamedTuple

LOOP_VALUES = {"stop": 1, "clamp": 2, "repeat": 3, "roundtrip": 4, "jump": 5}


@dataclass
class Row:
    target: str
    event: int
    limit: int = -1
    start: int = 0
    no_fill: bool = False
    hold: bool = False


@dataclass
class Motion:
    name: str
    frames: int = 20
    loop: str = "clamp"
    jump: int = 0
    ev0idle: bool = False
    common: int = 0
    forbids: List[int] = field(default_factory=list)
    no_fill: bool = False
    rows: List[Row] = field(default_factory=list)


@dataclass
class Graph:
    motions: List[Motion]
    idle: str
    fill: int = 10
    exclusive: bool = False

    def motion(self, name):
        return next(motion for motion in self.motions if motion.name == name)

    def events(self):
        """Every event number that the file mentions, but 0."""
        found = set()
        for motion in self.motions:
            found.update([motion.common], motion.forbids, (row.event for row in motion.rows))
        return sorted(found - {0})

    def options(self):
        return ["--frame-limit", "exclusive"] if self.exclusive else []


def qua_bytes(frames, loop="clamp", jump=0):
    """A .qua file of version 2 that keys no bone."""
    header = struct.pack("<i256s5i", 11224, b"clip", frames, LOOP_VALUES[loop], 0, 0, jump)
    return header.ljust(304, b"\0")


def qua_name(motion):
    return f"{motion.loop}-{motion.frames}-{motion.jump}.qua"


def trunk_row(graph, motion):
    kind = "Idling0" if motion.name == graph.idle else "Normal0"
    numbers = [motion.ev0idle, motion.common, len(motion.forbids), *motion.forbids, motion.no_fill]
    columns = ", ".join(str(int(number)) for number in numbers)
    return f'\t"{motion.name}", "{qua_name(motion)}", "{kind}", {columns}'


def branch_row(row):
    return (
        f'\t"{row.target}", {row.event}, {row.limit}, {row.start}, '
        f"{int(row.no_fill)}, {int(row.hold)}"
    )


def moa_text(graph, shuffle=None):
    """Version 6.0. With a random.Random as `shuffle`, BRANCH chunks come split and in any order."""
    chunks = []
    for motion in graph.motions:
        cut = shuffle.randint(0, len(motion.rows)) if shuffle else 0
        chunks += [(motion.name, part) for part in (motion.rows[:cut], motion.rows[cut:]) if part]
    if shuffle:
        # A motion's chunks keep their order, since the earlier row wins a tie.
        places = sorted((shuffle.random(), at) for at in range(len(chunks)))
        names = [chunks[at][0] for _, at in places]
        chunks = [chunks.pop(next(i for i, c in enumerate(chunks) if c[0] == n)) for n in names]
    lines = ["Motion Accelerator File ver6.0 type01", "", "#FULENG {", f"\t{graph.fill}", "}", ""]
    lines += ["#TRUNK {", *(trunk_row(graph, motion) for motion in graph.motions), "}"]
    for name, rows in chunks:
        lines += ["", f'#BRANCH "{name}" {{', *map(branch_row, rows), "}"]
    return "\n".join(lines) + "\n"


def write_graph(graph, path, shuffle=None):
    """Writes the .moa, and beside it the .qua files that it names. Returns `path`."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(moa_text(graph, shuffle).encode())
    for name, motion in {qua_name(motion): motion for motion in graph.motions}.items():
        (path.parent / name).write_bytes(qua_bytes(motion.frames, motion.loop, motion.jump))
    return path


class State(NamedTuple):
    motion: str
    frame: int = 0
    filling: bool = False
    resume: int = 0
    fresh: bool = True
    hold: bool = False
    direction: int = 1

    def shown(self):
        return self.motion, self.frame, "fill" if self.filling else "play"


def look_up(graph, motion, frame, event):
    """The winning Row, or None."""
    if event == 0:
        return None
    if event not in motion.forbids:
        for other in graph.motions:
            if other.common == event:
                return Row(other.name, event, no_fill=other.no_fill)
    best = None
    for row in motion.rows:
        within = frame < row.limit if graph.exclusive else frame <= row.limit
        if row.event != event or not (row.limit < 0 or within):
            continue
        if best is None or (row.limit >= 0 and (best.limit < 0 or row.limit < best.limit)):
            best = row
    return best


def source_frame(graph, state):
    return max(0, state.resume - graph.fill) + state.frame if state.filling else state.frame


def step_frame(motion, state):
    last = motion.frames - 1
    frame = state.frame
    if motion.loop == "clamp":
        frame = min(frame + 1, last)
    elif motion.loop == "repeat":
        frame = frame + 1 if frame < last else 0
    elif motion.loop == "jump":
        frame = frame + 1 if frame < last else motion.jump
    elif motion.loop == "roundtrip":
        if not 0 <= frame + state.direction <= last:
            return state._replace(direction=-state.direction)
        frame += state.direction
    return state._replace(frame=frame)


def tick(graph, state, event):
    motion = graph.motion(state.motion)
    wanted = look_up(graph, motion, source_frame(graph, state), event)
    if wanted:
        state = state._replace(hold=bool(wanted.hold))
    else:
        wanted = Row(motion.name, event)
    at_end = motion.loop == "clamp" and not state.filling and state.frame >= motion.frames - 1
    if event == 0 and motion.ev0idle:
        wanted = Row(graph.idle, event)
    elif at_end and wanted.target == motion.name and not state.hold:
        wanted = Row(graph.idle, event)

    if wanted.target != motion.name:
        motion = graph.motion(wanted.target)
        state = state._replace(motion=motion.name, fresh=True, filling=not wanted.no_fill)
        if wanted.no_fill:
            state = state._replace(frame=wanted.start, resume=0)
        else:
            resume = min(wanted.start + graph.fill, motion.frames - 1)
            state = state._replace(frame=0, resume=resume)

    if state.fresh:
        return state._replace(fresh=False)
    if not state.filling:
        return step_frame(motion, state)
    if state.frame + 1 < graph.fill:
        return state._replace(frame=state.frame + 1)
    return state._replace(filling=False, frame=state.resume, resume=0)


def states(graph, events):
    """The state after each tick."""
    state = State(graph.idle)
    for event in events:
        state = tick(graph, state, event)
        yield state


def trace(graph, events):
    """What `animc run` must print."""
    rows = enumerate(states(graph, events))
    return "".join("{}\t{}\t{}\t{}\n".format(at, *state.shown()) for at, state in rows)


def parse_events(text):
    events = []
    for word in text.split():
        event, _, count = word.partition("*")
        events += [int(event)] * int(count or 1)
    return events


def alphabet(*graphs):
    """One event of each kind: none, each that a graph mentions, and one that none does."""
    known = {event for graph in graphs for event in graph.events()}
    return [0, *sorted(known), min(set(range(1, len(known) + 2)) - known)]


def successors(graph):
    """Every state that some input reaches, with the states that follow it."""
    events = alphabet(graph)
    found = {}
    todo = [State(graph.idle)]
    while todo:
        state = todo.pop()
        if state not in found:
            found[state] = {tick(graph, state, event) for event in events}
            todo += found[state]
    return found


def behave_alike(old, new):
    """Whether no input at all gives the two graphs different traces."""
    events = alphabet(old, new)
    todo = [(State(old.idle), State(new.idle))]
    seen = set(todo)
    while todo:
        before, after = todo.pop()
        for event in events:
            pair = tick(old, before, event), tick(new, after, event)
            if pair[0].shown() != pair[1].shown():
                return False
            if pair not in seen:
                seen.add(pair)
                todo.append(pair)
    return True
