package dev.powercut.runner.powercut;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans of fewer operations that may still show a cause, the shortest first. */
final class FewerOperations {
    private static final int LONGEST_CANDIDATE = 130;

    private FewerOperations() {}

    /** The last few and the first few operations, those on the key in question, and all but one. */
    static List<Recorder.Plan> of(Cause<EngineSubject, WrongAnswer> cause) {
        List<Operation> all = cause.example()
                .subject()
                .marked()
                .begunBy(cause.example().crash().point());
        Finding finding = cause.example().violation().finding();
        Predicate<Operation> named =
                operation -> isOneOf(operation, finding.due()) || isOneOf(operation, finding.shown());
        Set<List<Operation>> subsets = new LinkedHashSet<>();
        for (int count = 1; count < Math.min(all.size(), LONGEST_CANDIDATE); count += Math.max(1, count * 2 / 3)) {
            Set<Operation> last = new HashSet<>(all.subList(all.size() - count, all.size()));
            subsets.add(all.stream().filter(named.or(last::contains)).toList());
            subsets.add(all.stream()
                    .filter(each -> last.contains(each) || isOneOf(each, all.get(0)))
                    .toList());
        }
        int stride = (all.size() + 7) / 8;
        for (int from = 0; from < all.size() && all.size() <= LONGEST_CANDIDATE; from += stride) {
            List<Operation> fewer = new ArrayList<>(all);
            fewer.subList(from, Math.min(all.size(), from + stride)).clear();
            subsets.add(fewer);
        }
        Script script = cause.example().subject().marked().script();
        return subsets.stream()
                .filter(subset -> subset.size() < all.size()
                        && subset.stream().mapToLong(Operation::bytes).sum() < 4 << 20)
                .sorted(Comparator.comparingInt(List::size))
                .map(subset -> new Recorder.Plan(
                        script.with(subset), livesFor(cause, subset.size()), EngineRecording.Limit.NONE))
                .toList();
    }

    private static boolean isOneOf(Operation operation, @Nullable Operation other) {
        return other != null && other.index() == operation.index();
    }

    private static List<Life> livesFor(Cause<EngineSubject, WrongAnswer> cause, int operations) {
        int allButTheLast = Math.max(1, 100 - 100 / operations);
        for (Mistake mistake : cause.mistakes()) {
            if (mistake instanceof Mistake.Unsynced unsynced
                    && unsynced.why() == Mistake.Unsynced.Why.KILLED_IN_BETWEEN) {
                boolean name = cause.example().recording().call(unsynced.call()) instanceof FileCall.NameChange;
                return List.of(
                        new Life(
                                allButTheLast,
                                name ? Life.Ending.KILL_AFTER_A_NAME_CHANGE : Life.Ending.KILL_BEFORE_A_SYNC),
                        Life.ONE.get(0));
            } else if (mistake instanceof Mistake.SeenLive live && live.when() == Mistake.SeenLive.When.AFTER_A_CLOSE) {
                return List.of(Life.ONE.get(0), Life.ONE.get(0));
            }
        }
        return Life.ONE;
    }
}
