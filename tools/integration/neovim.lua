-- A user's session: open a faulty skill, mend it both ways, and see the diagnostic clear.
local function await(what, condition)
  assert(vim.wait(10000, condition), "timed out waiting for " .. what)
end

local function await_diagnostics(count)
  await(count .. " diagnostics", function()
    return #vim.diagnostic.get(0) == count
  end)
end

local function mend(kind)
  await_diagnostics(1)
  local diagnostic = vim.diagnostic.get(0)[1]
  assert(diagnostic.code == "metadata-type", vim.inspect(diagnostic))
  local line = vim.fn.getline(diagnostic.lnum + 1)
  assert(line:sub(diagnostic.col + 1, diagnostic.end_col) == "1.0", vim.inspect(diagnostic))

  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({ context = { only = { kind } }, apply = true })
  await_diagnostics(0)
end

-- Where several actions are offered, take the first.
vim.ui.select = function(items, _, choose)
  choose(items[1])
end

vim.lsp.enable("skillsure")
vim.cmd.edit(arg[1])
mend("quickfix")
vim.cmd.write()

-- Unsaved, and after characters that UTF-8 and UTF-16 count differently.
vim.fn.setline(5, "  版本🎉: 1.0")
mend("source.fixAll.skillsure")
assert(vim.fn.getline(5) == '  版本🎉: "1.0"', vim.fn.getline(5))
