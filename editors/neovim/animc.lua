-- Starts `animc lsp` in Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/.
local client

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.animc", "*.moa", "*.set", "*.inc", "*.hsp" },
  callback = function(event)
    local config = { name = "animc", cmd = { "animc", "lsp" }, root_dir = vim.fn.getcwd() }
    if vim.lsp.start then
      vim.lsp.start(config)
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
