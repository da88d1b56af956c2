package dev.powercut.reports.powercut;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import java.util.List;

/** The words for one kind of subject. The rest of a finding is told alike for all. */
public interface Narrator<S extends Subject, V extends Violation> {
    /** Such as {@code the engine}. */
    String noun();

    /** Such as {@code operation 7}. */
    String name(S subject, int operation);

    /** What that operation does. */
    String describe(S subject, int operation);

    /** What was printed at the {@code OUTPUT} milestone with this number. */
    default String printed(S subject, int number) {
        return "something";
    }

    /** The broken promise, in one line. */
    String summary(V violation);

    /** Lines after the advice: what else the subject's own data tells of the cause. */
    List<String> clues(Cause<S, V> cause);

    /** The numbered operations that led to the crash, for a kept finding. */
    List<String> operations(FailingCrash<S, V> failing);

    /** The last lines that the subject printed on the crash state. */
    String output(V violation);

    /** How to see the failure in the directory {@code data}, without Powercut. */
    String byHand(FailingCrash<S, V> failing);
}
