"""`animc convert` and `animc fmt`."""
import random
import re

import support
from character import seeded
from character.character_case import BONES, CharacterCase, keys
from character.player import text_of
from moa import moa_model, moa_random
from moa.moa_case import chunk, moa


class Convert(CharacterCase):
    def converted(self, path, *options):
        """Also checks that the result is formatted, and the same to `diff`."""
        self.write("a.animc", self.animc("convert", path, *options).out)
        self.animc("fmt", "--check", "a.animc")
        self.animc("diff", path, "a.animc", *options)
        return self.read("a.animc")

    def test_it_reads_as_if_written_by_hand(self):
        self.write("c.csv", "name,frames,loop\nstand,30,repeat\nwalk,20,jump:4\njab,12,\n"
                            "cross,9,\nhold,8,\nx-1,8,\n")
        self.write("g.moa", moa(
            chunk("#FULENG", "3"),
            chunk("#TRUNK", '"walk", "q", "Normal0", 1, 1, 0, 0',
                  '"stand", "q", "Idling0", 0, 0, 0, 0',
                  '"jab", "q", "Normal0", 0, 2, 2, 1, 2, 1',
                  '"cross", "q", "Normal0", 0, 0, 2, 1, 2, 0',
                  '"hold", "q", "Normal0", 0, 0, 2, 1, 2, 0', '"x-1", "q", "Normal0", 0, 0, 0, 0'),
            chunk('#BRANCH "jab"', '"jab", 2, 3, 0, 0, 0', '"cross", 2, 9, 2, 0, 0',
                  '"hold", 7, -1, 0, 1, 1', '"x-1", 7, -1, 0, 0, 0')))
        self.assertEqual(self.converted("g.moa", "--clips", "c.csv"), """blend 3
start stand

event walk = 1, jab = 2, "hold" = 7

group busy = jab, cross, "hold"

from all except busy on walk -> walk
from all except busy on jab -> jab cut

motion walk {
    frames 20
    loop repeat from 4
    on none -> stand
}

motion stand {
    frames 30
    loop repeat
}

motion jab {
    frames 12
    on jab in 4..9 -> cross at 2
    on "hold" -> "hold" cut hold
    # The branch to x-1 on event 7 never fired: the branch to 'hold' comes first on every frame.
}

motion cross {
    frames 9
}

motion "hold" {
    frames 8
}

motion "x-1" {
    frames 8
}
""")

    def test_random_graphs_play_alike(self):
        for seed in range(30 * support.SCALE):
            rng = random.Random(seed)
            graph = moa_random.random_graph(rng, hostile=seed % 3 == 0)
            moa_model.write_graph(graph, self.dir / "g.moa")
            self.converted("g.moa", *graph.options())
            ticks = " ".join(map(str, moa_random.random_events(rng, graph, 300)))
            self.assertEqual(self.animc("run", "a.animc", input=ticks).out,
                             self.animc("run", "g.moa", *graph.options(), input=ticks).out, seed)

    def test_with_poses_it_names_the_files(self):
        self.write("g.moa", moa(chunk("#TRUNK", '"idle", "art\\a.qua", "Idling0", 0, 0, 0, 0')))
        self.write("art/a.qua", keys(5, "repeat", hips=20))
        self.write("art/bones.csv", BONES)
        self.assertEqual(self.converted("g.moa", "--poses", "--bones", "art/bones.csv"),
                         'animations "art\\a.qua"\nbones "art/bones.csv"\nblend 10\n\n'
                         "motion idle {\n    clip a\n}\n")
        self.assertIn("poses: added", self.animc("diff", "g.moa", "a.animc", status=1).out)

    def test_an_edit_after_converting_has_an_input(self):
        self.write("c.csv", "name,frames\nidle,9\nwalk,9\n")
        self.write("g.moa", moa(chunk("#TRUNK", '"idle", "q", "Idling0", 0, 0, 0, 0',
                                      '"walk", "q", "Normal0", 0, 0, 0, 0'),
                                chunk('#BRANCH "idle"', '"walk", 4, 5, 0, 0, 0')))
        self.write("a.animc", self.converted("g.moa", "--clips", "c.csv").replace("..5", "..4"))
        out = self.animc("diff", "g.moa", "a.animc", "--clips", "c.csv", status=1).out
        self.assertIn("input: 0*6 4\n", out)

    @support.needs_corpus
    def test_every_graph_of_the_corpus(self):
        paths = sorted(support.CORPUS.glob("moa/*/*.moa"))
        self.assertGreater(len(paths), 9)
        for path in paths:
            outcome = self.animc("convert", path)
            options = []
            if outcome.codes() == ["unknown-length"]:
                names = re.findall(r"(?m)^motion (\S+) \{", outcome.out)
                self.write("c.csv", "name,frames\n" + "".join(f"{name},30\n" for name in names))
                options = ["--clips", self.dir / "c.csv"]
            self.converted(path, *options)


