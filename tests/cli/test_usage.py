"""Options, help, exit statuses and the forms of diagnostics."""
import json
import os
import pty
import re
import subprocess

import sample
import support

BROKEN = sample.GRAPH.replace('"jump", 4, 9', '"jmup", 4, 9')
SUSPECT = sample.GRAPH.replace('"jump", 4, 9', '"jump", 0, 9')


class Usage(sample.TestCase):
    def test_version_and_help(self):
        self.assertRegex(self.animc("--version").out, r"^animc \d+\.\d+\.\d+\n$")
        commands = re.findall(r"(?m)^  ([a-z]+) [A-Z\[]", self.animc("--help").out)
        self.assertLessEqual({"build", "check", "run", "dump", "diff", "report"}, set(commands))
        for command in commands:
            text = self.animc(command, "--help").out
            self.assertRegex(text, f"Examples:\n.*animc {command}")
            self.assertEqual(text, self.animc("help", command).out)
        self.assertIn("Usage", self.animc(status=2).err)

    def test_wrong_usage_names_its_cause(self):
        self.write_graph()
        self.write("notes.txt", "")
        for arguments, cause in (
            ("biuld hero.moa", "did you mean 'build'"),
            ("build", "usage: animc build FILE..."),
            ("build hero.moa --dispach table", "did you mean '--dispatch'"),
            ("build hero.moa --dispatch fast", "auto|table|switch|packed"),
            ("build hero.moa --fill 61", "from 1 to 60"),
            ("build hero.moa --fill=0", "from 1 to 60"),
            ("build hero.moa --fill", "needs a value"),
            ("build hero.moa --harness=1", "takes no value"),
            ("build hero.moa --depfile=", "cannot be empty"),
            ("build hero.moa --name 2p", "C identifier"),
            ("build hero.moa --name animc_motion", "C identifier"),
            ("build hero.moa --encoding klingon", "unknown encoding"),
            ("build hero.moa -Wno-unknown-colum", "did you mean 'unknown-column'"),
            ("build notes.txt", "cannot tell the language"),
            ("build absent.moa", "cannot read 'absent.moa'"),
            ("build hero.moa --clips absent.csv", "cannot read 'absent.csv'"),
            ("build hero.moa hero.moa --name x", "cannot be one asset"),
            ("check hero.moa --format dot", "text|json|sarif"),
            ("dump --expand hero.moa", "does not apply"),
            ("diff hero.moa", "usage: animc diff OLD NEW"),
            ("diff hero.moa .", "is a folder"),
        ):
            with self.subTest(arguments):
                outcome = self.animc(*arguments.split(), status=2)
                self.assertIn(cause, outcome.err)
                self.assertEqual(outcome.out, "")
        self.assertEqual(list(self.dir.glob("*.[ch]")), [])

    def test_spellings_of_an_option(self):
        self.write_graph(name="-hero.MOA")
        self.animc("build", "-oa", "--name=x", "--", "-hero.MOA")
        self.animc("build", "./-hero.MOA", "--name", "x", "-o", "b/")
        self.assertEqual(self.snapshot("a"), self.snapshot("b"))

    def test_input_from_a_file_a_pipe_or_a_shell(self):
        self.write_graph()
        wanted = "0\tidle\t0\tplay\n1\twalk\t0\tfill\n"
        self.write("keys", "0\r\n1\r\n".encode("utf-16"))
        self.assertEqual(self.animc("run", "hero.moa", "--input", "keys").out, wanted)
        self.assertEqual(self.animc("run", "hero.moa", "--input", "-", input="0 1").out, wanted)
        script = '"$0" run hero.moa --input <(echo 0 1)'
        self.assertEqual(self.command("bash", "-c", script, support.ANIMC).out, wanted)


