autocmd BufNewFile,BufRead *.snow setlocal filetype=snow
