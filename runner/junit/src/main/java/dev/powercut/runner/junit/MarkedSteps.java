package dev.powercut.runner.junit;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.trace.MarkCall;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Marks in the recording where each step begins and ends, and tells the runner its name and its line. */
final class MarkedSteps implements Steps {
    private final boolean isRecorded;
    private final Consumer<String> names;
    private final AtomicBoolean running = new AtomicBoolean();
    private int number;

    /** See {@link dev.powercut.worker.program.MethodCall} for the parameters. */
    MarkedSteps(int firstStep, Consumer<String> names) {
        isRecorded = firstStep > 0;
        number = firstStep;
        this.names = names;
    }

    @Override
    public <T> T call(String name, Callable<T> work) throws Exception {
        if (running.getAndSet(true)) {
            throw new IllegalStateException(
                    "the step \"" + name + "\" begins while another runs: steps run one at a time");
        }
        Milestone.Moment end = Milestone.Moment.FAIL;
        try {
            if (isRecorded) {
                names.accept("\"" + name + "\"" + lineOfTheCaller());
            }
            mark(Milestone.Moment.BEGIN);
            T result = work.call();
            end = Milestone.Moment.ACKNOWLEDGE;
            return result;
        } finally {
            mark(end);
            number += end == Milestone.Moment.ACKNOWLEDGE ? 1 : 0;
            running.set(false);
        }
    }

    private void mark(Milestone.Moment kind) {
        if (isRecorded) {
            MarkCall.write(kind.mark(number));
        }
    }

    /** In the form that an IDE turns into a link. */
    private static String lineOfTheCaller() {
        return Stream.of(new Throwable().getStackTrace())
                .filter(frame -> !List.of(MarkedSteps.class.getName(), Steps.class.getName())
                        .contains(frame.getClassName()))
                .findFirst()
                .filter(frame -> !frame.getClassName().equals(TestMethods.class.getName()))
                .map(frame -> " at " + frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName()
                        + ":" + frame.getLineNumber() + ")")
                .orElse("");
    }
}
