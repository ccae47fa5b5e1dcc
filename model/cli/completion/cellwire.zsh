#compdef cellwire
# Completion of cellwire for zsh. After compinit, load it with: source <(cellwire completion zsh)
_cellwire() {
  local -a found
  found=(${(f)"$(${~words[1]} completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -M 'm:{a-zA-Z}={A-Za-z}' -- ${found:#:files}
  if (( ${found[(Ie):files]} )); then
    compset -P '--*='
    _files
  fi
  (( compstate[nmatches] ))
}
if [[ $funcstack[1] == _cellwire ]]; then
  _cellwire "$@"
else
  compdef _cellwire cellwire
fi
