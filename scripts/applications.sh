#!/usr/bin/env bash
# Runs the servers' examples of docs/applications.md as they are written: each must fail as the page says, and pass once
# it is mended. scripts/separate-project.sh runs the page's Java example.
# Usage: scripts/applications.sh [bank|queue|orders]...
# STATES=N cuts the runs short. As root, they run as nobody, since PostgreSQL refuses root.
source "$(dirname "$0")/common.sh"
source "$root/scripts/manual.sh"

work=$(mktemp -d "${TMPDIR:-/tmp}/powercut-applications-XXXXXX")
trap 'rm -rf "$work"' EXIT
log=$work/log
docs=$root/docs
cp "$jar" "$work/runner.jar"
cd "$work"
for programs in /usr/lib/postgresql/*/bin /usr/sbin; do
  PATH=$PATH:$programs
done
run="'$java' -jar runner.jar run"
if ((EUID == 0)); then
  chown 65534 .
  run="HOME=\$PWD XDG_CACHE_HOME=\$PWD/cache setpriv --reuid 65534 --regid 65534 --clear-groups $run"
fi

examples=(bank queue orders)
servers=(postgres redis-server mariadbd)
for name in "${@:-${examples[@]}}"; do
  for ((i = 0; i < ${#examples[@]}; i++)); do
    [[ ${examples[i]} != "$name" ]] || break
  done
  ((i < ${#examples[@]})) || die "no example is called $name"
  if ! command -v "${servers[i]}" >/dev/null; then
    echo "SKIPPED $name: there is no ${servers[i]}"
    continue
  fi
  block applications.md toml $((i + 1)) >powercut.toml
  chmod a+r powercut.toml
  echo "${STATES:+states = $STATES}" >>powercut.toml
  expect 1 "$name fails" "$run $name" "$(block applications.md text $((i + 1)))"
  mend powercut.toml "$(block applications.md diff $((i + 1)))"
  expect 0 "$name passes once it is mended" "$run $name" "PASS: no finding"
  grep "^PASS: no finding" "$log"
done
