"""Reads and writes the pictures that the tests of drawing compare, with no library but zlib."""
from __future__ import annotations

import base64
import re
import struct
import zlib
from typing import Iterator, NamedTuple, Sequence

Colour = tuple[int, ...]


class Picture(NamedTuple):
    width: int
    height: int
    rgba: bytes

    def at(self, x: int, y: int) -> Colour:
        start = 4 * (y * self.width + x)
        return tuple(self.rgba[start:start + 4])

    def rgb(self, x: int, y: int) -> Colour:
        return self.at(x, y)[:3]

    def colours(self) -> list[Colour]:
        return list(struct.iter_unpack("4B", self.rgba))

    def covered(self) -> list[tuple[int, int]]:
        """The pixels that differ from the top left one."""
        colours = self.colours()
        return [(i % self.width, i // self.width)
                for i, colour in enumerate(colours) if colour != colours[0]]

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of what is covered, all included."""
        xs, ys = zip(*self.covered())
        return min(xs), min(ys), max(xs), max(ys)


def share_within(a: Picture, b: Picture, levels: int) -> float:
    """The share of pixels whose red, green and blue are all within `levels` of the other's."""
    assert a[:2] == b[:2], (a[:2], b[:2])
    near = sum(p == q or max(abs(p[0] - q[0]), abs(p[1] - q[1]), abs(p[2] - q[2])) <= levels
               for p, q in zip(a.colours(), b.colours()))
    return near / (a.width * a.height)


def chunks_of(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    assert png[:8] == b"\x89PNG\r\n\x1a\n"
    at = 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at:at + 4], "big")
        assert zlib.crc32(png[at + 4:end]) == int.from_bytes(png[end:end + 4], "big")
        yield png[at + 4:at + 8], png[at + 8:end]
        at = end + 4


def unfilter(kind: int, row: bytearray, above: bytearray, step: int) -> None:
    for i in range(len(row) if kind != 0 else 0):
        left, corner = (row[i - step], above[i - step]) if i >= step else (0, 0)
        if kind == 4:
            guess = left + above[i] - corner
            near = min((left, above[i], corner), key=lambda value: abs(guess - value))
        else:
            near = left if kind == 1 else above[i] if kind == 2 else (left + above[i]) // 2
        row[i] = (row[i] + near) & 255


def pixel_data(png: bytes) -> bytes:
    """Its filtered rows, which do not depend on the version of zlib."""
    return zlib.decompress(b"".join(content for name, content in chunks_of(png) if name == b"IDAT"))


def read_png(png: bytes) -> Picture:
    """8-bit RGB or RGBA."""
    width, height, depth, kind = struct.unpack(">IIBB", next(chunks_of(png))[1][:10])
    assert depth == 8 and kind in (2, 6)
    step = 3 if kind == 2 else 4
    data = pixel_data(png)
    rows = [bytearray(width * step)]
    for start in range(0, len(data), width * step + 1):
        rows.append(bytearray(data[start + 1:start + 1 + width * step]))
        unfilter(data[start], rows[-1], rows[-2], step)
    pixels = b"".join(rows[1:])
    rgba = bytearray(b"\xff" * (4 * width * height))
    for channel in range(step):
        rgba[channel::4] = pixels[channel::step]
    return Picture(width, height, bytes(rgba))


def png_bytes(picture: Picture) -> bytes:
    def chunk(name: bytes, content: bytes) -> bytes:
        return (struct.pack(">I", len(content)) + name + content
                + struct.pack(">I", zlib.crc32(name + content)))

    size = 4 * picture.width
    rows = b"".join(b"\0" + picture.rgba[at:at + size] for at in range(0, len(picture.rgba), size))
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


def png_of_rows(rows: Sequence[Sequence[Colour]]) -> bytes:
    """Colours without an alpha are opaque."""
    rgba = b"".join(bytes((*colour, 255)[:4]) for row in rows for colour in row)
    return png_bytes(Picture(len(rows[0]), len(rows), rgba))


def pictures_of_page(page: str) -> list[Picture]:
    found = re.findall(r'href="data:image/png;base64,([^"]*)"', page)
    return [read_png(base64.b64decode(text, validate=True)) for text in found]


def expand_lzw(data: bytes, first_bits: int) -> bytes:
    reset = 1 << first_bits
    out = bytearray()
    table: list[bytes] = []
    last = b""
    at, bits = 0, first_bits + 1
    while True:
        code = int.from_bytes(data[at // 8:at // 8 + 3], "little") >> at % 8 & (1 << bits) - 1
        at += bits
        assert at <= 8 * len(data)
        if code == reset + 1:
            return bytes(out)
        if code == reset:
            table = [bytes([i]) for i in range(reset)] + [b"", b""]
            last, bits = b"", first_bits + 1
            continue
        assert code <= len(table)
        run = table[code] if code < len(table) else last + last[:1]
        if last and len(table) < 4096:
            table.append(last + run[:1])
            bits += len(table) == 1 << bits and bits < 12
        out += run
        last = run


def read_gif(gif: bytes) -> list[tuple[Picture, int]]:
    """Each frame with its centiseconds. Frames must be whole and have palettes of their own."""
    assert gif[:6] == b"GIF89a" and gif[10] < 0x80
    size = struct.unpack("<HH", gif[6:10])
    frames = []
    at, delay, clear = 13, 0, -1

    def blocks() -> bytes:
        nonlocal at
        content = bytearray()
        while gif[at] != 0:
            content += gif[at + 1:at + 1 + gif[at]]
            at += 1 + gif[at]
        at += 1
        return bytes(content)

    while gif[at:] != b";":
        if gif[at] == 0x21:
            label, at = gif[at + 1], at + 2
            content = blocks()
            if label == 0xF9:
                flags, delay, index = struct.unpack("<BHB", content)
                clear = index if flags & 1 else -1
            continue
        assert struct.unpack("<BHHHHB", gif[at:at + 10]) == (0x2C, 0, 0, *size, 0x87)
        palette = [bytes(4) if i == clear else gif[at + 10 + 3 * i:at + 13 + 3 * i] + b"\xff"
                   for i in range(256)]
        first_bits, at = gif[at + 778], at + 779
        indices = expand_lzw(blocks(), first_bits)
        assert len(indices) == size[0] * size[1]
        frames.append((Picture(size[0], size[1], b"".join(palette[i] for i in indices)), delay))
    return frames
