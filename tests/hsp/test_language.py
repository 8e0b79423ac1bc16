"""HSP's text, numbers, macros and flow, as far as they decide what a script builds."""
import math

from hsp_case import HspCase


class Expressions(HspCase):
    def assert_values(self, cases, opening=""):
        found = self.shown(opening + "".join(f"show {text}\n" for text in cases))
        self.assertEqual(len(found), len(cases))
        for (text, value), shown in zip(cases.items(), found):
            self.assertAlmostEqual(shown, value, delta=abs(value) * 1e-7, msg=text)

    def test_literals(self):
        self.assert_values({
            "10": 10, "010": 10, "$2ff": 767, "0x2FF": 767, "%101": 5, "0b101": 5, "'A'": 65,
            r"'\t'": 9, "';'": 59, "'\"'": 34, "$ffffffff": -1, "4294967298": 2, "1.5": 1.5,
            "1e2": 100, "25E-2": 0.25, "740.0f / 8": 92.5, "5f / 2": 2.5, "3. / 2": 1.5,
        })  # fmt: skip

    def test_the_left_operand_decides_the_type(self):
        self.assert_values({
            "3 * 0.5": 0, "0.5 * 3": 1.5, "7 / 2.0": 3, "-7 / 2": -3, "7.0 / 2": 3.5, "1 + 0.9": 1,
            "-7 \\ 3": -1, "7.5 \\ 2": 1.5, "1 = 1.5": 1, "1.5 = 1": 0, "2.5 - 1": 1.5,
            "2147483647 + 2147483647": -2, "(-2147483647 - 1) / -1 = (1 << 31)": 1,
        })  # fmt: skip

    def test_precedence(self):
        self.assert_values({
            "4 | 1 & 1": 1, "1 + 2 * 3": 7, "1 << 2 + 1": 8, "1 < 1 << 1": 1, "6 & 2 = 2": 0,
            "8 - 4 - 2": 2, "-8 >> 1": -4, "5 ^ 1": 4, "1 ! 2": 1, "2 != 2": 0, "2 >= 2": 1,
            "3 <= 2": 0, "3 > 2": 1, "2 == 2": 1, "3 and 6": 2, "1 or 4 xor 1": 4, "1 || 2 && 6": 2,
            "2 * -3": -6, "- -2": 2,
        })  # fmt: skip

    def test_functions(self):
        angles = (0.1, 1.0, -2.5, 4.0, 5.5, 1000.0)
        self.assert_values({
            "int(-2.9)": -2, "double(7) / 2": 3.5, "abs(-2.9)": 2, "absf(-2.5)": 2.5,
            "sqrt(2)": 2**0.5, "powf(2, -3)": 0.125, "powf(9, 0.5)": 3, "powf(-3, 3)": -27,
            "limit(9, 0, 5)": 5, "limit(-9, -2.5)": -2, "limitf(0.25, 0.5, 1)": 0.5,
            "limitf(7.5, , 3)": 3, "deg2rad(90)": math.pi / 2, "rad2deg(M_PI)": 180,
            "atan(2)": math.atan(2), "length(three)": 3, '"a" + 1 + "b" = "a1b"': 1,
            '"a" != "a"': 0,
            **{f"{name}({x})": getattr(math, name)(x)
               for name in ("sin", "cos", "tan") for x in angles},
            **{f"atan({y}, {x})": math.atan2(y, x) for y in (-3, 0, 1) for x in (-2, 0, 1.5)},
        }, "three = 1, 2, 3\n")  # fmt: skip

    def test_const_computes_in_doubles(self):
        self.assert_values(
            {"A": 3.5, "B / 8": 0, "C / 8": 0.5, "D": 12, "E": 3, "F": -7, "G": 0, "H": 5, "I": 6},
            "#const A 7/2\n#const B 4.0\n#const double C 4\n#const D (B | 2) << 1\n"
            "#const int E A\n#const F -A*2\n#enum G\n#enum H = B + 1\n#enum I\n",
        )

    def test_variables(self):
        self.assert_shows({
            "a = 1 : a+ : a++ : a += 3 : a- : a *= 2 : a + 1 : a-- : a -= 4 : show a": [6],
            "a = 1 : a = 0.5 : show a * 3 : b = 3 : b *= 0.5 : show b": [1.5, 0],
            "a = 4, 5, 6 : i = 2 : show a(1) : show a.i : show a.0 : show a.(i-1)": [5, 6, 4, 5],
            "dim a, 3, 2 : a(2, 1) = 7 : show a.2.1 : show a(5) : show length(a)": [7, 7, 3],
            "ddim a, 2 : show a(1) + 0.5 : a(3) = 2.0 : show length(a)": [0.5, 4],
            "dimtype a, 3, 2 : a = 0.5, 1.5 : show a(1)": [1.5],
            "SPEED = 2 : show speed : 速さ = 3 : show 速さ": [2, 3],
        })  # fmt: skip

    def test_vector_commands(self):
        self.assert_shows({
            f"fvset v, 1, 2, 2 : {command} : show v.0 : show v.1 : show v.2": values
            for command, values in {
                "fvseti v, 1.9, -2.9": [1.9, -2.9, 0], "fvadd v, 1, 2, 3": [2, 4, 5],
                "fvsub v, 1, 2, 3": [0, 0, -1], "fvmul v, 1, 2, 3": [1, 4, 6],
                "fvdiv v, 2, 4, 8": [0.5, 0.5, 0.25], "fvmin v, 3, 0, 5": [3, 2, 5],
                "fvmax v, 3, 0, 1": [1, 0, 1], "fvouter v, 3, 0, 1": [2, 5, -6],
                "fvinner v, 3, 4, 1": [13, 2, 2], "fvset v, 0, -4 : fvunit v": [0, -1, 0],
                "fvface v, 1, 2, 0": [0, 0, 0], "fvset v : fvdir v, 3, 4, 5": [3, 4, 5],
            }.items()
        })  # fmt: skip


