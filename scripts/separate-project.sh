#!/usr/bin/env bash
# Follows docs/junit.md and the Java example of docs/applications.md word for word, as a new user would: from a git clone
# of this checkout's last commit, in projects outside it. Each build must be red on a missing fsync, and then green.
# Usage: scripts/separate-project.sh
# The Gradle part runs if gradle is on the PATH. KEEP=1 keeps the files.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d "${TMPDIR:-/tmp}/powercut-user-XXXXXX")
trap 'if [[ -n ${KEEP:-} ]]; then echo "kept: $work"; else rm -rf "$work"; fi' EXIT
log=$work/log
docs=$work/clone/docs
source "$root/scripts/manual.sh"

# Prints the command after a label in the last output.
printed() { sed -n "s/^ *$1 *//p" "$log" | sed -n 1p; }

# Pastes both commands of the first failure in the last output. The build's must print this count of tests.
repeats_it() {
  local with_build
  with_build=$(printed "with the build:")
  expect 1 "the failure's java command repeats it" "$(printed "repeat the run:")" "$story"
  expect 1 "so does: $with_build" "$with_build" "$story" "$1"
}

new_project() {
  mkdir -p "$work/$1"/src/{main,test}/java
  cd "$work/$1"
  block your-engine.md java 1 >src/main/java/MyEngine.java
  block junit.md java 1 >src/test/java/MyEngineTest.java
}

new_application() {
  mkdir -p "$work/$1"/src/{main,test}/java
  cd "$work/$1"
  block applications.md java 1 >src/main/java/JobQueue.java
  block applications.md java 2 >src/test/java/JobQueueTest.java
}

# crash_test BUILD COMMAND COUNT REPORTS, with the count of tests that a red build prints, and the directory of its reports.
crash_test() {
  local story
  story=$(block applications.md text 4)
  expect 1 "the crash test is red in $1" "$2" "$story" "$3"
  repeats_it "$3"
  mend src/main/java/JobQueue.java "$(block applications.md diff 4)"
  expect 0 "the crash test is green in $1" "$2 && cat $4/*.xml" 'tests="1"' 'skipped="0"' 'failures="0"'
}

# Our artifacts go into a repository of this run's own. It links to the user's for all else, to download nothing twice.
repository=$work/repository
mkdir -p "$repository/dev" "$work/gradle-home"
for group in ~/.m2/repository/* ~/.m2/repository/dev/*; do
  name=${group#~/.m2/repository/}
  [[ ! -d $group || $name == dev || $name == dev/powercut ]] || ln -s "$group" "$repository/$name"
done
export MAVEN_OPTS="${MAVEN_OPTS:-} -Dmaven.repo.local=$repository" GRADLE_USER_HOME=$work/gradle-home
printf '%s\n' org.gradle.daemon=false "systemProp.maven.repo.local=$repository" >"$GRADLE_USER_HOME/gradle.properties"

git clone -q "$root" "$work/clone"
cd "$work/clone"
expect 0 "install" "$(block junit.md sh 1)"
expect 0 "sources and Javadoc" "ls '$repository'/dev/powercut/powercut-{api,junit}/*/*-{sources,javadoc}.jar"
git clean -qfdx
story=$(block junit.md text 1)

new_project "maven project"
block junit.md xml 1 >pom.xml
expect 1 "Maven is red" "$(block junit.md sh 2)" "$story" "Tests run: 2, Failures: 2, Errors: 0"
repeats_it "Tests run: 1, Failures: 1, Errors: 0"
expect 0 "Maven is green" "$(block junit.md sh 3)" "Tests run: 2, Failures: 0, Errors: 0, Skipped: 0"
expect 0 "the test class path" "mvn -B org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list" powercut-junit
if grep -E ':jar:' "$log" | grep -Ev 'powercut-(api|junit):|org\.(junit|opentest4j|apiguardian|jspecify)'; then
  fail "the test class path holds more than our two artifacts and JUnit"
fi

library=$(grep -o 'com.h2database:h2:[0-9.]*' "$docs/applications.md")
IFS=: read -r group artifact version <<<"$library"
new_application "maven application"
block junit.md xml 1 |
  sed "s|<dependencies>|&<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version></dependency>|" >pom.xml
crash_test Maven "mvn test" "Tests run: 1, Failures: 1, Errors: 0" target/surefire-reports

if ! command -v gradle >/dev/null; then
  echo "SKIPPED the Gradle part: there is no gradle on the PATH"
  exit
fi
new_project "gradle project"
block junit.md groovy 1 >build.gradle
gradle_test=$(block junit.md sh 4)
expect 1 "Gradle is red" "$gradle_test" "$story" "2 tests completed, 2 failed"
repeats_it "1 test completed, 1 failed"
cp "$work/maven project/src/main/java/MyEngine.java" src/main/java
expect 0 "Gradle is green" "$gradle_test && cat build/test-results/test/*.xml" 'tests="2" skipped="0" failures="0"'

new_application "gradle application"
block junit.md groovy 1 | sed "s|^dependencies {|& implementation '$library'|" >build.gradle
crash_test Gradle "$gradle_test" "1 test completed, 1 failed" build/test-results/test
