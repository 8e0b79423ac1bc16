"""The yard at dusk, and what is drawn over it: shadows, sparks and the two letters of the end."""
from __future__ import annotations

import math

from aseprite import Cel, Frame, sprite

WIDTH, HEIGHT, HORIZON, FLOOR = 160, 128, 88, 104
COLOURS = [0x000000, 0x1B1426, 0x35285A, 0x5A3472, 0x93447A, 0xD65F72, 0xF5926B, 0xFFD98A,
           0x6B3F77, 0x43305F, 0x2A2145, 0x7A2438, 0xB83A3E, 0x4A2F3A, 0x74483F, 0xFFFFFF]
INK, SUN, FAR_HILL, NEAR_HILL, TREES, DARK_RED, RED, DARK_WOOD, WOOD, WHITE = 1, *range(7, 16)
SKY = [2, 3, 4, 5, 6]
LETTERS = ["##..##..####.", "##.##..##..##", "####...##..##", "####...##..##", "##.##..##..##",
           "##..##..####."]


def sky(x: int, y: int) -> int:
    if math.hypot(x - 79.5, y - 59.5) < 21 and y not in (62, 67, 71, 72):
        return SUN
    band, row = divmod(y, 16)
    dithered = row >= 12 and (x + y) % 2 == 0 and (row >= 14 or y % 2 == 0)
    return SKY[min(band + dithered, len(SKY) - 1)]


def land(x: int, y: int) -> int:
    """0 where the sky shows."""
    if y >= FLOOR:
        row = sum(y >= edge for edge in (108, 113, 120))
        is_seam = y in (FLOOR, 108, 113, 120) or (x + 16 * row) % 32 == 0
        return DARK_WOOD if is_seam else WOOD
    if y >= HORIZON + 4 + abs(x % 8 - 3.5) * 1.6 - 3 * (x // 8 % 3):
        return TREES
    if y >= 80 + 4 * math.sin(x / 13) - abs(x - 80) / 12:
        return NEAR_HILL
    peaks = min(52 + abs(x - 14) * 0.7, 64 + abs(x - 46) * 0.6, 56 + abs(x - 138) * 0.55)
    return FAR_HILL if y >= peaks else 0


def gate(x: int, y: int) -> int:
    out = abs(x - 79.5)
    roof = 26 - round(out**3 / 45000)
    if out < 58 and roof <= y < roof + 2:
        return INK
    if out < 55 and roof + 2 <= y < roof + 6 or out < 50 and 38 <= y < 41:
        return DARK_RED if y in (roof + 5, 40) else RED
    if 39 < out < 45 and roof < y < FLOOR:
        return INK if y >= FLOOR - 6 else RED if out < 41 else DARK_RED
    return DARK_RED if out < 2 and roof < y < 38 else 0


def spark(age: int) -> Cel:
    """Like the other effects, it is drawn around the canvas's centre, which is the pivot."""
    cel = {}
    for ray in range(8):
        angle, reach = (ray + 0.3) * math.tau / 8, 1 if ray % 2 else 1.6
        for step in range(age * 5, 9 + age * 3):
            for side in (-0.6, 0, 0.6) if step < 6 else (0,):
                x = step * reach / 2 * math.cos(angle) + side * math.sin(angle)
                y = step * reach / 2 * math.sin(angle) - side * math.cos(angle)
                cel[WIDTH // 2 + round(x), HEIGHT // 2 + round(y)] = (WHITE, SUN, 6)[age]
    return cel


def letters() -> Cel:
    face = {(WIDTH // 2 - 19 + x, HEIGHT // 2 - 9 + y): (WHITE, SUN, 6)[y // 6]
            for y in range(18) for x in range(39) if LETTERS[y // 3][x // 3] == "#"}
    return {(x + dx, y + dy): INK for x, y in face for dx in (-1, 0, 1) for dy in (-1, 0, 2)} | face


def draw() -> bytes:
    places = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    yard = {place: gate(*place) or land(*place) or sky(*place) for place in places}
    shadow = {(x, y): DARK_WOOD for x, y in places
              if math.hypot((x - 79.5) / 16, (y - 63.5) / 3) < 1}
    return sprite((WIDTH, HEIGHT), COLOURS, ["paint"], {
        "yard": [Frame(100, [yard])],
        "shadow": [Frame(100, [shadow])],
        "spark": [Frame(50, [spark(age)]) for age in range(3)],
        "knockout": [Frame(100, [letters()])],
    })