class Macros(HspCase):
    def test_define(self):
        self.assert_shows({
            "#define Two 1 + 1\nshow TWO * 3": [4],
            "#define ctype mix(%1, %2 = (2 + 3)) (%1 * %2)\nshow mix(2) : show mix(mix(1, 2), 3)":
                [10, 6],
            "#define both(%1 = 7, %2 = 8) show %1 : \\\n show %2\nboth , 2 : both": [7, 2, 7, 8],
            "#define ctype nth(%1) v%1\nv2 = 9 : show nth(2)": [9],
            "#define ctype five() 5\n#define bits (%101)\nshow five() + bits": [10],
            "#define A 1\n#undef A\n#define A 2\nshow a": [2],
            "#define twice(%1) repeat 2 %c show %1 %c loop\ntwice cnt": [0, 1],
            '#define say(%1, %2) mes %1 : show %2\nsay "a, b: (", 3': [3],
        })  # fmt: skip

    def test_conditions(self):
        self.assert_shows({
            "#ifdef __hsp30__\nshow 1\n#else\nshow 2\n#endif": [1],
            "#if 0\n#if 1\nshow 1\n#else\nshow 2\n#endif\n}{\n#else\nshow 3\n#endif": [3],
            "#const N 3\n#if N > 2\nshow 1\n#endif\n#ifndef N\nshow 2\n#endif": [1],
        })  # fmt: skip

    def test_includes_are_found_as_on_windows(self):
        self.write("Lib/new.hsp", '#ifndef N\n#define N\nshow 1\n#include "b.hsp"\n#endif')
        self.write("Lib/B.HSP", 'show 2\n#include "top.hsp"')
        self.write("top.hsp", "show 3")
        self.assertEqual(
            self.shown('#include "lib\\new.hsp"\n#include "LIB\\\\new.hsp"\n#addition "no.hsp"'),
            [1, 2, 3],
        )
        self.write("common/far.as", "newevent far : event_wait far, 1")
        self.assertIn("far", self.lists('#include "far.as"', "-I", "common"))

    def test_modules(self):
        self.assert_shows({
            "a = 1\n#module m\n#deffunc f\na = 2 : show a : show a@ : return\n#global\n"
            "f : show a : show a@m": [2, 1, 1, 2],
            "#const K 1\n#const global G 5\n#module\n#const K 2\n#deffunc f\n"
            "show K + G : show K@ : return\n#global\nf : show K": [7, 1, 1],
            '#module "x"\n#deffunc local f\nshow 1 : return\n#global\n'
            "#module y\n#deffunc local f\nshow 2 : return\n#global\nf@y : f@x": [2, 1],
        })  # fmt: skip


