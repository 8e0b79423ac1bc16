"""Runs the tests on the coverage build, and prints the branches taken in each folder.

The runtime is compiled many times: into animc, and into each program that a test builds. A branch
counts as taken if any of them took it. Code for other processors is not compiled, so not counted.
build/coverage/missed.txt lists the lines that have a branch never taken.
"""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "coverage"
PARTS = {"runtime": ("runtime",), "compiler": ("compiler", "gen", "grammar")}

# For each file and line, and each number of branches that it was compiled to: which were taken.
Branches = dict[tuple[Path, int], dict[int, set[int]]]


def run_tests(arguments: list[str]) -> int:
    counts = BUILD / "counts"
    shutil.rmtree(counts, ignore_errors=True)
    # The objects that tests keep would count into the folders that were just removed.
    shutil.rmtree(BUILD / "test-objects", ignore_errors=True)
    counts.mkdir()
    for stale in BUILD.rglob("*.gcda"):
        stale.unlink()
    environment = dict(os.environ, CC=str(ROOT / ".ci/counting-cc.sh"), ANIMC_COUNTS=str(counts))
    return subprocess.call(
        ["ctest", "--test-dir", str(BUILD), "-j", str(os.cpu_count()), "--output-on-failure",
         "-LE", "^(package|targets|docs|examples)$", *arguments], env=environment)


def read_counts() -> Branches:
    notes = [str(path) for path in (*BUILD.glob("CMakeFiles/animc*.dir/**/*.gcno"),
                                    *BUILD.glob("tests/**/*.gcda"), *BUILD.glob("counts/*/*.gcda"))]
    branches: Branches = defaultdict(lambda: defaultdict(set))
    for first in range(0, len(notes), 100):
        reports = subprocess.run(["gcov", "-b", "--json-format", "--stdout", *notes[first:][:100]],
                                 cwd=BUILD, capture_output=True, check=True).stdout
        for report in map(json.loads, reports.splitlines()):
            for file in report["files"]:
                path = Path(report["current_working_directory"], file["file"]).resolve()
                for line in file["lines"] if path.is_relative_to(ROOT) else ():
                    taken = {i for i, branch in enumerate(line["branches"]) if branch["count"]}
                    if line["branches"]:
                        place = (path.relative_to(ROOT), line["line_number"])
                        branches[place][len(line["branches"])] |= taken
    return branches


def print_report(branches: Branches) -> None:
    totals: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    missed = []
    for (path, line), forms in sorted(branches.items()):
        count, taken = max(forms.items(), key=lambda form: len(form[1]) / form[0])
        for part, folders in PARTS.items():
            if path.parts[0] in folders:
                group = "_".join(path.stem.split("_")[:2]) if part == "runtime" else ""
                for name in (f"{path.parent}/{group}", f"all of the {part}"):
                    totals[name][0] += len(taken)
                    totals[name][1] += count
                if len(taken) < count:
                    missed.append(f"{path}:{line}: {len(taken)} of {count}\n")
    (BUILD / "missed.txt").write_text("".join(missed))
    print("| Code | Branches | Taken |\n|---|---|---|")
    for name in sorted(totals, key=lambda name: (name.startswith("all "), name)):
        hit, count = totals[name]
        print(f"| {name} | {count} | {hit * 1000 // count / 10}% |")
    print("\nThe lines with a branch never taken are in build/coverage/missed.txt.")


if __name__ == "__main__":
    status = run_tests(sys.argv[1:])
    print_report(read_counts())
    sys.exit(status)
