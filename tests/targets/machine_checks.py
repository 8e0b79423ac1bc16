"""What every emulated machine must do exactly as the host does."""
import random
import shutil
import tempfile
import unittest
from pathlib import Path

import support
from character import seeded
from character.player import input_text, text_of
from machines import HOST, Machine
from moa.moa_model import Graph, Motion, Row, write_graph
from support.bench_character import bench_character

HERE = Path(__file__).parent
LAYOUTS = ("table", "switch", "packed")
AHEAD = 15  # as in exchange.c
SELECTOR = HERE / "fixtures/patrol.set"
SELECTOR_CALLS = [
    "selector", "fidget", "fidget: have_enemy", "aim", 'fidget: place_mask "gunner2"',
    'fidget: have_enemy, human_stuff holding "pistol"', "fidget: throwing_range 7.5",
]


def varied_graph(wide):
    """Every loop type and flag. With `wide` its state needs two words, and its events 31 bits."""
    rng = random.Random(wide)
    events = [1, 2, 255, 256, 70000, 2**31 - 1] if wide else [1, 2, 3, 4, 5, 6]
    loops = ["repeat", "clamp", "roundtrip", "jump", "stop", "clamp"]
    motions = [Motion(f"動き{i}", rng.randint(3, 14), loops[i % 6], jump=int(i % 6 == 3),
                      ev0idle=i % 7 == 4) for i in range(12)]
    motions[1].common = events[0]
    motions[2].forbids = [events[0]]
    for motion in motions:
        motion.rows = [Row(rng.choice(motions).name, event, rng.choice([-1, 2, 5]),
                           rng.randrange(3), no_fill=rng.random() < 0.3, hold=rng.random() < 0.2)
                       for event in rng.sample(events[1:], 4)]
    if wide:
        motions += [Motion(f"long{i}", 65000) for i in range(300)]
    return Graph(motions, idle=motions[0].name, fill=4), events


def first_difference(got, wanted):
    pairs = zip(got.splitlines() + ["(end)"], wanted.splitlines() + ["(end)"])
    return next(((line, *pair) for line, pair in enumerate(pairs, 1) if pair[0] != pair[1]), None)


