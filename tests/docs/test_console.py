"""Runs the manual as a reader would.

In a `console` block each line that starts with "$ " is a command, and the lines after it are what
it prints; "..." stands for any lines. A block after a line that ends in `name.ext`: is saved as
that file.
"""
import os
import re

import support

BLOCK = re.compile(r"(?ms)(?:`([\w./-]+\.\w+)`:\n\n?)?^```(\w*)\n(.*?)^```$")
COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n")


def pattern_of(printed):
    lines = [" ".join(line.split()) for line in printed.splitlines() if line.strip()]
    return "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines)


class Console(support.TestCase):
    def setUp(self):
        super().setUp()
        self.command("cmake", "--install", support.BUILD_DIR, "--prefix", self.dir / "prefix")
        self.environment = dict(os.environ, PATH=f"{self.dir}/prefix/bin:{os.environ['PATH']}")
        self.folder = self.dir / "work"
        self.folder.mkdir()

    def enter(self, command, printed):
        # Only a command that explains itself may fail, as `animc diff` does.
        outcome = self.command("bash", "-c", f"exec 2>&1; {command}", cwd=self.folder,
                               env=self.environment, status=0 if printed.strip() in ("", "...")
                               else None)
        lines = [" ".join(line.split()) for line in outcome.out.splitlines() if line.strip()]
        if not re.fullmatch(pattern_of(printed), "".join(line + "\n" for line in lines)):
            self.fail(f"$ {command}\n{outcome.out}\nbut the page says:\n{printed}")

    def follow(self, page, with_examples):
        if with_examples:
            (self.folder / "examples").symlink_to(support.ROOT / "examples")
        commands = 0
        for name, language, text in BLOCK.findall((support.ROOT / page).read_text()):
            if language == "console":
                parts = COMMAND.split(text)
                for command, printed in zip(parts[1::2], parts[2::2]):
                    self.enter(command, printed)
                    commands += 1
            elif name:
                self.write(self.folder / name, text)
        self.assertGreater(commands, 0)

    def test_readme(self):
        self.follow("README.md", with_examples=True)

    def test_tutorial(self):
        self.follow("docs/tutorial.md", with_examples=False)

    def test_characters(self):
        self.follow("docs/characters.md", with_examples=False)

    def test_recipes(self):
        self.follow("docs/recipes.md", with_examples=True)

    def test_sprites(self):
        self.follow("docs/sprites.md", with_examples=True)

    def test_models(self):
        self.follow("docs/models.md", with_examples=True)

    def test_drawing(self):
        self.follow("docs/drawing.md", with_examples=False)

    def test_netcode(self):
        self.follow("docs/netcode.md", with_examples=True)

    @support.needs("powerpc-linux-gnu-gcc", "qemu-ppc")
    def test_targets(self):
        self.follow("docs/targets.md", with_examples=True)

    def test_scripts(self):
        self.follow("docs/hsp.md", with_examples=False)

    def test_scenes(self):
        self.follow("docs/scene-api.md", with_examples=True)

    def test_motion_api(self):
        self.follow("docs/motion-api.md", with_examples=True)

    def test_selectors(self):
        self.follow("docs/selectors.md", with_examples=True)

    def test_selector_api(self):
        self.follow("docs/selector-api.md", with_examples=True)
