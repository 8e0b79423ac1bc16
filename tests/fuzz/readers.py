"""What is fuzzed: for each reader, the files that seed it and the commands that an input meets."""
from __future__ import annotations

import re
import shutil
import struct
from pathlib import Path
from typing import NamedTuple

from support import ROOT

HERE = Path(__file__).resolve().parent
# Inputs that once failed, in a folder for each reader. test_regressions.py replays them.
REGRESSIONS = HERE / "regressions"


class Reader(NamedTuple):
    # The input is saved as "input" with the first of these; files with any of them are seeds.
    extensions: tuple[str, ...]
    # "@" is the input. A command that starts with "&&" runs only if the last one without succeeded.
    commands: tuple[str, ...]
    longest_input: int = 4096
    # The sources that spell its keywords. They are hashed, so the fuzzer cannot work them out.
    vocabulary: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return "input" + self.extensions[0]

    def command_words(self) -> list[list[str]]:
        return [command.replace("@", self.file).split() for command in self.commands]


def asset(old: str, *more: str) -> tuple[str, ...]:
    """--stats and --verify generate all the code and write none of it."""
    return (
        "check @ -Wall --format sarif",
        "&& dump @",
        "&& dump @ --format json",
        f"&& diff {old} @",
        *(f"&& {command}" for command in more),
    )


BUILD = "build @ --verify --stats"
MODEL = (BUILD, "build @ --verify --axes right-y-up")

READERS = {
    "moa": Reader(
        (".moa",),
        asset(
            "graph.moa",
            f"{BUILD} --harness",
            "build @ --verify --dispatch switch",
            "build @ --verify --dispatch packed --poses",
            "run @ --input graph.trace",
            "explain @ idle 2 2",
            "graph @",
            "report @ --old graph.moa --input graph.trace",
        ),
    ),
    "qua": Reader(
        (".qua",), asset("named13.qua", f"{BUILD} --harness", "run @", "report @"), 16384
    ),
    "gem": Reader(
        (".set", ".inc"),
        (
            "dump --expand @",
            *asset(
                "actor.set",
                f"{BUILD} --harness",
                "build @ actor.set --name both --verify",
                "run @ --input actor.trace",
                "explain @ stand have_enemy",
                "graph @ --format mermaid",
                "report @ --old actor.set",
            ),
        ),
        vocabulary=("gem/forms.c", "selector/front/leaf.c", "selector/front/condition.c",
                    "selector/resolve.c", "selector/front/vocabulary.c"),
    ),
    "hsp": Reader(
        (".hsp",),
        asset(
            "scene.hsp",
            f"{BUILD} --harness --models",
            "run @ --frames 20",
            "graph @",
            "report @ --frames 10",
        ),
        vocabulary=("hsp/words.c", "hsp/front/directives.c"),
    ),
    "x": Reader((".x",), asset("arm.x", *MODEL, "report @"), 8192),
    "mx": Reader((".mx",), asset("sign_v2.mx", *MODEL, "report @")),
    "dxf": Reader((".dxf",), asset("tent.dxf", *MODEL, "report @")),
    "tables": Reader(
        (".csv",),
        (
            "build graph.moa --verify --clips @",
            "build actor.set --verify --clips @",
            "build graph.moa --verify --events @",
            "build keyed.moa --verify --poses --bones @",
        ),
        1024,
    ),
    "conditions": Reader(
        (".conditions",), ("build actor.set --verify --harness --conditions @",), 1024
    ),
    "trace": Reader(
        (".trace",),
        (
            "run graph.moa --input @",
            "run actor.set idles.set --input @",
        ),
        1024,
    ),
}


def reader_alone(source: Path) -> Reader:
    """A target of its own, as its comments describe it: see reader.h."""

    def listed(key: str) -> tuple[str, ...]:
        return tuple(" ".join(re.findall(rf"(?m)^// {key}: (.*)$", source.read_text())).split())

    return Reader(listed("Seeds") or (".none",), (), 8192, listed("Vocabulary"))


ALL_READERS = READERS | {path.stem: reader_alone(path) for path in sorted(HERE.glob("reader_*.c"))}


def fixtures() -> list[Path]:
    """The project's own sample files."""
    found = [*(ROOT / "tests").glob("*/fixtures/**/*"), *(ROOT / "examples").glob("*/**/*")]
    return sorted(path for path in found if path.is_file())


def seeds(name: str) -> list[Path]:
    reader = ALL_READERS[name]
    own = [path for path in fixtures() if path.suffix in reader.extensions]
    return own + sorted((REGRESSIONS / name).glob("*"))


def dictionary(name: str) -> str:
    """In libFuzzer's form: numbers at the edges of types, and the words of string literals."""
    words = {"-1", "255", "65000", "65536", "2147483647", "-2147483648", "4294967296", "1e38"}
    for source in ALL_READERS[name].vocabulary:
        for literal in re.findall(r'"([\w ]+)"', (ROOT / "compiler" / source).read_text()):
            words.update(literal.split())
    return "".join(f'"{word}"\n"{word} "\n' for word in sorted(words))


def furnish(folder: Path) -> None:
    """Puts in the folder every file that a command or a seed names."""
    named = {extension for reader in READERS.values() for extension in reader.extensions} | {".as"}
    # The fuzzer's own fixtures come last, so that they win where two have one name.
    for path in sorted(fixtures(), key=lambda path: HERE in path.parents):
        if path.suffix in named:
            shutil.copy(path, folder)
    for loop in range(1, 6):
        header = struct.pack("<i256sii8xi24x", 11224, b"", 2 + 2 * loop, loop, 3)
        (folder / f"{loop}.qua").write_bytes(header)
