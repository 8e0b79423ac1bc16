"""Every error and warning, at its line. ";! error code" marks the line that must get it."""
from hsp_case import HspCase

VALUE = ";! error run-time-value"
CONDITION = ";! error run-time-condition"
LEFT_OUT = ";! warning left-out"


class DiagnosticCase(HspCase):
    def assert_each(self, opening, *scripts):
        for script in scripts:
            with self.subTest(script):
                self.assert_reports(opening + script)


class NeverAGuess(DiagnosticCase):
    def test_run_time_values(self):
        self.assert_each(
            "newevent e : n = 1\n",
            *(
                f"{setting}\nevent_wait e, n + 1 {VALUE}"
                for setting in (
                    "n = rnd(9)", "n = mousex", "stick n", "getpos 0, x, n", "plugin_call n",
                    "if rnd(2) : n = 2", "repeat rnd(2) : n++ : loop", "n(rnd(2)) = 3",
                    "dup m, n : m = 2", "x = varptr(n)", "n = 1 / 0", "n = 1.0 \\ 0",
                    "n = plugin_function(1)", "n = cnt", "a = 1, 2 : n = a(2)", "n = 'あ'",
                    "switch stat : case 1 : n = 2 : swend", "while stat : n = 2 : wend",
                    "do : n++ : until stat", "for n, 0, stat : next", "fvset n, stat",
                    "repeat 9\nif stat : break\nn++\nloop", "n = powf(-2, 0.3)", "n = sin(1e10)",
                    "repeat 2 : await : n++ : loop", "dim n, stat", "n = (1", "getstr n, s",
                    "#module\n#deffunc f var v\nif stat : return\nv = 2 : return\n#global\nf n",
                    "#module\n#deffunc f\nn@ = 2 : return\n#global\nif stat : f",
                    "#module\n#defcfunc f var v\nv = 2 : return 0\n#global\nif stat : x = f(n)",
                    "#module\n#defcfunc f\nif stat : return 1\nreturn 2\n#global\nn = f()",
                    "#module\n#deffunc f\nreturn 1\n#global\nf : exist s : texload s : n = stat",
                    "#module\n#deffunc f\nreturn 1\n#global\nif rnd(2) : f\nn = stat",
                    "#module\n#deffunc f\nreturn 1\n#global\nf : x = plugin(1) : n = stat",
                    "#module\n#deffunc f\nreturn 1\n#defcfunc g\nf : return 2\n#global\n"
                    "n = g() + stat",
                    "#const K unknown_name\nn = K",
                )
            ),
        )  # fmt: skip

    def test_values_that_other_code_may_have_changed(self):
        build = f"newevent e : event_wait e, n {VALUE}\n"
        self.assert_each(
            "n = 1\n",
            f"*again\n{build}n++ : goto *again",
            f"onkey gosub *key : await\n{build}stop\n*key\nn = 2 : return",
            f"on stat gosub *a, *b\n{build}stop\n*a\nreturn\n*b\nn = 2 : return",
            f"l = *a : gosub l\n{build}stop\n*a\nn = 2 : return",
            f"*@\n{build}n++ : goto *@b",
            f"#module\n#deffunc never_called int n\n{build}return\n#global",
            f"#module m n\n#modfunc f\n{build}return\n#global",
            f'#include "gone.as" ;! warning missing-header\nn = GONE_SPEED\n{build}',
        )

    def test_run_time_conditions(self):
        event = f"event_wait e, 1 {CONDITION}\n"
        self.assert_each(
            "newevent e\n",
            f"if rnd(2) : {event}",
            f"if stat {{\nmes 1\n}} else {{\n{event}}}",
            f"repeat stat\n{event}loop",
            f"repeat 3\nif stat : break\n{event}loop",
            f"repeat 3\nif stat : continue\n{event}loop",
            f"switch stat\ncase 1\n{event}swend",
            f"if stat : goto *past\n{event}*past",
            f"*again\n{event}await : goto *again",
            f"repeat\n{event}hgdraw : await\nloop",
            f"if stat : gosub *add\nstop\n*add\n{event}return",
            f"gosub *add : stop\n*add\nif stat : return\n{event}return",
            f"event_wait e, 1\nif stat : delevent e\n{event}",
            f"event_wait e, 1\nif stat {{\nnewevent f {CONDITION}\n{event}}}",
            f"repeat 3\n{event}continue stat\nloop",
            f"repeat 3, stat\n{event}continue 1\nloop",
        )

    def test_the_note_names_the_cause(self):
        err = self.assert_reports(f"newevent e\nstick n\nm = n * 2\nevent_wait e, m {VALUE}")
        self.assertIn("a.hsp:4:15: error", err)
        self.assertIn("a.hsp:2:1: note: 'stick' may set it", err)

    def test_giving_up_at_start_is_no_condition(self):
        self.assert_reports("newevent e\nif stat : goto *no\nevent_wait e, 1 : stop\n*no\nend")


