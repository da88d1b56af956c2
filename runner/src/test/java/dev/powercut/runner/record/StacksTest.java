package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StacksTest {
    /** The traced program. */
    static final class Saver {
        public static void main(String[] args) throws IOException {
            try (FileOutputStream file = new FileOutputStream("f")) {
                save(file);
            }
        }

        private static void save(FileOutputStream file) throws IOException {
            file.write(1);
        }
    }

    @Test
    void aCallOfAJvmHasItsJavaStackWithTheProgramsOwnFrameFirst(@TempDir Path temporary) throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.withStacks())) {
            traced.run("'" + System.getProperty("java.home") + "/bin/java' -Xint -XX:+UseSerialGC -cp '"
                    + Project.testClasses() + "' '" + Saver.class.getName() + "'");
            List<FileCall> calls = traced.files.model().calls();
            assertThat(calls).hasSize(2);
            assertThat(traced.tracer.stackOf(calls.get(0)))
                    .singleElement()
                    .asString()
                    .contains("Saver.main(StacksTest.java:");
            assertThat(traced.tracer.stackOf(calls.get(1)))
                    .hasSize(2)
                    .first()
                    .asString()
                    .contains("Saver.save(");
        }
    }

    @Test
    void aNativeCallHasTheNamesOfItsFunctions(@TempDir Path temporary) throws IOException {
        Files.writeString(temporary.resolve("saver.c"), """
        #include <fcntl.h>
        #include <unistd.h>
        __attribute__((noinline)) int save(int file) { return write(file, "x", 1) != 1; }
        int main(void) { return 2 * save(open("f", O_CREAT | O_WRONLY, 0600)); }
        """);
        Programs.assumeRuns("cd '" + temporary + "' && cc -O2 -fomit-frame-pointer -o saver saver.c");
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.withStacks())) {
            FileCall write =
                    traced.run("$ELSEWHERE/saver").files.model().calls().get(1);

            assertThat(traced.tracer.stackOf(write))
                    .map(frame -> frame.replaceAll("\\+.*", ""))
                    .containsExactly("save (saver", "main (saver");
        }
    }
}
