-- Attaches the server to the open file, types a mistake into it, and prints the diagnostic and the
-- hover that Neovim then shows.

local function show()
  local command = { vim.env.SERVER, "lsp", "--plugin", vim.env.PLUGIN }
  local start = vim.lsp.start or vim.lsp.start_client
  local client = start({ name = "frontdoor", cmd = command, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)
  local function await(what, found)
    assert(vim.wait(300000, found, 20), "there was no " .. what)
  end
  await("server", function()
    local found = vim.lsp.get_client_by_id(client)
    return found and found.initialized
  end)

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { vim.env.MISTAKE })
  await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local first = vim.diagnostic.get(0)[1]
  local line = vim.api.nvim_buf_get_lines(0, first.lnum, first.lnum + 1, true)[1]
  io.stdout:write(first.code, " at ", line:sub(first.col + 1, first.end_col), "\n")

  vim.fn.search("twice")
  vim.lsp.buf.hover()
  await("hover", function() return #vim.api.nvim_list_wins() > 1 end)
  local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
  for _, text in ipairs(vim.api.nvim_buf_get_lines(popup, 0, -1, true)) do
    if not text:find("^```") then io.stdout:write(text, "\n") end
  end
end

local is_shown, failure = pcall(show)
if not is_shown then io.stderr:write(failure, "\n") end
vim.cmd(is_shown and "qall!" or "cquit!")
