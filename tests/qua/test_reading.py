"""Every version and layout of .qua against the reference, and all that a reader must refuse."""
import math
import random
import struct

import support
from qua import qua_reference as reference
from qua.qua_writer import Key, Motion, qua_bytes, turn

STRAIGHT_ERROR = 0.00005
CURVED_ERROR = 0.0002
NUMBERED_KEY = 304  # where the first key of a version 4 file is
NAMED_BONE = 321  # where the first bone's header of a version 10 file is


def patched(data, offset, form, *values):
    changed = bytearray(data)
    struct.pack_into("<" + form, changed, offset, *values)
    return bytes(changed)


class Case(support.TestCase):
    def file(self, content):
        return self.write("m.qua", qua_bytes(content) if isinstance(content, Motion) else content)

    def assert_plays(self, content, motion, tolerance=STRAIGHT_ERROR, warnings=()):
        outcome = self.animc("run", self.file(content))
        self.assertEqual(outcome.codes(), list(warnings))
        rows = reference.parse_trace(outcome.out)
        reference.assert_traces_agree(rows, reference.trace(motion), tolerance)

    def assert_refused(self, content, *faults):
        """Each fault is a code and a byte offset."""
        outcome = self.animc("check", self.file(content), status=1)
        self.assertEqual(outcome.codes(), [code for code, _ in faults])
        for (code, offset) in faults:
            self.assertRegex(outcome.err, rf"m\.qua.*\b{offset}\b.*\[{code}\]")


class Playing(Case):
    def test_all_versions_with_numbers_and_with_names(self):
        for seed in range(2 * support.SCALE):
            for version in range(1, 14):
                for bones in [[7, 0, 3]] + [["腰", "arm", "表"]] * (version > 1):
                    with self.subTest(seed=seed, version=version, bones=bones):
                        rng = random.Random(f"{seed} {version} {bones}")
                        curves = seed % 2 == 0 or version == 1
                        motion = reference.random_motion(rng, version, bones, curves)
                        error = CURVED_ERROR if curves else STRAIGHT_ERROR
                        self.assert_plays(motion, motion, error)

    def test_long_curves_are_thinned_within_the_stated_error(self):
        keys = [Key(0, curved=True), Key(900, turn("y", 150), (800, 0, -3), (1, 1.01, 2), True),
                Key(1500, turn("x", -60), (900, 0, 0))]
        motion = Motion(1501, {0: keys})
        self.assert_plays(motion, motion, CURVED_ERROR)
        self.animc("build", "m.qua")
        self.assertLess(self.read("m.c").count(" at "), 3 * 1501 / 3)

    def test_a_curve_keeps_turning_past_whole_turns(self):
        for axis in "xyz":
            keys = [Key(10 * i, turn(axis, 65 * i), curved=True) for i in range(9)]
            rows = reference.parse_trace(self.animc("run", self.file(Motion(81, {0: keys}))).out)
            # Neighbours that move the same way leave a segment unslowed, and so straight.
            for frame in range(10, 71):
                wanted = [*turn(axis, 6.5 * frame), *reference.REST[4:]]
                self.assertLess(reference.pose_error(rows[frame][2], wanted), CURVED_ERROR)

    def test_a_curve_may_end_on_a_quarter_turn_about_x(self):
        def midway(x):
            keys = [Key(0, curved=True), Key(10, reference.from_angles([x, 40, 0]))]
            return reference.parse_trace(self.animc("run", self.file(Motion(11, {0: keys}))).out)

        reference.assert_traces_agree(midway(90), midway(89.99), 0.001)

    def test_of_two_forms_that_are_equally_near_the_second_is_eased(self):
        # (0, 90, 180) and (180, -90, 0) are one rotation, and equally far from (0, 0, 0).
        motion = Motion(11, {0: [Key(0, curved=True), Key(10, (1, 0, 1, 0))]})
        midway = reference.parse_trace(self.animc("run", self.file(motion)).out)[5][2]
        wanted = [*reference.from_angles([90, -45, 0]), *reference.REST[4:]]
        self.assertLess(reference.pose_error(midway, wanted), CURVED_ERROR)

    def test_locked_handles_bend_a_curve_between_equal_keys(self):
        handles = [(0.25, 2)] * 3 + [(0.75, 2)] * 3
        keys = [Key(0, curved=True, locked={"translation": handles}), Key(8)]
        rows = self.animc("run", self.file(Motion(9, {0: keys}, version=12))).out
        places = [row[2][4] for row in reference.parse_trace(rows)]
        self.assertEqual(places[::2], [0, 1.5, 2, 1.5, 0])
        # Only the value 1 locks; any other may be left over from memory.
        data = patched((self.dir / "m.qua").read_bytes(), 308 + 112 + 236 + 220, "i", 2)
        self.assert_plays(data, Motion(9, {0: [Key(0)]}))

    def test_a_half_turn_goes_the_way_that_its_keys_lean(self):
        for lean in (1e-7, -1e-7):
            motion = Motion(5, {0: [Key(0), Key(4, (1, 0, 0, lean))]})
            self.assert_plays(motion, motion)

    def test_keys_are_sorted_and_stray_ones_dropped(self):
        first, last = Key(1, turn("x", 10)), Key(5, turn("x", 80))
        lost = Key(5, translation=(9, 9, 9))
        stored = [lost, Key(6, (0, 0, 0, 0)), last, Key(-1, scale=[math.nan] * 3), first]
        self.assert_plays(Motion(6, {2: stored, 4: [Key(6)]}), Motion(6, {2: [first, last]}),
                          warnings=["key-outside"] * 3 + ["duplicate-key"])

    def test_bones_of_one_name_are_joined(self):
        first, last = Key(0, turn("x", 10)), Key(5, turn("x", 80))
        data = qua_bytes(Motion(6, {"arm": [first], "leg": [last]})).replace(b"leg", b"arm")
        self.assert_plays(data, Motion(6, {"arm": [first, last]}), warnings=["duplicate-bone"])

    def test_oddities_are_warnings(self):
        motion = Motion(3, {0: [Key(0, turn("z", 5))]}, axis_type=2)
        self.assert_plays(qua_bytes(motion) + b"\0", motion,
                          warnings=["axis-type", "trailing-bytes"])

    def test_a_header_alone_has_no_keys(self):
        for version, size in ((1, 268), (13, 304)):
            self.assert_plays(qua_bytes(Motion(3, {}, version=version))[:size], Motion(3, {}))

    def test_the_largest_floats_give_finite_poses(self):
        huge = 3.4e38
        for curved in (False, True):
            keys = [Key(0, [huge] * 4, [huge] * 3, curved=curved),
                    Key(9, [1e-44, 0, 0, 0], [-huge] * 3)]
            rows = reference.parse_trace(self.animc("run", self.file(Motion(10, {0: keys}))).out)
            self.assertTrue(all(math.isfinite(value) for row in rows for value in row[2]))
            self.assertEqual(rows[9][2][:5], [1, 0, 0, 0, -huge])