class Diagnostics(sample.TestCase):
    def test_text(self):
        self.write_graph(text=BROKEN)
        lines = self.animc("check", "hero.moa", status=1).err.splitlines()
        self.assertRegex(lines[0], r"^hero\.moa:15:[12]: error: .*jmup.* \[[a-z-]+\]$")
        self.assertEqual(lines[1], '   15 | "jmup", 4, 9, 0, 0, 0')
        self.assertIn("did you mean 'jump'?", lines[3])

    def test_switches(self):
        self.write_graph(text=SUSPECT)
        [code] = self.animc("check", "hero.moa").codes()
        self.assertIn(f"\n  {code} ", self.animc("help", "warnings").out)
        self.assertEqual(self.animc("check", "hero.moa", f"-Wno-{code}", "--werror").err, "")
        self.assertEqual(self.animc("check", "hero.moa", "-Wno-all").err, "")
        self.assertEqual(self.animc("check", "hero.moa", "-Wno-all", f"-W{code}").codes(), [code])
        self.assertIn(": error: ", self.animc("check", "hero.moa", "--werror", status=1).err)
        self.animc("build", "hero.moa", "--werror", "-o", "out", status=1)
        self.assertFalse((self.dir / "out").exists())

    def test_json(self):
        self.write_graph(text=BROKEN)
        self.write("walk.qua", b"short")
        outcome = self.animc("check", "hero.moa", "--format", "json", status=1)
        self.assertEqual(outcome.err, "")
        found = json.loads(outcome.out)["diagnostics"]
        [unknown] = [each for each in found if "jmup" in each["message"]]
        self.assertEqual((unknown["severity"], unknown["file"]), ("error", "hero.moa"))
        self.assertEqual((unknown["line"], unknown["end_line"]), (15, 15))
        self.assertEqual(unknown["notes"][-1]["message"], "did you mean 'jump'?")
        self.assertEqual(len(found), 2)

    def test_sarif(self):
        self.write_graph("a b#表", text=SUSPECT)
        log = json.loads(self.animc("check", "a b#表/hero.moa", "--format=sarif").out)
        self.assertEqual(log["version"], "2.1.0")
        [result] = log["runs"][0]["results"]
        rules = [rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"]]
        self.assertIn(result["ruleId"], rules)
        self.assertEqual(result["level"], "warning")
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "a%20b%23%E8%A1%A8/hero.moa")
        self.assertEqual(place["region"]["startLine"], 15)

    def test_a_hundred_and_then_a_count(self):
        rows = "".join(f'"ghost{i}", {i + 5}, -1, 0, 0, 0\n' for i in range(130))
        self.write_graph(text=sample.GRAPH + '#BRANCH "jump" {\n' + rows + "}\n")
        outcome = self.animc("check", "hero.moa", status=1)
        self.assertEqual(len(outcome.codes()), 100)
        self.assertTrue(outcome.err.endswith("animc: 30 more diagnostics not shown\n"))

    def on_a_terminal(self, **environment):
        try:
            reader, writer = pty.openpty()
        except OSError:
            self.skipTest("this machine has no terminal devices")
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        subprocess.run([support.ANIMC, "nonsense"], stderr=writer, env=environment)
        return os.read(reader, 4096)

    def test_colour(self):
        self.assertIn(b"\x1b[1;31merror", self.on_a_terminal(TERM="xterm"))
        self.assertNotIn(b"\x1b", self.on_a_terminal(TERM="xterm", NO_COLOR="1"))
        self.assertNotIn("\x1b", self.animc("nonsense", status=2).err)

    def test_the_manual_has_every_option_and_warning(self):
        manual = "".join(page.read_text() for page in (support.ROOT / "docs").glob("*.md"))
        for code in re.findall(r"(?m)^  ([a-z-]+)\b", self.animc("help", "warnings").out):
            self.assertTrue(f"`{code}`" in manual, code)
        reference = (support.ROOT / "docs" / "cli.md").read_text()
        for command in re.findall(r"(?m)^  ([a-z]+) [A-Z\[]", self.animc("--help").out):
            for option in re.findall(r"(?m)^  (-[-\w]+)", self.animc("help", command).out):
                self.assertTrue(f"`{option}" in reference, option)
