" Highlighting for .snow specs. Where two items match at one place, the later one wins.
if exists('b:current_syntax')
  finish
endif

syntax case match
syntax sync fromstart

syntax match snowType /\<\u\k*/
syntax match snowBuiltInType /\<\%(Bool\|Int\|Int32\|Int64\|UInt64\|Float\|Double\|Decimal\|String\|URL\|UUID\|Date\|Day\|Data\|JSON\|Patch\|Upload\|Download\|Response\|Paged\|EventStream\|ServerEvent\|Socket\|Void\)\>/
syntax match snowLiteral /\<\%(true\|false\|nil\)\>/
syntax match snowNumber /-\=\<\d\%([eEpP][-+]\|\w\|\.\x\@=\)*/
syntax match snowCase /\k\@<!\.`\=\k\+`\=/
syntax match snowOperator /->\|\.\.\.\|[=?]/
syntax match snowAttribute /@\k\+/
syntax match snowField /\[\@<!`\=\<\k\+`\=\ze\s*:/

syntax match snowEscape /\\\%(u{\x\+}\|.\)/ contained
syntax region snowString start=/"/ end=/"\|$/ contains=snowEscape
syntax region snowString start=/"""/ end=/"""/ contains=snowEscape
syntax region snowString start=/\z(#\+\)"/ end=/"\z1\|$/
syntax region snowString start=/\z(#\+\)"""$/ end=/"""\z1/

syntax match snowComment +//.*+ contains=@Spell
syntax match snowDocumentation +////\@!.*+ contains=@Spell
syntax region snowBlockComment start=+/\*+ end=+\*/+ contains=snowBlockComment,@Spell

syntax cluster snowValue contains=snowLiteral,snowNumber,snowCase,snowOperator,snowString
syntax cluster snowComments contains=snowComment,snowDocumentation,snowBlockComment

" A keyword counts only before a name, and never in parentheses, where 'model' may be a label.
syntax match snowKeyword /\<\%(model\|enum\|union\|alias\|extern\|service\)\ze\s\+[`[:keyword:]]/ nextgroup=snowTypeName skipwhite
syntax match snowKeyword /\<\%(func\)\ze\s\+[`[:keyword:]]/ nextgroup=snowFunction skipwhite
syntax match snowKeyword /\<\%(const\|keys\)\ze\s\+[`[:keyword:]]/
syntax match snowKeyword /^\s*\zs\%(dates\)\ze\s\+["#[:keyword:]]/
syntax match snowKeyword /^\s*\zs\%(import\)\ze\s\+[`[:keyword:]]/ nextgroup=snowTypeName skipwhite
syntax match snowTypeName /`\=\k\+`\=/ contained
syntax match snowFunction /`\=\k\+`\=/ contained
syntax region snowParentheses start=/(/ end=/)\|\ze}/
      \ contains=snowParentheses,snowType,snowBuiltInType,snowAttribute,snowField,@snowValue,@snowComments

" A path ends at white space, and '//' inside it starts no comment.
syntax match snowMethod +\<\%(GET\|POST\|PUT\|DELETE\|PATCH\|CONNECT\|HEAD\|OPTIONS\|QUERY\|TRACE\|WS\)\ze\s\+\%(<\|/\%(\*\|/\s\|//\)\@!\)+ nextgroup=snowPath skipwhite
syntax region snowPath start=+\ze[/<]+ end=/\ze\s\|$/ contained contains=snowPlaceholder
syntax region snowPlaceholder start=/</ end=/>\|$/ contained contains=@snowValue

highlight default link snowAttribute PreProc
highlight default link snowBlockComment Comment
highlight default link snowBuiltInType Type
highlight default link snowCase Constant
highlight default link snowComment Comment
highlight default link snowDocumentation SpecialComment
highlight default link snowEscape SpecialChar
highlight default link snowField Identifier
highlight default link snowFunction Function
highlight default link snowKeyword Keyword
highlight default link snowLiteral Constant
highlight default link snowMethod Statement
highlight default link snowNumber Number
highlight default link snowOperator Operator
highlight default link snowPath String
highlight default link snowPlaceholder Identifier
highlight default link snowString String
highlight default link snowType Type
highlight default link snowTypeName Type

let b:current_syntax = 'snow'
