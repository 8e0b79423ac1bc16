"""Writes fixtures/, which seeds the fuzzer and runs on every target.

    cd tests && python3 -m qua.write_fixtures
"""
from __future__ import annotations

import random
from pathlib import Path

from qua.qua_reference import random_motion
from qua.qua_writer import Motion, qua_bytes

FIXTURES = Path(__file__).resolve().parent / "fixtures"


def fixtures() -> dict[Path, Motion]:
    kinds: list[tuple[str, int, list[int | str]]] = [
        ("numbered", 1, [0, 1, 2]), ("numbered", 4, list(range(12))), ("numbered", 13, [5, 2]),
        ("named", 10, ["hip", "腕"]), ("named", 13, ["hip", "arm"])]
    return {FIXTURES / f"{kind}{version}.qua": random_motion(random.Random(version), version, bones)
            for kind, version, bones in kinds}


if __name__ == "__main__":
    for path, motion in fixtures().items():
        path.write_bytes(qua_bytes(motion))
