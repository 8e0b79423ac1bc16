"""A real editor, set up as editors/neovim says, gets a diagnostic and a definition."""
import json
import os

import support

HERO = """include "events.animc"
motion idle {
    on punch -> \u6b69\u304f
    frames 9
}
motion \u6b69\u304f { frames 3 }
from \u6b69\u304f on end -> idel
"""
SCRIPT = """
local function run()
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic")
  local params = {textDocument = {uri = vim.uri_from_bufnr(0)},
                  position = {line = 2, character = 9}}
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/definition", params, 120000))
  local problem = vim.diagnostic.get(0)[1]
  local marked = vim.api.nvim_buf_get_lines(0, problem.lnum, problem.lnum + 1, true)[1]
  vim.api.nvim_buf_set_text(0, problem.lnum, problem.col, problem.lnum, problem.end_col, {"idle"})
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == 0 end), "still an error")
  io.stdout:write(vim.fn.json_encode({code = problem.code, definition = answer.result[1],
                                      marked = marked:sub(problem.col + 1, problem.end_col)}))
end
local ok, why = pcall(run)
io.stderr:write(ok and "" or why)
vim.cmd(ok and "qall!" or "cquit!")
"""


@support.needs("nvim")
class Neovim(support.TestCase):
    def test_a_diagnostic_a_definition_and_an_unsaved_fix(self):
        self.write("events.animc", "# Shared.\nevent punch\n")
        self.write("hero.animc", HERO)
        self.write("test.lua", SCRIPT)
        environment = {"PATH": f"{support.ANIMC.resolve().parent}{os.pathsep}{os.environ['PATH']}",
                       "HOME": str(self.dir), "LANG": "C.UTF-8"}
        outcome = self.command("nvim", "--headless", "-n", "-i", "NONE", "-u",
                               support.ROOT / "editors/neovim/animc.lua", "hero.animc",
                               "-c", "luafile test.lua", env=environment)
        seen = json.loads(outcome.out)
        self.assertEqual((seen["code"], seen["marked"]), ("unknown-motion", "idel"))
        self.assertEqual(seen["definition"]["uri"], (self.dir.resolve() / "events.animc").as_uri())
        self.assertEqual(seen["definition"]["range"]["start"], {"line": 1, "character": 6})
