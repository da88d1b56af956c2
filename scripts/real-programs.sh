#!/usr/bin/env bash
# Runs everyday programs through torture program, and prints the table of docs/programs.md. Then come the
# runs that show the programs' bugs in docs/real-engines.md.
# Usage: scripts/real-programs.sh [PATTERN]    Only the rows whose names match. Output and findings are kept under OUT.
# STATES (400) sets the effort. It needs python3, node, npm, git, sqlite3, rsync, dpkg, beanstalkd and
# xapian-metadata, and fails if a verdict is not the one that stands here.
# shellcheck disable=SC2016 # The steps have a shell of their own.
source "$(dirname "$0")/common.sh"

pattern=${1:-}
out=${OUT:-$root/runner/target/real-programs}
mkdir -p "$out"
out=$(cd "$(mktemp -d "$out/run-XXXXXX")" && pwd)
surprises=0
export TOOLS=$out/tools SAVE=$root/runner/src/test/resources/program JAVA=$java
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.org GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.org
mkdir "$TOOLS"

# NAME 'DURABLE ON EXT4/ATOMIC ON EXT4/DURABLE ON ALL/ATOMIC ON ALL' ARGS...
row() {
  [[ $1 =~ $pattern ]] || return 0
  local line="| $1 |" expected fs promise log status verdict column=0
  IFS=/ read -ra expected <<<"$2"
  for fs in ext4 ext4,xfs,btrfs,posix; do
    for promise in durable atomic; do
      log=$out/${1//[^a-zA-Z0-9]/_}-${fs##*,}-$promise
      status=0
      powercut torture program "${@:3}" --fs $fs --promise $promise --states "${STATES:-400}" --timeout 60 --dir "$log" >"$log.txt" 2>&1 || status=$?
      case $status in
        0) verdict=pass ;;
        1) verdict=$(grep -oE '^(lost|corrupt|damaged)' "$log.txt" | sort -u | paste -sd, | sed 's/,/, /g') ;;
        *) verdict='not judged' ;;
      esac
      # shellcheck disable=SC2053 # A pattern.
      if [[ $verdict != ${expected[column++]} ]]; then
        verdict="**$verdict**"
        surprises=$((surprises + 1))
      fi
      line+=" $verdict |"
    done
  done
  echo "$line"
  [[ $1 != git* ]] || confirm "$1" "${log%atomic}durable.txt" >>"$out/confirmed.txt"
}

in_place='corrupt, lost/corrupt/corrupt, lost/corrupt'
no_directory_sync='lost/pass/lost/pass'
safe='pass/pass/pass/pass'
old=(--setup 'echo old > config')

echo '| Step | ext4 | ext4, `atomic` | All | All, `atomic` |'
echo '|---|---|---|---|---|'

