package dev.powercut.runner.cluster;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.TimelineEntry;
import dev.powercut.reports.powercut.TimelineEntry.Lane;
import dev.powercut.reports.powercut.TimelineEntry.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What happened to each node, for the timeline of a finding. Lane 0 is the clients'. */
final class Story {
    private static final int LAST_CALLS = 2;
    private static final int MOST_FILES = 5;
    private static final int WRITES_TO_THE_KEY = 2;

    /** {@code state} is that of its lanes from then on; null if it stays. */
    private record Line(
            long time,
            List<Integer> lanes,
            @Nullable Lane state,
            Role kind,
            String text,
            @Nullable Fate fate) {}

    private final int nodes;
    private final long start = System.nanoTime();
    private final List<Line> lines = new ArrayList<>();

    /** When each line was added. That of a call is added with the power loss that decides its fate. */
    private final List<Long> added = new ArrayList<>();

    Story(int nodes) {
        this.nodes = nodes;
    }

    void add(int lane, Lane state, String text) {
        append(new Line(
                System.nanoTime(),
                List.of(lane),
                state,
                Role.LIFE,
                lane == 0 ? text : "node " + lane + ": " + text,
                null));
    }

    void addPowerLoss(long time, List<Integer> lanes, String phase) {
        String text = (lanes.size() == 1
                        ? "node " + lanes.get(0) + " loses"
                        : lanes.size() == nodes ? "all nodes lose" : lanes.size() + " nodes lose")
                + " power" + (phase.equals("work") ? "" : " during " + phase);
        append(new Line(time, lanes, Lane.DOWN, Role.POWER_LOSS, text, null));
    }

    /** The node's last calls, and the last change that each file lost. */
    void addLosses(int lane, NodeLife life, Crash crash) {
        List<FileCall> calls = life.files.model().calls();
        CrashState state = life.files.model().after(crash);
        Map<String, List<Integer>> lostByFile = new HashMap<>();
        for (int call = 0; call < crash.point(); call++) {
            if (calls.get(call) instanceof FileCall.Change change
                    && (state.fateOf(call) == Fate.DROPPED || state.fateOf(call) == Fate.TORN)) {
                lostByFile
                        .computeIfAbsent(change.path(), path -> new ArrayList<>())
                        .add(call);
            }
        }
        NavigableMap<Integer, String> shown = new TreeMap<>();
        for (List<Integer> lost : lostByFile.values()) {
            shown.put(
                    lost.get(lost.size() - 1),
                    lost.size() == 1 ? "" : ", the last of " + lost.size() + " that it lost");
        }
        while (shown.size() > MOST_FILES) {
            shown.pollFirstEntry();
        }
        if (lostByFile.size() > MOST_FILES) {
            shown.merge(
                    shown.firstKey(),
                    "; " + Texts.count(lostByFile.size() - MOST_FILES, "other file") + " lost some too",
                    String::concat);
        }
        IntStream.range(Math.max(0, crash.point() - LAST_CALLS), crash.point())
                .forEach(call -> shown.putIfAbsent(call, ""));
        shown.forEach((call, more) -> {
            boolean changes = calls.get(call) instanceof FileCall.Change;
            append(new Line(
                    Math.max(start, life.timeOf(call)),
                    List.of(lane),
                    null,
                    changes ? Role.CHANGE : Role.SYNC,
                    calls.get(call).describe() + more,
                    changes ? state.fateOf(call) : null));
        });
    }

    private void append(Line line) {
        lines.add(line);
        added.add(System.nanoTime());
    }

    void rewind(long time) {
        added.removeIf(when -> when > time);
        lines.subList(added.size(), lines.size()).clear();
    }

    /**
     * From the last time that all was right, and from further back the last writes to the finding's key.
     *
     * @param whole whether to begin with the first start instead
     */
    List<TimelineEntry> timeline(List<WriterHistory.Call> calls, BrokenPromise broken, long end, boolean whole) {
        List<Line> all = new ArrayList<>(lines);
        long from = whole
                ? start
                : all.stream()
                        .filter(line -> line.lanes().contains(0))
                        .mapToLong(Line::time)
                        .max()
                        .orElse(start);
        List<WriterHistory.Call> writes =
                calls.stream().filter(call -> call.operation().writes()).toList();
        List<WriterHistory.Call> ofKey = writes.stream()
                .filter(call -> call.operation().edits().stream()
                        .anyMatch(edit -> edit.key().equals(broken.finding.key())))
                .toList();
        for (WriterHistory.Call call : ofKey.subList(Math.max(0, ofKey.size() - WRITES_TO_THE_KEY), ofKey.size())) {
            String name = "operation " + call.operation().index();
            all.add(new Line(
                    call.began(),
                    List.of(0),
                    null,
                    Role.OPERATION,
                    name + ": " + call.operation().describe(),
                    null));
            all.add(new Line(
                    call.ended(),
                    List.of(0),
                    null,
                    Role.OPERATION,
                    name + (call.returned() ? " is acknowledged" : " is in doubt"),
                    null));
        }
        long last = from;
        for (Line line : lines.stream()
                .filter(line -> line.state() != null && line.time() > from)
                .sorted(Comparator.comparing(Line::time))
                .toList()) {
            addAcknowledgements(writes, last, line.time(), all);
            last = line.time();
        }
        addAcknowledgements(writes, last, end, all);
        String verdict = broken.finding.verdict().label() + ": "
                + String.valueOf(broken.getMessage()).lines().findFirst().orElse("");
        all.add(new Line(end, List.of(0), null, Role.OPERATION, verdict, null));
        all.sort(Comparator.comparing(Line::time));
        return draw(
                all,
                line -> line.time() >= from
                        || line.kind() == Role.OPERATION
                        || (line.state() == null && from <= powerLossAfter(line)));
    }

    private long powerLossAfter(Line call) {
        return lines.stream()
                .filter(line -> line.kind() == Role.POWER_LOSS
                        && line.time() >= call.time()
                        && line.lanes().containsAll(call.lanes()))
                .mapToLong(Line::time)
                .min()
                .orElse(start);
    }

    private static void addAcknowledgements(List<WriterHistory.Call> writes, long after, long until, List<Line> to) {
        LongSummaryStatistics times = writes.stream()
                .filter(call -> call.returned() && call.ended() > after && call.ended() <= until)
                .mapToLong(WriterHistory.Call::ended)
                .summaryStatistics();
        if (times.getCount() > 0) {
            to.add(new Line(
                    times.getMax(),
                    List.of(0),
                    null,
                    Role.ACKNOWLEDGEMENT,
                    Texts.count(times.getCount(), "write") + " acknowledged",
                    null));
        }
    }

    private List<TimelineEntry> draw(List<Line> all, Predicate<Line> isShown) {
        char[] states = (Lane.RUNS.sign + String.valueOf(Lane.DOWN.sign).repeat(nodes)).toCharArray();
        List<TimelineEntry> entries = new ArrayList<>();
        for (Line line : all) {
            char[] signs = states.clone();
            for (int lane : line.lanes()) {
                signs[lane] = (line.kind() == Role.POWER_LOSS ? Lane.LOSES_POWER : Lane.ACTS).sign;
                states[lane] = line.state() == null ? states[lane] : line.state().sign;
            }
            if (isShown.test(line)) {
                int millis = (int) TimeUnit.NANOSECONDS.toMillis(line.time() - start);
                entries.add(new TimelineEntry(millis, line.kind(), line.text(), line.fate(), new String(signs)));
            }
        }
        return entries;
    }
}
