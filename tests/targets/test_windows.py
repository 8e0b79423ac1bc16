"""animc.exe, built with MinGW-w64 and run under Wine, gives the bytes that animc gives here."""
import os
import shutil
import subprocess

import support

WINDOWS_BUILD = support.BUILD_DIR / "windows"
PROGRAM = WINDOWS_BUILD / "animc.exe"
WINE = dict(os.environ, WINEPREFIX=str(support.BUILD_DIR / "wine"), WINEDEBUG="-all", DISPLAY="",
            WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d", LC_ALL="C.UTF-8")
ASSETS = {".moa", ".qua", ".set", ".hsp", ".x", ".mx", ".dxf"}
FOLDER = "作業 フォルダ"

GRAPH = """Motion Accelerator File ver6.0 type01
#TRUNK {
    "待機", "動き\\表.QUA", "Idling0", 0, 0, 0, 0
    "ソ能", "動き\\表.QUA", "Normal0", 0, 4, 0, 0
}
"""


def quietly(*command):
    # Wine's background programs would hold a pipe open.
    subprocess.run(command, env=WINE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                   timeout=200)


def characters_of(encoding):
    """The bytes of each printable character beyond ASCII."""
    encoded = (chr(code).encode(encoding, "ignore") for code in range(0x80, 0x10000)
               if chr(code).isprintable())
    return [text for text in encoded if text >= b"\x80"]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


@support.needs("x86_64-w64-mingw32-gcc", "wine", "wineserver", "ninja")
class Windows(support.TestCase):
    @classmethod
    def setUpClass(cls):
        for step in (["--preset", "windows", "-B", WINDOWS_BUILD, "-DANIMC_STRICT=ON",
                      "-DCMAKE_C_FLAGS_RELEASE=-O0"], ["--build", WINDOWS_BUILD]):
            outcome = support.run("cmake", *step, cwd=support.ROOT, timeout=500)
            assert outcome.status == 0, outcome.out[-6000:] + outcome.err
        os.makedirs(WINE["WINEPREFIX"], exist_ok=True)
        quietly("wineserver", "--persistent=60")
        cls.addClassCleanup(quietly, "wineserver", "--kill")
        quietly("wine", "wineboot")

    def windows(self, *arguments, **options):
        return self.command("wine", PROGRAM, *arguments, env=WINE, **options)

    def assert_identical(self, *arguments, typed=None, **options):
        """Compares the status, both streams and what is written to "出力". Returns the outcome."""
        results = []
        for run, words in ((self.animc, arguments), (self.windows, typed or arguments)):
            outcome = run(*words, **{"status": None, **options})
            results.append((outcome, contents(self.dir / "出力")))
            shutil.rmtree(self.dir / "出力", ignore_errors=True)
        (outcome, files), (their_outcome, their_files) = results
        self.assertEqual(outcome, their_outcome, arguments)
        self.assertEqual(sorted(files), sorted(their_files), arguments)
        self.assertEqual([name for name in files if files[name] != their_files[name]], [])
        return outcome

    def assert_assets_identical(self, *folders, commands=(["dump", "--format", "json"],)):
        for folder in folders:
            for name, content in contents(folder).items():
                self.write(f"{FOLDER}/{folder.parent.name}/{name}", content)
        assets = [path.relative_to(self.dir) for path in sorted(self.dir.rglob("*"))
                  if path.suffix.lower() in ASSETS]
        built = 0
        for asset in assets:
            with self.subTest(str(asset)):
                built += self.assert_identical("build", asset, "-o", "出力", "--stats").status == 0
                for command in commands:
                    self.assert_identical(*command, asset)
        self.assertGreater(built, len(assets) / 3)

    def write_graph(self, folder):
        self.write(f"{folder}/勇者.moa", GRAPH.replace("\n", "\r\n").encode("cp932"))
        self.write(f"{folder}/動き/表.qua",
                   (support.ROOT / "examples/stickman/assets/kick.qua").read_bytes())
        return f"{folder}/勇者.moa"

    def test_the_examples_and_fixtures(self):
        self.assert_assets_identical(support.ROOT / "examples",
                                     *support.ROOT.glob("tests/*/fixtures"))

    @support.needs_corpus
    def test_the_corpus(self):
        self.assert_assets_identical(support.CORPUS, commands=())

    def test_japanese_paths_in_each_command(self):
        graph = self.write_graph(FOLDER)
        build = ["build", graph, "--poses", "--harness", "-o", "出力/深い", "--depfile", "出力/依存.d",
                 "--stamp", "出力/印"]
        self.assert_identical(*build, status=0)
        self.assert_identical(*build, typed=[word.replace("/", "\\") for word in build], status=0)
        trace = self.assert_identical("run", graph, input="0 4\r\n0*30\x1a", status=0)
        self.assertIn("1\tソ能\t0\tfill\n", trace.out)
        self.assert_identical("explain", graph, "待機", "0", "4", status=0)
        self.assert_identical("graph", graph, status=0)
        self.assert_identical("runtime", "-o", "出力", status=0)
        other = self.write_graph("新")
        self.write(other, GRAPH.replace(" 4,", " 5,"))
        self.assert_identical("diff", FOLDER, "新", status=1)
        self.assert_identical("check", graph, "--fill", "60", "--format", "sarif", status=0)

    def test_wildcards_absolute_and_long_paths(self):
        graph = self.write_graph("/".join(["長い名前" * 10] * 8))
        self.assert_identical("build", graph, "-o", "出力/" + "a" * 200 + "/" + "b" * 200, status=0)
        graph = self.write_graph(FOLDER)
        absolute = "Z:" + str(self.dir / graph).replace("/", "\\")
        for typed in (f"{FOLDER}\\*.moa", absolute):
            self.assert_identical("build", graph, "-o", "出力", typed=["build", typed, "-o", "出力"],
                                  status=0)

    def test_a_second_build_touches_only_the_stamp(self):
        build = ["build", self.write_graph("."), "--name", "hero", "-o", "out", "--stamp", "out/s"]
        self.windows(*build)
        for path in (self.dir / "out").iterdir():
            os.utime(path, (1e9, 1e9))
        for arguments, touched in (([], ["s"]), (["--fill", "3"], ["hero.c", "hero.h", "s"])):
            self.windows(*build, *arguments)
            self.assertEqual(sorted(path.name for path in (self.dir / "out").iterdir()
                                    if path.stat().st_mtime > 1e9), touched)

    def test_each_character_of_the_home_code_pages(self):
        for encoding in ("CP1251", "CP932"):
            valid = characters_of(encoding)
            self.write("all.inc", b"".join(b'{a "%s"}\n' % text for text in valid))
            self.assert_identical("dump", "--expand", "all.inc", "--encoding", encoding, status=0)
        for encoding, invalid in (("CP1251", b"\x98"), ("CP932", b"\x80\xa0\xfd\xff\x85\x40")):
            self.write("bad.inc", b'{a "%s"}\n' % invalid)
            self.assert_identical("dump", "--expand", "bad.inc", "--encoding", encoding)
