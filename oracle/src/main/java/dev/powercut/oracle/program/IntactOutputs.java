package dev.powercut.oracle.program;

import dev.powercut.oracle.Verdict;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --observe} or {@code --check} gives on intact directories.
 *
 * @param afterStep from step 0
 * @param early by step, what a kill at its acknowledgement leaves, if the program went on to change that
 * @param works by the digest of a first output, the work that follows it; only work that is repeatable
 */
public record IntactOutputs(List<CommandResult> afterStep, Map<Integer, CommandResult> early, Map<String, Work> works) {
    /** A command that runs after the recovery, and what {@code --observe} must print after that. */
    public record Work(String command, CommandResult expected) {}

    /** The work's own result and, unless that failed, the observer's after it. */
    public record Done(
            Work work, CommandResult result, @Nullable CommandResult observed) {
        public boolean isRight() {
            return observed != null && observed.succeeded() && observed.printsAs(work.expected());
        }
    }

    /** It needs no recording, so it serves for a kept finding too. */
    public @Nullable ProgramViolation judge(Program program, CommandResult result, int point, StepsSoFar stage) {
        if (!result.succeeded()) {
            return new ProgramViolation.CommandFailed(point, stage, result, afterStep);
        }
        Verdict verdict = program.judged() == Program.Judged.BY_CHECK
                ? null
                : stage.verdictOn(step -> result.printsAs(afterStep.get(step)), program.promise());
        for (Map.Entry<Integer, CommandResult> unwritten : early.entrySet()) {
            if (verdict != null && unwritten.getKey() <= stage.begun() && result.printsAs(unwritten.getValue())) {
                verdict = unwritten.getKey() > stage.oldestLegal(program.promise()) ? null : Verdict.LOST;
            }
        }
        return verdict == null ? null : new ProgramViolation.WrongOutput(verdict, point, stage, result, afterStep);
    }

    public boolean areConstant() {
        return afterStep.stream().allMatch(afterStep.get(0)::printsAs);
    }

    /** The work for a state on which the command gave that result, if there is any. */
    public @Nullable Work workAfter(CommandResult result) {
        return result.succeeded() ? works.get(result.digest()) : null;
    }
}
