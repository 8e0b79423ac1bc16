"""Writes the tables of tests/bench/motion/character_baseline/player.h, from what
`animc dump --format json` prints of a character's graph. It has at most 64 motions, 31 events and
8 flags, and no `from` rule for the end."""
from __future__ import annotations

from typing import Any

SHARED = """
static const SharedRule shared[] = {%s};
static inline const Rule *find_shared(unsigned motion, unsigned frame, uint32_t events,
                                      uint32_t flags) {
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++) {
        if (holds(&shared[i].rule, frame, events, flags) && ((shared[i].motions >> motion) & 1)) {
            return &shared[i].rule;
        }
    }
    return NULL;
}
"""


def interpreter(dump: dict[str, Any]) -> str:
    names = [motion["name"] for motion in dump["motions"]]

    def rows(rule: dict[str, Any]) -> list[str]:
        events = {"event": sum(1 << event for event in rule["events"]), "none": 1}.get(
            rule["on"], 2**32 - 1)
        how = rule["hold"] + 2 * rule["restart"] + 4 * (rule["on"] == "event")
        rest = [rule["first"], 255 if rule["last"] is None else rule["last"],
                names.index(rule["target"]), rule["start"], rule["blend"], how]
        masks = [[sum(1 << dump["flags"].index(flag) for flag in term[side])
                  for side in ("set", "clear")] for term in rule["if"]]
        return ["{%s}" % ", ".join(f"{n}u" for n in (events, *pair, *rest)) for pair in masks]

    def covered(rule: dict[str, Any]) -> int:
        return sum(1 << at for at, name in enumerate(names)
                   if name in rule.get("from", names) and name not in rule.get("except", []))

    def motion_row(motion: dict[str, Any]) -> str:
        own, ends = ([row for rule in motion["rules"] if (rule["on"] == "end") == at_end
                      for row in rows(rule)] for at_end in (False, True))
        loop = motion["loop"].upper()
        return (f"{{(const Rule[]){{{', '.join(own + ends)}}}, {len(own)}, {len(ends)}, "
                f"{motion['frames'] - 1}, {motion['jump']}, ANIMC_LOOP_{loop}}},\n")

    buffers = ", ".join(f"[{event['number']}] = {event['buffer']}" for event in dump["events"])
    return (
        f"#define MOTIONS {len(names)}\n#define IDLE {names.index(dump['idle'])}\n"
        f"#define BLEND {dump['blend']}\n#define EVENTS {len(dump['events'])}\n"
        '#include "player.h"\n'
        f"static const Motion motions[MOTIONS] = {{{''.join(map(motion_row, dump['motions']))}}};\n"
        f"static const uint8_t buffers[EVENTS + 1] = {{{buffers}}};\n"
        + SHARED % ", ".join(f"{{{covered(rule)}u, {row}}}"
                             for rule in dump["rules"] for row in rows(rule)))
