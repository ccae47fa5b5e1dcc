# Completion of cellwire for bash. Load it with: source <(cellwire completion bash)
_cellwire() {
  local word words=() current=${COMP_WORDS[COMP_CWORD]}
  # Bash makes three words of --rule=life.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] || words+=("$word")
  done
  [[ $current == = ]] && current=
  COMPREPLY=()
  while IFS= read -r word; do
    if [[ $word != :files ]]; then
      COMPREPLY+=("$word")
      continue
    fi
    while IFS= read -r word; do
      COMPREPLY+=("$word")
    done < <(compgen -f -- "$current")
  done < <("${COMP_WORDS[0]/#\~/$HOME}" completion bash -- "${words[@]}" "$current" 2>/dev/null)
}
complete -o filenames -F _cellwire cellwire