class Format(CharacterCase):
    MESSY = ("\n\n# top  \nevent a,b   buffer 2,  # first\n\n  # between\nc\t#second\n"
             "flag f#x\n\n\n\n"
             "motion  m{ frames 9\n\n\non a in 2 .. 4 if not( f )or(f)->m at 1\n"
             "\t# inner\nbox b in .. 3=1,-2,3,4\non b,\nc in 3 ..->n\n\n }   # done\n"
             "motion n{frames 2}\nmotion o {\n\n  # only this\n\n}\nmotion p { }")
    TIDY = """# top
event a, b buffer 2,  # first

    # between
    c   #second
flag f  #x

motion m {
    frames 9

    on a in 2..4 if not (f) or (f) -> m at 1
    # inner
    box b in ..3 = 1, -2, 3, 4
    on b,
        c in 3.. -> n
}  # done
motion n { frames 2 }
motion o {
    # only this
}
motion p {}
"""

    def test_it_changes_only_white_space_and_only_once(self):
        self.write("a.animc", self.MESSY)
        self.assertEqual(self.animc("fmt", "--check", "a.animc", status=1).codes(),
                         ["not-formatted"])
        self.assertEqual(self.read("a.animc"), self.MESSY)
        self.animc("fmt", "a.animc")
        self.assertEqual(self.read("a.animc"), self.TIDY)
        self.animc("fmt", "--check", "a.animc")

    def test_the_encoding_and_line_ends_stay(self):
        for encoding in ("utf-8-sig", "utf-16", "cp932"):
            path = self.write("a.animc", "motion 表{\r\nframes  1 #歩く\r\n}\r\n".encode(encoding))
            self.animc("fmt", "a.animc")
            self.assertEqual(path.read_bytes(),
                             "motion 表 {\r\n    frames 1  #歩く\r\n}\r\n".encode(encoding))

    def test_a_faulty_file_is_left_alone_and_the_rest_are_formatted(self):
        for faulty in ("motion  a {\n", "clips  a.csv\n"):
            self.write("a.animc", faulty)
            self.write("b.animc", "blend  1")
            self.animc("fmt", "a.animc", "b.animc", status=1)
            self.assertEqual([self.read("a.animc"), self.read("b.animc")], [faulty, "blend 1\n"])
        self.write("a.moa", "")
        self.animc("fmt", "a.moa", status=2)
        self.animc("fmt", "gone.animc", status=2)

    def test_respaced_characters_come_back(self):
        for seed in range(10 * support.SCALE):
            rng = random.Random(seed)
            text = text_of(seeded.character(seed))
            self.write("a.animc", re.sub(r" +|(?<=[(,])|(?=[),\n])",
                                         lambda found: rng.choice([" ", "\t", "   "]), text))
            self.animc("fmt", "a.animc")
            self.assertEqual(self.read("a.animc"), text, f"seed {seed}")
