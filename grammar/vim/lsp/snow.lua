-- Neovim 0.11 and later read this after vim.lsp.enable('snow').
return {
  cmd = { 'snow', 'lsp' },
  filetypes = { 'snow' },
  root_markers = { 'Package.swift', '.git' },
}
