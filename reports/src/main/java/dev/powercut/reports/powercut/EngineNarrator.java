package dev.powercut.reports.powercut;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Value;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words for a key-value engine. Its clues come from searching the files for the values that a finding is about,
 * which tells data that is gone from data that recovery overlooks. It says nothing if values are encoded or compressed.
 */
public final class EngineNarrator implements Narrator<EngineSubject, WrongAnswer> {
    private static final int MOST_FILES = 24;
    private static final int SAMPLED_OPERATIONS = 4;

    public static String summary(Finding finding) {
        String key = finding.key();
        return key == null
                ? finding.actual()
                : "key " + Operation.shortened(key) + " should be " + finding.expected()
                        + (finding.verdict() == Verdict.DAMAGED ? ", but its read failed: " : ", but is ")
                        + finding.actual();
    }

    @Override
    public String summary(WrongAnswer violation) {
        return summary(violation.finding());
    }

    @Override
    public String noun() {
        return "the engine";
    }

    @Override
    public String name(EngineSubject subject, int operation) {
        return "operation " + operation;
    }

    @Override
    public String describe(EngineSubject subject, int operation) {
        return subject.marked().operation(operation).describe();
    }

    @Override
    public String output(WrongAnswer violation) {
        return violation.output();
    }

    @Override
    public List<String> operations(FailingCrash<EngineSubject, WrongAnswer> failing) {
        return failing.subject().marked().begunBy(failing.crash().point()).stream()
                .map(this::line)
                .toList();
    }

    private String line(Operation operation) {
        String keys = operation.edits().size() > 1
                ? ": "
                        + operation.edits().stream()
                                .limit(8)
                                .map(edit -> Operation.write(0, edit.key(), edit.value())
                                        .describe())
                                .collect(joining("; "))
                : "";
        return "operation " + operation.index() + (operation.writer() > 0 ? ", by writer " + operation.writer() : "")
                + ": " + operation.describe() + keys;
    }

    @Override
    public String byHand(FailingCrash<EngineSubject, WrongAnswer> failing) {
        Finding finding = failing.violation().finding();
        List<String> steps = new ArrayList<>(List.of("cp -a data copy", "open the engine in copy"));
        List<Operation> followUp = failing.subject().obligationOf(failing).followUp();
        upToTheFault(followUp, finding).forEach(operation -> steps.add(line(operation)));
        if (failing.followUp() != 0 && finding.thrownBy() == null) {
            steps.add("close it, and open it again");
        }
        if (finding.key() != null) {
            steps.add((finding.broken() == Guarantee.SCAN ? "scan, and look for the key " : "read the key ")
                    + finding.key());
        }
        return String.join("\n", steps);
    }

    @Override
    public List<String> clues(Cause<EngineSubject, WrongAnswer> cause) {
        FailingCrash<EngineSubject, WrongAnswer> failing = cause.example();
        EngineSubject subject = failing.subject();
        WrongAnswer wrong = failing.violation();
        if (wrong.afterFollowUp()) {
            String operations = upToTheFault(subject.followUp(failing.followUp()), wrong.finding()).stream()
                    .map(Operation::describe)
                    .collect(joining("; "));
            return List.of(
                    wrong.finding().thrownBy() == null
                            ? "recovery gave the right answers; the fault showed after more operations (" + operations
                                    + "), a close and another open"
                            : "recovery gave the right answers; the fault showed in what came next (" + operations
                                    + ")");
        } else if (wrong.lifeStart() >= 0) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        for (Mistake mistake : cause.mistakes()) {
            if (mistake instanceof Mistake.NotRecovered lost
                    && subject.recording().is(lost.call(), Milestone.Moment.ACKNOWLEDGE)) {
                lines.add(
                        cause.mistakes().get(0) instanceof Mistake.AfterFailedCall
                                ? "either that error was not passed on, or recovery stops at what the failed call left"
                                : unrecovered(subject, wrong.finding(), lost.call()));
            }
        }
        DirectoryImage image = failing.probe().image();
        byte[] due = stampOf(wrong.finding().due(), wrong.finding().key());
        byte[] shown = stampOf(wrong.finding().shown(), wrong.finding().key());
        if (wrong.verdict() == Verdict.LOST
                && isWritten(subject.recording(), due, subject.recording().size())) {
            List<String> files = image.filesHolding(due);
            lines.add("the value that is due " + (files.isEmpty() ? "is in no file" : "starts in " + list(files)));
        }
        List<String> holders = shown.length == 0 ? List.of() : image.filesHolding(shown);
        if (!holders.isEmpty()) {
            lines.add("the " + (wrong.finding().expected().startsWith("absent") ? "deleted" : "wrong")
                    + " value that was read is in " + list(holders));
        }
        if (failing.crash().losses().isEmpty()) {
            lines.add(
                    image.paths().isEmpty() ? "the directory is empty" : "the directory holds " + list(image.paths()));
        }
        return lines;
    }

    private static List<Operation> upToTheFault(List<Operation> operations, Finding finding) {
        Operation thrown = finding.thrownBy();
        return thrown == null ? operations : operations.subList(0, operations.indexOf(thrown) + 1);
    }

    private static String unrecovered(EngineSubject subject, Finding finding, int acknowledgement) {
        Recording recording = subject.recording();
        byte[] stamp = stampOf(finding.due(), finding.key());
        if (isWritten(recording, stamp, acknowledgement)) {
            return "its value is in the files, but recovery does not find it";
        }
        boolean storesValuesAsTheyAre = subject.marked().script().operations().stream()
                .filter(Operation::writes)
                .limit(SAMPLED_OPERATIONS)
                .anyMatch(each ->
                        isWritten(recording, stampOf(each, each.edits().get(0).key()), recording.size()));
        return recording.milestone(acknowledgement - 1) != null || (stamp.length > 0 && storesValuesAsTheyAre)
                ? "it was acknowledged before it was written to any file: it still waits in a buffer of the process"
                : "either it still waits in a buffer of the process, or recovery overlooks what it wrote";
    }

    /** The bytes that start the value which an operation gave a key, if no other value has them; otherwise none. */
    private static byte[] stampOf(@Nullable Operation operation, @Nullable String key) {
        Value value = operation == null || key == null ? null : operation.valueOf(key);
        return value == null || !value.isStamped() ? new byte[0] : Arrays.copyOf(value.bytes(), Value.STAMP);
    }

    private static boolean isWritten(Recording recording, byte[] stamp, int before) {
        String wanted = new String(stamp, ISO_8859_1);
        return stamp.length > 0
                && recording.model().calls().subList(0, before).stream()
                        .anyMatch(call -> call instanceof FileCall.Write write
                                && new String(write.data(), ISO_8859_1).contains(wanted));
    }

    private static String list(List<String> paths) {
        return paths.stream().limit(MOST_FILES).map(RawNames::quote).collect(joining(", "))
                + (paths.size() > MOST_FILES ? " and " + (paths.size() - MOST_FILES) + " more" : "");
    }
}