class Errors(DiagnosticCase):
    def test_all_faults_of_events_come_in_one_run(self):
        self.assert_reports(
            """newevent e
            event_pos e, 0, 1 ;! error zero-tween
            event_angr e, 0.9 ;! error zero-tween
            event_prmset e, 6, 1 ;! error bad-field
            event_prmon e, -1, 1 ;! error bad-field
            event_addtarget e, 6 ;! error bad-group
            event_aim e, -1 ;! error bad-group
            event_aim e, 0, 8 ;! error bad-argument
            event_pos e, 1, 0, 0, 0, 4 ;! error bad-argument
            event_wait e, 1, 2 ;! error bad-argument
            event_wait e, "1" ;! error bad-argument
            event_addpos e, 1e39 ;! error bad-argument
            event_setpos e, -3e38, 0, 0, 3e38 ;! error bad-argument
            event_objact e, 32000 ;! error bad-argument
            event_regobj e, -2 ;! error bad-argument
            event_regobj e, 0, 65000 ;! error bad-argument
            event_wait -1, 1 ;! error bad-argument
            newevent 3 ;! error bad-argument
            newevent many(stat) ;! error run-time-value
            event_wait e, (1 ;! error syntax
            event_suicide e ;! error unknown-event
            event_wiat e, 1 ;! error unknown-event
            event_count = 3
            repeat 3 : event_pos e, 0 : loop ;! error zero-tween
            newevent f : event_wait f, 1
            event_jump f, 3 ;! error bad-jump
            event_jump f, -1 ;! error bad-jump"""
        )
        self.assertIn("'event_wait'", self.on("check", "event_wiat 0", status=1).err)

    def test_a_cycle_that_would_hang_the_look_ahead(self):
        cycle = "\nevent_wait e, 5 : event_jump e, 3, 50 : event_jump e, 2, 50"
        self.assert_each(
            "newevent e\n",
            "event_pos e, 5, 1 ;! error look-ahead-cycle" + cycle,
            "event_pos e, 5, 1, 0, 0, MOVEMODE_LINEAR" + cycle,
            "event_pos e, 5, 1 : event_wait e, 5 : event_jump e, 1",
        )

    def test_a_jump_that_lands_where_the_last_did_ends_the_look_ahead(self):
        script = "newevent e : event_wait e, 1 : event_jump e, 0, 50\n"
        script += "event_pos e, 5, 7 : event_wait e, 5 : event_jump e, 0"
        self.assertEqual(self.dump(script)["lists"][0]["events"][2]["next"], [7, 0, 0])

    def test_syntax(self):
        self.assert_each(
            "",
            *(
                script.replace("!", " ;! error syntax", 1)
                for script in (
                    "repeat!\nmes 1", "loop!", "if 1 {!", "}!", "{!", "else!",
                    "while 1\nloop!\nwend", "#undef!",
                    "#if 1!", "#endif!", "#else!", "#define!", "#const 1!", "#include x!",
                    "#define f(%1, %3) 1!", 'mes {"!', "#ifdef!\n#endif", "#enum!",
                )
            ),
            '#include "gone.hsp" ;! error missing-include',
            "#if n ;! error not-constant\n#endif",
            "#define f(%1) mes %1\nf 1, 2 ;! error macro-arguments",
            "#define ctype f(%1) %1\nx = f ;! error macro-arguments\n"
            "x = f(1 ;! error macro-arguments",
        )  # fmt: skip

    def test_an_error_in_a_macro_or_include_shows_the_way_there(self):
        self.write("lib.hsp", "#define jerk(%1) event_pos e, %1 * 0\nnewevent e\njerk 2\n")
        err = self.on("check", '\n#include "lib.hsp"', status=1).err
        self.assertRegex(err, r"(?s)^lib\.hsp:3:6: error.*a\.hsp:2:10: note")

    def test_an_opening_scene_that_does_not_fit(self):
        script = "addbox m : hgsetreq SYSREQ_MAXOBJ, 3 : regobj a, m\nregobj b, m"
        self.assert_reports(script + " ;! error pool-full")
        self.assert_reports(script, "--objects", 4)


