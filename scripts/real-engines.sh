#!/usr/bin/env bash
# Runs other people's engines through powercut, its faults and kill, and prints the rows of docs/real-engines.md.
# Usage: scripts/real-engines.sh [ROW...]
# SEEDS (1-1), STATES (400), OPS (60) and ROUNDS (10) set the effort, JOBS the workers, and RUNS ("powercut faults kill")
# the columns. Libraries, output and findings are kept under OUT. As root, it runs PostgreSQL's rows as nobody, and
# gives each finding that a real file system allows to --confirm. Servers come from the PATH.
# It fails if a run cannot judge, or if a verdict is not the one that the engine's documentation settles.
source "$(dirname "$0")/common.sh"

chosen=("$@")
runs=${RUNS:-powercut faults kill}
base=${OUT:-$root/runner/target/real-engines}
mkdir -p "$base"
out=$(mktemp -d "$base/run-XXXXXX")
chmod 755 "$out"
cp "$jar" "$root/scripts/leveldb.py" "$out"
PATH=$PATH:$(printf '%s:' /usr/lib/postgresql/*/bin)/bin
surprises=0

# RUN EXPECTED ARGS...: runs a torture command in $dir, and adds its verdict to $cells. EXPECTED is a pattern for it.
judge() {
  local status=0 log=$dir/$1.txt verdict=
  if [[ " $runs " == *" $1 "* ]]; then
    "${user[@]}" "$java" -jar "$out/${jar##*/}" torture "${@:3}" --dir "$dir/$1" --timeout 30 \
      --jobs "${JOBS:-$(nproc)}" >"$log" 2>&1 || status=$?
    case $status in
      0) verdict=pass ;;
      1) verdict=$(grep -oE '^ *(lost|corrupt|damaged)' "$log" | tr -d ' ' | sort -u | paste -sd, | sed 's/,/, /g') || verdict=fail ;;
      *) verdict='not judged' ;;
    esac
    if grep -qE '^FAIL: [0-9]+ findings? \([0-9]+ only under posix\)' "$log"; then verdict="posix only: $verdict"; fi
    if [[ $(grep -A1 'can do this$' "$log" | sed -n 's/.*; cause //p' | sort -u) == first-open ]]; then verdict="first open, or posix: $verdict"; fi
    # shellcheck disable=SC2053 # A pattern.
    if [[ $status -gt 1 || $verdict != $2 ]]; then
      verdict="**$verdict**"
      surprises=$((surprises + 1))
    fi
  fi
  cells+=" $verdict |"
}

