package dev.powercut.oracle.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** One run of the steps: it marks among their calls where each begins and ends, and where they print. */
public final class Transcript {
    /** A step ended with an error at this point. */
    public record Failure(int step, int point) {}

    private final LiveFiles files;
    private final List<Failure> failures = new ArrayList<>();
    private final NavigableMap<Integer, StepsSoFar> stages = new TreeMap<>(Map.of(0, new StepsSoFar(0, 0)));
    private final List<Integer> ends = new ArrayList<>(List.of(0));

    /** What each step is called, and the command that it is the whole or a part of. */
    private final List<String> names = new ArrayList<>();

    private final List<String> commands = new ArrayList<>();

    /** For the last step of a command that acknowledges: where it did. That step ends only with the command. */
    private final Map<Integer, Integer> lastAcknowledgements = new TreeMap<>();

    /** By step, what the observer saw of a server that was still running. */
    private final Map<Integer, CommandResult> live = new HashMap<>();

    /** From each of these points on, so many bytes have been printed. */
    private final NavigableMap<Integer, Integer> printed = new TreeMap<>(Map.of(0, 0));

    private final StringBuilder output = new StringBuilder();

    /** For each path, the steps that gave that name to something, in the first {@link #indexed} calls. */
    private final Map<String, BitSet> madeIn = new HashMap<>();

    private int indexed;

    public Transcript(LiveFiles files) {
        this.files = files;
    }

    /** For a recording that starts in a crash state: until the recovery is over, all stays legal that was at that crash. */
    public void recoverFrom(Transcript earlier, StepsSoFar crash) {
        while (finished() < crash.begun()) {
            names.add(earlier.names.get(finished()));
            commands.add(earlier.commands.get(finished()));
            ends.add(0);
        }
        stages.put(0, new StepsSoFar(crash.finished(), crash.begun(), crash.begun() + 1));
        mark(Milestone.Moment.RECOVER, 0);
    }

    /** An empty command stands for a step that is left out. */
    public void begin(String command) {
        began(mark(Milestone.Moment.BEGIN, finished() + 1), command, command);
    }

    private void began(int point, String name, String command) {
        StepsSoFar before = stageAt(point);
        stages.put(point, new StepsSoFar(before.finished(), finished() + 1, before.work()));
        names.subList(finished(), names.size()).clear();
        commands.subList(finished(), commands.size()).clear();
        names.add(name);
        commands.add(command);
    }

    /** The running step ends, and gets that name. Its command goes on with another. */
    public void acknowledge(String name) {
        names.set(finished(), name);
        finish();
        begin(commands.get(finished() - 1));
    }

    /** Takes over the marks from {@code point} on, which the command made itself, for steps of those names. */
    public void adoptMarks(int point, String command, List<String> stepNames) {
        Iterator<String> unused = stepNames.iterator();
        for (int call = point; call < files.point(); call++) {
            Milestone milestone = Milestone.of(model().calls().get(call));
            if (milestone != null && milestone.kind() == Milestone.Moment.BEGIN) {
                began(call + 1, unused.next(), command);
            } else if (milestone != null && milestone.kind() == Milestone.Moment.ACKNOWLEDGE) {
                ended(call + 1);
            }
        }
    }

    /** A command that acknowledged its steps has ended. What it did after the last was no step, but is owed with it. */
    public void endAcknowledging() {
        // There are several if steps at the end have thrown.
        while (stageAt(files.point()).begun() > finished()) {
            int begun = requireNonNull(stages.pollLastEntry()).getKey();
            model().reword(begun - 1, Milestone.Moment.CLOSE.mark(0));
        }
        if (names.size() > finished()) {
            names.remove(finished());
            commands.remove(finished());
        }
        lastAcknowledgements.put(finished(), ends.set(finished(), files.point()));
    }

    public Map<Integer, Integer> lastAcknowledgements() {
        return lastAcknowledgements;
    }

    public Map<Integer, CommandResult> live() {
        return live;
    }

    /** Of the steps that have begun. */
    public List<String> names() {
        return names;
    }

    public String commandOf(int step) {
        return commands.get(step - 1);
    }

    /** Whether nothing but marks lies between that step's end and the next one's acknowledgement. */
    public boolean isAcknowledgedWithTheNext(int step) {
        return endsMidway(step)
                && step < finished()
                && model()
                        .calls()
                        .subList(endOf(step), lastAcknowledgements.getOrDefault(step + 1, endOf(step + 1)))
                        .stream()
                        .allMatch(FileCall.Mark.class::isInstance);
    }

