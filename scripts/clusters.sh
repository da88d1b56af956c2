#!/usr/bin/env bash
# Runs replicated stores through torture cluster, and prints a table row for each store and cut.
# Usage: scripts/clusters.sh [CASE...]
#   gallery             our own store, which must pass all five cuts
#   flaws               that store with one planted mistake at a time, only reported. FLAWS is a glob that picks some
#   etcd, zookeeper     at their defaults, which must pass. A ZooKeeper node that does not start is only reported
#   zookeeper-new       without --settled, which fails: ZooKeeper does not sync its first snapshot
#   etcd-unsafe, zookeeper-unsafe
#                       with fsync turned off, which must fail under all and behind
#   nats                which must fail under all; behind and corrupt are only reported
#   hunt                ZooKeeper 3.9.1 and 3.9.2 under behind, only reported
# flaws and hunt run only when they are named.
# SEEDS (1-10) of 20 rounds each, or else DURATION, set the effort for each cut, CUTS picks some, and JOBS is the number
# of clusters at once. Libraries, output and findings are kept under OUT. etcd and nats-server come from the PATH.
source "$(dirname "$0")/common.sh"

base=${OUT:-$root/runner/target/clusters}
mkdir -p "$base"
out=$(mktemp -d "$base/run-XXXXXX")
cp "$jar" "$out/runner.jar"
small_java="$java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx256m ${SERVER_JAVA_OPTIONS:-}"
surprises=0
export ETCD_UNSUPPORTED_ARCH=arm64

# NAME EXPECTED CUTS ARGS...: EXPECTED is pass, fail or any. What must fail gets one seed only.
rows() {
  local cut log status causes verdict seeds=(--seeds "${SEEDS:-1-10}")
  if [[ -n ${DURATION:-} ]]; then seeds=(--duration "$DURATION"); fi
  if [[ $2 == fail ]]; then seeds=(--seed 1); fi
  for cut in $3; do
    [[ " ${CUTS:-$3} " == *" $cut "* ]] || continue
    log=$out/${1// /-}-$cut status=0
    "$java" -jar "$out/runner.jar" torture cluster "${@:4}" --cut "$cut" "${seeds[@]}" --dir "$log" --json "$log.jsonl" \
      --timeout "${TIMEOUT:-15}" --tries "${TRIES:-3}" ${JOBS:+--jobs "$JOBS"} >"$log.txt" 2>&1 || status=$?
    causes=$(grep -soE '"cause":"[^"]*' "$log.jsonl" | cut -d'"' -f4 | sort | uniq -c |
      awk '{ printf "%s`%s` (%d)", (NR > 1 ? ", " : ""), $2, $1 }') || true
    case $status in
      0) verdict=pass${causes:+, but for $causes} ;;
      1) verdict="fail: $causes" ;;
      *) verdict='not judged' ;;
    esac
    if [[ $status -gt 1 || ($2 != any && $verdict != "$2"*) ]]; then
      verdict="**$verdict**"
      surprises=$((surprises + 1))
    fi
    echo "| $1 | $cut | $(awk '/^tested: [0-9,]+ round/ { gsub(",", "", $2); n += $2 } END { print n + 0 }' "$log.txt") | $verdict |"
  done
}

gallery() {
  local classes=${GALLERY_CLASSES:-$root/runner/target/test-classes} package=dev.powercut.runner.gallery.replicated
  rows "$@" --engine $package.ReplicaClient --class-path "$classes" --set 'ports={each:{port}}' \
    --server "$small_java -cp $classes $package.ReplicaServer {node} {dir} {port} {each:{port}}"
}