class MachineChecks(support.TestCase):
    machine: Machine

    @classmethod
    def setUpClass(cls):
        for program in (cls.machine.compiler, cls.machine.emulator[0]):
            if not shutil.which(program):
                raise unittest.SkipTest(f"not installed: {program}")

    def runtime(self, machine, parts):
        command = [machine.compiler, *machine.flags, *machine.warnings, "-ffreestanding"]
        return [support.runtime_object(source, *command)
                for part in parts for source in support.runtime_sources(f"{part}*")]

    def link(self, machine, main, parts, *flags):
        """Builds `main` with the asset last generated. Returns a function that runs it."""
        program = Path(tempfile.mkdtemp(dir=self.dir)) / "program"
        self.command(machine.compiler, *machine.flags, *machine.warnings, *flags, "-I.",
                     "-I", support.RUNTIME, main, "asset.c", *self.runtime(machine, parts),
                     *machine.link, "-o", program)
        return lambda *arguments, input="": self.command(
            *machine.command(program, *arguments), input=input, timeout=120).out

    def generate(self, *arguments):
        self.animc("build", *arguments, "--name", "asset")

    def assert_same(self, got, wanted):
        self.assertGreater(len(set(wanted.splitlines())), 3, "the expected output shows too little")
        self.assertIsNone(first_difference(got, wanted))

    def assert_harness_agrees(self, asset, parts, options=(), arguments=(), input=""):
        self.generate(asset, "--harness", *options)
        harness = self.link(self.machine, "asset_harness.c", parts)
        wanted = self.animc("run", asset, *options, *arguments, input=input).out
        self.assert_same(harness(*arguments, input=input), wanted)

    def assert_exchanges_states(self, host, guest):
        """Both write the same bytes, and each goes on from the other's as that one did."""
        saved = host("save")
        later = "".join(saved.splitlines(keepends=True)[AHEAD:])
        theirs = guest("save")
        self.assert_same(theirs, saved)
        self.assert_same(guest("resume", input=saved), later)
        self.assert_same(host("resume", input=theirs), later)

    def check_graph(self, wide):
        graph, events = varied_graph(wide)
        path = write_graph(graph, self.dir / "graph.moa")
        rng = random.Random(1)
        ticks = " ".join(f"{rng.choice(events)} 0*{rng.randint(1, 9)}" for _ in range(150))
        known = "-DEVENTS=" + ",".join(map(str, events))

        self.generate(path, "--dispatch", "packed")
        self.assertIn(f"words[{1 + wide}];", self.read("asset.h"))
        one_by_one = self.link(HOST, HERE / "crowd.c", ["motion"], known)("single")
        host = self.link(HOST, HERE / "exchange.c", ["motion"], known)
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.assert_harness_agrees(path, ["motion"], ["--dispatch", layout], input=ticks)
                crowd = self.link(self.machine, HERE / "crowd.c", ["motion"], known)
                self.assert_same(crowd("many"), one_by_one)
                guest = self.link(self.machine, HERE / "exchange.c", ["motion"], known)
                self.assert_exchanges_states(host, guest)

    def test_a_graph_in_each_layout(self):
        self.check_graph(wide=False)

    def test_a_wide_graph_in_each_layout(self):
        self.check_graph(wide=True)

    def test_a_character_in_each_layout(self):
        """One event and most flags lie beyond 16 bits."""
        made = bench_character(8)
        made.numbers = {"struck": 70000}
        made.flags[:0] = [f"spare{n}" for n in range(14)]
        self.write("hero.animc", text_of(made))
        ticks = input_text(seeded.ticks(1, made, 150))
        for layout in LAYOUTS:
            with self.subTest(layout):
                self.assert_harness_agrees("hero.animc", ["motion"], ["--dispatch", layout],
                                           input=ticks)

    def test_a_selector(self):
        rng = random.Random(1)
        calls = "".join(f"{rng.choice(SELECTOR_CALLS)}\n@time 400\n" for _ in range(400))
        self.assert_harness_agrees(SELECTOR, ["selector"], arguments=["--seed", 99], input=calls)
        self.assert_exchanges_states(self.link(HOST, HERE / "exchange.c", ["selector"]),
                                     self.link(self.machine, HERE / "exchange.c", ["selector"]))

    def test_a_script(self):
        script = support.ROOT / "tests/hsp/fixtures/scene.hsp"
        self.assert_harness_agrees(script, ["scene"], arguments=["--all", "--frames", 200])
        # A smaller pool leaves a Cortex-M0 room for the saved bytes.
        self.generate(script, "--objects", 12)
        self.assert_exchanges_states(self.link(HOST, HERE / "exchange.c", ["scene"]),
                                     self.link(self.machine, HERE / "exchange.c", ["scene"]))

    def test_poses(self):
        for name in ("numbered1", "named13"):
            with self.subTest(name):
                motion = support.ROOT / f"tests/qua/fixtures/{name}.qua"
                self.assert_harness_agrees(motion, ["clip"])

    def test_morphs_looks_and_compact_vertices(self):
        fixtures = support.ROOT / "tests/model/fixtures"
        self.generate(fixtures / "doll.sig", "--add-clips", fixtures / "doll_greet.qua",
                      "--vertices", "compact")
        self.assert_same(self.link(self.machine, HERE / "looks.c", ["clip", "model"])(),
                         self.link(HOST, HERE / "looks.c", ["clip", "model"])())

    def test_a_skinned_model(self):
        self.generate(support.ROOT / "tests/model/fixtures/arm.x")
        self.assert_same(self.link(self.machine, HERE / "deform.c", ["clip", "model"])(),
                         self.link(HOST, HERE / "deform.c", ["clip", "model"])())
