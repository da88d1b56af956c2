package dev.powercut.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadDeathsIT {

    /** A command that waits for ever for a thread that dies. */
    static final class Waiting extends Command {
        private static final List<long[]> HOARD = new ArrayList<>();
        private final Option<Boolean> fillHeap = options.flag("--fill-heap", "");

        Waiting() {
            super("waiting");
        }

        public static void main(String[] args) {
            System.exit(Cli.execute(new Waiting(), args));
        }

        @Override
        protected int run() {
            Shutdown.before(() -> System.out.println("cleaned up"));
            new Thread(this::die, "reader").start();
            while (true) {
                LockSupport.park();
            }
        }

        private void die() {
            while (fillHeap.get()) {
                HOARD.add(new long[100]);
            }
            throw new IllegalStateException("two\nlines");
        }
    }

    @ParameterizedTest
    @CsvSource({"--fill-heap, out of memory", "--, the thread reader died of java.lang.IllegalStateException: two lines"
    })
    void theRunEndsWithOneLineAndCleansUp(String option, String reason) {
        String classPath = Project.jar() + File.pathSeparator + Project.testClasses();
        Run run = Run.of(new ProcessBuilder(
                        Run.words(Project.java(), "-Xmx32m", "-cp", classPath, Waiting.class.getName(), option)))
                .expect(2);

        assertThat(run.err().lines()).singleElement().asString().startsWith("error: " + reason);
        assertThat(run.out()).isEqualTo("cleaned up\n");
    }
}