"${java}c" -d "$TOOLS" "$SAVE/Save.java"
for program in 'shell:sh "$SAVE/save.sh"' 'Python:python3 "$SAVE/save.py"' 'Node:node "$SAVE/save.js"' 'Java:"$JAVA" -cp "$TOOLS" Save'; do
  save=${program#*:}
  row "${program%%:*}, in place" "$in_place" "${old[@]}" --step "$save in-place"
  row "${program%%:*}, by rename" "$in_place" "${old[@]}" --step "$save rename"
  row "${program%%:*}, with an fsync of the file" "$no_directory_sync" "${old[@]}" --step "$save sync-file"
  row "${program%%:*}, and of the directory" "$safe" "${old[@]}" --step "$save sync-directory"
done

git_row() {
  row "$1" "$2" --setup "git init -q . && $3 && git commit -q --allow-empty -m zero" \
    --step 'echo one > a && git add a && git commit -qm one' --step 'git gc -q' \
    --then true --observe 'git fsck --no-dangling >&2 && git log --format=%s'
}
git_row 'git commit and gc' 'damaged, lost/damaged/damaged, lost/damaged' true
git_row 'git, core.fsync=all' 'lost/pass/damaged, lost/damaged' 'git config core.fsync all'

row 'sed -i' "$in_place" "${old[@]}" --step 'sed -i s/old/new/ config'

gzip=(--setup 'seq 20000 > log' --observe 'if [ -e log ]; then cksum < log; else zcat log.gz | cksum; fi')
row 'gzip' 'corrupt/corrupt/corrupt/corrupt' "${gzip[@]}" --step 'gzip log'
row 'gzip --synchronous' "$safe" "${gzip[@]}" --step 'gzip --synchronous log'

rsync=(--setup 'mkdir from to && seq 3000 > from/a && echo old > to/a')
row 'rsync -a' "$in_place" "${rsync[@]}" --step 'rsync -a from/ to/'
row 'rsync -a --fsync' 'lost/pass/corrupt, lost/corrupt' "${rsync[@]}" --step 'rsync -a --fsync from/ to/'

sqlite_row() {
  row "$1" "$2" --setup "sqlite3 db '$3; create table t(x)'" \
    --step "sqlite3 db '$3; insert into t select hex(zeroblob(value)) from generate_series(1, 200)'" \
    --step "sqlite3 db '$3; delete from t where rowid % 3 = 0'" \
    --observe "sqlite3 db 'pragma integrity_check; select count(*), total(length(x)) from t'"
}
sqlite_row 'sqlite3' "$no_directory_sync" 'pragma synchronous=full'
sqlite_row 'sqlite3, synchronous=extra' "$safe" 'pragma synchronous=extra'
sqlite_row 'sqlite3, journal_mode=wal' "$safe" 'pragma journal_mode=wal'

for version in 1 2; do
  mkdir -p "$TOOLS/$version/DEBIAN" "$TOOLS/$version/opt"
  seq "${version}000" >"$TOOLS/$version/opt/data"
  printf 'Package: data\nVersion: %s\nArchitecture: all\nMaintainer: a <a@example.org>\nDescription: data\n' $version \
    >"$TOOLS/$version/DEBIAN/control"
  dpkg-deb --root-owner-group -b "$TOOLS/$version" "$TOOLS/$version.deb" >/dev/null
done
# Container images often turn its fsyncs off.
dpkg='dpkg --root="$POWERCUT_DIR" --refuse-unsafe-io --force-not-root --force-bad-path --log=/dev/null'
# An upgrade takes several steps by design. So what is asked is that the same command finishes it, and that a package
# which is called installed is whole.
row 'dpkg --root, an upgrade' 'pass/pass/corrupt/corrupt' --setup "mkdir -p var/lib/dpkg && $dpkg -i \"\$TOOLS/1.deb\"" \
  --step "$dpkg -i \"\$TOOLS/2.deb\"" \
  --observe "state() { dpkg-query --root=\"\$POWERCUT_DIR\" -Wf '\${Status} \${Version}\n' data; }
    state | grep -q 'ok installed' || $dpkg -i \"\$TOOLS/2.deb\" >&2
    state && cksum opt/data"

# NAME PACKAGE EXPECTED SCRIPT
npm_row() {
  [[ $1 =~ $pattern ]] || return 0
  npm install --silent --ignore-scripts --prefix "$TOOLS" "$2"
  echo "$4" >"$TOOLS/$1.mjs"
  row "$1" "$3" --setup 'echo {} > config' --step "node \"\$TOOLS/$1.mjs\""
}
npm_row write-file-atomic write-file-atomic@5.0.1 "$no_directory_sync" \
  'import write from "write-file-atomic"; await write("config", "new");'
npm_row lowdb lowdb@7.0.1 "$in_place" \
  'import { JSONFilePreset } from "lowdb/node"; await (await JSONFilePreset("config", {})).update(data => data.a = 1);'

# NAME CAUSE ARGS...: a run that must end with a finding whose cause matches.
bug() {
  [[ $1 =~ $pattern ]] || return 0
  local log=$out/$1
  powercut torture program "${@:3}" --states "${STATES:-400}" --timeout 60 --dir "$log" >"$log.txt" 2>&1 || true
  if grep -qE "; cause .*$2" "$log.txt"; then
    echo "$1: found"
  else
    echo "$1: **not found**"
    surprises=$((surprises + 1))
  fi
}

hardened=(--setup 'git init -q . && git config core.fsync all && echo one > a && git add a && git commit -qm one'
  --promise atomic --then true)
bug git-mktree 'write:.git/objects' "${hardened[@]}" --fs ext4 --step 'git mktree < /dev/null' --observe 'git fsck --no-dangling'
bug git-symref 'write:.git/HEAD' "${hardened[@]}" --fs xfs --step 'git switch -qc topic' --observe 'git symbolic-ref HEAD'
bug git-commit-index 'write:.git/index' "${hardened[@]}" --fs xfs --step 'echo two > a && git commit -qam two' --observe 'git ls-files'

bug xapian-commit 'rename:' --fs ext4 --setup 'xapian-metadata set db key first' --step 'xapian-metadata set db key second' \
  --observe 'xapian-metadata get db key'

export BEANSTALK=$root/scripts/beanstalk.sh
beanstalkd='beanstalkd -l 127.0.0.1 -p {port} -b {dir}'
answered=(--step '"$BEANSTALK" work' --ack '^(INSERTED|DELETED)' --observe '"$BEANSTALK" list' --then true)
bug beanstalkd-compaction 'unlink:binlog' --server "$beanstalkd -f 0 -s 4096" "${answered[@]}" --fs ext4
bug beanstalkd-next-file 'unsynced:write:binlog' --server "$beanstalkd -f 0 -s 4096" "${answered[@]}" --fs xfs
bug beanstalkd-idle 'unsynced:write:binlog' --server "$beanstalkd -f 1000 -s 65536" --fs ext4 --step '"$BEANSTALK" work && sleep 2 && echo idle' \
  --check '! grep -q idle "$POWERCUT_OUTPUT" || [ "$("$BEANSTALK" list | wc -l)" = 3 ]'

[[ ! -s $out/confirmed.txt ]] || cat "$out/confirmed.txt"
echo "The runs' output is in $out" >&2
((surprises == 0)) || die "$surprises verdicts, in bold, are not the expected ones"
