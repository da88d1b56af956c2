package dev.powercut.runner.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two examples of the guide to applications, cut down to a few states. The script runs all of them whole. */
class ApplicationsIT {
    @ParameterizedTest
    @CsvSource({"bank, ls /usr/lib/postgresql/*/bin/postgres", "queue, redis-server --version"})
    void anExampleFailsAndPassesOnceItIsMended(String example, String needed) {
        Programs.assumeRuns(needed);
        ProcessBuilder script = new ProcessBuilder(
                Project.root().resolve("scripts/applications.sh").toString(), example);
        script.environment()
                .putAll(Map.of(
                        "STATES",
                        "6",
                        "POWERCUT_JAR",
                        Project.jar().toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home")));

        assertThat(Run.of(script).expect(0).out()).contains("ok: " + example + " passes");
    }
}
