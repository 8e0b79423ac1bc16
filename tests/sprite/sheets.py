"""Writes Aseprite files chunk by chunk, and exported sheets, and reads and writes PNG."""
import json
import struct
import zlib

import support

CLEAR, RED, GREEN, BLUE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
INKS = {".": CLEAR, "r": RED, "g": GREEN, "b": BLUE, "k": BLACK, "w": WHITE}
DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]


def picture(*rows):
    """Rows of pixels from rows of the letters of INKS."""
    return [[INKS[letter] for letter in row] for row in rows]


def flat(rows):
    """The bytes of rows whose pixels are tuples or palette entries."""
    return b"".join(bytes(p if isinstance(p, tuple) else [p]) for row in rows for p in row)


def string(text):
    data = text.encode() if isinstance(text, str) else text
    return struct.pack("<H", len(data)) + data


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(name="art", flags=1, kind=0, level=0, blend=0, opacity=255):
    return chunk(0x2004, struct.pack("<3H4xHB3x", flags, kind, level, blend, opacity)
                 + string(name))


def cel_chunk(body, kind, layer=0, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", layer, x, y, opacity, kind, z) + body)


def cel(rows, raw=False, **fields):
    size = struct.pack("<HH", len(rows[0]), len(rows))
    return cel_chunk(size + (flat(rows) if raw else zlib.compress(flat(rows))), 0 if raw else 2,
                     **fields)


def link(frame, **fields):
    return cel_chunk(struct.pack("<H", frame), 1, **fields)


def palette(colours, first=0, size=None):
    head = struct.pack("<3I8x", size or first + len(colours), first, first + len(colours) - 1)
    return chunk(0x2019, head + b"".join(b"\0\0" + bytes(colour) for colour in colours))


def old_palette(colours, kind=0x0004):
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colours)) + flat([colours]))


def tags(*rows):
    """A row is (name, from, to), and then perhaps the direction's number and the repeat."""
    body = struct.pack("<H8x", len(rows))
    for name, first, last, direction, repeat in ((*row, 0, 0)[:5] for row in rows):
        body += struct.pack("<HHBH10x", first, last, direction, repeat) + string(name)
    return chunk(0x2018, body)


def slice_of(name, *keys, centre=False):
    """A key is (frame, x, y, w, h), and then perhaps the pivot's x and y."""
    body = struct.pack("<II4x", len(keys), centre | (len(keys[0]) == 7) << 1) + string(name)
    for key in keys:
        body += struct.pack("<IiiII", *key[:5]) + b"\x07" * 16 * centre
        body += struct.pack(f"<{len(key) - 5}i", *key[5:])
    return chunk(0x2022, body)


def text(words):
    return chunk(0x2020, struct.pack("<I", 1) + string(words))


def frame(*chunks, ms=100, old_count=False):
    body = b"".join(chunks)
    counts = (len(chunks), 0) if old_count else (0xFFFF if chunks else 0, len(chunks))
    return struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, counts[0], ms, counts[1]) + body


def aseprite(width, height, *frames, depth=32, flags=1, clear=0, ms=100, ratio=(1, 1)):
    body = b"".join(frames)
    return struct.pack("<I5HIH8xB5xBB92x", len(body) + 128, 0xA5E0, len(frames), width, height,
                       depth, flags, ms, clear, *ratio) + body


def simple(pictures, durations=None, extra=(), **header):
    """One layer, with a picture of the whole canvas on each frame."""
    frames = [frame(*([layer(), *extra] if i == 0 else []), cel(rows),
                    ms=durations[i] if durations else 100) for i, rows in enumerate(pictures)]
    return aseprite(len(pictures[0][0]), len(pictures[0]), *frames, **header)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, colours=None, size=None):
    """Grey, grey with alpha, RGB or RGBA by the pixels' length; indexed if there are `colours`."""
    kind = 3 if colours else {1: 0, 2: 4, 3: 2, 4: 6}[len(rows[0][0])]
    head = struct.pack(">II5B", *(size or (len(rows[0]), len(rows))), 8, kind, 0, 0, 0)
    chunks = [(b"IHDR", head)]
    if colours:
        chunks += [(b"PLTE", flat([[colour[:3] for colour in colours]])),
                   (b"tRNS", bytes(colour[3] for colour in colours))]
    pixels = zlib.compress(b"".join(b"\0" + flat([row]) for row in rows))
    chunks += [(b"IDAT", pixels), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*each) for each in chunks)


def read_png(data):
    """Rows of RGBA tuples, from an 8-bit RGBA file that is not interlaced."""
    width, height, *form = struct.unpack_from(">II5B", data, 16)
    assert form == [8, 6, 0, 0, 0], form
    packed, at = b"", 8
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        packed += data[at + 8:at + 8 + size] if data[at + 4:at + 8] == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), 4 * width
    rows, above = [], bytes(stride + 4)
    for y in range(height):
        kind, row = raw[y * (stride + 1)], bytearray(4) + raw[y * (stride + 1) + 1:][:stride]
        for i in range(4, stride + 4 if kind else 0):
            a, b, c = row[i - 4], above[i], above[i - 4]
            paeth = min((a, b, c), key=lambda value: abs(a + b - c - value))
            row[i] = (row[i] + (0, a, b, (a + b) // 2, paeth)[kind]) % 256
        rows.append([tuple(row[i:i + 4]) for i in range(4, stride + 4, 4)])
        above = bytes(row)
    return rows


def rect(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def sheet(width, height, count=1, image="sheet.png", durations=None, **meta):
    """The array form of a sheet whose frames stand side by side, untrimmed."""
    frames = [{"filename": f"art {i}.aseprite", "frame": rect(i * width, 0, width, height),
               "rotated": False, "trimmed": False, "spriteSourceSize": rect(0, 0, width, height),
               "sourceSize": {"w": width, "h": height},
               "duration": durations[i] if durations else 100} for i in range(count)]
    return {"frames": frames, "meta": {"app": "https://www.aseprite.org/", "image": image, **meta}}


def side_by_side(pictures):
    return [sum(rows, []) for rows in zip(*pictures)]


class SheetTest(support.TestCase):
    def put(self, name, content):
        return self.write(name, json.dumps(content, indent=1) if isinstance(content, dict)
                          else content)

    def dump(self, path, *options):
        return json.loads(self.animc("dump", path, "--format", "json", *options).out)

    def canvas(self, path, cell=0):
        self.animc("render", path, "--cell", cell, "-o", "cell.png")
        return read_png((self.dir / "cell.png").read_bytes())

    def generated(self, path, *options):
        self.animc("build", path, "--name", "hero", "-o", "out", *options)
        return self.read("out/hero.h") + self.read("out/hero.c")

    def assert_refused(self, name, content, code, words, *options):
        self.put(name, content)
        outcome = self.animc("build", name, "-o", "refused", *options, status=1)
        self.assertEqual(outcome.codes(), [code], outcome.err)
        self.assertRegex(outcome.err, f"(?s)^{name}:.*{words}")
        self.assertFalse(list(self.dir.glob("refused/*")))