# ROW LIBRARY EXPECTED ENGINE [OPTION...]. A row that is expected to lose data is not given faults as well.
row() {
  [[ ${#chosen[@]} == 0 || " ${chosen[*]} " == *" $1 "* ]] || return 0
  local dir=$out/$1 cells= user=() engine=(--engine "${@:4}")
  [[ -z $2 ]] || engine+=(--class-path "$(fetch "$2")")
  mkdir "$dir"
  if [[ $1 == postgres* && $EUID == 0 ]]; then
    chown nobody "$dir"
    user=(setpriv --reuid nobody --regid nogroup --clear-groups env "XDG_CACHE_HOME=$dir/cache")
  fi
  local cut=(powercut --seeds "${SEEDS:-1-1}" --states "${STATES:-400}" --ops "${OPS:-60}" "${engine[@]}")
  [[ $1 != leveldb ]] || cut+=(--fs ext4 --scratch 'LOG*')
  [[ $1 != postgres* ]] || cut+=(--fs ext4)
  [[ $1 != rocksdb-7.2.2 ]] || cut+=(--fs ext4 --value-size 2000-9000)
  judge powercut "$3" "${cut[@]}"
  [[ $1 == postgres* ]] || confirm "$1" "$dir/powercut.txt" >>"$out/confirmed.txt"
  # PostgreSQL syncs a thousand files at each recovery, and a recording with faults holds every one of those calls.
  if [[ $3 == *lost* || $1 == postgres* ]]; then
    cells+=' |'
  else
    # Only what the faults add counts in their column.
    sed -nE 's/.*; cause (.*)/\1/p' "$dir/powercut.txt" >"$dir/known.txt" 2>/dev/null || true
    judge faults '*' "${cut[@]}" --faults fsync-errors,write-errors,disk-full --accept "$dir/known.txt"
  fi
  judge kill '*' kill --rounds "${ROUNDS:-10}" "${engine[@]}"
  echo "| $1 | ${2#*:} |$cells"
}

cd "$out"
echo '| Row | Library | powercut | faults | kill |'
echo '|---|---|---|---|---|'
sound='@(pass|posix only*|first open*)'

sqlite=org.xerial:sqlite-jdbc:3.54.1.0
wal='url=jdbc:sqlite:{dir}/db?journal_mode=WAL&synchronous'
row sqlite-extra $sqlite pass jdbc
row sqlite-default $sqlite '*lost*' jdbc --set durable=false
row sqlite-wal-full $sqlite pass jdbc --set "$wal=FULL"
row sqlite-wal-normal $sqlite '*lost*' jdbc --set "$wal=NORMAL"
row sqlite-wal-ordered $sqlite pass jdbc --set "$wal=NORMAL" --promise ordered

row rocksdb org.rocksdb:rocksdbjni:11.8.1 '*' rocksdb
row rocksdb-keep-wal org.rocksdb:rocksdbjni:11.8.1 '*' rocksdb --set avoid_flush_during_recovery=true --writers 1
row rocksdb-nosync org.rocksdb:rocksdbjni:11.8.1 '*lost*' rocksdb --set sync=false
OPS=${OPS:-16} STATES=${STATES:-1000} row rocksdb-7.2.2 org.rocksdb:rocksdbjni:7.2.2 '*damaged*' rocksdb --set avoid_flush_during_recovery=true \
  --writers 1
OPS=${OPS:-100} row leveldb '' '*lost*' 'exec:/usr/bin/python3 leveldb.py'

row lmdb org.lmdbjava:lmdbjava:0.9.3 "$sound" lmdb
row lmdb-writemap org.lmdbjava:lmdbjava:0.9.1 "$sound" lmdb --set writemap=true
row lmdb-nosync org.lmdbjava:lmdbjava:0.9.1 '*lost*' lmdb --set writemap=true --set nosync=true

row lucene org.apache.lucene:lucene-core:9.12.3 "@($sound|damaged)" lucene
row mvstore com.h2database:h2:2.5.252 '*' mvstore
row h2 com.h2database:h2:2.5.252 '*' jdbc
row derby org.apache.derby:derby:10.16.1.1 '*' jdbc
row hsqldb org.hsqldb:hsqldb:2.7.4 '*' jdbc
row duckdb org.duckdb:duckdb_jdbc:2.0.0.1 '*' jdbc

hunted=$root/runner/src/test/java/dev/powercut/runner/hunted
row je com.sleepycat:je:18.3.12 '*' "$hunted/JeEngine.java"
row xodus org.jetbrains.xodus:xodus-environment:2.0.1 '*' "$hunted/XodusEngine.java"
STATES=${STATES:-200} OPS=${OPS:-20} row mapdb org.mapdb:mapdb:3.1.0 '*' "$hunted/MapDbEngine.java"

STATES=${STATES:-100} OPS=${OPS:-30} row redis redis.clients:jedis:8.0.2 '*' redis \
  --server 'redis-server --bind 127.0.0.1 --port {port} --dir {dir} --appendonly yes --appendfsync always --hz 500'

# ROW EXPECTED [SERVER_OPTIONS]
postgres() {
  STATES=${STATES:-100} row "$1" org.postgresql:postgresql:42.7.15 "$2" jdbc --setup 'initdb -D {dir} -U test' \
    --server "postgres -D {dir} -h 127.0.0.1 -p {port} -k \"\" ${3:-}" \
    --set 'url=jdbc:postgresql://127.0.0.1:{port}/postgres?user=test'
}
postgres postgres pass
postgres postgres-no-full-pages '*@(lost|corrupt|damaged)*' '-c full_page_writes=off'
postgres postgres-no-fsync '*@(lost|corrupt|damaged)*' '-c fsync=off'

echo
[[ ! -s $out/confirmed.txt ]] || cat "$out/confirmed.txt"
echo "Output and findings: $out"
compgen -G "$out/*/*.txt" >/dev/null || die "no such row: $*"
if ((surprises > 0)); then
  echo "FAIL: $surprises unexpected verdict(s), in bold"
  exit 1
fi
echo 'PASS: no unexpected verdict'
