"""The language server's time from an edit to its diagnostics, beside `animc check`; its memory."""
from __future__ import annotations

import math
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from lsp.client import Editor
from support import ANIMC, CORPUS, ROOT, measure

ROUNDS = 15
EDITS = 10_000
MOTIONS = 1000
BONES = 20
CLIPS = 30
KEYS = 60


class Case(NamedTuple):
    title: str
    root: str
    edited: str
    texts: tuple[str, str]  # each edit turns one into the other


def write_model(path: Path) -> None:
    text = "xof 0303txt 0032\n" + "".join(f"Frame b{bone} {{" for bone in range(BONES))
    text += "Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }" + "}" * BONES + "\n"
    for clip in range(CLIPS):
        text += f"AnimationSet c{clip} {{\n"
        for bone in range(BONES):
            angles = [math.sin(key / 9 + bone + clip) / 4 for key in range(KEYS)]
            keys = ",".join(f"{80 * key};4;{math.cos(angle):.5f},0,{math.sin(angle):.5f},0;;"
                            for key, angle in enumerate(angles))
            text += f"Animation {{ {{b{bone}}} AnimationKey {{ 0; {KEYS}; {keys}; }} }}\n"
        text += "}\n"
    path.write_text(text)


def write_character(path: Path, motions: int, with_model: bool) -> Case:
    rng = random.Random(1)
    text = 'model "body.x"\n' * with_model + "event " + ", ".join(f"e{n}" for n in range(20)) + "\n"
    for motion in range(motions):
        length = f"clip c{motion % CLIPS}" if with_model else "frames 60"
        rules = [f"on e{event} in 5..{rng.randint(9, 40)} -> m{rng.randrange(motions)} restart"
                 for event in rng.sample(range(1, 20), 7)]
        lines = [length, f"on e0 in 2..20 -> m{(motion + 1) % motions}", *rules]
        text += f"motion m{motion} {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"
    path.write_text(text)
    title = f"{motions:,} motions" + f", {CLIPS} clips of {BONES} bones" * with_model
    return Case(title, path.name, path.name, ("in 2..20", "in 2..21"))


def write_cases(folder: Path) -> list[Case]:
    write_model(folder / "body.x")
    cases = [write_character(folder / "plain.animc", MOTIONS, False),
             write_character(folder / "posed.animc", CLIPS, True)]
    selectors = CORPUS / "gem/mow2/properties"
    if selectors.is_dir():
        shutil.copytree(selectors, folder / "properties")
        base = "properties/animation_selector/human"
        cases.append(Case("`human.set`", f"{base}.set", f"{base}_stand.inc", ('{anm "', '{anm  "')))
    return cases


def edit(editor: Editor, case: Case, number: int) -> float:
    """Seconds until the diagnostics have arrived."""
    started = time.perf_counter()
    editor.replace(case.edited, case.texts[number % 2], case.texts[1 - number % 2])
    problems = editor.diagnostics(case.edited)
    seconds = time.perf_counter() - started
    assert not any(problem["severity"] == 1 for problem in problems), problems
    return seconds


def command_seconds(folder: Path, *arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([ANIMC, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def resident_kib(editor: Editor) -> int:
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0])


def latency_row(folder: Path, case: Case) -> list[str]:
    editor = Editor(folder)
    editor.open(case.edited)
    editor.diagnostics(case.edited)
    rounds = [(edit(editor, case, number), command_seconds(folder, "check", case.root))
              for number in range(ROUNDS)]
    editor.quit()
    edited, checked = (statistics.median(column) for column in zip(*rounds))
    return [case.title, f"{1000 * checked:.1f}", f"{1000 * edited:.1f}", f"{edited / checked:.2f}"]


def memory_row(folder: Path, case: Case) -> list[str]:
    editor = Editor(folder)
    editor.open(case.edited)
    row = [case.title]
    for number in range(EDITS):
        edit(editor, case, number)
        if number + 1 in (100, 1000, EDITS):
            row.append(f"{resident_kib(editor):,}")
    editor.quit()
    return row


def main() -> None:
    print(measure.machine())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cases = write_cases(folder)
        measure.print_table(f"From an edit to its diagnostics, median of {ROUNDS}",
                            ["asset", "`check`, ms", "edit, ms", "ratio"],
                            [latency_row(folder, case) for case in cases])
        small = write_character(folder / "small.animc", MOTIONS // 50, False)
        shutil.copytree(ROOT / "examples/sentry", folder / "sentry")
        sentry = Case("`sentry.set`", "sentry/sentry.set", "sentry/sentry.set", ("0.8}", "0.9}"))
        measure.print_table("Resident KiB", ["asset", "100 edits", "1,000", f"{EDITS:,}"],
                            [memory_row(folder, case) for case in (small, sentry)])


if __name__ == "__main__":
    main()
