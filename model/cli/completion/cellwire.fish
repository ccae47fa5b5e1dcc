# Completion of cellwire for fish. Load it with: cellwire completion fish | source
function __cellwire_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    command $words[1] completion fish -- $words[2..] "$current" 2>/dev/null
end
complete -c cellwire -f -a '(__cellwire_candidates | string match -v :files)'
complete -c cellwire -F -n 'contains -- :files (__cellwire_candidates)'