class Warnings(DiagnosticCase):
    def test_lists(self):
        self.assert_reports(
            """newevent a
            event_pos a, 5, 1 : event_ang a, 5, 1 : event_addefx a, 1 : event_wait a, 5
            event_scale a, 5, 1 ;! warning tween-without-wait
            event_setpos a : event_wait a, 5
            event_jump a, 10, 50 : event_jump a, 0
            event_wait a, 1 ;! warning unreachable-event
            event_dir a, 5 ;! warning tween-without-wait
            newevent b : event_jump b, 0, 100
            event_dir b, 5 ;! warning unreachable-event
            newevent c : event_wait c, lenght ;! warning unset-variable
            newevent d ;! warning empty-list
            newevent e ;! warning shared-list"""
        )

    def test_a_module_that_misses_an_outer_constant(self):
        err = self.assert_reports(
            "#const N 5\n#module\n#deffunc f\nnewevent e\n"
            "event_wait e, N ;! warning unset-variable\nreturn\n#global"
        )
        self.assertIn("'n@'", err)

    def test_scene_statements_are_left_out(self):
        self.assert_reports(
            "addbox m : newevent e : event_wait e, 1 : regobj o, m\n"
            + "".join(
                f"{statement} {LEFT_OUT}\n"
                for statement in (
                    "setpos o, rnd(9)", "if stat : setpos o, 1", "regobj p, m, stat", "setpos p, 1",
                    "setpos -1, 1", "setpos 2000000000, 1", "regobj d, m : delobj d : setpos d, 1",
                    "setpos 9, 1", "regobj q(stat), m", "setevent o, e, 4", "objact o, 32000",
                    "repeat 5 : setevent o, e : loop", "objset3 1, 2, 3", "selpos o : objset2 2, 1",
                    "selmoc o, 9 : objset3 1", "objsetfv v", "hgsetreq SYSREQ_MAXOBJ, 1",
                    "addbox 1",
                    "modelspeed 9, 1", 'addxanim m, "a.x"', "setpos o, 3e38 : addpos o, 3e38",
                    "setborder 1, (", "setuvanim stat", "*main\nmodelcols m, 2",
                )
            )
            + "setpos o, rnd(9) : goto *main"
        )  # fmt: skip

    def test_what_is_not_supported(self):
        self.assert_reports(
            """#include "obaq.as" ;! warning missing-header
            #pragma once ;! warning unknown-directive
            addbox m : regobj a, m, OBJ_GRAVITY | OBJ_MOVE
            regobj b, m, OBJ_STAND | OBJ_GRAVITY ;! warning not-supported
            setobjmode a, OBJ_GROUND ;! warning not-supported
            setobjmode a, OBJ_GROUND, 1
            newevent e : event_prmon e, PRMSET_MODE, OBJ_EMITTER
            repeat 2 : newemit sparks : loop"""
        )

    def test_a_full_pool_during_run(self):
        script = "addbox m : newevent e : event_regobj e, m, e : regobj o, m, 0, e"
        self.assertEqual(self.on("run", script, "--objects", 9).codes(), ["spawn-failed"])