# Each patch plants one mistake in a copy of the gallery's store.
flaws() {
  local patch name sources=runner/src/test/java/dev/powercut/runner/gallery/replicated
  for patch in "$root"/runner/src/test/resources/flawed-replicas/${FLAWS:-*}.patch; do
    name=$(basename "$patch" .patch)
    mkdir -p "$out/$name/$sources"
    cp "$root/$sources"/*.java "$out/$name/$sources"
    patch -sp1 -d "$out/$name" <"$patch" || die "$name no longer applies"
    "${java}c" -cp "$jar" -d "$out/$name" "$out/$name/$sources"/*.java
    GALLERY_CLASSES=$out/$name SEEDS=${SEEDS:-1} gallery "$name" any 'one,all,rolling,behind corrupt'
  done
}

# OPTIONS NAME EXPECTED CUTS
etcd() {
  rows "${@:2}" --engine etcd --server "etcd --name n{node} --data-dir {dir} $1 \
--listen-client-urls http://127.0.0.1:{port} --advertise-client-urls http://127.0.0.1:{port} \
--listen-peer-urls http://127.0.0.1:{port:peer} --initial-advertise-peer-urls http://127.0.0.1:{port:peer} \
--initial-cluster {each:n{node}=http://127.0.0.1:{port:peer}}"
}

nats() {
  rows "$@" --engine nats --class-path "$(fetch io.nats:jnats:2.26.4)" --server "nats-server --jetstream --store_dir {dir} \
--name n{node} --addr 127.0.0.1 --port {port} --cluster_name c --cluster nats://127.0.0.1:{port:route} \
--routes {each:nats://127.0.0.1:{port:route}}"
}

# VERSION CONFIGURATION NAME EXPECTED CUTS. The timing is that of the sample configuration in ZooKeeper's release.
zookeeper() {
  local client server
  client=$(fetch "org.apache.zookeeper:zookeeper:$1")
  # With no configuration, Logback prints every packet.
  rm -f "${client%\*}"logback-*
  server=$(fetch org.slf4j:slf4j-simple:2.0.17):$client:$(fetch io.dropwizard.metrics:metrics-core:4.1.12.1)
  server+=:$(fetch org.xerial.snappy:snappy-java:1.1.10.5)
  rows "${@:3}" --engine zookeeper --class-path "$client" \
    --setup "echo {node} >myid; echo tickTime=2000,initLimit=10,syncLimit=5,dataDir={dir},admin.enableServer=false,\
clientPortAddress=127.0.0.1,clientPort={port},{each:server.{node}=127.0.0.1:{port:peer}:{port:vote}},$2 | tr , '\n' >zoo.cfg" \
    --server "$small_java -cp '$server' org.apache.zookeeper.server.quorum.QuorumPeerMain {dir}/zoo.cfg"
}

newest=$(sed -n 's|.*<zookeeper.version>\(.*\)<.*|\1|p' "$root/pom.xml")
echo 'damaged:no-start:*' >"$out/known"
echo '| Store | Cut | Rounds | Verdict (seeds) |'
echo '|---|---|--:|---|'
(($#)) || set -- gallery etcd etcd-unsafe zookeeper zookeeper-new zookeeper-unsafe nats
for name; do
  case $name in
    gallery) gallery gallery pass 'one all rolling behind corrupt' ;;
    flaws) flaws ;;
    etcd) etcd '' etcd pass 'one all rolling behind' ;;
    etcd-unsafe) etcd --unsafe-no-fsync 'etcd without fsync' fail 'all behind' ;;
    zookeeper) zookeeper "$newest" '' "ZooKeeper $newest" pass 'one all rolling behind' --settled --accept "$out/known" ;;
    zookeeper-new) zookeeper "$newest" '' "ZooKeeper $newest just installed" fail one ;;
    zookeeper-unsafe) zookeeper "$newest" forceSync=no "ZooKeeper $newest without fsync" fail 'all behind' --settled ;;
    nats)
      nats NATS fail all
      nats NATS any 'behind corrupt'
      ;;
    hunt)
      # Short ticks make for more elections in the same time.
      for version in ${VERSIONS:-3.9.1 3.9.2}; do
        zookeeper "$version" tickTime=200,initLimit=50 "ZooKeeper $version" any behind --settled --accept "$out/known"
      done
      ;;
    *) die "no such case: $name" ;;
  esac
done
echo "Output and findings are in $out" >&2
((surprises == 0))
