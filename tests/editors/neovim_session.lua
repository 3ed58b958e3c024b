-- Works on the open kernel as a user would, and prints what was seen as JSON.
local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

local function text_of_new_window(open)
  open()
  wait_for("a window", function() return #vim.api.nvim_list_wins() > 1 end)
  local window = vim.iter(vim.api.nvim_list_wins()):last()
  local shown = text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

local function session()
  local seen = {}

  wait_for("an error", function() return #vim.diagnostic.get(0) > 0 end)
  local mistake = vim.diagnostic.get(0)[1]
  local range = { mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col }
  seen.mistake = vim.api.nvim_buf_get_text(0, range[1], range[2], range[3], range[4], {})[1]
  vim.api.nvim_buf_set_text(0, range[1], range[2], range[3], range[4], { "%tid" })
  wait_for("the error to go", function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search("thread_id")
  seen.hover = text_of_new_window(vim.lsp.buf.hover)
  seen.preview = text_of_new_window(function() vim.cmd("MlirPreview nvvm") end)
  seen.pipeline = text_of_new_window(function() vim.cmd("MlirPreview pipeline convert-arith-to-llvm") end)

  local client = vim.lsp.get_clients()[1]
  local document = { textDocument = vim.lsp.util.make_text_document_params() }
  local lenses = client:request_sync("textDocument/codeLens", document, 60000).result
  seen.lens = text_of_new_window(function() client:exec_cmd(lenses[2].command) end)

  local tick = vim.b.changedtick
  vim.lsp.buf.code_action({ context = { only = { "refactor.rewrite.lower.op.nvvm" } }, apply = true })
  wait_for("the lowering", function() return vim.b.changedtick ~= tick end)
  seen.lowered = text(0)
  return seen
end

local succeeded, outcome = pcall(session)
io[succeeded and "stdout" or "stderr"]:write(succeeded and vim.json.encode(outcome) or outcome)
vim.cmd(succeeded and "qall!" or "cquit")
