package dev.powercut.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TagFilter;

class CrashTestIT {
    private static final String CALLS = "crash-test.calls";

    @TempDir
    Path out;

    static class Counting {
        @CrashTest(observe = "count", setup = "start")
        void forgetful(Path dir, Steps steps) throws Exception {
            note("test");
            steps.run("add 1", () -> new Counter(dir, false).add(1));
        }

        @CrashTest(observe = "count", then = "more", faults = "fsync-errors", states = 200)
        void careful(Steps steps, Path dir) throws Exception {
            Counter counter = new Counter(dir, true);
            int one = steps.call("add 1", () -> counter.add(1));
            try {
                steps.run("refuse", () -> Files.delete(dir.resolve("absent")));
            } catch (NoSuchFileException expected) {
                steps.run("double", () -> counter.add(one));
            }
        }

        @CrashTest(observe = "even")
        void inHalves(Path dir, Steps steps) throws Exception {
            steps.run("add 2", () -> {
                new Counter(dir, true).add(1);
                new Counter(dir, true).add(1);
            });
        }

        @CrashTest(observe = "count")
        void outsideAnyStep(Path dir, Steps steps) throws Exception {
            steps.run("add 1", () -> new Counter(dir, true).add(1));
            new Counter(dir, true).add(1);
        }

        void start(Path dir) throws IOException {
            new Counter(dir, false).add(40);
        }

        void more(Path dir) throws IOException {
            new Counter(dir, true).add(100);
        }

        int[] count(Path dir) throws IOException {
            note("count " + new Counter(dir, true).get());
            return new int[] {new Counter(dir, true).get()};
        }

        void even(Path dir) throws IOException {
            assert new Counter(dir, true).get() % 2 == 0 : "it is odd";
        }

        private static void note(String call) {
            System.setProperty(
                    CALLS,
                    System.getProperty(CALLS, "") + call + " on "
                            + Thread.currentThread().getName() + ";");
        }
    }

    static class WithALifeCycle {
        private static int amount;
        private static boolean isOpen;

        @TempDir
        Path dir;

        Counter counter;

        @BeforeAll
        static void once() {
            amount++;
        }

        @BeforeEach
        void open() {
            assert !isOpen && counter == null && amount == 1;
            isOpen = true;
            counter = new Counter(dir, true);
        }

        @AfterEach
        void close() {
            isOpen = false;
        }

        int count() throws IOException {
            return counter.get();
        }

        @Nested
        class Inner {
            Counter inherited;

            @BeforeEach
            void inherit() {
                inherited = counter;
            }

            @Tag("chosen")
            @CrashTest(observe = "count")
            void adds(Steps steps) throws Exception {
                steps.run("add", () -> inherited.add(amount));
            }

            @CrashTest(observe = "count")
            void untagged(Steps steps) {}
        }
    }

    static class Skipped {
        @Disabled("later")
        @CrashTest(observe = "look")
        void disabled(Steps steps) {}

        @EnabledIf("never")
        @CrashTest(observe = "look")
        void conditional(Steps steps) {}

        @CrashTest(observe = "look")
        void assuming(Steps steps) {
            Assumptions.assumeTrue(never(), "no such library");
        }

        void look() {}

        boolean never() {
            return false;
        }
    }

    static class Wrong {
        @CrashTest(observe = "misspelt")
        void noObserver(Steps steps) {}

        @CrashTest(observe = "look")
        void noSteps(Path dir) {}

        @CrashTest(observe = "look")
        void strangeParameter(Steps steps, String name) {}

        @CrashTest(observe = "look", fs = "fat")
        void badOption(Steps steps) {}

        @ExtendWith(Extension.class)
        @CrashTest(observe = "look")
        void extended(Steps steps) {}

        void look() {}
    }

    private Launch launch(String method) {
        System.clearProperty(CALLS);
        return Launch.of(Launch.request(out, selectMethod(Counting.class, method)));
    }

    @Test
    void aFailureNamesTheStepAndItsLineAndCanBeRepeatedInThreeWays() {
        String message = launch("forgetful").problem("forgetful seed 1").getMessage();

        assertThat(message)
                .startsWith("lost: ")
                .contains("- [41]", "+ [40]", "no fsync of the directory", "Counting#forgetful'")
                .containsPattern("step 1 is \"add 1\" at \\S+forgetful\\(CrashTestIT.java:\\d+\\)");
        assertThat(System.getProperty(CALLS)).isNull();
        for (String label : List.of("open it again:", "repeat the run:")) {
            assertThat(Run.of(new ProcessBuilder("sh", "-c", Launch.after(label, message)).directory(out.toFile()))
                            .expect(1)
                            .out())
                    .contains("+ [40]");
        }

        Launch.of(Launch.request(out, selectMethod(Counting.class, "forgetful"))
                        .configurationParameter("powercut.seed", "1"))
                .problem("forgetful seed 1");
        assertThat(System.getProperty(CALLS))
                .isEqualTo(
                        "test on %1$s;count 40 on %1$s;", Thread.currentThread().getName());
    }

    @Test
    void aCorrectStorePassesWithFaultsAStepThatThrowsAndOtherWork() {
        assertThat(launch("careful").results.get("careful seed 1")).isEqualTo(TestExecutionResult.successful());
    }

    @Test
    void anObserverThatThrowsMeansDamage() {
        assertThat(launch("inHalves").problem("inHalves seed 1"))
                .hasMessageStartingWith("damaged: even() throws")
                .hasMessageContainingAll("it is odd", "even(CrashTestIT.java:");
    }

    @Test
    void workOutsideAnyStepMustNotChangeTheResult() {
        assertThat(launch("outsideAnyStep").problem("outsideAnyStep seed 1"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("wrote only later");
    }

    @Test
    void theLifeCycleNestingAndTagsAreJupiters() {
        assertThat(Launch.of(Launch.request(out, selectClass(WithALifeCycle.class))
                                .filters(TagFilter.includeTags("chosen")))
                        .results)
                .containsExactly(Map.entry("adds seed 1", TestExecutionResult.successful()));
    }

    @Test
    void conditionsAndAssumptionsSkip() {
        Launch all = Launch.of(Launch.request(out, selectClass(Skipped.class)));

        assertThat(all.skipped).hasSize(2).contains("later");
        assertThat(all.results.get("assuming seed 1").getStatus()).isEqualTo(ABORTED);
    }

    @Test
    void aWrongDeclarationIsAnErrorOfOneLine() {
        Launch all = Launch.of(Launch.request(out, selectClass(Wrong.class)));

        assertThat(all.problem("noObserver seed 1")).hasMessage("Wrong has no method called misspelt");
        assertThat(all.problem("noSteps seed 1")).hasMessage("noSteps() needs a parameter of the type Steps");
        assertThat(all.problem("strangeParameter seed 1")).hasMessageStartingWith("strangeParameter() takes a String");
        assertThat(all.problem("badOption seed 1")).hasMessageStartingWith("fs takes ext4");
        assertThat(all.problem("extended seed 1")).hasMessageContaining("cannot use the extension");
    }
}
