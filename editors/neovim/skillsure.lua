-- Neovim 0.11 or later. Copy to ~/.config/nvim/lsp/ and call vim.lsp.enable("skillsure").
return {
  cmd = { "skillsure", "lsp" },
  -- A skill's scripts are checked too, and toml is for skillsure.toml.
  filetypes = { "markdown", "python", "sh", "bash", "javascript", "typescript", "toml" },
  root_markers = { ".git", "skillsure.toml" },
}
