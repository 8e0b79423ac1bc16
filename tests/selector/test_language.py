"""The selector language through the commands: what rules give, and what is refused."""
import json
import resource

import support

CONDITIONS = support.ROOT / "tests" / "selector" / "fixtures" / "conditions.inc"


class LanguageCase(support.TestCase):
    def results(self, source, calls, *options):
        self.write("a.set", source)
        out = self.animc("run", "a.set", *options, input="\n".join(calls)).out
        return [line.split("\t")[1] for line in out.splitlines()]

    def assert_harness_agrees(self, text, *arguments):
        expected = self.animc("run", *arguments, input=text).out
        self.animc("build", *arguments, "--name", "a", "--harness")
        program = self.compile(["a.c", "a_harness.c"], "selector")
        self.assertEqual(self.command(program, input=text).out, expected)
        return program


class Rules(LanguageCase):
    def test_picks_go_round_and_nothing_carries_over(self):
        source = """{r {switch_by_counter "c" {common {aim "a"} {fire "f"}}
            {pick 1} {pick 2 {aim "l" "u"}} {pick 1 {idle "i"}} {pick 1 {fire "g"}}}}"""
        picks = ['{pose {aim "a"} {fire "f"}}', '{pose {aim "l" "u"} {fire "f"}}',
                 '{pose {aim "a"} {fire "f"} {idle "i"}}', '{pose {aim "a"} {fire "g"}}']
        expected = [picks[n - 1] for n in (1, 2, 2, 3, 4, 1)]
        self.assertEqual(self.results(source, ["r"] * 6), expected)

    def test_picks_of_animations_and_of_two_billion(self):
        source = """{r {switch_by_counter "c"
            {pick 2000000000 {anm "a"}} {pick 2000000000 {anm ""}}}}"""
        calls = ["r", '@counter "c" 1999999999', "r", "r", "@counter c 3999999999", "r", "r"]
        first = '{anm "a" 1}'
        self.assertEqual(self.results(source, calls), [first, first, "keep", "keep", first])
        self.assert_harness_agrees("\n".join(calls), "a.set")

    def test_there_is_no_way_back_out_of_a_matched_if(self):
        source = '{r {if a {if b {anm " "}}} {anm "default" +1}}'
        self.assertEqual(self.results(source, ["r: a", "r: a, b", "r: b"]),
                         ["none", "keep", '{anm "default" 1}'])

    def test_a_later_request_wins_and_keywords_name_requests(self):
        source = '{init {anm "x"}} {idle {anm "a"}} {idle {ANM "b" -0}} {"歩 く" {Anm "c" 1e10}}'
        self.assertEqual(self.results(source, ["init", "idle", '"歩 く"']),
                         ['{anm "x" 1}', '{anm "b" 0}', '{anm "c" 1e+10}'])

    def test_weights_too_fine_for_32_bits_keep_their_chances(self):
        entries = '{weight 0.01 "rare"}' + '{weight 99.999999 "a"} {weight 100 "b"}' * 30
        self.write("a.set", f"{{r {{random_select {entries}}}}}")
        dump = json.loads(self.animc("dump", "a.set", "--format", "json").out)
        rule = dump["requests"][0]["rules"][0]
        self.assertAlmostEqual(rule["options"][0]["share"] / rule["total"] * 600001, 1, 3)
        self.assert_harness_agrees("r\n" * 50, "a.set")

    def test_known_tests_are_left_out_of_the_code_and_marked_in_the_dump(self):
        self.write("a.set", """{r
            {if human_stuff holding "smg" "rifle"
                {if not human_stuff holding "rifle" "smg" {anm "never"}}
                {if have_enemy human_stuff holding "smg" "rifle" {anm "fight"}}}
            {if human_stuff holding "smg" {anm "hidden"}}
            {if human_kill_flags "go" "run" {if human_kill_flags "go" {anm "fall"}}}
            {if human_fsm_state "a" {if human_fsm_state "b" {anm "never"}} {anm "wait"}}
            {if last}}""")
        self.animc("build", "a.set")
        self.assertIn("""    case A_REQ_R:
        if (HAS(HUMAN_STUFF_HOLDING_SMG) | HAS(HUMAN_STUFF_HOLDING_RIFLE)) {
            if (HAS(HAVE_ENEMY)) return ANM(FIGHT);
            return NOTHING;
        }
        if (!(LACKS(HUMAN_KILL_FLAGS_GO) | LACKS(HUMAN_KILL_FLAGS_RUN))) return ANM(FALL);
        if (STATE_IS(A)) return ANM(WAIT);
        return NOTHING;
""", self.read("a.c"))
        dump = self.animc("dump", "a.set").out
        for line in ('] and any[human_stuff holding "smg", human_stuff holding "rifle"]\n',
                     'if [human_stuff holding "smg"]  ; left out\n', "if [last]  ; left out\n",
                     'if [human_kill_flags "go"]  ; always holds\n'):
            self.assertIn(line, dump)

    def test_a_counter_moves_even_where_the_outcome_is_known(self):
        inc = 'human_fsm_counter "c" inc 0 of 1'
        self.write("a.set", f"""{{r {{if {inc} a not a}} {{if not {inc} or b or not b
            {{if human_fsm_counter "c" get 2 of 3 {{anm "moved_twice"}}}}}}}}""")
        self.assertEqual(self.animc("run", "a.set", input="r").out, 'r\t{anm "moved_twice" 1}\n')
        self.assert_harness_agrees("r\nr: a, b", "a.set")
        self.assertIn("&& HAS(A) && false)", self.read("a.c"))

    def test_dispatch_switch_leaves_out_the_shortcuts(self):
        self.write("a.set", '{r {if have_enemy {anm "a"}}}')
        self.assert_harness_agrees("r\nr: have_enemy", "a.set", "--dispatch", "switch")
        self.assertNotIn("SHORTCUT", self.read("a.c"))

    def test_a_fragment_of_rules_is_checked_alone(self):
        self.write("part.inc", '{if have_enemy {anm "a"}} {anm "b"}')
        self.assertEqual(self.animc("run", "part.inc", input="part").out, 'part\t{anm "b" 1}\n')

    def test_dump_shows_the_start_the_shares_and_the_picks(self):
        dump = self.animc("dump", CONDITIONS.with_name("everything.set")).out
        for line in ('init\n  state "calm"\n  semaphore "rest" 1000 to 2000 ms\n',
                     '    1 of 10001: {anm "a" 1}\n',
                     '  switch_by_counter "pose"\n    1 of 3: {pose',
                     'if [place_mask "seat*"] or [linked]\n'):
            self.assertIn(line, dump)