class Flow(HspCase):
    def test_if(self):
        self.assert_shows({
            "if 0 : show 1 : show 2\nshow 3": [3],
            "if 0 : show 1 : else : show 2 : show 3": [2, 3],
            "if 1 : if 0 : show 1 : else : show 2": [2],
            "if 0 {\nshow 1\n} else {\nshow 2\n}\nshow 3": [2, 3],
            "if 0 { show 1 }\nelse { show 2 }": [2],
            "if 0 {\nshow 1\n} else : if 1 {\nshow 2\n} else {\nshow 3\n}\nshow 4": [2, 4],
            "if 1 {\nshow 1\n} else : if 1 {\nshow 2\n} else {\nshow 3\n}\nshow 4": [1, 4],
            "if (1)\n{\nshow 1\n}": [1],
        })  # fmt: skip

    def test_loops(self):
        self.assert_shows({
            "repeat 2, 5 : repeat 2 : show cnt : loop : show cnt : loop": [0, 1, 5, 0, 1, 6],
            "repeat 0 : show 1 : loop : show 2": [2],
            "repeat\nif cnt = 1 : continue\nif cnt = 3 : break\nshow cnt\nloop": [0, 2],
            "repeat 9\nshow cnt\nif cnt = 1 : continue 7\nloop": [0, 1, 7, 8],
            "repeat 4, 2\nshow cnt\nif cnt = 2 : continue 4\nloop": [2, 4, 5],
            "a = 4, 5 : foreach a : show a.cnt : loop": [4, 5],
            "for i, 6, 0, -2 : show i : next : show i": [6, 4, 2, 0],
            "i = 0 : while i < 9 : i++\nif i = 2 : _continue\nif i = 4 : _break\nshow i : wend":
                [1, 3],
            "i = 5 : do : show i : i++ : until i > 6": [5, 6],
            "repeat 4 : switch cnt\ncase 0 : show 10\ncase 1 : show 11 : swbreak\n"
            "case 2 : swbreak\ndefault : show 13\nswend : loop": [10, 11, 11, 13],
        })  # fmt: skip

    def test_calls(self):
        self.assert_shows({
            "n = 1 : gosub *s : n = 2 : gosub *s : stop\n*s\nshow n : return": [1, 2],
            "#module\n#deffunc f int a, double b\nshow a : show b / 2 : return\n#global\n"
            "f 2.9, 3 : f": [2, 1.5, 0, 0],
            "#module\n#defcfunc fact int n, local m\nif n < 2 : return 1\nm = n\n"
            "return fact(n - 1) * m\n#global\nshow fact(5)": [120],
            "#module\n#deffunc put var v, array a\nv = a(1) : return\n#global\n"
            "t = 1, 2 : put x, t : show x": [2],
            "#module\n#deffunc seven\nreturn 7\n#deffunc half\nreturn 0.5\n#global\n"
            "seven : show stat : half : show refdval": [7, 0.5],
            "gosub *s : n = stat : show n : stop\n*s\nreturn 4": [4],
            "n = 4 : goto *on\n*back\nstop\n*on\nshow n : goto *back": [4],
        })  # fmt: skip

    def test_what_does_not_concern_the_lists_is_skipped(self):
        self.assert_shows({
            f"n = 3\n{noise}\nshow n": [3]
            for noise in (
                'mes "show 1 : \\" ; /*"', 'mes {"\nshow 1\n"}', "/* show 1\n*/ // show 2",
                'mes "never closed', "plugin_call 1, (2", 'o->"Run" 1, 2', "x = rnd(9) : x(x) = 1",
                "if rnd(2) : x = 1 : else : mes n", "repeat rnd(5) : pset cnt, n : loop",
                "repeat 100 : await 16 : loop", "x = ? ] ~", "#uselib \"a.dll\"\n#func f \"f\" int",
                "if stat : dialog n : end", "objimage n, n : groll n, n : pget n, n : mmvol n, n",
                "getstr s, t, n : sendmsg hwnd, n : noteadd s, n : objenable n, n",
            )
        })  # fmt: skip


