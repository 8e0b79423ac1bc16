"""Finding files as Windows would, files that are no files, and side tables as people save them."""
import os
import unicodedata

import sample

CLIPS = "name,frames,loop,id\nidle,8,repeat,\nwalk,20,jump:3,stride\njump,6,,\n"


class Lookup(sample.TestCase):
    def build_naming(self, spelled, stored, status=0):
        self.write_graph(text=sample.GRAPH.replace("walk.qua", spelled))
        (self.dir / "walk.qua").unlink()
        for name in stored:
            self.write(os.fsdecode(name), sample.qua(20))
        return self.animc("build", "hero.moa", "-o", "out", status=status)

    def test_loose_spellings_give_the_same_code(self):
        self.build_naming("walk.qua", ["walk.qua"])
        wanted = self.snapshot()
        for spelled, stored in (
            ("WALK2.QUA", "Walk2.qua"),
            ("Clips\\.\\a.qua", "clips/A.qua"),
            ("clips/../b.qua", "b.qua"),
            ("ガード.qua", unicodedata.normalize("NFD", "ガード.qua")),
            ("表.qua", "表.qua".encode("cp932")),
        ):
            with self.subTest(spelled):
                self.build_naming(spelled, [stored])
                self.assertEqual(self.snapshot(), wanted)

    def test_an_exact_match_wins_and_two_loose_ones_are_an_error(self):
        self.write("A.qua", b"damaged")
        self.build_naming("a.qua", ["a.qua"])
        self.assertEqual(self.build_naming("a.QUA", [], status=1).codes(), ["ambiguous-file"])

    def test_files_that_are_no_files(self):
        self.write_graph()
        for stem, make, cause in (
            ("folder", os.mkdir, "folder"),
            ("pipe", os.mkfifo, "pipe"),
            ("loop", lambda path: os.symlink(path, path), "symbolic links"),
        ):
            for extension in ("moa", "qua", "set", "hsp", "x", "csv"):
                make(self.dir / f"{stem}.{extension}")
            self.write("uses.moa", sample.GRAPH.replace("walk.qua", f"{stem}.qua"))
            for arguments, status in (
                *((f"check {stem}.{extension}", 2) for extension in "moa qua set hsp x".split()),
                (f"check hero.moa --clips {stem}.csv", 2),
                (f"run hero.moa --input {stem}.csv", 2),
                ("check uses.moa", 1),
            ):
                with self.subTest(arguments):
                    self.assertIn(
                        cause, self.animc(*arguments.split(), status=status, timeout=20).err
                    )

    def test_the_limit_of_one_file(self):
        self.write_graph()
        os.truncate(self.dir / "walk.qua", 64 << 20)
        self.animc("check", "hero.moa")
        os.truncate(self.dir / "hero.moa", (64 << 20) + 1)
        self.assertIn("limit of 64 MiB", self.animc("check", "hero.moa", status=1).err)


