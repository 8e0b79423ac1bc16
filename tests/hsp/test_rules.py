"""Rules of HSP and HGIMG3 that are easy to get wrong. The values follow OpenHSP's sources."""
import math

from hsp_case import HspCase


class Language(HspCase):
    def test_values(self):
        self.assert_shows({
            "a = 1 : a = 5, a, a(1) + 1 : show a(1) : show a(2)": [5, 6],
            "x = 0.5 : while x : x = 0.0 : n++ : wend : show n": [1],
            "x = 0.0 : do : x += 0.5 : n++ : until x : show n": [1],
            "show '\\n' : show '\\t'": [13, 9],
            "b = 0, 2 : a = 5, 6, 7 : show a.b(1)": [7],
            "fsin y, 0.0 : fcos x, 0.0 : fsqr r, 9.0 : show y : show x : show r": [0, 1, 3],
            "froti a, 12868 : froti b, 3216.990877275945 : show a : show b": [2, 0.5],
            "show expf(0) : show logf(1) : show powf(16, 0.25) : show powf(-2, 65) / powf(2, 64)":
                [1, 0, 2, -2],
            "dim a, 2, 3 : dim b, 4 : show length2(a) : show length3(a) : show length2(b)":
                [3, 0, 0],
            'dimtype a, vartype("double"), 3 : a(2) += 0.5 : show a(2) : show length(a)': [0.5, 3],
            "setmap(1) = 4 : show setmap(1)": [4],
        })

    def test_ifdef_sees_functions_and_modules(self):
        test = "#ifdef {}\nshow 1\n#else\nshow 0\n#endif\n".format
        script = test("f") + "#module m\n#deffunc f\nreturn\n#global\n"
        self.assertEqual(self.shown(script + test("f") + test("m") + test("g")), [0, 1, 1, 0])

    def test_macros(self):
        self.assert_shows({
            "#define ctype hex(%1) $%1\nshow hex(ff) : show hex(1a) : show hex(10)": [255, 26, 16],
            "#define ctype f(%1, %2) %1.%2\n#define ctype g(%1) 0.%1\nshow f(1, 5) : show g(25)":
                [1.5, 0.25],
            "#define ctype at(%1, %2) a.%1.%2\ndim a, 3, 3 : a(1, 2) = 8 : show at(1, 2)": [8],
            "#define put(%1) %tq %s1\n#define under %tq show %p1\n#define take %tq show %o\n"
            "put 4 : put 2 + 7 : under : take : take": [4, 9, 4],
            "#define again %tagain *%i\n#define so_long(%1) %tagain if %1 : goto *%o\n"
            "again : show i : i++ : so_long i < 2": [0, 1],
        })

    def test_loops_of_goto(self):
        self.assert_shows({
            "*a\nshow i : i++ : if i < 3 : goto *a\nshow 9": [0, 1, 2, 9],
            "*a\nif i = 2 : goto *b\nshow i : i++ : goto *a\n*b\nshow i": [0, 1, 2],
            "*a\nk = 0\n*b\nshow 10 * i + k : k++ : if k < 2 : goto *b\ni++ : if i < 2 : goto *a":
                [0, 1, 10, 11],
            "repeat 2 : k = 0\n*a\nshow cnt : k++ : if k < 2 : goto *a\nloop": [0, 0, 1, 1],
        })
        self.assert_reports(
            "newevent e\n*a\nevent_wait e, 1 ;! error run-time-condition\nif rnd(2) : goto *a"
        )
        self.assert_reports(
            "newevent e\n*a\nif 1 {\n*b\nevent_wait e, 1 ;! error run-time-condition\n}\n"
            "i++ : if i < 3 : goto *b\nif i < 0 : goto *a"
        )
        self.assert_reports("*a\nnewevent e : event_wait e, 1\nif rnd(2) : goto *a")

    def test_code_that_braces_hide(self):
        self.assert_shows({
            "if 0 {\n#deffunc f int n\nshow n : return\n}\nf 8 : show 9": [8, 9],
            "if 0 {\n#module\n#deffunc f\nshow 1 : return\n#global\n}\nshow 2 : f": [2, 1],
        })

    def test_a_comment_may_run_to_the_end(self):
        self.assert_reports("newevent e : event_wait e, 5\n/* ;! warning open-comment\nevent_x")

    def test_slips_are_named(self):
        for wrong, right in (("evnet_wait", "event_wait"), ("setpso", "setpos"),
                             ("regobjj", "regobj"), ("\u200bsetpos", "setpos"),
                             ("my_rutine", "my_routine")):
            printed = self.on("check", f"{wrong} 1\n#deffunc my_routine\nreturn").err
            self.assertIn("[unknown-command]", printed)
            self.assertIn(f"did you mean '{right}'?", printed)
        self.assert_reports("= setpos 0, 1 ;! warning unknown-command")
        self.assert_reports('#uselib "a.dll"\n#func setpos2 "f"\nsetpos2 1 : plugin 2 : getreq a')
        damaged = "; padding\n" * 2000 + "\0setpos 0, 1"
        self.assertIn("a.hsp:2001:1: error", self.on("check", damaged, status=1).err)


