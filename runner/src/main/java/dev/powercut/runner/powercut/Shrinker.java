package dev.powercut.runner.powercut;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.Observation;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import dev.powercut.runner.record.TraceOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the fewest operations that show a cause. Candidates are recorded anew, all in one process, and then each is
 * explored a little, the shortest first. One counts only if it leads to the same cause, on the same file systems.
 */
final class Shrinker {

    private static final int ROUNDS = 3;
    private static final int STATES_PER_CANDIDATE = 48;
    private static final int MOST_CAUSES = 4;
    private static final int LONGEST_CANDIDATE = 130;
    private static final int SHORT_ENOUGH = 2;

    private final Recorder recorder;
    private final EngineObserver observer;
    private final FileKinds kinds;

    private final long seed;
    private final Duration time;
    private final BooleanSupplier goOn;

    Shrinker(Recorder recorder, EngineObserver observer, FileKinds kinds, long seed, Duration time) {
        this.recorder = recorder;
        this.observer = observer;
        this.kinds = kinds;

        this.seed = seed;
        this.time = time;
        Patience patience = new Patience(time);
        goOn = () -> !patience.isSpent();
    }

    List<Cause<Observation>> shrink(List<Cause<Observation>> causes) throws IOException {
        List<Cause<Observation>> best = new ArrayList<>(causes);
        List<Integer> open =
                IntStream.range(0, Math.min(MOST_CAUSES, causes.size())).boxed().toList();
        for (int round = 0; round < ROUNDS && goOn.getAsBoolean(); round++) {
            Map<Integer, List<Recorder.Plan>> plans = new LinkedHashMap<>();
            long most = time.toNanos() / 2 / (1 + recorder.nanosPerLife()) / Math.max(1, open.size());
            open.forEach(each -> plans.put(
                    each, candidates(best.get(each)).stream().limit(most).toList()));
            Iterator<EngineRecording> takes = recorder.record(
                            plans.values().stream().flatMap(List::stream).toList(),
                            TraceOptions.PLAIN,
                            seed,
                            number -> {})
                    .iterator();
            open = new ArrayList<>();
            for (Map.Entry<Integer, List<Recorder.Plan>> each : plans.entrySet()) {
                Cause<Observation> shorter = null;
                for (int i = 0; i < each.getValue().size(); i++) {
                    EngineRecording take = takes.next();
                    shorter = shorter != null || !goOn.getAsBoolean()
                            ? shorter
                            : sameCause(best.get(each.getKey()), take);
                }
                if (shorter != null) {
                    best.set(each.getKey(), shorter);
                    open.add(each.getKey());
                }
            }
        }
        for (int i = 0; i < best.size(); i++) {
            best.set(
                    i,
                    best.get(i).equals(causes.get(i))
                            ? causes.get(i)
                            : confirmed(best.get(i)).orElse(causes.get(i)));
        }
        return best;
    }

    private static List<Operation> operationsOf(Cause<Observation> cause) {
        return ((EngineSubject) cause.example().subject())
                .marked()
                .begunBy(cause.example().crash().point());
    }

    /** The last few and the first few operations, those on the key in question, and all but one. */
    private List<Recorder.Plan> candidates(Cause<Observation> cause) {
        List<Operation> all = operationsOf(cause);
        Finding finding = ((WrongAnswer) cause.example().violation()).finding();
        if (all.size() <= SHORT_ENOUGH
                || cause.example().recording().earlier() != null
                || cause.mistakes().get(0) instanceof Mistake.AfterFailedCall) {
            return List.of();
        }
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
        Script script = ((EngineSubject) cause.example().subject()).marked().script();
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

    private static List<Life> livesFor(Cause<Observation> cause, int operations) {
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

    private @Nullable Cause<Observation> sameCause(Cause<Observation> cause, EngineRecording take) {
        EngineSubject subject = new EngineSubject(take.marked, take.files.model(), kinds, null);
        List<Cause<Observation>> found = new ArrayList<>();
        if (take.wrong != null) {
            found.add(Cause.seenLive(subject, take.wrong.answer(), new Mistake.SeenLive(take.wrong.when())));
        }
        if (((WrongAnswer) cause.example().violation()).lifeStart() < 0
                && !cause.example().violation().isHang()) {
            Explorer<Observation> explorer = new Explorer<>(
                    new Warm(observer, goOn), List.of(cause.example().crash().profile()), seed, STATES_PER_CANDIDATE);
            explorer.add(subject, 100);
            explorer.explore(STATES_PER_CANDIDATE, goOn, states -> {});
            found.addAll(explorer.conclude(goOn).causes());
        }
        return found.stream()
                .filter(each ->
                        each.id().equals(cause.id()) && each.fileSystems().containsAll(cause.fileSystems()))
                .filter(each -> each.example().violation().verdict()
                        == cause.example().violation().verdict())
                .filter(each -> each.example().violation().broken()
                        == cause.example().violation().broken())
                .filter(each -> operationsOf(each).size() < operationsOf(cause).size())
                .findFirst()
                .map(each -> each.withStates(cause.states()))
                .orElse(null);
    }

    private Optional<Cause<Observation>> confirmed(Cause<Observation> cause) {
        return ((WrongAnswer) cause.example().violation()).lifeStart() >= 0
                ? Optional.of(cause)
                : cause.confirmedBy(observer);
    }

    /** Spares the candidates a fresh process each. Only the one that is reported needs it. Out of time, it observes nothing. */
    private record Warm(EngineObserver observer, BooleanSupplier goOn) implements Observer<Observation> {
        @Override
        public void observeAll(
                Supplier<@Nullable Probe<Observation>> probes, BiConsumer<Probe<Observation>, Observation> observed) {
            observer.observeAll(probes, observed);
        }

        @Override
        public @Nullable Observation observe(Probe<Observation> probe) {
            return goOn.getAsBoolean() ? observer.observe(probe) : null;
        }

        @Override
        public Observation observeAfresh(Probe<Observation> probe) {
            return Objects.requireNonNullElseGet(
                    observe(probe), () -> Observation.of(new Snapshot(new int[0], List.of())));
        }
    }
}