class Faults(LanguageCase):
    # The place is that of the '^', which is taken out.
    FAULTS = [
        ('{r {^anim "a"}}', "unknown-block", "did you mean 'anm'"),
        ('{r {random_select {weight ^0.001 "a"}}}', "out-of-range", "0.01 to 100"),
        ('{r {random_select {weight ^100.5 "a"}}}', "out-of-range", "not 100.5"),
        ('{r {random_select {weight ^-1e300 "a"}}}', "out-of-range", "0.01 to 100"),
        ('{r {random_select {weight ^"a"}}}', "unexpected-item", "a weight"),
        ('{r {random_select {^anm "a"}}}', "unknown-block", "{weight}"),
        ("{r {^random_select}}", "empty-random-select", "at least one"),
        ('{r {switch_by_counter "c" {pick ^0 "a" "b"}}}', "out-of-range", "from 1"),
        ('{r {switch_by_counter "c" {pick ^1.0 "a" "b"}}}', "not-an-integer", "integer"),
        ('{r {switch_by_counter "c" {pick ^2147483648}}}', "out-of-range", "2147483647"),
        ('{r {switch_by_counter "c" {pick 2147483647} {pick 2147483647} {^pick 2}}}',
         "limit", "add up"),
        ('{r {^switch_by_counter "c" {common}}}', "empty-switch", "{pick"),
        ('{r {switch_by_counter ^"" {pick 1}}}', "empty-name", "counters"),
        ('{r {switch_by_counter "c" {pick 1} {^if a}}}', "unknown-block", "{pick}"),
        ('{r {switch_by_counter "c" {common} {^common} {pick 1}}}',
         "duplicate-slot", "one {common}"),
        ('{r {switch_by_counter "c" {pick 1 {aim "a"}} {pick 1 ^"a" "b"}}}', "mixed-picks", "pose"),
        ('{r {switch_by_counter "c" {pick 1 "a" "b"} {^pick 1}}}', "empty-pick", "{common}"),
        ('{r {walk ^"a"}}', "missing-item", "single"),
        ('{r {walk single "a" ^"b"}}', "unexpected-item", "'}'"),
        ('{r {pose {aim "a"} {^aim "b"}}}', "duplicate-slot", "twice"),
        ('{r {pose {^fier "a"}}}', "unknown-block", "did you mean 'fire'"),
        ('{r {pose {aim "a" "b" ^"c"}}}', "unexpected-item", "{aim"),
        ("{r {anm ^run}}", "unexpected-item", "in quotes"),
        ('{r {anm "a" ^1e39}}', "out-of-range", "float"),
        ("{r {^type}}", "missing-item", "throw type"),
        ('{r {idle {^semaphore "s" 5 1}}}', "out-of-range", "wrong order"),
        ('{r {idle {semaphore "s" ^-1 1}}}', "out-of-range", "from 0"),
        ('{r {idle {semaphore "s" ^1}}}', "missing-item", "most time"),
        ('{r {idle {state "a"} {^state "b"}}}', "duplicate-slot", "twice"),
        ('{r {idle {run ^"stnad"}}} {stand {anm "a"}}', "unknown-request", "did you mean 'stand'"),
        ('{init {state "a"} {^run "r"}}', "unknown-block", "{semaphore}"),
        ('{init {state "a"}} {^init {state "b"}}', "duplicate-init", "one {init}"),
        ('{r {if ^{anm "a"}}}', "unexpected-item", "a condition"),
        ("{r {if a ^and}}", "missing-item", "a condition"),
        ("{r {if a and ^or b}}", "unexpected-item", "a condition"),
        ('{r {if human_stuff ^"smg"}}', "unexpected-item", "human_stuff"),
        ("{r {if human_stuff holding ^smg}}", "unexpected-item", "in quotes"),
        ('{r {if have_enemy ^"yes"}}', "bad-argument", "no further value"),
        ('{r {if able "a" ^"b"}}', "bad-argument", "no further value"),
        ("{r {if linked ^3}}", "bad-argument", "in quotes"),
        ("{r {if ^throwing_range 5 1}}", "out-of-range", "low end first"),
        ("{r {if throwing_range 0 ^1e9}}", "out-of-range", "between"),
        ('{r {if human_fsm_counter "c" inc 0 of ^0}}', "out-of-range", "from 1"),
        ('{r {if human_fsm_counter "c" ^twice}}', "unexpected-item", "'once'"),
        ('{r {if a {anm "a"} ^b c}}', "unexpected-item", "word b"),
        ('{r {anm "a"}} {^if a {anm "b"}}', "rule-outside-request", "'}' too many"),
        ('^"stray"', "unexpected-item", "a request"),
        ("^{}", "unexpected-item", "a request"),
    ]

    def test_each_fault_has_its_place_and_cause_in_one_run(self):
        for source, code, cause in self.FAULTS:
            with self.subTest(source):
                self.write("a.set", source.replace("^", ""))
                outcome = self.animc("build", "a.set", status=1)
                self.assertEqual(outcome.codes(), [code])
                self.assertIn(f"a.set:1:{source.index('^') + 1}: error", outcome.err)
                self.assertIn(cause, outcome.err)
                self.assertFalse((self.dir / "a.c").exists())

    def test_independent_faults_are_all_reported_and_none_is_made_up(self):
        self.write("a.set", '{a {anim "x"}} {b {random_select {weight 0,5 "x"}}} {c {walk "x"}}')
        self.assertEqual(len(self.animc("check", "a.set", status=1).codes()), 3)

    def test_warnings(self):
        for condition, codes in (("a and b or c", ["mixed-and-or"]), ("a or b", []),
                                 ("have_enemi", ["misspelt-condition"]), ("is_brave", []),
                                 ('human_stuff holding "rifel"', ["misspelt-condition"])):
            self.write("a.set", f'{{r {{if {condition} {{anm "a"}}}}}}')
            self.assertEqual(self.animc("check", "a.set").codes(), codes, condition)


