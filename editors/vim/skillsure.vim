" Copy to ~/.vim/compiler/, then :compiler skillsure and :make.
if exists('current_compiler')
  finish
endif
let current_compiler = 'skillsure'

CompilerSet makeprg=skillsure\ check\ --format\ concise
" Other lines are kept, so that the summary or a bad configuration is seen.
CompilerSet errorformat=%f:%l:%c:\ %t%*[a-z]%m