    /** Whether the step ended within its command, so that only a kill shows the directory after it. */
    public boolean endsMidway(int step) {
        return step > 0 && !names.get(step - 1).equals(commandOf(step)) && !lastAcknowledgements.containsKey(step);
    }

    /** The mark's number is where these bytes begin in the output. */
    public void print(byte[] bytes) {
        int point = mark(Milestone.Moment.OUTPUT, output.length());
        printed.put(point, output.append(new String(bytes, ISO_8859_1)).length());
    }

    public void finish() {
        ended(mark(Milestone.Moment.ACKNOWLEDGE, finished() + 1));
    }

    private void ended(int point) {
        ends.add(point);
        stages.put(point, new StepsSoFar(finished(), finished(), stageAt(0).work()));
    }

    /** The step stays in doubt until it is run again and finishes. */
    public void fail() {
        failures.add(new Failure(finished() + 1, mark(Milestone.Moment.FAIL, finished() + 1)));
    }

    /** Forgets all that came after that point. */
    public void endAt(int point) {
        files.rewind(point);
        stages.tailMap(point, false).clear();
        printed.tailMap(point, false).clear();
        ends.removeIf(end -> end > point);
        lastAcknowledgements.values().removeIf(each -> each > point);
        failures.removeIf(failure -> failure.point > point);
    }

    public List<Failure> failures() {
        return List.copyOf(failures);
    }

    /** Whether a call was made to fail. */
    public boolean hasAFault() {
        return model().hasFailedCallFrom(0);
    }

    /** The point after the first such call. */
    public int firstFault() {
        return 1
                + (int) model().calls().stream()
                        .takeWhile(call -> !(call instanceof FileCall.Failed))
                        .count();
    }

    private int mark(Milestone.Moment kind, int number) {
        files.mark(kind.mark(number));
        return files.point();
    }

    public FileSystemModel model() {
        return files.model();
    }

    public int finished() {
        return ends.size() - 1;
    }

    /** The directory after that step, with nothing lost. */
    public DirectoryImage intactAfter(int step) {
        return model().intactAt(ends.get(step));
    }

    /** The point at which that step had finished. */
    public int endOf(int step) {
        return ends.get(step);
    }

    public int printedBefore(int point) {
        return printed.floorEntry(point).getValue();
    }

    /** What the steps had printed by that point. */
    public byte[] outputBefore(int point) {
        return output(printedBefore(point));
    }

    /** So many of the first bytes that the steps printed. */
    public byte[] output(int length) {
        return output.substring(0, length).getBytes(ISO_8859_1);
    }

    /** What the write printed whose mark has this number. */
    public String printedAt(int start) {
        int end = printed.values().stream()
                .filter(length -> length > start)
                .findFirst()
                .orElse(start);
        return RawNames.text(output.substring(start, end));
    }

    public StepsSoFar stageAt(int point) {
        return stages.floorEntry(point).getValue();
    }

    /** The points after {@code first}, up to {@code last}, at which another stage begins. */
    Set<Integer> stagesBetween(int first, int last) {
        return stages.subMap(first, false, last, true).keySet();
    }

    /** Where a step has ended or printed. */
    Set<Integer> duePoints() {
        Set<Integer> points = new HashSet<>(ends);
        points.addAll(printed.keySet());
        points.addAll(lastAcknowledgements.values());
        points.remove(0);
        return points;
    }

    /** Whether one of those steps gave that name to something, or to a directory above it. */
    boolean hasMade(String path, int firstStep, int lastStep) {
        List<FileCall> calls = model().calls();
        for (; indexed < calls.size(); indexed++) {
            if (calls.get(indexed) instanceof FileCall.NameChange change && !(change instanceof FileCall.Unlink)) {
                madeIn.computeIfAbsent(change.path(), unused -> new BitSet())
                        .set(stageAt(indexed).begun());
            }
        }
        for (String name = path; !name.isEmpty(); name = name.substring(0, Math.max(0, name.lastIndexOf('/')))) {
            BitSet steps = madeIn.get(name);
            if (steps != null && steps.previousSetBit(lastStep) >= firstStep) {
                return true;
            }
        }
        return false;
    }

    /** How many calls changed a file that is not scratch. */
    public int changes() {
        return (int) model().calls().stream()
                .filter(call -> call instanceof FileCall.Change change && !model().isScratch(change.path()))
                .count();
    }
}