class SideFiles(LanguageCase):
    def test_conditions_add_to_the_vocabulary(self):
        source = """{r {if squad has "medic" "radio" is_swimming {anm "all"}}
            {if human_stuff holding "spear" "smg" or rank 2 {anm "any"}}
            {if vehicle_name "t*4" slope -1.5 0 {anm "setters"}} {if squad has {anm "bare"}}}"""
        calls = ['r: squad has "medic", squad has "radio", is_swimming', 'r: squad has "cook"',
                 "r: rank 2", 'r: vehicle_name "t34", slope -1.504',
                 'r: vehicle_name "t34", slope 0.005']
        names = ['{anm "%s" 1}' % name for name in ("all", "bare", "any", "setters")]
        self.assertEqual(self.results(source, calls, "--conditions", CONDITIONS), names + ["none"])
        self.assert_harness_agrees("\n".join(calls), "a.set", "--conditions", CONDITIONS)
        for name in ("a_set_vehicle(", "a_set_slope(", "A_FACT_SLOPE_MINUS_1_5_0,"):
            self.assertIn(name, self.read("a.h"))

    def test_with_conditions_what_is_unknown_is_an_error(self):
        self.write("a.set", '{r {if is_swiming} {if weather "rian"} {type "lob"}}')
        self.animc("check", "a.set")
        outcome = self.animc("check", "a.set", "--conditions", CONDITIONS, status=1)
        self.assertEqual(outcome.codes(), ["unknown-predicate", "unknown-value", "unknown-value"])
        self.assertIn("did you mean 'rain'", outcome.err)

    def test_faulty_vocabularies(self):
        self.write("a.set", "")
        for text in ("{predicate a}", "{condition a {some}}", "{condition a {any b}}",
                     "{condition linked {range}}", "{condition a {range seat}}", "{condition not}",
                     "{condition counter {range}}", "{condition a {exclusive}}"):
            self.write("v.inc", text)
            outcome = self.animc("check", "a.set", "--conditions", "v.inc", status=1)
            self.assertEqual(outcome.codes(), ["bad-vocabulary"], text)

    def test_clips_check_and_name_the_animations(self):
        self.write("clips.csv", "name,id\n歩く,Walk\nwalk,\nstand_idle,\n")
        self.write("a.set", '{r {pose {aim "歩く" "walk"} {idle "" "stand_idel"}}}')
        outcome = self.animc("build", "a.set", "--clips", "clips.csv", status=1)
        self.assertEqual(outcome.codes(), ["unknown-animation"])
        self.assertIn("did you mean 'stand_idle'", outcome.err)
        self.write("a.set", self.read("a.set").replace("idel", "idle"))
        self.assert_harness_agrees("r", "a.set", "--clips", "clips.csv")
        self.assertRegex(self.read("a.h"), r'X\(A_ANIM_WALK_\w{8}, "walk"')

    def test_the_depfile_names_every_file_read(self):
        self.write("a.set", '(include "b.inc")')
        self.write("b.inc", '{r {anm "x"}}')
        self.write("clips.csv", "name\nx\n")
        self.animc("build", "a.set", "--depfile", "a.d", "--clips", "clips.csv",
                   "--conditions", CONDITIONS)
        for name in ("a.set", "b.inc", "clips.csv", "conditions.inc"):
            self.assertIn(name, self.read("a.d"))