class Scene(HspCase):
    def test_collision_scales(self):
        objects = self.objects(
            "addbox m : modelcols m, 3 : addbox n : modelcols n, 5, 6, 7, 1\n"
            "regobj a, m : regobj b, n : regobj c, n\n"
            "setcolvec c, 2, 4 : setcolscale c, 9, 9, 9, 1"
        )
        self.assertEqual([objects[name]["collision_scale"] for name in "abc"],
                         [[3, 3, 3], [1, 1, 1], [2, 4, 2]])

    def test_lights(self):
        objects = self.objects(
            "selcint : objset3 1, 2, 3 : sellambient : objset3 64, 64, 64\n"
            "sellang : objadd1 0, 3\n"
            "reglight lamp : addbox m : regobj a, m"
        )
        light = objects["light"]
        self.assertEqual((light["ang"], light["scale"], light["dir"]),
                         ([2, 1, 0], [255] * 3, [64] * 3))
        self.assertEqual(objects["camera"]["dir"], [1, 2, 3])
        self.assertEqual((objects["lamp"]["ang"], objects["a"]["id"]), ([0, 1, 0], 3))
        self.assertEqual(self.objects("hgini")["light"]["dir"], [30] * 3)

    def test_children_go_with_their_parent(self):
        family = ("addbox m : regobj a, m : regobj b, m : regobj c, m\n"
                  "objchild c, b : objchild b, a\n")
        self.assertEqual(list(self.objects(family + "delobj c")), ["camera", "light"])
        self.assertEqual(list(self.objects(family + "objchild c, -1 : delobj c"))[2:], ["a", "b"])
        self.assert_reports(family + "objchild a, c ;! warning left-out")
        dying = family + "newevent e : event_delobj e : setevent c, e"
        lines = self.on("run", dying, "--all", "--frames", 2).out.splitlines()
        self.assertEqual([line.split()[1] for line in lines], list("0123401"))

    def test_groupmod_and_arrays(self):
        objects = self.objects(
            "addbox m : regobj a, m : setcoli a, 1 : regobj b, m : setcoli b, 6\n"
            "groupmod 3, 0, 5, 5, 5 : groupmod 4, 0, 2, 3, 4, 3\n"
            "fvset v, 1, 2, 3 : seldir a : objsetfv v : objaddfv v"
        )
        self.assertEqual((objects["a"]["pos"], objects["b"]["pos"], objects["a"]["dir"]),
                         ([5, 5, 5], [10, 15, 20], [2, 4, 6]))

    def test_dxfload_leaves_its_model_in_stat(self):
        objects = self.objects(
            'dxfload "a.dxf" : ball = stat : dxfload "Rock.dxf" : if stat < 0 : end\n'
            "r = stat : addbox crate : regobj a, ball : regobj b, crate : regobj c, r"
        )
        self.assertEqual([objects[name]["model"] for name in "abc"], ["ball", "crate", "rock"])


