"""What driver.h must print: the naive player of moa_model, plus flags, play, pose and saved bytes
as docs/motion-api.md describes them."""

import struct

from moa.moa_model import State, look_up, source_frame, tick

MATCHED, SWITCHED, ENDED, LOOPED = 1, 2, 4, 8


def seal(fingerprint, payload):
    data = b"M\x01" + struct.pack("<Q", fingerprint) + payload
    checksum = 0x811C9DC5
    for byte in data:
        checksum = (checksum ^ byte) * 0x01000193 % 2**32
    return data + struct.pack("<I", checksum)


class Player:
    def __init__(self, graph, fingerprint):
        self.graph = graph
        self.fingerprint = fingerprint
        self.numbers = {motion.name: at for at, motion in enumerate(graph.motions)}
        self.state = State(graph.idle)
        self.start = 0

    def motion(self):
        return self.graph.motions[self.numbers[self.state.motion]]

    def tick(self, event):
        before, motion = self.state, self.motion()
        match = look_up(self.graph, motion, source_frame(self.graph, before), event)
        branches = match is not None and match.target != motion.name
        lets_go = event == 0 and motion.ev0idle and motion.name != self.graph.idle
        after = tick(self.graph, before, event)
        what = MATCHED if match else 0
        if before.fresh and not branches and not lets_go:
            after = before._replace(fresh=False, hold=after.hold)  # shown first, ended later
        elif after.motion != before.motion:
            what |= SWITCHED if branches or lets_go else SWITCHED | ENDED
            self.start = match.start if branches else 0
        elif not before.filling and motion.loop in ("repeat", "jump"):
            what |= LOOPED * (before.frame == motion.frames - 1)
        else:
            what |= LOOPED * (after.direction != before.direction)
        self.state = after
        return what

    def play(self, number, frame, fill):
        if number >= len(self.graph.motions):
            return 0
        motion = self.graph.motions[number]
        self.start = min(frame, motion.frames - 1)
        resume = min(self.start + self.graph.fill, motion.frames - 1) if fill else 0
        self.state = State(motion.name, 0 if fill else self.start, bool(fill), resume,
                           direction=self.state.direction)  # fmt: skip
        return 1

    def heading(self):
        state, motion = self.state, self.motion()
        way = state.direction if motion.loop == "roundtrip" else int(motion.loop != "stop")
        moves = not state.filling and not state.fresh and 0 <= state.frame + way < motion.frames
        return way if moves else 0

    def line(self, result):
        state, motion, fill = self.state, self.motion(), self.graph.fill
        number, last = self.numbers[state.motion], motion.frames - 1
        source = source_frame(self.graph, state)
        step = state.frame if state.filling else 0
        blend = min(self.start + fill - 1, last) if state.filling else source
        holds = state.hold and motion.loop == "clamp" and motion.name != self.graph.idle
        flags = [state.filling, state.filling and self.start + fill > last, holds,
                 state.direction < 0, state.fresh]  # fmt: skip
        bits = sum(flag << i for i, flag in enumerate(flags))
        payload = struct.pack("<HHBB", number, source, step, bits)
        pose = [number, min(source, last), fill * state.filling, step, blend, self.heading()]
        return " ".join(map(str, [result, *pose, seal(self.fingerprint, payload).hex()]))