class Tables(sample.TestCase):
    def setUp(self):
        super().setUp()
        self.write("hero.moa", sample.GRAPH)

    def build(self, table, status=0):
        self.write("clips.csv", table)
        return self.animc("build", "hero.moa", "--clips", "clips.csv", "-o", "out", status=status)

    def test_the_values_arrive(self):
        self.build(CLIPS)
        self.assertIn("HERO_STRIDE", self.read("out/hero.h"))
        trace = self.animc("run", "hero.moa", "--clips", "clips.csv", input="1 0*20").out
        self.assertEqual(trace.splitlines()[-2:], ["19\twalk\t19\tplay", "20\twalk\t3\tplay"])

    def test_ordinary_variation_gives_the_same_code(self):
        self.build(CLIPS)
        wanted = self.snapshot()
        rows = [line.split(",") for line in CLIPS.splitlines()]
        for what, table in {
            "semicolons": CLIPS.replace(",", ";"),
            "tabs in UTF-16": CLIPS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
            "Excel's hint": "sep=;\r" + CLIPS.replace(",", ";").replace("\n", "\r") + "\x1a",
            "quotes": "".join('"' + '", "'.join(row) + '"\n' for row in rows),
            "a title": "クリップ, 表; version 2\n\n,,,\n".encode("cp932") + CLIPS.encode(),
            "empty rows": CLIPS.replace("\n", "\n,,,\n\n"),
            "spaces": CLIPS.replace(",", "\u3000, ").replace("\n", " \n"),
            "capitals": CLIPS.replace("name,frames", "NAME,Frames").replace("repeat", "Repeat"),
            "another order": "".join(",".join(reversed(row)) + "\n" for row in rows),
            "a column of notes": "".join('"a, ""b""\nc",' + ",".join(row) + "\n" for row in rows),
            "the header again": CLIPS.replace("jump,6", "name,frames,loop,id\njump,6"),
            "a code fence": f"```csv\n{CLIPS}```\n",
            "short rows": CLIPS.replace("6,,", "6"),
            "formatted numbers": CLIPS.replace("20", "20.00").replace("8", "８").replace("6", "'6"),
            "a decimal comma": CLIPS.replace(",", ";").replace("20", "20,0"),
        }.items():
            with self.subTest(what):
                self.assertEqual(self.build(table).err, "")
                self.assertEqual(self.snapshot(), wanted)

    def test_faults_have_a_place_and_a_cause(self):
        for table, place, cause in (
            ("idle,8\n", "1:1", "no header row"),
            ("PK\x03\x04", "1:1", "save the sheet as CSV"),
            ("name,frames,Frames\n", "1:13", "two 'frames' columns"),
            (CLIPS.replace("20", '"1,200"'), "3:6", "thousands separator"),
            (CLIPS.replace("20", "1.200"), "3:6", "thousands separator"),
            (CLIPS.replace("20", "1,200"), "3:19", "past the last column"),
            (CLIPS.replace("20", "2.5"), "3:6", "whole number from 1 to 65000"),
            (CLIPS.replace("20", "65001"), "3:6", "whole number from 1 to 65000"),
            (CLIPS.replace("20", "20 f"), "3:6", "plain number"),
            (CLIPS.replace("jump:3", "jump:20"), "3:9", "from 0 to 19"),
            (CLIPS.replace("jump:3", "jump"), "3:9", "jump:FRAME"),
            (CLIPS.replace("stride", "2x"), "3:16", "C identifier"),
            (CLIPS.replace("6,,", "6,,STRIDE"), "4:9", "used twice"),
            (CLIPS + "idle,9\n", "5:1", "listed twice"),
            (CLIPS + ",9\n", "5:1", "no name"),
            (CLIPS.replace("walk", '"walk'), "3:1", "closing quote"),
            (CLIPS.replace("walk", '"wa"lk'), "3:1", "closing quote"),
            (CLIPS.encode() + b"\x81,9\n", "5:1", "not CP932"),
        ):
            with self.subTest(cause):
                first = self.build(table, status=1).err.splitlines()[0]
                self.assertIn(f"clips.csv:{place}: error: ", first)
                self.assertIn(cause, first)

    def test_a_misspelled_column_is_not_passed_over_silently(self):
        outcome = self.build(CLIPS.replace("loop", "loops"))
        self.assertEqual(outcome.codes(), ["unknown-column"])
        self.assertIn("did you mean 'loop'", outcome.err)

    def test_a_row_of_sums_is_not_read_silently(self):
        self.assertIn("summary-row", self.build(CLIPS + "Total,34,,\n").codes())

    def test_events_need_distinct_numbers(self):
        self.write_graph()
        for table, cause in (
            ("name\nrun\n", "needs a 'number'"),
            ("name;number\na;1\nb;1", "twice"),
        ):
            self.write("events.csv", table)
            self.assertIn(
                cause, self.animc("check", "hero.moa", "--events=events.csv", status=1).err
            )

    def test_bones_form_a_tree(self):
        self.write_graph()
        for table, cause in (
            ("name,parent\nhip,leg\nleg,hip\n", "its own ancestor"),
            ("name,parent\nspine,\nleg,spnie\n", "did you mean 'spine'"),
            ("name;x\nhip;1.500\n", "thousands separator"),
            ("name,x\nhip,1e39\n", "too large"),
        ):
            self.write("bones.csv", table)
            outcome = self.animc("build", "hero.moa", "--poses", "--bones=bones.csv", status=1)
            self.assertIn(cause, outcome.err)
