"""Each error, with its place. One run reports all that are independent."""

from moa.moa_case import IDLE, TO_WALK, WALK, MoaCase, chunk, moa, two_motions
from moa.moa_model import qua_bytes


def walk(columns):
    return two_motions('"walk", "walk.qua", "Normal0", ' + columns)


def branch(row):
    return two_motions(branch=row)


CASES = [
    ("", "1:1 bad-header"),
    ("#TRUNK {\n}\n", "1:1 bad-header"),
    (two_motions().replace("6.0", "7.0"), "1:1 unknown-version"),
    (two_motions().replace("type01", "type02"), "1:1 unknown-version"),
    (moa(), "1:1 no-idle"),
    (two_motions().replace("Idling0", "Normal0"), "3:22 no-idle"),
    (two_motions().replace("Normal0", "Idling0"), "4:22 second-idle"),
    (two_motions(more=chunk("#TRUNK", WALK)), "10:2 duplicate-motion"),
    (branch('"run", 1, -1, 0, 0, 0'), "7:2 unknown-motion"),
    (two_motions(more=chunk('#BRANCH "run"', TO_WALK)), "9:9 unknown-motion"),
    (two_motions(more=chunk("#BRANCH walk", TO_WALK)), "9:1 syntax"),
    (two_motions(more=chunk('#BRANCH ""', TO_WALK)), "9:9 empty-name"),
    (branch('"", 1, -1, 0, 0, 0'), "7:2 empty-name"),
    (branch('"walk, 1, -1, 0, 0, 0'), "7:2 syntax"),
    (branch("walk, 1, -1, 0, 0, 0"), "7:8 syntax"),
    (branch('"walk", 1, -, 0, 0, 0'), "7:13 syntax"),
    (branch("// a comment"), "7:2 syntax"),
    *((branch(f"{mark} {TO_WALK}"), "7:2 syntax") for mark in ("//", ";", "#", "'", "/*")),
    (branch(f"//{TO_WALK}"), "7:2 syntax"),
    (two_motions(more=chunk("#FULENG", "; 5")), "10:2 syntax"),
    (two_motions(more=chunk("#TRUNK", "// " + WALK.replace("walk", "run"))), "10:2 syntax"),
    (branch('"walk", punch, -1, 0, 0, 0'), "7:10 syntax"),
    (branch('"walk", パンチ, -1, 0, 0, 0'), "7:10 syntax"),
    (branch('"walk", 1, -1, 0, 0, hold'), "7:23 syntax"),
    (walk("0, struck, 0, 0"), "4:36 syntax"),
    (walk("0, 0, 2, 1, struck, 0"), "4:45 syntax"),
    (branch('"walk", 1, -1, 0, 0'), "7:2 too-few-columns"),
    (walk("0, 0, 0"), "4:2 too-few-columns"),
    (two_motions('"walk"'), "4:2 too-few-columns"),
    (two_motions(more=chunk("#EVENTKEY", "1, 37")), "10:2 too-few-columns"),
    (walk("0, 0, 2, 1, 0"), "4:39 forbid-count"),
    (walk("0, 0, 1, 2, 3, 0"), "4:39 forbid-count"),
    (walk("0, 0, -1, 0"), "4:39 out-of-range"),
    (walk("0, -3, 0, 0"), "4:36 out-of-range"),
    (branch('"walk", 2147483648, -1, 0, 0, 0'), "7:10 out-of-range"),
    (branch('"walk", 18446744073709551617, -1, 0, 0, 0'), "7:10 out-of-range"),
    (branch('"walk", 1, -1, -1, 0, 0'), "7:17 out-of-range"),
    (two_motions(more=chunk("#FULENG", "0")), "10:2 out-of-range"),
    (two_motions(more=chunk("#FULENG", "61")), "10:2 out-of-range"),
    (branch('"walk", 1, -1, 20, 1, 0'), "7:2 start-past-end"),
    (two_motions().replace("walk.qua", "run.qua"), "4:10 missing-qua"),
    (two_motions()[:-2], "6:1 unclosed-chunk"),
    (two_motions().replace("}\n", "", 1), "2:1 unclosed-chunk"),
    (two_motions().encode().replace(b'"walk", 1', b'"wa\x81", 1'), "7:2 bad-encoding"),
    (two_motions().encode().replace(b'"walk", 1', b'"wa\0lk", 1'), "7:2 bad-encoding"),
]


