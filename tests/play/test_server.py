"""The live player behind its page: playing, reloading, editing, and what it turns away."""
import json
import re
import subprocess
from pathlib import Path

import player
import support
from player import FIGHTER, Player, until

GRAPH = """Motion Accelerator File ver6.0 type01
#EVENTKEY {
\t1, 90, 0, 0
}
#TRUNK {
\t"待機", "a.qua", "Idling0", 0, 0, 0, 0
\t"歩き", "b.qua", "Normal0", 0, 0, 0, 0
\t"hit", "c.qua", "Normal0", 0, 9, 0, 0
}
#BRANCH "待機" {
\t"歩き", 1, 5, 0, 1, 0
}
"""
CLIPS = "name,frames,loop\n待機,20,repeat\n歩き,20,clamp\nhit,8,clamp\n"


class Playing(player.TestCase):
    def setUp(self):
        super().setUp()
        self.write("hero.animc", FIGHTER)

    def test_the_saved_input_gives_run_the_same_trace(self):
        live = Player(self, "hero.animc")
        seen = []
        for event, flags in [("0", ["low"])] * 3 + [(word, []) for word in
                                                    "0 punch 0 0 kick 0 0 0 0 struck 0".split()]:
            live.play(event, flags=flags)
            seen += live.poses()
        self.assertEqual(list(dict.fromkeys(name for name, _ in seen)),
                         ["crouch", "stand", "jab", "cross", "hurt"])
        trace = self.animc("run", "hero.animc", input=live.ask("input")["input"]).out
        self.assertEqual([(name, int(frame)) for _, name, frame, _ in
                          map(str.split, trace.splitlines())], seen)
        live.ask("seek", tick=5)
        self.assertEqual(live.poses(), [seen[4]])
        self.assertEqual(live.play(0)["length"], 6)

    def test_each_press_is_accounted_for(self):
        moment = Player(self, "hero.animc").play("punch", 0, "punch", 0, "kick", 0, 0,
                                                 0)["moments"][0]
        self.assertEqual([(press["event"], press["fate"]) for press in moment["presses"]],
                         [("punch", "taken"), ("punch", "lost"), ("kick", "taken")])
        self.assertRegex(moment["presses"][1]["reasons"][0], "hero.animc:15: .*early")

    def test_a_reload_keeps_the_place_by_name_and_an_error_keeps_the_last_good_version(self):
        live = Player(self, "hero.animc")
        live.play("punch", 0, 0)
        self.save("hero.animc", "start stand\nmotion first { frames 2 }\n"
                  + FIGHTER.replace("on punch -> jab", "on punch -> hurt"))
        live.await_reload()
        self.assertEqual(live.poses(), [("jab", 2)])
        self.save("hero.animc", FIGHTER.replace("-> crouch", "-> crouhc"))
        live.await_reload()
        self.assertRegex(live.sides[0]["errors"], "hero.animc:10:.*crouhc")
        live.play(0)
        self.assertEqual(live.poses(), [("jab", 3)])
        self.assertIn("mend", live.edit("jab", 1, remove=True))
        self.save("hero.animc", FIGHTER)
        live.await_reload()
        self.assertIsNone(live.sides[0]["errors"])

    def test_a_file_that_was_missing_is_noticed_when_it_comes(self):
        self.write("hero.animc", 'include "more.animc"\n' + FIGHTER)
        live = Player(self, "hero.animc")
        self.assertNotIn("graph", live.sides[0])
        self.save("more.animc", "")
        until(lambda: live.ask("look") and "graph" in live.sides[0], "the include")

    def test_two_versions_take_one_input_by_the_names_of_its_events(self):
        self.write("old/hero.animc", FIGHTER.replace("4..7", "5..7").replace(
            "event punch, kick buffer 4, struck", "event struck, kick, punch"))
        live = Player(self, "hero.animc", "--old", "old")
        live.play("punch", 0, 0, 0, 0, "punch")
        self.assertEqual(live.poses(), [("cross", 0), ("jab", 5)])

    def test_a_selector(self):
        self.write("a.set", '{stand\n{if have_enemy {anm "aim"}}\n{anm "rest"}}\n')
        live = Player(self, "a.set")
        self.assertEqual(live.sides[0]["predicates"],
                         [{"name": "have_enemy", "facts": ["have_enemy"]}])
        for facts, result, line in (([], "rest", 3), (["have_enemy"], "aim", 2)):
            ((answer,),) = live.ask("select", facts=facts)["answers"]
            self.assertEqual((answer["result"], answer["steps"][-1]["place"]),
                             (f'{{anm "{result}" 1}}', f"a.set:{line}"))

    def test_a_script_shows_what_render_draws_also_after_going_back(self):
        self.write("a.hsp", "screen 0, 64, 48\nhgini\naddbox box, 8, 8\nregobj a, box\n"
                   "newevent spin\nevent_adddir spin, 1, 0, 0\nsetevent a, spin\n"
                   "setobjmode a, OBJ_MOVE, 0\nsetdir a, 1, 0, 0\n"
                   "*main\nhgdraw\nhgsync 16\ngoto *main\n")
        live = Player(self, "a.hsp")
        pictures = []
        for _ in range(4):
            pictures.append(live.picture())
            live.play(0)
        self.assertEqual({len(picture) for picture in pictures}, {64 * 48 * 4})
        self.assertEqual(len(set(pictures)), 4)
        live.ask("seek", tick=1)
        self.assertEqual(live.picture(), pictures[1])

    def test_build_watch(self):
        process = subprocess.Popen([support.ANIMC, "build", "hero.animc", "--watch"], cwd=self.dir,
                                   stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)

        def next_round():
            return next(line for line in process.stderr if "Watching" in line)

        self.assertIn("built", next_round())
        before = self.read("hero.h")
        self.save("hero.animc", FIGHTER + "motion {\n")
        self.assertIn("failed", next_round())
        self.assertEqual(self.read("hero.h"), before)
        self.save("hero.animc", FIGHTER + "motion taunt { frames 3 }\n")
        self.assertIn("built", next_round())
        self.assertIn("HERO_TAUNT", self.read("hero.h"))


