"""Runs one file of tests: python3 tests/run.py tests/AREA/test_NAME.py [unittest's arguments].

Exits with 77, which CTest reports as skipped, when every test in the file was skipped.
"""
import importlib
import sys
import unittest
from pathlib import Path

SKIPPED = 77


class Result(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += 1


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
    if not result.wasSuccessful():
        return 1
    if result.passed == 0:
        return SKIPPED if result.skipped else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
