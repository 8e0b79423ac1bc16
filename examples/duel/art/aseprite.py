"""Just enough of Aseprite's file format to save an indexed sprite."""
from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass, field

Pixel = tuple[int, int]
Cel = dict[Pixel, int]  # palette entries by place; entry 0 is transparent
Box = tuple[int, int, int, int]


@dataclass
class Frame:
    milliseconds: int
    cels: list[Cel]  # by layer
    boxes: dict[str, Box] = field(default_factory=dict)
    cue: str = ""


def bounds(pixels: list[Pixel]) -> Box:
    xs, ys = zip(*pixels)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def named(name: str) -> bytes:
    return len(name).to_bytes(2, "little") + name.encode()


def cel_chunks(frame: Frame) -> list[tuple[int, bytes]]:
    chunks = []
    for layer, cel in enumerate(frame.cels):
        if cel:
            left, top, width, height = bounds(list(cel))
            pixels = bytes(cel.get((left + x, top + y), 0)
                           for y in range(height) for x in range(width))
            head = struct.pack("<HhhBH7xHH", layer, left, top, 255, 2, width, height)
            # Level 0 gives the same bytes with every zlib.
            chunks.append((0x2005, head + zlib.compress(pixels, 0)))
    return chunks + [(0x2020, b"\1\0\0\0" + named(frame.cue))] * bool(frame.cue)


def slice_chunk(name: str, frames: list[Frame], pivot: Pixel | None) -> tuple[int, bytes]:
    keys = b""
    for number, frame in enumerate(frames):
        x, y, width, height = frame.boxes.get(name, (0, 0, 0, 0))
        keys += struct.pack("<5i", number, x, y, width, height)
        keys += struct.pack("<2i", pivot[0] - x, pivot[1] - y) if pivot else b""
    return 0x2022, struct.pack("<II4x", len(frames), 2 * bool(pivot)) + named(name) + keys


def sprite(size: Pixel, colours: list[int], layers: list[str], tags: dict[str, list[Frame]],
           pivot: Pixel | None = None) -> bytes:
    """The first slice carries the pivot."""
    frames = [frame for run in tags.values() for frame in run]
    entries = b"".join(struct.pack(">2xI", rgb << 8 | 255) for rgb in colours)
    tag_rows, start = struct.pack("<H8x", len(tags)), 0
    for name, run in tags.items():
        tag_rows += struct.pack("<HH13x", start, start + len(run) - 1) + named(name)
        start += len(run)
    slices = dict.fromkeys(name for frame in frames for name in frame.boxes)
    opening = [(0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1) + entries),
               *((0x2004, struct.pack("<H10xB3x", 3, 255) + named(name)) for name in layers),
               (0x2018, tag_rows),
               *(slice_chunk(name, frames, None if i else pivot) for i, name in enumerate(slices))]
    body = b""
    for number, frame in enumerate(frames):
        chunks = opening * (number == 0) + cel_chunks(frame)
        data = b"".join(struct.pack("<IH", 6 + len(rest), kind) + rest for kind, rest in chunks)
        body += struct.pack("<I3H6x", 16 + len(data), 0xF1FA, len(chunks), frame.milliseconds)
        body += data
    return struct.pack("<I5HIH12xH94x", 128 + len(body), 0xA5E0, len(frames), *size, 8, 1, 100,
                       len(colours)) + body
