"""Writes the fuzzer's seeds: PYTHONPATH=tests python3 tests/sprite/write_fixtures.py

Their cels are raw, since the fuzzer cannot get a changed byte past zlib's checksum.
"""
import json
from pathlib import Path

from image.writers import bgr, bmp, dds, tga
from sprite.sheets import (BLUE, CLEAR, GREEN, RED, aseprite, cel, frame, layer, link, old_palette,
                           palette, picture, png, rect, sheet, slice_of, tags, text)

TESTS = Path(__file__).resolve().parents[1]
ART = picture("rg.b", ".wkr")
COLOURS = [CLEAR, RED, GREEN, BLUE]
MARKS = [tags(("idle", 0, 0), ("jab", 0, 1, 2, 3)), text("go"),
         slice_of("hit", (0, 1, 0, 2, 1, 1, 1), (1, 0, 0, 0, 0, 0, 0), centre=True)]
EXPORT = sheet(2, 2, 2, size={"w": 4, "h": 2}, layers=[{"cels": [{"frame": 1, "data": "step"}]}],
               frameTags=[{"name": "jab", "from": 0, "to": 1, "direction": "pingpong",
                           "repeat": "2", "data": "go"}],
               slices=[{"name": "hit", "keys": [{"frame": 0, "bounds": rect(0, 0, 2, 1),
                                                 "pivot": {"x": 1, "y": 1}}]}])

FILES = {
    "sprite/fixtures/groups.aseprite": aseprite(
        9, 3, frame(layer(), layer(kind=1, opacity=99), layer(level=1), *MARKS, cel(ART),
                    cel(ART, raw=True, layer=2, x=6, z=-1), text("step")),
        frame(link(0, layer=2, opacity=70)), flags=3),
    "sprite/fixtures/indexed.aseprite": aseprite(
        3, 2, frame(old_palette([RED[:3]]), palette(COLOURS), layer(), *MARKS,
                    cel([[0, 1, 2], [3, 3, 0]], raw=True)),
        frame(cel([[2]], raw=True, x=1)), depth=8),
    "sprite/fixtures/sheet.json": json.dumps(EXPORT).encode() + b"\n",
    "sprite/fixtures/sheet.png": png(ART),
    "image/fixtures/indexed.png": png([[0, 1], [2, 3]], COLOURS),
    "image/fixtures/plain.bmp": bmp((4, 1), 32, bgr(ART[0], 4)),
    "image/fixtures/runs.bmp": bmp((3, 2), 8, bytes([2, 2, 0, 0, 0, 3, 0, 1, 2, 0, 0, 1]),
                                   COLOURS, 1),
    "image/fixtures/runs.tga": tga((4, 1), 24, b"\3" + bgr(ART[0], 3), kind=10),
    "image/fixtures/blocks.dds": dds((4, 3), bytes(range(16)), b"DXT5"),
}

if __name__ == "__main__":
    for name, content in FILES.items():
        (TESTS / name).write_bytes(content)