class Refusing(Case):
    numbered = qua_bytes(Motion(9, {0: [Key(0), Key(4)]}, version=4))
    named = qua_bytes(Motion(9, {"arm": [Key(0)]}))

    def test_header(self):
        for offset, value, code in ((0, 11222, "qua-magic"), (0, 11236, "qua-magic"),
                                    (260, 0, "qua-frames"), (260, 65001, "qua-frames"),
                                    (264, -1, "qua-loop"), (264, 6, "qua-loop")):
            self.assert_refused(patched(self.numbered, offset, "i", value), (code, offset))
        for jump in (-1, 9):
            self.assert_refused(Motion(9, {}, "jump", jump), ("qua-jump", 276))
        self.animc("check", self.file(Motion(65000, {}, "jump", 64999)))
        self.file(patched(self.named, 264, "i", 0))
        self.assertIn("loop stop", self.animc("dump", "m.qua").out)

    def test_a_file_cut_anywhere(self):
        for bones in ([1], ["arm"]):
            data = qua_bytes(reference.random_motion(random.Random(3), 13, bones))
            cuts = sorted({*range(0, len(data), 97), *range(len(data) - 30, len(data)), 303, 305})
            for cut in cuts:
                self.write(f"cut/{cut}.qua", data[:cut])
            for first in range(0, len(cuts), 90):
                files = [f"cut/{cut}.qua" for cut in cuts[first:first + 90]]
                codes = self.animc("check", *files, status=1).codes()
                self.assertEqual(len(codes), len(files))
                self.assertLessEqual(set(codes), {"qua-truncated", "qua-count"})

    def test_counts(self):
        switch = qua_bytes(Motion(9, {}, version=7, extras=[("switch", 0, 0, (1, 1))]))
        places = [(self.named, NAMED_BONE + at) for at in (264, 268, 272, 284)]
        for data, offset in places + [(self.named, 313), (switch, 304 + 112 + 12 + 8)]:
            for count in (-1, 50, 2**31 - 1):
                self.assert_refused(patched(data, offset, "i", count), ("qua-count", offset))

    def test_every_value_that_is_not_finite_is_reported(self):
        data = self.numbered
        offsets = [NUMBERED_KEY + at for at in (24, 48, 88, 112 + 36)]
        for offset, value in zip(offsets, (math.nan, math.inf, -math.inf, math.nan)):
            data = patched(data, offset, "f", value)
        self.assert_refused(data, *(("qua-not-finite", offset) for offset in offsets))

    def test_handles_and_other_keys_must_be_finite_too(self):
        locked = Key(0, curved=True, locked={"scale": [(0.1, math.nan)] + [(0.5, 0)] * 5})
        self.assert_refused(Motion(9, {0: [locked]}, version=12),
                            ("qua-not-finite", 308 + 112 + 2 * 236 + 4))
        for extra in (("alpha", 0, 0, ("cape", math.nan)), ("morph", 0, 0, (1, 2, math.inf))):
            outcome = self.animc("check", self.file(Motion(9, {}, version=11, extras=[extra])),
                                 status=1)
            self.assertEqual(outcome.codes(), ["qua-not-finite"])

    def test_zero_rotation(self):
        self.assert_refused(patched(self.numbered, NUMBERED_KEY + 36, "4f", 0, -0.0, 0, 0),
                            ("qua-zero-rotation", NUMBERED_KEY + 36))

    def test_names(self):
        self.assert_refused(patched(self.named, 304, "B", 0), ("qua-mark", 304))
        self.assert_refused(self.named.replace(b"arm\0", b"army"), ("qua-name", NAMED_BONE + 4))

    def test_the_limit_of_bones(self):
        data = qua_bytes(Motion(1, {0: [Key(0)]}, version=1))
        head, key, end = data[:268], data[272:328], data[328:]
        keys = [struct.pack("<i", 3 * bone) + key for bone in range(65001)]
        self.animc("check", self.file(head + b"".join(keys[1:]) + end))
        self.assert_refused(head + b"".join(keys) + end, ("too-many-bones", 268 + 60 * 65000))

    def test_the_limit_of_curved_frames(self):
        bones = {bone: [Key(0), Key(50_001, translation=(1, 0, 0))] for bone in range(40)}
        self.animc("check", self.file(Motion(65000, bones, version=1)))
        bones[40] = [Key(0), Key(2, translation=(1, 0, 0))]
        self.assert_refused(Motion(65000, bones, version=1), ("too-many-curves", 268 + 60 * 80))