class Editing(player.TestCase):
    def start(self, name, text, encoding, *options):
        self.name, self.encoding = name, encoding
        self.text = text
        self.original = self.write(name, self.stored()).read_bytes()
        self.live = Player(self, name, *options)

    def stored(self):
        return self.text.replace("\n", "\r\n").encode(self.encoding)

    def expect(self, problem, old, new):
        self.assertIsNone(problem)
        self.assertEqual(self.text.count(old), 1)
        self.text = self.text.replace(old, new)
        self.assertEqual((self.dir / self.name).read_bytes(), self.stored())

    def assert_all_undone(self):
        while self.live.ask("undo")["problem"] is None:
            pass
        self.assertEqual((self.dir / self.name).read_bytes(), self.original)

    def test_a_character_file(self):
        self.start("hero.animc", FIGHTER, "utf-16")
        edit = self.live.edit
        self.expect(edit("jab", 1, window={"first": 2, "last": 9}), "4..7", "2..9")
        self.expect(edit("jab", 2, values={"hold": "on", "blend": "cut"}),
                    "not (low) -> cross", "not (low) -> cross cut hold")
        self.expect(edit("jab", 0, window={"first": 1, "last": -1}), "struck -> ",
                    "struck in 1.. -> ")
        self.expect(edit("stand", -1, values={"on": "kick", "target": "cross", "at": "3"}),
                    "-> crouch\n", "-> crouch\n    on kick -> cross at 3\n")
        self.expect(edit("cross", -1, values={"on": "end", "target": "crouch"}),
                    "cross { frames 16 }", "cross {\n    frames 16\n    on end -> crouch\n}")
        self.expect(edit("stand", 1, remove=True), "    on punch -> jab\n", "")
        self.expect(edit("hurt", values={"frames": "11", "loop": "still"}),
                    "hurt { frames 9 }", "hurt {\n    loop still\n    frames 11\n}")
        self.expect(edit("crouch", values={"loop": ""}), "6\n    loop repeat\n", "6\n")
        self.assert_all_undone()

    def test_a_moa(self):
        self.write("clips.csv", CLIPS)
        self.start("hero.moa", GRAPH, "cp932", "--clips=clips.csv")
        self.assertEqual(self.live.sides[0]["graph"]["bindings"],
                         [{"event": "1", "code": 90, "pad": False, "repeats": True}])
        edit = self.live.edit
        self.expect(edit("待機", 1, window={"first": 0, "last": 8}), "1, 5, 0", "1, 8, 0")
        self.assertIn("only a last frame", edit("待機", 1, window={"first": 2, "last": 8}))
        self.assertIn("TRUNK", edit("待機", 0, remove=True))
        self.assertIn("not a number", edit("待機", 1, values={"start": "1, 1"}))
        self.expect(edit("待機", -1, values={"target": "hit", "event": "2", "hold": "on"}),
                    "0, 1, 0\n", '0, 1, 0\n\t"hit", 2, -1, 0, 0, 1\n')
        self.expect(edit("待機", 1, remove=True), '\t"歩き", 1, 8, 0, 1, 0\n', "")
        self.expect(edit("歩き", -1, values={"target": "待機", "event": "3", "limit": "4"}),
                    "9, 0, 0\n}\n", '9, 0, 0\n}\n#BRANCH "歩き" {\n\t"待機", 3, 4, 0, 0, 0\n}\n')
        self.expect(edit("歩き", values={"forbids": "9", "event 0 idles": "on"}),
                    'b.qua", "Normal0", 0, 0, 0, 0', 'b.qua", "Normal0", 1, 0, 1, 9, 0')
        self.assert_all_undone()

    def test_an_edit_that_is_refused_leaves_the_file_whole(self):
        self.start("hero.animc", FIGHTER, "utf-8")
        edit = self.live.edit
        self.assertIn("did you mean 'punch'", edit("jab", 1, values={"on": "pucnh"}))
        self.assertIn("one line", edit("jab", 1, values={"in": "1 -> jab\non punch in 2"}))
        (self.dir / "hero.animc").chmod(0o444)
        self.live.await_reload()
        self.assertIn("read-only", edit("jab", 1, remove=True))
        self.assertEqual([path.read_bytes() for path in self.dir.iterdir()], [self.original])

    def test_nothing_is_written_over_a_change_made_outside(self):
        self.start("hero.animc", FIGHTER, "utf-8")
        self.assertIsNone(self.live.edit("jab", 1, remove=True))
        outside = "# mine\n" + FIGHTER
        self.save("hero.animc", outside)
        self.assertIn("has changed", self.live.edit("jab", 1, remove=True))
        self.assertIn("another program", self.live.ask("undo")["problem"])
        self.assertEqual(self.read("hero.animc"), outside)

    def test_memory_stays_flat(self):
        self.start("hero.animc", FIGHTER, "utf-8")

        def kilobytes_after(edits):
            for i in range(edits):
                self.assertIsNone(self.live.edit("jab", 1, window={"first": i % 2, "last": 9}))
            status = Path(f"/proc/{self.live.process.pid}/status").read_text()
            return int(re.search(r"VmRSS:\s*(\d+)", status)[1])

        # The first ones fill the list of undos. A leaked context would take over 64 kB each time.
        settled = kilobytes_after(220)
        grown = kilobytes_after(200 * support.SCALE) - settled
        self.assertTrue(support.SANITIZED or grown < 2000, grown)


