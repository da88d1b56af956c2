package dev.powercut.oracle.kv.recorded;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The history that the marks of a recording tell, with what each recovery showed. It is read as the lives end. */
public final class MarkedHistory {
    private record Timed(Event event, int point) {}

    private final Script script;
    private final Map<Integer, Operation> byIndex = new HashMap<>();
    private final List<Timed> events = new ArrayList<>();
    private final History history;
    private final List<Integer> acknowledgements = new ArrayList<>();
    private int read;

    /** {@code before} is what led to the directory in which the recording starts. */
    public MarkedHistory(Script script, List<Event> before) {
        this.script = script;
        script.all().forEach(operation -> byIndex.put(operation.index(), operation));
        history = new History(script.catalog());
        (before.isEmpty() ? List.<Event>of(new Event.Promised(script.contract())) : before).forEach(this::add);
    }

    /** Takes up the marks that it has not read yet. They must never be taken back. */
    public void catchUp(List<FileCall> calls) {
        while (read < calls.size()) {
            Milestone milestone = Milestone.of(calls.get(read++));
            if (milestone == null) {
                continue;
            }
            if (milestone.kind().begins()) {
                add(new Event.Began(operation(milestone.operation())));
            } else if (milestone.kind() == Milestone.Moment.ACKNOWLEDGE) {
                add(new Event.Returned(operation(milestone.operation()).writer()));
                acknowledgements.add(read);
            } else if (milestone.kind() == Milestone.Moment.FAIL) {
                add(new Event.Failed(operation(milestone.operation()).writer()));
            } else if (milestone.kind().isKill()) {
                add(new Event.Killed());
            }
        }
    }

    /** Judges what an open showed, and takes it up if it is right. */
    public @Nullable Finding recovered(Snapshot snapshot) {
        List<Finding> findings = Judge.now(history, snapshot);
        if (!findings.isEmpty()) {
            return findings.get(0);
        }
        add(history.recoveryOf(snapshot));
        return null;
    }

    private void add(Event event) {
        events.add(new Timed(event, read));
        history.add(event, read);
    }

    /** The same, with a catalog of only the operations that began: a recording may end before its script does. */
    public MarkedHistory trimmed() {
        Set<Operation> begun = new HashSet<>(begunBy(read));
        MarkedHistory trimmed = new MarkedHistory(
                script.with(script.operations().stream().filter(begun::contains).toList()), List.of());
        for (Timed timed : events.subList(1, events.size())) {
            trimmed.read = timed.point();
            trimmed.add(timed.event());
        }
        trimmed.read = read;
        trimmed.acknowledgements.addAll(acknowledgements);
        return trimmed;
    }

    List<Event> eventsUpTo(int point) {
        return events.stream()
                .filter(timed -> timed.point() <= point)
                .map(Timed::event)
                .toList();
    }

    /** In the order in which they began, those before an earlier power loss included. */
    public List<Operation> begunBy(int point) {
        return Event.begunIn(eventsUpTo(point));
    }

    public Operation operation(int index) {
        return requireNonNull(byIndex.get(index));
    }

    public Script script() {
        return script;
    }

    public History history() {
        return history;
    }

    /** Where something becomes due or, if nothing ever does, where something is acknowledged. */
    Collection<Integer> duePoints() {
        return script.contract().promise() == Promise.DURABLE
                        && !history.duePoints().isEmpty()
                ? history.duePoints()
                : acknowledgements;
    }
}
