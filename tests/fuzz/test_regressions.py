"""Replays the inputs that once failed under the fuzzer, and checks that the seeds reach far."""
import shutil

import readers
import support


class Replay(support.TestCase):
    def setUp(self):
        super().setUp()
        readers.furnish(self.dir)

    def replay(self, name, path):
        """Runs the reader's commands as the fuzzer does; returns each one's outcome."""
        reader = readers.READERS[name]
        shutil.copy(path, self.dir / reader.file)
        outcomes = []
        accepted = True
        for words in reader.command_words():
            dependent = words[0] == "&&"
            if accepted or not dependent:
                outcome = self.animc(*words[dependent:], status=None, env={"PATH": "."}, timeout=20)
                if outcome.status != 0 and words[dependent] != "diff":
                    self.assertIn(
                        "error: " if outcome.err else '"error"', outcome.err or outcome.out
                    )
                accepted = accepted if dependent else outcome.status == 0
                outcomes.append(outcome)
        return outcomes

    def test_inputs_that_once_failed(self):
        paths = sorted(readers.REGRESSIONS.glob("*/*"))
        self.assertNotEqual(paths, [])
        for path in paths:
            with self.subTest(f"{path.parent.name}/{path.name}"):
                if path.parent.name in readers.READERS:
                    self.replay(path.parent.name, path)
                else:
                    # It failed in a reader alone, which `check` reaches by the first extension.
                    file = readers.ALL_READERS[path.parent.name].file
                    shutil.copy(path, self.dir / file)
                    self.animc("check", file, status=None, timeout=20)

    def test_each_command_is_reached_and_well_formed(self):
        # Otherwise a renamed option would leave the fuzzer testing only the usage message.
        for name, reader in readers.READERS.items():
            with self.subTest(name):
                replays = (self.replay(name, seed) for seed in readers.seeds(name))
                whole = (each for each in replays if len(each) == len(reader.commands))
                usable = (
                    each
                    for each in whole
                    if not {"usage", "unreadable-file"}
                    & {code for one in each for code in one.codes()}
                )
                self.assertIsNotNone(next(usable, None))
