"""Runs one file of tests: python3 tests/run.py tests/AREA/test_NAME.py [unittest's arguments].

Exits with 77, which CTest reports as skipped, when every test in the file was skipped. Each skip is
also added to the file that ANIMC_SKIP_LOG names, since CTest shows a partly skipped file as passed.
"""
import importlib
import os
import sys
import unittest
from pathlib import Path

SKIPPED = 77


class Result(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += 1


def log_skips(path: Path, result: Result) -> None:
    lines = [f"{path.parent.name}/{path.name}: skipped {test}: {why}\n"
             for test, why in result.skipped]
    sys.stderr.writelines(lines)
    if lines and "ANIMC_SKIP_LOG" in os.environ:
        with open(os.environ["ANIMC_SKIP_LOG"], "a", encoding="utf-8") as log:
            log.write("".join(lines))


def main() -> int:
    path = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(path.parent))
    result = unittest.main(
        importlib.import_module(path.stem),
        argv=[path.name, *sys.argv[2:]],
        testRunner=unittest.TextTestRunner(resultclass=Result, verbosity=2),
        exit=False,
    ).result
    assert isinstance(result, Result)
    log_skips(path, result)
    if not result.wasSuccessful():
        return 1
    if result.passed == 0:
        return SKIPPED if result.skipped else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
