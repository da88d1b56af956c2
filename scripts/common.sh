# Sourced by the other scripts. It builds the jar if a source is newer, and gives them:
#   $root, $jar, $java     the checkout, the jar and the java to run ($JAVA_HOME's, if set)
#   powercut ARGS...       runs the jar
#   tool CLASS ARGS...     runs a main class of the runner's tests, named from dev.powercut.runner
#   plant ENGINE/NAME DIR  compiles a planted bug into DIR, for --class-path
#   fetch G:A:V            prints the class path of a library and its dependencies, which it keeps under $base
#   confirm NAME LOG       as root, gives --confirm each finding in LOG that a real file system allows
# Set POWERCUT_JAR to use that jar as it is, so that a rebuild cannot disturb a long run.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jar=${POWERCUT_JAR:-$root/runner/target/runner.jar}
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
dependencies=$root/runner/target/test-dependencies.txt

die() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

build() {
  echo "building..." >&2
  mvn -B -q -f "$root/pom.xml" package dependency:build-classpath -Dquick -DskipTests -Dmaven.test.skip=false \
    -Dmdep.outputFile=target/test-dependencies.txt -Dmdep.regenerateFile >&2 || die "the build failed"
}

is_stale() {
  [[ ! -f $dependencies || ! -f $jar ]] ||
    [[ -n $(find "$root" \( -name target -o -name .git \) -prune -o \
      \( -name '*.java' -o -name pom.xml -o -path '*/src/main/*' \) -newer "$dependencies" -print -quit) ]]
}

test_class_path() {
  [[ -f $dependencies ]] || build
  echo "$root/runner/target/test-classes:$root/runner/target/classes:$(<"$dependencies")"
}

powercut() { "$java" -jar "$jar" "$@"; }

tool() { "$java" -cp "$(test_class_path)" "dev.powercut.runner.$1" "${@:2}"; }

plant() { tool planted.PlantedBug "$@"; }

fetch() {
  # shellcheck disable=SC2154 # The caller sets it.
  local lib=$base/lib/${1//:/-} group artifact version
  IFS=: read -r group artifact version <<<"$1"
  if [[ ! -d $lib/jars ]]; then
    mkdir -p "$lib"
    echo "<project><modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>x</artifactId><version>1</version>
      <dependencies><dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version>
      </dependency></dependencies></project>" >"$lib/pom.xml"
    mvn -B -q -f "$lib/pom.xml" dependency:copy-dependencies -DoutputDirectory=jars >&2 || die "cannot fetch $1"
  fi
  echo "$lib/jars/*"
}

confirm() {
  [[ $EUID == 0 && -f $2 ]] || return 0
  local cause command
  awk '/can do this$/ { real = 1 } /; cause / { cause = $NF }
    sub(/^  open it again: */, "") { if (real && !seen[cause]++) print cause, $0; real = 0 }' "$2" |
    while read -r cause command; do
      echo "$1, $cause: $(eval "${command/--open/--confirm}" 2>&1 </dev/null | tail -n 1)"
    done
}

if [[ -z ${POWERCUT_JAR:-} ]] && is_stale; then
  build
fi
