"""Builds and runs exercise.c.in, for the tests that compare its results between machines."""
from __future__ import annotations

from pathlib import Path

import support
from clip.captures import write_character

PARTS = ["splines", "short keys", "flat frames", "crowd", "layers", "ik"]


def write_exercise(test: support.TestCase) -> Path:
    """Returns one C file that holds the program, its assets and the runtime."""
    graph = write_character(test.dir)
    for name, wish, forms in (("small", "size", ["splines", "short keys"]),
                              ("fast", "speed", ["flat frames"])):
        stats = test.animc("build", graph, "--poses", "--tolerance", "0.05", "--reach", 3,
                           "--prefer", wish, "--name", name, "--stats").out
        for form in forms:
            test.assertIn(form, stats)
    sources = [Path(__file__).parent / "exercise.c.in", *support.runtime_sources("clip*"),
               *support.runtime_sources("motion*")]
    return test.write("all.c", "".join(f'#include "{path}"\n' for path in sources))


def parts_of(output: str) -> list[str]:
    """Any complaint of the program shows up among them."""
    return [line.rsplit(" ", 1)[0] for line in output.splitlines()]
