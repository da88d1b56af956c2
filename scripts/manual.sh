# Sourced by the scripts that follow the manual word for word. They set $docs, its directory, and $log, a file.
# shellcheck shell=bash disable=SC2154

fail() {
  tail -n 60 "$log" >&2
  echo "FAIL: $*" >&2
  exit 1
}

# block PAGE LANGUAGE N prints the page's N-th fenced block in that language.
block() {
  awk -v fence="\`\`\`$2" -v wanted="$3" '
    $0 == "```" { inside = 0 }
    inside { print; found = 1 }
    $0 == fence && ++seen == wanted { inside = 1 }
    END { exit !found }' "$docs/$1"
}

# expect STATUS WHAT COMMANDS [TEXT...] runs the commands, whose output must hold each line of each text.
expect() {
  local status=0 line
  [[ -n $3 ]] || fail "$2: no command"
  bash -ec "$3" >"$log" 2>&1 </dev/null || status=$?
  ((status == $1)) || fail "$2: status $status, not $1"
  while IFS= read -r line; do
    [[ -z $line ]] || grep -qF -- "$line" "$log" || fail "$2: the output lacks: $line"
  done < <(printf '%s\n' "${@:4}")
  echo "ok: $2"
}

# mend FILE DIFF replaces the text after the diff's minus sign by that after its plus sign.
mend() {
  local text old new
  text=$(<"$1") old=$(sed -n 's/^-//p' <<<"$2") new=$(sed -n 's/^+//p' <<<"$2")
  [[ $text == *"$old"* ]] || fail "$1 lacks: $old"
  printf '%s\n' "${text/"$old"/"$new"}" >"$1"
}