class Emitters(HspCase):
    def emitted(self, script, *options, frames=1):
        """The model, mode, pos, ang, dir and efx.x of each object above the light, by id."""
        trace = self.on("run", script, "--all", "--frames", frames, *options).out
        rows = [[float(cell) for cell in line.split()] for line in trace.splitlines()]
        return {int(r[1]): dict(model=r[2], mode=r[4], pos=r[5:8], ang=r[8:11],
                                dir=r[14:17], efx=r[17])
                for r in rows if r[0] == frames - 1 and r[1] > 1}

    def assert_near(self, found, expected):
        self.assertLess(math.dist(found, expected), 1e-5, (found, expected))

    def test_a_circle(self):
        script = ("addspr flat : addbox solid : newemit e, EMITMODE_CIRCLE | EMITMODE_LOOKAT, 6\n"
                  "emit_speed e, 2 : emit_angmul e, 0, 0, 1 : emit_angopt e, 0, 0, 0.5\n"
                  "emit_model e, flat, 0, OBJ_HIDE, 90 : hgemit e, 1, 2, 3 : regobj after, flat\n"
                  "emit_model e, solid : emit_angmul e, 0, 1, 0 : emit_angopt e : hgemit e")
        objects = self.emitted(script)
        self.assertEqual((len(objects), self.objects(script)["after"]["id"]), (13, 8))
        for i in range(6):
            turn, flat, solid = math.tau * i / 6, objects[2 + i], objects[9 + i]
            self.assertEqual((flat["pos"], flat["mode"], flat["efx"]), ([1, 2, 3], 1, 90))
            self.assert_near(flat["ang"], [0, 0, turn + 0.5])
            self.assert_near(flat["dir"], [2 * math.sin(turn + 0.5), 2 * math.cos(turn + 0.5), 0])
            self.assert_near(solid["dir"], [-2 * math.sin(turn), 0, 2 * math.cos(turn)])

    def test_random_values_fill_their_ranges(self):
        script = ("addbox a : addbox b : addbox c\n"
                  "newemit e, EMITMODE_RANDOM : emit_num e, 200, 50\n"
                  "emit_size e, 4, 0, -2 : emit_speed e, 1, 2 : emit_model e, b, 2\n"
                  "hgemit e, 10, 1")
        objects = self.emitted(script).values()
        self.assertIn(len(objects), range(200, 250))
        self.assertEqual({o["model"] for o in objects}, {1, 2})
        for values, low, high in (([o["pos"][0] for o in objects], 10, 14),
                                  ([o["pos"][1] for o in objects], 1, 1),
                                  ([o["pos"][2] for o in objects], -2, 0),
                                  ([math.hypot(*o["dir"]) for o in objects], 1, 3)):
            self.assertTrue(low - 1e-5 <= min(values) <= low + 0.2)
            self.assertTrue(high - 0.2 <= max(values) <= high)
        self.assertNotEqual(list(objects), list(self.emitted(script, "--seed", 2).values()))

    def test_an_object_emits_on_every_frame_after_it_moves(self):
        script = ("addbox m : newevent up : event_addpos up, 0, -1 : event_wait up, 99\n"
                  "newemit e, EMITMODE_STATIC, 1 : emit_event e, up\n"
                  "regobj o, m, OBJ_MOVE : setdir o, 1 : setobjemit o, e")
        self.assertEqual([o["pos"] for o in self.emitted(script, frames=3).values()],
                         [[3, 0, 0], [1, -3, 0], [2, -2, 0], [3, -1, 0]])
        self.assertIn("[spawn-failed]", self.on("run", script, "--objects", 9).err)

    def test_what_cannot_be_compiled(self):
        self.assert_reports(
            "newemit e, 2\nemit_speed e, rnd(2) ;! warning left-out\nhgemit 5 ;! warning left-out\n"
            "delemit e : hgemit e ;! warning left-out\nnewemit f, 1\n"
            "*main\nemit_size f, 1 ;! warning left-out\nhgemit f : goto *main"
        )

    def test_diff_sees_each_setting(self):
        script = "addbox m : addbox n : newevent l : event_wait l : regobj o, m : newemit e, 2\n"
        self.write("old.hsp", script)
        for edit in ("emit_size e, 1", "emit_speed e, 2", "emit_speed e, 1, 1", "emit_angmul e",
                     "emit_angopt e, 1", "emit_model e, n", "emit_model e, m, 2",
                     "emit_model e, m, 0, 1", "emit_model e, m, 0, 0, 9", "emit_event e, l",
                     "emit_num e, 3", "emit_num e, 8, 1", "emit_group e, 1", "emit_group e, 0, 1",
                     "hgemit e", "setobjemit o, e", "objchild 0, o", "uvanim m, 0, 0"):
            self.write("new.hsp", script + edit)
            self.animc("diff", "old.hsp", "new.hsp", status=1)