class Lists(HspCase):
    def test_a_script_with_no_list_is_no_error(self):
        for script in ("", "; nothing", 'mes "hello" : stop'):
            self.assertEqual(self.on("check", script).err, "")
            self.assertEqual(self.lists(script), {})

    def test_defaults_and_units(self):
        cases = {
            "event_wait e": "wait 0 (2 frames)",
            "event_wait e, 40": "wait 40 (41 frames)",
            "event_wait e, 41.9": "wait 41 (43 frames)",
            "event_wait e, -1": "wait for work.x",
            "event_wwait e": "wait for work.x",
            "event_setscale e, , 2": "set scale to (0, 2, 0)",
            "event_setpos e, 1, 2, 3, 4": "set pos to (1, 2, 3) .. (4, 2, 3)",
            "event_setangr e, 64, 384.9": "set ang to (1.5707964, 9.424778, 0)",
            "event_addangr e, -128": "add (-3.1415927, 0, 0) to ang",
            "event_addtarget e, 3": "add work to dir",
            "event_pos e": "spline pos to (0, 0, 0) over 10, then towards (0, 0, 0)",
            "event_efx e, , 128": "move efx to (128, 0, 0) over 10",
            "event_angr e, 5, 64, , , 3": "move ang to (1.5707964, 0, 0) over 5",
            "event_dir e, 5, 1, , , MOVEMODE_LINEAR_REL": "move dir by (1, 0, 0) over 5",
            "event_wpos e": "spline pos to work over 10",
            "event_wscale e, 3": "move scale to work over 3",
            "event_ang e, 3, 1, 1, 1, 19": "spline ang by work over 3",
            "event_prmon e, , OBJ_MOVE | $2000": "turn on mode OBJ_MOVE|0x2000",
            "event_prmoff e, PRMSET_FLAG, 2": "turn off flag 2",
            "event_prmset e, PRMSET_TIMER, 65537": "set timer to 1",
            "event_uv e, 65535, 8": "set uv to (-1, 8)",
            "event_regobj e, m": "spawn m running e",
            "event_regobj e, 7, -1": "spawn model 7 running none",
            "event_objact e, 1, 1, 20": "play clip 1 next at speed 20",
            "event_objact e, -1": "freeze",
            "event_eprim e, -1, 16, 2, 3": "set parameter 16 of its model to 2 .. 3",
            "event_eprim e, m, 1, 2": "set parameter 1 of m to 2",
            "event_aim e": "aim pos at work in mode 0 by (1, 1, 1)",
            "event_aim e, 3, $50002, 0": "aim dir at object 2 in mode 4 by (0, 1, 1)",
            "event_delobj e": "delete the object",
            "event_jump e, 2, 25": "jump to 2 at 25%",
            "event_jump e": "jump to 0",
        }
        script = "addbox m : newevent e\n" + "\n".join(cases)
        self.assertEqual(self.lists(script)["e"], list(cases.values()))
        self.assertEqual(len(self.dump(script)["lists"][0]["events"]), len(cases))

    def test_waits_that_rounding_lengthens(self):
        events = self.dump("newevent e : repeat 256, 1 : event_wait e, cnt : loop")["lists"][0]
        longer = [e["frames"] for e in events["events"] if e["lasts"] != e["frames"] + 1]
        self.assertEqual(longer[:10], [41, 47, 55, 61, 82, 83, 94, 97, 107, 109])
        self.assertEqual(len(longer), 38)

    def test_lists_are_named_after_their_variables(self):
        self.assertEqual(
            list(self.lists(
                "#module\n#deffunc make var list, int n\nnewevent list : event_wait list, n\n"
                "return\n#deffunc never_called\nnewevent inner : event_wait inner, 1\n"
                "return\n#global\n"
                "newevent Ev : event_wait ev, 1 : newevent ev : event_wait ev, 2\n"
                "repeat 2 : newevent path.cnt : event_wait path(cnt), cnt : loop\n"
                "make slow, 9 : event_wait 9, 1"
            )),
            ["ev", "ev_2", "path_0", "path_1", "slow", "list_5", "inner"],
        )  # fmt: skip

    def test_newevent_reserves_nothing(self):
        found = self.dump("newevent a : newevent b : event_wait a, 1 : event_wait b, 2")
        self.assertEqual([len(row["events"]) for row in found["lists"]], [2])
        self.assertEqual(found["aliases"], {"b": "a"})

    def test_delevent(self):
        first = "newevent a : event_wait a, 1\n"
        self.assertEqual(
            self.lists(first + "delevent a : newevent b : event_wait b, 2"),
            {"b": ["wait 2 (3 frames)"]},
        )
        self.assertEqual(
            self.lists(first + "hgdraw : delevent a : event_wait a, 2"),
            {"a": ["wait 1 (2 frames)"], "a_2": ["wait 2 (3 frames)"]},
        )

    def test_a_stage_that_is_set_up_again_builds_its_lists_once(self):
        stage = "addbox m : newevent e : event_regobj e, m, e\n"
        for script in (
            f"*stage\n{stage}repeat : hgdraw : await\nif stat : break\nloop : goto *stage",
            f"gosub *init\n*main\nif stat : gosub *init\ngoto *main\n*init\n{stage}return",
            f"repeat : gosub *init\nrepeat 600 : hgdraw : await : loop\nloop\n*init\n{stage}return",
            f"onclick gosub *click : stop\n*click\n{stage}return",
        ):
            with self.subTest(script):
                self.assertEqual(self.lists(script), {"e": ["spawn m running e"]})


