#!/usr/bin/env bash
# A client of beanstalkd for real-programs.sh. `work` keeps three jobs while others come and go, so that the log is
# compacted, and prints each answer. `list` prints a checksum of each job.
set -eu
exec 3<>"/dev/tcp/127.0.0.1/$POWERCUT_PORT"
jobs=16

ask() {
  printf '%b\r\n' "$1" >&3
  IFS=$' \r' read -r answer id size <&3
}

for ((job = 1; job <= jobs; job++)); do
  printf -v body '%0900d' $job
  if [[ $1 == work ]]; then
    ask "put 0 0 60 900\r\n$body" && echo "$answer $id"
    ((job <= 3)) || { ask "delete $job" && echo "$answer $job"; }
  else
    ask "peek $job"
    [[ $answer == NOT_FOUND ]] || { head -c $((size + 2)) <&3 | cksum; }
  fi
done
