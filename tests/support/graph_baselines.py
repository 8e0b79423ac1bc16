"""Writes the baselines for a graph, from what `animc dump --format json` prints: an interpreter's
arrays, a nested switch, and Ragel machines. All three get resolved branches, as animc's own
emitter does, and all use tests/bench/motion/baseline/player.h."""
from __future__ import annotations

from itertools import groupby
from typing import Any, NamedTuple

# Past this, one switch over all motions keeps GCC busy for minutes.
MOST_NESTED = 200


class Window(NamedTuple):
    last: int | None
    target: int
    match: str


class Plan:
    def __init__(self, dump: dict[str, Any]) -> None:
        self.dump = dump
        self.motions = dump["motions"]
        self.numbers = {motion["name"]: at for at, motion in enumerate(self.motions)}
        self.commons = {common["event"]: self.window(common) for common in dump["commons"]}
        self.events = [event["number"] for event in dump["events"]]
        largest = max(len(self.motions) - 1, *(motion["frames"] for motion in self.motions))
        self.number = "uint8_t" if largest < 255 else "uint16_t"

    def window(self, row: dict[str, Any]) -> Window:
        target = self.numbers[row["target"]]
        columns = [target, row.get("start", 0), not row["no_fill"], row.get("hold", False)]
        return Window(row.get("last"), target, "MATCH(%du, %du, %du, %du)" % tuple(columns))

    def cells(self, motion: dict[str, Any]) -> dict[int, list[Window]]:
        """The windows of each event that the motion treats in its own way; a forbid has none."""
        cells: dict[int, list[Window]] = {event: [] for event in motion["forbids"]}
        for event, rows in groupby(motion["branches"], lambda row: row["event"]):
            cells[event] = [self.window(row) for row in rows]
        return dict(sorted(cells.items()))

    def opening(self) -> str:
        rows = "".join(
            f"{{{m['frames'] - 1}, {m['jump']}, ANIMC_LOOP_{m['loop'].upper()}, {m['ev0idle']:d}}},"
            for m in self.motions
        )
        return (
            f"#define MOTIONS {len(self.motions)}\n#define FILL {self.dump['fill']}\n"
            f"#define IDLE {self.numbers[self.dump['idle']]}\n"
            f'#include "player.h"\nstatic const Timing timings[MOTIONS] = {{{rows}}};\n'
        )


def choice(windows: list[Window]) -> str:
    """A C expression for the match."""
    limited = "".join(f"frame <= {w.last} ? {w.match} : " for w in windows if w.last is not None)
    return limited + next((w.match for w in windows if w.last is None), "0")


INTERPRETER = """
typedef struct Branch { %(event)s event, last; uint32_t match; } Branch;
static const Branch branches[] = {%(rows)s};
static const uint32_t firsts[] = {%(firsts)s};
static inline uint32_t look_up(unsigned motion, unsigned frame, uint32_t event) {
    for (const Branch *b = branches + firsts[motion]; b < branches + firsts[motion + 1]; b++) {
        if (b->event == event && frame <= b->last) { return b->match; }
    }
    for (const Branch *b = branches; b < branches + firsts[0]; b++) {
        if (b->event == event) { return b->match; }
    }
    return 0;
}
"""


def interpreter(plan: Plan) -> str:
    rows = [(event, window) for event, window in plan.commons.items()]
    firsts = [len(rows)]
    for motion in plan.motions:
        for event, windows in plan.cells(motion).items():
            rows += [(event, window) for window in windows]
            if event in plan.commons and all(window.last is not None for window in windows):
                rows.append((event, Window(None, 0, "0")))
        firsts.append(len(rows))
    return plan.opening() + INTERPRETER % {
        "event": "uint16_t" if max(plan.events) < 65536 else "uint32_t",
        "rows": "".join(f"{{{e}, {65535 if w.last is None else w.last}, {w.match}}},\n"
                        for e, w in rows),
        "firsts": ", ".join(map(str, firsts)),
    }


def switch(plan: Plan) -> str:
    def on_event(cells: dict[int, list[Window]]) -> str:
        cases = "".join(f"case {e}: return {choice(windows)};\n" for e, windows in cells.items())
        return f"switch (event) {{\n{cases}}}\n"

    commons = on_event({event: [window] for event, window in plan.commons.items()})
    text = plan.opening() + f"static uint32_t common(uint32_t event) {{\n{commons}return 0; }}\n"
    cases = ""
    for at, motion in enumerate(plan.motions):
        body = on_event(plan.cells(motion))
        if len(plan.motions) > MOST_NESTED:
            text += f"__attribute__((noinline)) static uint32_t from{at}(unsigned frame, "
            text += f"uint32_t event) {{\n{body}return common(event); }}\n"
            body = f"return from{at}(frame, event);\n"
        cases += f"case {at}: {body}break;\n"
    return (
        f"{text}static uint32_t look_up(unsigned motion, unsigned frame, uint32_t event) {{\n"
        f"switch (motion) {{\n{cases}}}\nreturn common(event);\n}}\n"
    )


RAGEL = """
%%%%{ machine graph; alphtype %(type)s;
%(machine)s
}%%%%
%%%% write data noerror nofinal;
static const uint16_t entries[] = {%(entries)s};
static uint32_t look_up(unsigned motion, unsigned frame, uint32_t event) {
    if (event > %(largest)d) { return 0; }
    const %(type)s key = (%(type)s)event, *p = &key, *pe = p + 1;
    int cs = entries[motion];
    uint32_t match = 0;
    %%%% write exec;
    return match;
}
"""


def ragel(plan: Plan, chart: bool = False) -> str:
    """A machine for each motion, which reads one event; or, with `chart`, one state chart whose
    arrows lead from motion to motion. Equal actions are shared."""
    actions: dict[str, str] = {}
    states = []
    for at, motion in enumerate(plan.motions):
        cells = {**{event: [w] for event, w in plan.commons.items()}, **plan.cells(motion)}
        arrows = []
        for event, windows in sorted(cells.items()):
            if windows:
                action = actions.setdefault(choice(windows), f"a{len(actions)}")
                arrows.append(f"{event} @{action}" + f" -> m{windows[-1].target}" * chart)
        body = " | ".join(arrows) or "0"
        states.append(f"m{at}: ({body})" if chart else f"m{at} := ({body});")
    machine = "".join(f"action {name} {{ match = {code}; }}\n" for code, name in actions.items())
    machine += "main := (start: (0 -> m0),\n" + ",\n".join(states) + ");" if chart else (
        "\n".join(states))
    small = max(plan.events) < 256
    return plan.opening() + RAGEL % {
        "type": "unsigned char" if small else "unsigned int",
        "largest": 255 if small else 2**31 - 1,
        "machine": machine,
        "entries": ", ".join(f"graph_en_m{at}" for at in range(len(plan.motions))),
    }
