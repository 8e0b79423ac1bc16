"""What the reader takes, and what it makes of each column."""

from moa.moa_case import FIXTURES, IDLE, TO_WALK, WALK, MoaCase, chunk, moa, two_motions
from moa.moa_model import qua_bytes

JAPANESE = moa(
    chunk("#FULENG", "4"),
    chunk("#EVENTKEY", "1, 37, 0, 1", "2, 38, 0"),
    chunk("#EVENTPAD"),
    # In CP932 these names end in the bytes of a backslash and of both braces.
    chunk(
        "#TRUNK", IDLE, '"表ソ", "能.qua", "Normal0", 0, 3, 1, 3, 0', WALK.replace("walk", "本ボマ", 1)
    ),
    chunk('#BRANCH "表ソ"', '"本ボマ", 3, 5, 2, 1, 0'),
)


class Versions(MoaCase):
    def columns(self, version, trunk, branch):
        idle = {"1.0": "", "2.0": ", 0, 4, 0", "3.0": ", 0, 4, 0"}.get(version, ", 0, 4, 0, 0")
        text = moa(
            chunk(
                "#TRUNK",
                '"idle", "idle.qua", "Idling0"' + idle,
                '"walk", "walk.qua", "Normal0"' + trunk,
            ),
            chunk('#BRANCH "idle"', '"walk", 7, 12, 3' + branch),
            version=version,
        )
        self.assertEqual(self.reports(text), [])
        graph = self.dump(text)
        (row,), walk = graph["motions"][0]["branches"], graph["motions"][1]
        self.assertEqual((row["event"], row["last"], row["start"]), (7, 12, 3))
        commons = {c["event"]: c["no_fill"] for c in graph["commons"] if c["target"] == "walk"}
        return walk["ev0idle"], commons, walk["forbids"], row["no_fill"], row["hold"]

    def test_each_version_has_its_columns(self):
        for version, trunk, branch, expected in [
            ("1.0", "", "", (False, {}, [], False, False)),
            ("2.0", ", 1, 1, 5", ", 1", (True, {1: False}, [1, 4], True, False)),
            ("3.0", ", -2, 5, 2, 5, 4", ", 9", (True, {5: False}, [4, 5], True, False)),
            ("4.0", ", 0, 5, 1, 4, 1", ", 0", (False, {5: True}, [4], False, False)),
            ("5.0", ", 0, 5, 0, 2", ", 1", (False, {5: True}, [], True, False)),
            ("6.0", ", 0, 5, 1, 5, 0", ", 0, 1", (False, {5: False}, [5], False, True)),
        ]:
            with self.subTest(version):
                self.assertEqual(self.columns(version, trunk, branch), expected)

    def test_a_mask_has_thirty_bits(self):
        rows = [f'"m{bit}", "walk.qua", "Normal0", 0, {1 << bit}, 0' for bit in (29, 30)]
        text = moa(chunk("#TRUNK", '"idle", "idle.qua", "Idling0", 0, 0, -1', *rows), version="2.0")
        self.assertEqual(self.dump(text)["motions"][0]["forbids"], [1 << 29])

    def test_the_fill_length_comes_from_the_option_the_last_row_or_the_default(self):
        text = two_motions(more=chunk("#FULENG", "99", "7") + chunk("#FULENG", "60"))
        self.assertEqual(self.dump(two_motions())["fill"], 10)
        self.assertEqual(self.dump(text)["fill"], 60)
        self.assertEqual(self.dump(text.replace("60", "0"), "--fill", "1")["fill"], 1)


