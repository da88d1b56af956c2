package dev.powercut.oracle.program;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Violation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A promise that a program broke. */
public sealed interface ProgramViolation extends Violation {
    StepsSoFar stage();

    /** That of the command that went wrong, if it took one. */
    default @Nullable CommandResult result() {
        return this instanceof WrongOutput wrong
                ? wrong.actual()
                : this instanceof CommandFailed failed
                        ? failed.actual()
                        : this instanceof WrongAfterWork later ? later.actual() : null;
    }

    @Override
    default Guarantee broken() {
        return switch (verdict()) {
            case LOST -> Guarantee.DURABILITY;
            case CORRUPT -> Guarantee.ATOMICITY;
            case DAMAGED, DIVERGED -> Guarantee.INTEGRITY;
        };
    }

    @Override
    default boolean isHang() {
        return false;
    }

    /** {@code intact} has the file after each step. */
    record WrongFile(
            Verdict verdict, int point, StepsSoFar stage, String path, FileVersion actual, List<FileVersion> intact)
            implements ProgramViolation {}

    /** {@code intact} has what the command printed after each step. */
    record WrongOutput(Verdict verdict, int point, StepsSoFar stage, CommandResult actual, List<CommandResult> intact)
            implements ProgramViolation {}

    /** The command that observes or checks did not end with status 0. */
    record CommandFailed(int point, StepsSoFar stage, CommandResult actual, List<CommandResult> intact)
            implements ProgramViolation {
        @Override
        public Verdict verdict() {
            return Verdict.DAMAGED;
        }

        @Override
        public boolean isHang() {
            return actual.end() == CommandResult.End.HUNG;
        }
    }

    /** A step removed a file before any that takes its place was there, such as {@code successor}. */
    record BothGone(int point, StepsSoFar stage, int step, String removed, String successor)
            implements ProgramViolation {
        @Override
        public Verdict verdict() {
            return Verdict.CORRUPT;
        }
    }

    /** The observer rightly printed {@code first}, but the work that followed went wrong. */
    record WrongAfterWork(int point, StepsSoFar stage, CommandResult first, IntactOutputs.Done done)
            implements ProgramViolation {
        /** The result of the command that failed, or else of the observer. */
        public CommandResult actual() {
            return Objects.requireNonNullElse(done.observed(), done.result());
        }

        @Override
        public Verdict verdict() {
            return !actual().succeeded() ? Verdict.DAMAGED : actual().printsAs(first) ? Verdict.LOST : Verdict.CORRUPT;
        }

        @Override
        public boolean afterFollowUp() {
            return true;
        }

        @Override
        public boolean isHang() {
            return actual().end() == CommandResult.End.HUNG;
        }
    }
}
