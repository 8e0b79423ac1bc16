"""An example, copied out of the checkout and built against an installed animc."""
import os
import shutil

import support


class ExampleProject(support.TestCase):
    def assert_generated_code_is_current(self, name):
        path = f"{support.ANIMC.parent}{os.pathsep}{os.environ['PATH']}"
        self.command("sh", support.ROOT / "examples" / name / "generate.sh", "--verify", "--werror",
                     env=dict(os.environ, PATH=path))

    def build(self, name, *arguments):
        """Returns what the build printed."""
        shutil.copytree(support.ROOT / "examples" / name, self.dir / name,
                        ignore=shutil.ignore_patterns("build", "generated"))
        self.command("cmake", "--install", support.BUILD_DIR, "--prefix", self.dir / "prefix")
        self.command("cmake", "-S", name, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.dir}/prefix",
                     *arguments, env=dict(os.environ, CFLAGS=" ".join(support.STRICT)))
        return self.command("cmake", "--build", "build", "-j", os.cpu_count()).out