class Variation(MoaCase):
    def test_the_fixtures_are_healthy(self):
        self.assertEqual(
            self.animc("check", FIXTURES / "rules.moa", FIXTURES / "masks.moa").err, ""
        )

    def test_a_file_means_the_same_however_it_is_saved(self):
        self.write("能.qua", qua_bytes(9))
        expected = self.dump(JAPANESE)
        self.assertEqual([m["name"] for m in expected["motions"]], ["idle", "表ソ", "本ボマ"])
        for name, text in {
            "as the editor saves it": JAPANESE.replace("\n", "\r\n").encode("cp932"),
            "CR": JAPANESE.replace("\n", "\r"),
            "BOM": JAPANESE.encode("utf-8-sig"),
            "UTF-16": JAPANESE.encode("utf-16"),
            "blank lines": "\n \n" + JAPANESE.replace("\n", "\n\n \t\n"),
            "trailing blanks": JAPANESE.replace("\n", " \t\n"),
            "wide blanks": JAPANESE.replace(" ", "\u3000").replace("\t", "\u3000"),
            "no blanks": JAPANESE.replace(", ", ",").replace(" {", "{").replace('H "', 'H"'),
            "no commas": JAPANESE.replace(",", ""),
            "no last newline": JAPANESE.rstrip(),
            "Ctrl-Z": JAPANESE + "\x1a",
            "stray brace": JAPANESE + "}\n",
            "comments": JAPANESE.replace("#TRUNK", "// the motions\n#TRUNK").replace(
                "2, 1, 0\n", '2, 1, 0 ; since "v2", 3 less\n'
            ),
            "stray bytes in a comment": JAPANESE.encode("cp932") + b"\x81 \xff\n",
            "Eof": JAPANESE + "the Eof\n#TRUNK {\n",
            "unknown chunk": JAPANESE.replace("#TRUNK", '#NEW {\n a {\n "}" }\n}\n#TRUNK'),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.dump(text), expected)

    def test_chunks_add_up_in_any_order(self):
        back = chunk('#BRANCH "walk"', '"idle", 2, -1, 0, 0, 0')
        late = '"walk", 1, 4, 2, 0, 0'
        together = moa(chunk("#TRUNK", IDLE, WALK), chunk('#BRANCH "idle"', TO_WALK, late), back)
        apart = moa(
            chunk('#BRANCH "idle"', late),
            chunk("#TRUNK", IDLE),
            back,
            chunk("#TRUNK", WALK),
            chunk('#BRANCH "idle"', TO_WALK),
        )
        self.assertEqual(self.dump(apart), self.dump(together))

    def test_suspect_text_compiles_with_a_warning(self):
        expected = self.dump(two_motions())
        for text, report in [
            (two_motions().replace("#TRUNK {", "#TRUNK { "), "2:1 original-differs"),
            (two_motions().replace(TO_WALK + "\n", TO_WALK), "7:24 original-differs"),
            (two_motions(branch=TO_WALK.replace("walk", "walk on")), "7:2 original-differs"),
            (two_motions(branch=TO_WALK + ", 4"), "7:26 extra-columns"),
            (two_motions(WALK + ", 0"), "4:45 extra-columns"),
            (two_motions(branch='"walk", 1, -1, 0.0, 0'), "7:19 odd-separator"),
            (two_motions(more=TO_WALK), "9:1 ignored-text"),
            (two_motions(more='#BRANCH "walk"\n'), "9:1 ignored-text"),
            (two_motions(more=chunk("#fuleng", "3")), "9:1 ignored-text"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.reports(text), [report])
                self.assertEqual(self.dump(text), expected)

    def test_a_name_keeps_its_blank(self):
        text = two_motions().replace('"walk"', '"walk on"')
        self.assertEqual(self.reports(text), ["4:2 original-differs"])
        self.assertEqual(self.dump(text)["motions"][1]["name"], "walk on")

    def test_a_file_is_found_as_on_windows(self):
        self.write("Clips/Run.QUA", qua_bytes(41, "jump", 6))
        walk = self.dump(two_motions(WALK.replace("walk.qua", "clips\\run.qua")))["motions"][1]
        self.assertEqual((walk["frames"], walk["loop"], walk["jump"]), (41, "jump", 6))


class SideFiles(MoaCase):
    def lengths(self, table, text=two_motions()):
        self.write("clips.csv", table)
        motions = self.dump(text, "--clips", "clips.csv")["motions"]
        return [(m["frames"], m["loop"], m["jump"], m["id"]) for m in motions]

    def test_each_cell_of_the_clip_table_wins_over_the_file(self):
        self.assertEqual(
            self.lengths("name,frames,loop,id\nidle,12,,rest\nwalk,,jump:3,\n"),
            [(12, "repeat", 0, "REST"), (20, "jump", 3, "WALK")],
        )

    def test_the_clip_table_stands_in_for_missing_and_damaged_files(self):
        (self.dir / "idle.qua").unlink()
        self.write("walk.qua", "damaged")
        self.assertEqual(
            self.lengths("name,frames,loop\nidle,12,\nwalk,15,stop\n"),
            [(12, "clamp", 0, "IDLE"), (15, "stop", 0, "WALK")],
        )

    def test_events_are_named_by_the_table_or_after_a_common_target(self):
        text = two_motions(WALK.replace("0, 0, 0, 0", "0, 6, 0, 0"))
        self.write("events.csv", "name,number\ngo,1\nhard push,6\nnone,0\nspare,9\n")

        def events(*options):
            return [tuple(event.values()) for event in self.dump(text, *options)["events"]]

        self.assertEqual(events(), [(1, None, None), (6, "walk", "WALK")])
        self.assertEqual(
            events("--events", "events.csv"),
            [(0, "none", "NONE"), (1, "go", "GO"), (6, "hard push", "HARD_PUSH"),
             (9, "spare", "SPARE")],
        )  # fmt: skip


class Resolution(MoaCase):
    ROWS = [
        '"walk", 2, -1, 99, 0, 0',
        '"idle", 2, 9, 4, 1, 1',
        '"walk", 2, 3, 0, 1, 0',
        '"walk", 2, 5, 0, 1, 0',
        '"walk", 1, 29, 0, 0, 0',
    ]

    def text(self):
        return moa(
            chunk("#TRUNK", IDLE, '"walk", "walk.qua", "Normal0", 1, 3, 1, 3, 1'),
            chunk('#BRANCH "idle"', *self.ROWS),
        )

    def test_the_dump_shows_windows(self):
        self.write("a.moa", self.text())
        self.assertEqual(
            self.animc("dump", "a.moa").out.splitlines()[1:],
            [
                "fill-up 10",
                "frame limit inclusive",
                "",
                "common branches",
                "  event 3 -> walk (no fill-up)",
                "",
                "motion idle: 30 frames, repeat, idle",
                "  event 1, any frame -> walk",
                "  event 2, frames 0-5 -> walk (no fill-up)",
                "  event 2, frames 6-9 -> idle (plays on, hold)",
                "  event 2, from frame 10 -> walk (start 19)",
                "",
                "motion walk: 20 frames, clamp",
                "  event 0 -> idle",
                "  forbids 3",
            ],
        )

    def test_an_exclusive_limit_closes_a_frame_sooner(self):
        rows = self.dump(self.text(), "--frame-limit", "exclusive")["motions"][0]["branches"]
        windows = [(row["first"], row["last"]) for row in rows]
        self.assertEqual(windows, [(0, 28), (0, 4), (5, 8), (9, None)])

    def test_the_fingerprint_follows_every_part_of_the_meaning(self):
        self.write("clips.csv", "name,frames\nwalk,21\n")
        self.write("loop.csv", "name,loop\nwalk,jump:1\n")
        self.write("jump.csv", "name,loop\nwalk,jump:2\n")
        text = self.text()
        variants = [
            (text,),
            (text, "--fill", "9"),
            (text, "--frame-limit", "exclusive"),
            *((text, "--clips", table) for table in ("clips.csv", "loop.csv", "jump.csv")),
            *((text.replace(*edit),) for edit in [
                ('"walk"', '"step"'), ("2, 9, 4, 1, 1", "2, 8, 4, 1, 1"),
                ("2, 9, 4, 1, 1", "2, 9, 4, 1, 0"), ("1, 29, 0, 0", "1, 29, 1, 0"),
                ("1, 29, 0, 0", "1, 29, 0, 1"), ('"walk", 1, 29', '"idle", 1, 29'),
                ('"walk", 1, 29', '"walk", 4, 29'), ("1, 3, 1, 3, 1", "0, 3, 1, 3, 1"),
                ("1, 3, 1, 3, 1", "1, 3, 0, 1"), ("1, 3, 1, 3, 1", "1, 3, 1, 3, 0"),
            ]),
        ]  # fmt: skip
        prints = [self.dump(*variant)["fingerprint"] for variant in variants]
        self.assertEqual(len(set(prints)), len(prints))
        without_dead_weight = text.replace(f"\t{self.ROWS[2]}\n", "").replace("99", "19")
        self.assertEqual(self.dump(without_dead_weight)["fingerprint"], prints[0])
