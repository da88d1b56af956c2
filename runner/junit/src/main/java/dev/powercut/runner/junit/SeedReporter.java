package dev.powercut.runner.junit;

import dev.powercut.reports.Secrets;
import dev.powercut.runner.cli.ShellCommand;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.opentest4j.TestAbortedException;

/**
 * Tells the Platform about the seeds of one run, whose verdicts come in the order of the tree. A seed starts when the
 * one before it ends, so its time is how long the build waited for it.
 */
final class SeedReporter {
    private final TestNode.OfRun run;
    private final EngineExecutionListener listener;
    private final Deque<TestNode.OfSeed> unfinished = new ArrayDeque<>();

    SeedReporter(TestNode.OfRun run, EngineExecutionListener listener) {
        this.run = run;
        this.listener = listener;
        run.accept(node -> {
            if (node instanceof TestNode.OfSeed seed) {
                unfinished.add(seed);
            }
        });
        moveOnFrom(run);
    }

    /** Our own frames say nothing about the user's engine or declaration. */
    static Throwable withoutStackTrace(Throwable problem) {
        problem.setStackTrace(new StackTraceElement[0]);
        return problem;
    }

    List<Long> seeds() {
        return unfinished.stream().map(test -> test.seed).toList();
    }

    /** {@code text} says what was checked. */
    void pass(String text) {
        listener.reportingEntryPublished(
                unfinished.element(), ReportEntry.from("result", text.isBlank() ? "ok" : text.strip()));
        finish(TestExecutionResult.successful());
    }

    /** {@code parameter} is the one that a build should repeat this seed with. */
    void fail(String text, String parameter) {
        TestNode.OfSeed test = unfinished.element();
        String message = text + "  with the build: " + ShellCommand.line(buildCommand(test, parameter))
                + "\n  unique id: " + test.getUniqueId();
        finish(TestExecutionResult.failed(withoutStackTrace(new AssertionError(Secrets.mask(message)))));
    }

    /** The filter leaves out the class's other runs, and the parameter brings a seed that was a random one. */
    private List<String> buildCommand(TestNode.OfSeed test, String parameter) {
        String testClass = run.run.testClass().getName();
        String name = run.run.method == null ? test.getDisplayName() : run.run.name();
        String seed = "-D" + parameter + "=" + test.seed;
        if (System.getProperty("org.gradle.test.worker") != null) {
            return List.of("gradle", "test", "--tests", testClass + "." + name, seed);
        }
        String filter = "-Dtest=" + testClass + "#" + name;
        return List.of("mvn", "test", filter, seed, "-Dsurefire.failIfNoSpecifiedTests=false");
    }

    /** A seed that was not judged is an error, never a skip, unless the test itself assumes otherwise: a skip leaves a build green. */
    void abandon(Throwable reason) {
        while (!unfinished.isEmpty()) {
            finish(
                    reason instanceof TestAbortedException
                            ? TestExecutionResult.aborted(reason)
                            : TestExecutionResult.failed(reason));
        }
    }

    private void finish(TestExecutionResult result) {
        TestNode.OfSeed test = unfinished.remove();
        listener.executionFinished(test, result);
        moveOnFrom(parentOf(test));
    }

    private void moveOnFrom(TestDescriptor group) {
        TestNode.OfSeed next = unfinished.peek();
        TestDescriptor nextGroup = next == null ? run : parentOf(next);
        if (!group.equals(nextGroup) && !group.equals(run)) {
            listener.executionFinished(group, TestExecutionResult.successful());
        }
        if (!nextGroup.equals(group) && !nextGroup.equals(run)) {
            listener.executionStarted(nextGroup);
        }
        if (next != null) {
            listener.executionStarted(next);
        }
    }

    private static TestDescriptor parentOf(TestDescriptor test) {
        return test.getParent().orElseThrow();
    }
}