class SeveralFiles(LanguageCase):
    def setUp(self):
        super().setUp()
        self.write("body.set", '{stand {anm "rise"}} {sit {anm "sit"}}')
        self.write("pose.set", '{stand {pose {aim "rise"}}}')
        self.write("idle.set", '{selector {idle {run "stand"}}}')

    def test_requests_are_told_apart_by_file(self):
        files = ["body.set", "pose.set", "idle.set"]
        text = "sit\nbody/sit\npose/stand\n"
        self.assertEqual(self.animc("run", *files, input=text).out,
                         'sit\t{anm "sit" 1}\nbody/sit\t{anm "sit" 1}\n'
                         'pose/stand\t{pose {aim "rise"}}\n')
        self.assertEqual(self.animc("run", *files, input="stand", status=1).codes(),
                         ["ambiguous-request"])
        self.assert_harness_agrees(text, *files)
        self.assertIn("IDLE(A_REQ_BODY_STAND)", self.read("a.c"))
        self.assertIn("A_REQ_SIT = A_REQ_BODY_SIT,", self.read("a.h"))
        self.animc("build", *reversed(files), "--name", "a", "--harness", "--verify")

    def test_what_an_idle_runs_must_be_there_once(self):
        self.write("other.set", '{stand {anm "x"}}')
        self.write("dog.set", '{bark {anm "x"}}')
        self.write("mod/body.set", "")
        for files, status, code in ((["dog.set"], 1, "unknown-request"),
                                    (["body.set", "other.set"], 1, "ambiguous-request"),
                                    (["body.set", "mod/body.set"], 2, "usage")):
            outcome = self.animc("build", "idle.set", *files, "--name", "a", status=status)
            self.assertIn(f"[{code}]", outcome.err)
        self.assertEqual(self.animc("check", "idle.set").err, "")


