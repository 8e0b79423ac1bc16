"""The traces of the original engine, digit for digit."""
import support

TRACES = support.CORPUS / "hgimg3" / "traces"


@support.needs_corpus
class Traces(support.TestCase):
    def test_run_and_the_harness_give_every_trace(self):
        scripts = sorted(TRACES.glob("*.hsp"))
        self.assertGreaterEqual(len(scripts), 7)
        for script in scripts:
            with self.subTest(script.name):
                expected = script.with_suffix(".expected").read_text()
                frames = ["--frames", expected.count("\n")]
                self.assertEqual(self.animc("run", script, *frames).out, expected)
                self.animc("build", script, "--name", "a", "--harness")
                harness = self.compile(["a.c", "a_harness.c"], "scene*")
                self.assertEqual(self.command(harness, *frames).out, expected)

    def test_a_trace_ends_with_its_object(self):
        for name in ("clock_quirks", "script_rules"):
            outcome = self.animc("run", TRACES / f"{name}.hsp", "--frames", 5000)
            self.assertEqual(outcome.out, (TRACES / f"{name}.expected").read_text())