class Errors(MoaCase):
    def test_each_fault_is_one_error_at_its_place(self):
        for text, report in CASES:
            with self.subTest(text):
                self.assertEqual(self.reports(text, status=1), [report])

    def test_a_name_in_place_of_an_event_is_named(self):
        self.write("named.moa", branch('"walk", punch2, -1, 0, 0'))
        err = self.animc("check", "named.moa", status=1).err
        self.assertIn("expected a whole number for the event, but found the name 'punch2'", err)

    def test_conflict_markers_between_chunks_are_refused(self):
        ours, theirs = chunk("#FULENG", "3"), chunk("#FULENG", "4")
        text = two_motions(more=f"<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> other\n")
        self.assertEqual(self.reports(text, status=1)[0], "9:1 conflict-marker")

    def test_the_values_at_each_edge_are_taken(self):
        self.assertEqual(self.reports(branch('"walk", 2147483647, -2147483648, 19, 1, 0')), [])
        self.assertEqual(self.reports(branch('"walk", 1, 2147483647, 2147483647, 0, 0')), [])

    def test_one_run_reports_all(self):
        text = moa(
            chunk("#FULENG", "70"),
            chunk("#TRUNK", IDLE, IDLE, '"walk", "walk.qua"', '"run", "run.qua", "N", 0, 0, 3, 0'),
            chunk('#BRANCH "idle"', '"wlak", -1, -1, -1, 0, 0', '"walk", 1, -1, 40, 1, 0'),
        )
        self.assertCountEqual(
            self.reports(text, status=1),
            [
                "3:2 out-of-range", "7:2 duplicate-motion", "7:22 second-idle",
                "8:2 too-few-columns", "9:9 missing-qua", "9:31 forbid-count",
                "12:2 unknown-motion", "12:10 out-of-range", "12:18 out-of-range",
                "13:2 start-past-end",
            ],
        )  # fmt: skip
        self.assertIn("did you mean 'walk'?", self.check(text, status=1).err)

    def test_a_shortened_name_that_fits_two_motions_is_not_guessed(self):
        twins = [WALK.replace("walk", name, 1) for name in ("walk left", "walk right")]
        text = moa(chunk("#TRUNK", IDLE, *twins), chunk('#BRANCH "idle"', TO_WALK))
        self.assertIn("8:2 unknown-motion", self.reports(text, status=1))

    def test_a_damaged_qua_is_named_with_the_row_that_needs_it(self):
        for content in (
            b"",
            qua_bytes(20)[:100],
            b"\0" * 304,
            qua_bytes(0),
            qua_bytes(5, "jump", 5),
        ):
            self.write("walk.qua", content)
            outcome = self.check(two_motions(), status=1)
            self.assertEqual(len(outcome.codes()), 1)
            self.assertRegex(outcome.err, r"(?s)walk\.qua.*error.*a\.moa:4:10: note")

    def test_an_event_that_the_table_lacks_is_reported_once(self):
        self.write("events.csv", "name,number\ngo,1\n")
        rows = chunk('#BRANCH "walk"', '"idle", 5, -1, 0, 0, 0', '"idle", 2, -1, 0, 0, 0')
        text = walk("0, 2, 2, 2, 3, 0") + rows
        self.assertCountEqual(
            self.reports(text, "--events", "events.csv", status=1),
            ["4:36 unknown-event", "4:45 unknown-event", "10:2 unknown-event"],
        )

    def test_faults_of_the_clip_table(self):
        for table, codes in [
            ("name,loop\nwalk,jump:20\n", ["out-of-range"]),
            ("name,id\nidle,walk\n", ["id-collision"]),
            ("name,id\nidle,motion_count\n", ["id-collision"]),
        ]:
            self.write("clips.csv", table)
            outcome = self.check(two_motions(), "--clips", "clips.csv", status=1)
            self.assertEqual(outcome.codes(), codes)

    def test_a_broken_clip_table_hides_no_other_error_and_adds_none(self):
        self.write("clips.csv", "name,frames\nwalk,many\n")
        text = branch('"run", 1, -1, 0, 0, 0').replace("walk.qua", "none.qua")
        self.assertEqual(
            self.reports(text, "--clips", "clips.csv", status=1), ["7:2 unknown-motion"]
        )


class Limits(MoaCase):
    def test_motions(self):
        rows = [f'"m{i}", "walk.qua", "Normal0", 0, {i + 1}, 0, 0' for i in range(65000)]
        self.assertEqual(self.reports(moa(chunk("#TRUNK", IDLE, *rows[1:]))), [])
        self.assertEqual(
            self.reports(moa(chunk("#TRUNK", IDLE, *rows)), status=1), ["65003:2 limit"]
        )

    def test_frames(self):
        self.write("walk.qua", qua_bytes(65000))
        self.assertEqual(self.reports(branch('"walk", 1, -1, 64999, 1, 0')), [])
        self.write("walk.qua", qua_bytes(65001))
        self.assertIn("65000", self.check(two_motions(), status=1).err.replace(",", ""))

    def test_forbids(self):
        self.assertEqual(self.reports(walk("0, 2, 65000" + ", 2" * 65000 + ", 0")), [])
        too_many = walk("0, 2, 65001" + ", 2" * 65001 + ", 0")
        self.assertEqual(self.reports(too_many, status=1), ["4:39 out-of-range"])