class Input(LanguageCase):
    SOURCE = '{r {if have_enemy place_mask "a*" throwing_range 1 2 {anm "yes"}}}'

    def test_ordinary_variation(self):
        self.write("a.set", self.SOURCE)
        text = ('\ufeff; a note\r\n\r\n r :HAVE_ENEMY,\u3000place_mask"a;\\"" ,'
                'throwing_range +2. , ; yes\r'
                'r:\t\nr: throwing_range 99999999999999999999999\x1a')
        self.assertEqual(self.animc("run", "a.set", input=text).out,
                         'r\t{anm "yes" 1}\nr\tnone\nr\tnone\n')
        self.assert_harness_agrees(text, "a.set")

    def test_an_untested_fact_warns_once(self):
        self.write("a.set", self.SOURCE)
        text = 'r: have_enemi\nr: have_enemi, place_mask "b"\n@counter c 1\nr: human_fsm_state "x"'
        outcome = self.animc("run", "a.set", input=text)
        self.assertEqual(outcome.codes(), ["untested-fact"] * 3)
        self.assertEqual(outcome.out, "r\tnone\n" * 3)

    def test_run_and_the_harness_refuse_the_same_lines(self):
        self.write("a.set", self.SOURCE)
        program = self.assert_harness_agrees("r", "a.set")
        for line in ("q", "r have_enemy", 'r: linked "a" "b"', 'r: place_mask "a', "r: place_mask",
                     "r: throwing_range 1,5", "r: throwing_range 1e3", "r: ,", ": a", "r: “a”",
                     "@wait 5", "@time", "@time -1", "@time 4294967296", "@time 1 2", "@state"):
            outcome = self.animc("run", "a.set", input=f"r\n{line}\n", status=1)
            self.assertEqual(outcome.out, "", line)
            self.assertRegex(outcome.err, r":2:\d+: error", line)
            outcome = self.command(program, input=f"r\n{line}\n", status=1)
            self.assertIn("line 2: error", outcome.err)


class Limits(LanguageCase):
    def test_65000_names_work_and_one_more_is_refused(self):
        def within_a_gibibyte():
            if not support.SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        for what, opening, row in (("requests", "", "{r%d}"),
                                   ("animations", "{r {random_select", '{weight 1 "a%d"}'),
                                   ("conditions", "{r {if item_in_hand ", '"i%d"')):
            for count, status in ((65000, 0), (65001, 1)):
                rows = "\n".join(row % n for n in range(count))
                self.write("a.set", opening + rows + "}" * opening.count("{"))
                outcome = self.animc("build", "a.set", status=status, preexec_fn=within_a_gibibyte)
                self.assertEqual(f"more than 65000 {what}" in outcome.err, status == 1)

    def test_the_deepest_rules_and_a_long_name_compile(self):
        name = "n" * 5000
        opening = "".join(f"{{if c{n} " for n in range(254))
        self.write("a.set", f'{{r {opening} {{anm "{name}" 2}} {"}" * 254} {{anm "{name}"}}}}')
        facts = ", ".join(f"c{n}" for n in range(254))
        self.assert_harness_agrees(f"r\nr: {facts}\nr: c0", "a.set")
        json.loads(self.animc("dump", "a.set", "--format", "json").out)

    def test_a_switch_cut_into_parts_reaches_every_request(self):
        self.write("a.set", "".join(f'{{r{n} {{if not a {{anm "{n}"}}}}}}' for n in range(401)))
        self.assert_harness_agrees("".join(f"r{n}\n" for n in range(401)), "a.set")
        self.assertGreater(self.read("a.c").count("switch (request)"), 5)

    def test_needs_with_too_many_facts_to_derive(self):
        values = " ".join(f'"i{n:04}"' for n in range(4200))
        self.write("a.set", f'{{all {{anm ""}} {{if item_in_hand {values}}}}}'
                   '{two {if item_in_hand "i0031" "i4100" "i4101" {anm "a"}}}')
        self.animc("build", "a.set")
        self.write("main.c", '#include "a.h"\n#include <stdio.h>\nint main(void) {\n'
                   "for (unsigned i = 0; i < A_FACT_COUNT; i++)\n"
                   'if (a_has(a_needs(A_REQ_TWO), i)) printf("%u ", i);\n}\n')
        program = self.compile(["main.c", "a.c"], "selector")
        self.assertEqual(self.command(program).out, "31 4100 4101 ")