class OpeningScene(HspCase):
    def test_objects(self):
        objects = self.objects(
            "addxfile m, \"a.x\" : modelspeed m, 20 : modelcols m, 2, 3 : addbox box\n"
            "newevent e : event_wait e, 1\n"
            "regobj gone, m : regobj a, m, OBJ_MOVE | OBJ_HIDE, e : delobj gone : regobj b, m\n"
            "setpos a, 1, 2 : addpos a, 1, 1, 1 : setscale a, 2 : setangr a, 128 : setevent a, e\n"
            "setevent a, e, 3 : setevent a, -1, 0 : setcoli a, 1, 6 : objact a, 2, 1\n"
            "setobjmode a, OBJ_HIDE, 1 : setobjmode a, OBJ_FLIP : setobjmode b, 4, 2\n"
            "setcolscale b, 5, 6, 7 : objact b, 1 : objspeed b, 3 : setobjmodel b, box\n"
            "selmoc b, 5 : objset2 1, 8, 9 : objadd3 1, 1, 1 : selcang : objset1r 1, 128"
        )
        expected = {
            "camera": dict(id=0, pos=[0, 0, 50], ang=[0, 3.1415927, 0], efx=[0.7853982, 0.5, 768]),
            "light": dict(id=1, model=None),
            "b": dict(id=2, model="box", mode=4, collision_scale=[5, 6, 7], clip=1, speed=3,
                      work=[1, 9, 10]),
            "a": dict(id=3, model="m", mode=0x60, pos=[2, 3, 1], scale=[2, 0, 0], speed=20,
                      ang=[3.1415927, 0, 0], slots=[None, "e", None, "e"], mygroup=1, colgroup=6,
                      clip=0, next_clip=2, collision_scale=[2, 3, 2]),
        }  # fmt: skip
        self.assertEqual(list(objects), list(expected))
        for name, values in expected.items():
            self.assertEqual({key: objects[name][key] for key in values}, values)

    def test_the_world(self):
        keys = ("border_low", "border_high", "capacity", "wrap", "ground")
        for script, values in {
            "": ([-50, 0, -50], [50, -100, 50], 512, 0, 0),
            "setborder 2, 4, 6 : setborder 7, 8, 9, 2 : hgprm 0, 1.5 : hgprm 4, 9\n"
            "hgsetreq SYSREQ_MAXOBJ, 40 : hgsetreq SYSREQ_THROUGHFLAG, 5\n"
            "hgsetreq SYSREQ_MAXEVENT, 9": ([-1, -2, -3], [7, 8, 9], 40, 5, 1.5),
        }.items():
            self.assertEqual(tuple(map(self.dump(script).get, keys)), values)

    def test_where_it_ends(self):
        for end in ("*label", "hgdraw", "gosub *s", "#deffunc f", "goto *on\n*on"):
            script = f"addbox m : regobj a, m\n{end}\nregobj b, m : setpos a, 1 : stop\n*s\nreturn"
            objects = self.objects(script)
            self.assertEqual(list(objects), ["camera", "light", "a"], end)
            self.assertEqual(objects["a"]["pos"], [0, 0, 0], end)
