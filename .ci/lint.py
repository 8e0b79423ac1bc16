"""Runs the linters over the files given, or over every file that git does not ignore.

A C file that includes generated code finds it in a `generated` folder beside it, or says in a
comment how to make it, with paths relative to itself:

    // Compiled against: animc build fixtures/hero.moa --name hero

Another comment adds compiler flags:

    // Compiled with: -DASSET=hero -mavx2
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable, Optional

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "dev"
NOT_HAND_WRITTEN = {"generated", "fixtures", "golden", "regressions"}
SCRIPTS = {"dev", ".ci/run"}

# A check returns its complaints, or "".
Check = Callable[[], str]


def complaints(command: list[str], folder: Path = ROOT, path: Optional[str] = None) -> str:
    environment = dict(os.environ, MYPYPATH=path or "")
    result = subprocess.run(command, cwd=folder, env=environment, text=True, errors="replace",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        return ""
    noise = re.compile(r"^\d+ (warning|error).* generated\.\n", re.MULTILINE)
    return noise.sub("", result.stdout) or f"{command[0]} failed\n"


def project_files(given: list[str]) -> list[str]:
    paths = [str(Path(name).resolve()) for name in given]
    for path in paths:
        if not os.path.exists(path):
            sys.exit(f"no such file: {path}")
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths],
        cwd=ROOT, text=True)
    return [name for name in sorted(set(listing.split("\0")))
            if (ROOT / name).is_file() and not NOT_HAND_WRITTEN & set(Path(name).parts)]


def build_flags() -> list[str]:
    """The include folders and definitions of the build. Relative folders let .clang-tidy tell
    the project's headers from generated ones."""
    flags: dict[str, None] = {"-Icompiler": None, "-I.": None, "-Iruntime": None, "-Itests": None}
    flags[f"-isystem{BUILD}/header_libraries"] = None
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        for word in shlex.split(entry["command"]):
            if word.startswith("-D") and word != "-DNDEBUG":
                flags[word] = None
            elif word.startswith(f"-I{BUILD}"):
                flags[word] = None
    return list(flags)


def tidy(name: str, flags: list[str]) -> str:
    folder = Path(name).parent
    text = (ROOT / name).read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as generated:
        for words in re.findall(r"Compiled against: animc (.*?)(?:\*/)?$", text, re.MULTILINE):
            failure = complaints([str(BUILD / "animc"), *shlex.split(words), "-o", generated],
                                 ROOT / folder)
            if failure:
                return f"{name}: {failure}"
        own = [f"-I{generated}", f"-I{folder}", f"-isystem{folder}/generated"]
        for words in re.findall(r"Compiled with: (.*?)(?:\*/)?$", text, re.MULTILINE):
            own += shlex.split(words)
        if name.endswith("_windows.c"):
            own.append("--target=x86_64-w64-mingw32")
        if "<SDL.h>" in text:
            own += subprocess.check_output(["sdl2-config", "--cflags"], text=True).split()
        return complaints(["clang-tidy", "--quiet", name, "--", "-std=c11", *own, *flags])


def type_check(names: list[str]) -> str:
    """Each folder is checked on its own, because module names repeat. Tests need no annotations."""
    folder = Path(names[0]).parent
    cache = BUILD / "mypy" / "-".join(folder.parts)
    command = ["mypy", "--config-file=.mypy.ini", f"--cache-dir={cache}", "--no-error-summary",
               "--follow-imports=silent"]
    if folder.parts[:1] == ("tests",):
        command += ["--allow-untyped-defs", "--allow-incomplete-defs", "--no-check-untyped-defs"]
    search = ["tests", "tests/support", "tests/bench"]
    return complaints(command + names, path=os.pathsep.join(search))


def script_check(command: list[str]) -> str:
    """Debian's ESLint keeps its modules where only Debian's own Node.js looks."""
    return complaints(["env", "NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs", *command])


def checks(names: list[str]) -> list[Check]:
    def ending(*suffixes: str) -> list[str]:
        return [name for name in names if name.endswith(suffixes)]

    whole_lists = [
        (["clang-format", "--dry-run", "--Werror"], ending(".c", ".h", ".cpp")),
        (["shellcheck", "--external-sources"], ending(".sh") + sorted(SCRIPTS & set(names))),
        (["flake8"], ending(".py")),
        (["mandoc", "-Tlint", "-Wwarning"], ending(".1")),
    ]
    found: list[Check] = [partial(complaints, tool + files) for tool, files in whole_lists if files]
    # The extension needs its library's types from npm, so editors/vscode/check.sh checks it.
    scripts = [name for name in ending(".js", ".d.ts") if not name.startswith("editors/vscode/")]
    for folder in sorted({str(Path(name).parent) for name in scripts}):
        found.append(partial(script_check, ["tsc", "--project", f"{folder}/jsconfig.json"]))
        found.append(partial(script_check, ["eslint", "--format=unix", folder]))
    folders: dict[Path, list[str]] = {}
    for name in ending(".py"):
        folders.setdefault(Path(name).parent, []).append(name)
    found += [partial(type_check, files) for files in folders.values()]
    flags = build_flags()
    return found + [partial(tidy, name, flags) for name in ending(".c")]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint")
    parser.add_argument("--format", action="store_true", help="rewrite C files instead")
    parser.add_argument("files", nargs="*", help="files or folders")
    arguments = parser.parse_args()
    names = project_files(arguments.files)
    if arguments.format:
        sources = [name for name in names if name.endswith((".c", ".h", ".cpp"))]
        return subprocess.call(["clang-format", "-i", *sources], cwd=ROOT) if sources else 0
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for output in pool.map(lambda check: check(), checks(names)):
            print(output, end="", flush=True)
            failures += bool(output)
    print(f"lint: {len(names)} files, {failures} checks with complaints")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
