# Completion of cellwire for fish. Load it with: cellwire completion fish | source
function __cellwire_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    for word in (command $words[1] completion fish -- $words[2..] "$current" 2>/dev/null)
        if test "$word" = :files
            __fish_complete_path "$current"
        else
            printf '%s\n' $word
        end
    end
end
complete -c cellwire -f -a '(__cellwire_complete)'
