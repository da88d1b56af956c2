#!/usr/bin/env bash
# Runs Kafka's log, a bookie, Ratis, borg and Mosquitto on ext4, and the runs that show bugs 27 to 31 of docs/real-engines.md.
# Usage: scripts/hunt-logs.sh [PATTERN]    Only the rows whose names match. Output and findings are kept under OUT.
# STATES sets the effort, and JOBS the workers. borg and mosquitto come from the PATH. It prints each verdict and its causes.
# shellcheck disable=SC2016 # The steps have a shell of their own.
source "$(dirname "$0")/common.sh"

pattern=${1:-}
base=${OUT:-$root/runner/target/hunt-logs}
mkdir -p "$base"
base=$(cd "$base" && pwd)
out=$(mktemp -d "$base/run-XXXXXX")
engines=$root/scripts/engines

# NAME STATES ARGS...
row() {
  [[ $1 =~ $pattern ]] || return 0
  local log=$out/$1.txt status=0
  powercut torture "${@:3}" --fs ext4 --states "${STATES:-$2}" --timeout 60 --jobs "${JOBS:-$(nproc)}" --dir "$out/$1" >"$log" 2>&1 || status=$?
  ((status < 2)) || die "no verdict: see $log"
  echo "$1: $(tail -n 1 "$log")"
  sed -n 's/.*; cause /  /p' "$log" | sort -u
}

class_path() { for library; do fetch "$library"; done | paste -sd:; }

# NAME STATES 'LIBRARY...' ENGINE [OPTION...]
engine() {
  [[ $1 =~ $pattern ]] || return 0
  # shellcheck disable=SC2086 # A list.
  row "$1" "$2" powercut --class-path "$(class_path $3)" --engine "${@:4}"
}

ratis=$(echo org.apache.ratis:ratis-{server,grpc,metrics-default}:3.3.0)
small=(--value-size 16-6000)

engine h2 300 com.h2database:h2:2.6.260 mvstore --ops 60
engine rocksdb 300 org.rocksdb:rocksdbjni:11.14.0 rocksdb --ops 60
engine kafka 300 org.apache.kafka:kafka-storage:4.4.0 "$engines/KafkaLog.java" "${small[@]}" --ops 100 --seeds 1-2
engine bookkeeper 100 org.apache.bookkeeper:bookkeeper-server:4.18.2 "$engines/OneBookie.java" "${small[@]}" --ops 30 \
  --set ledgerStorageClass=org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage
engine ratis-log 100 "$ratis" "$engines/RatisServer.java" "${small[@]}" --ops 30

if [[ ratis-vote =~ $pattern ]]; then
  # shellcheck disable=SC2086 # A list.
  CLASSPATH=$out/classes:$(class_path $ratis)
  export CLASSPATH JAVA=$java
  "${java}c" -d "$out/classes" "$engines/RatisVote.java"
  vote='"$JAVA" -XX:TieredStopAtLevel=1 -XX:-UsePerfData RatisVote .'
  row ratis-vote 30 program --setup "$vote b 1" --step "$vote b 2" --observe "$vote c 2" --then true
fi

# Mosquitto answers before it saves. So only the weaker promise is asked of it.
publish='mosquitto_pub -p $POWERCUT_PORT -q 1 -r -t key -m'
row mosquitto 100 program --promise atomic --server 'cd {dir} && exec mosquitto -c conf -p {port}' \
  --setup 'printf "user root\npersistence true\nautosave_interval 1\nautosave_on_changes true\n" > conf' \
  --prepare "$publish zero" --step "$publish one" --step "$publish two" \
  --observe 'mosquitto_sub -p $POWERCUT_PORT -t key -C 1 -W 5'

borg='BORG_BASE_DIR=$POWERCUT_DIR/home BORG_UNKNOWN_UNENCRYPTED_REPO_ACCESS_IS_OK=yes borg'
row borg 40 program --setup "seq 3000 > a && $borg init -e none repo && $borg create repo::one a && seq 5000 > a" \
  --step "$borg create repo::two a" --step "$borg delete repo::one" --step "$borg compact --threshold 0 repo" \
  --observe "$borg break-lock repo && $borg check --verify-data repo && $borg list --short repo" --then true

echo "Output and findings: $out"