class Guards(player.TestCase):
    def setUp(self):
        super().setUp()
        self.write("hero.animc", FIGHTER)
        self.live = Player(self, "hero.animc")

    def status(self, method, path, body=None, **headers):
        return self.live.request(method, path, body, **headers)[0]

    def test_it_listens_on_the_loopback_address_alone(self):
        port = f":{self.live.url.port:04X}"
        rows = [line.split() for name in ("tcp", "tcp6") if Path(f"/proc/net/{name}").exists()
                for line in Path(f"/proc/net/{name}").read_text().splitlines()]
        self.assertEqual([row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"],
                         ["0100007F" + port])

    def test_token_host_and_origin(self):
        path = self.live.url.path
        self.assertRegex(path, "^/[0-9a-f]{32}/$")
        self.assertNotEqual(path, Player(self, "hero.animc").url.path)
        self.assertEqual(self.status("GET", path), 200)
        for wrong in ("/", "/api", path[:-2] + "/", path[:-2] + "g/", path[:-1]):
            self.assertEqual(self.status("GET", wrong), 403, wrong)
        own = self.live.url.netloc
        look = '{"do": "look"}'
        self.assertEqual(self.status("POST", path + "api", look, Origin=f"http://{own}"), 200)
        for headers in ({"Host": f"example.invalid:{self.live.url.port}"}, {"Host": "127.0.0.1"},
                        {"Origin": "null"}, {"Origin": f"http://{own}.example.invalid"}):
            self.assertEqual(self.status("POST", path + "api", look, **headers), 403, headers)

    def test_it_serves_only_its_page(self):
        for name in ("hero.animc", "../hero.animc", "%2e%2e/hero.animc", "picture/1", "picture/9"):
            self.assertIn(self.status("GET", self.live.url.path + name), (403, 404), name)
        self.assertEqual(self.status("GET", self.live.url.path + "api"), 405)

    def test_bad_requests_get_an_error_and_change_nothing(self):
        api = self.live.url.path + "api"
        self.assertEqual(self.status("POST", api, **{"Content-Length": "65537"}), 413)
        for body in (b"", b"{", b"[]", b"\xff\x00", b"[" * 60000):
            status, answer = self.live.request("POST", api, body)
            self.assertEqual((status, bool(json.loads(answer)["problem"])), (400, True), body[:9])
        for do, members in (("fly", {}), ("seek", {"tick": 1}), ("seek", {"tick": "x"}),
                            ("play", {"ticks": [{"event": "punch"}, 7]}), ("select", {}),
                            ("edit", {"motion": 5}), ("edit", {"motion": 0, "rule": 99}),
                            ("edit", {"motion": 0, "rule": 0, "window": {"first": -1}}),
                            ("form", {"motion": -1}), ("undo", {})):
            answer = self.live.ask(do, **members)
            self.assertEqual((bool(answer["problem"]), answer["length"]), (True, 0), (do, members))
        self.assertEqual(self.read("hero.animc"), FIGHTER)
