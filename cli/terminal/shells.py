"""Each shell's side of Tab. Click's own scripts lose the flag of `--as=html`, or offer nothing."""

from click.shell_completion import BashComplete, FishComplete, ZshComplete, add_completion_class

_ZSH = """\
#compdef %(prog_name)s

%(complete_func)s() {
    local -a response offers
    local type key meaning
    (( ! $+commands[%(prog_name)s] )) && return 1
    response=("${(@f)$(env COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT-1)) \\
        %(complete_var)s=zsh_complete %(prog_name)s)}")
    compset -P 1 '--*='
    for type key meaning in $response; do
        if [[ $type == file ]]; then
            _path_files -f
        elif [[ $meaning == _ ]]; then
            offers+=("${key//:/\\\\:}")
        else
            offers+=("$key:$meaning")
        fi
    done
    (( $#offers )) && _describe -V unsorted offers -U -i "$IPREFIX"
}

compdef %(complete_func)s %(prog_name)s
"""
_FISH = """\
function %(complete_func)s
    set -l flag (string match --regex -- '^--[^=]+=' (commandline -t))
    for offer in (env %(complete_var)s=fish_complete COMP_WORDS=(commandline -cp) \\
            COMP_CWORD=(commandline -t) %(prog_name)s)
        set -l parts (string split --max 1 , -- $offer)
        set -l words $parts[2]
        test $parts[1] = file; and set words (__fish_complete_path $parts[2])
        string join \\n -- "$flag"$words
    end
end

complete --no-files --command %(prog_name)s --arguments "(%(complete_func)s)"
"""


@add_completion_class
class Bash(BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        """Bash breaks `--as=html` and `game.jsonl@3` into words."""
        broken, incomplete = super().get_completion_args()
        words: list[str] = []
        for word in broken:
            if words and (word.startswith("@") or words[-1].endswith("@")):
                words[-1] += word
            elif word != "=":
                words.append(word)
        return words, incomplete


@add_completion_class
class Zsh(ZshComplete):
    source_template = _ZSH


@add_completion_class
class Fish(FishComplete):
    source_template = _FISH


SHELLS = {each.name: each for each in (Bash, Zsh, Fish)}
