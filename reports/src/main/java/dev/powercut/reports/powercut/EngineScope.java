package dev.powercut.reports.powercut;

import static dev.powercut.reports.Texts.count;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Edit;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Value;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;

/** What a run covered of a key-value engine. */
public final class EngineScope {
    private EngineScope() {}

    /** Such as {@code --promise durable, for puts, deletes and reads, by 1 writer}. */
    public static String describe(Contract contract) {
        List<String> offers = new ArrayList<>(List.of("puts", "deletes", "reads"));
        Map<String, Boolean> optional = new LinkedHashMap<>();
        optional.put("batches", contract.batches());
        optional.put(
                "unsynced writes" + (contract.keepsOrder() ? " in order" : "") + " with sync", contract.unsynced());
        optional.put("scans", contract.scans());
        optional.put("compaction", contract.compacts());
        optional.entrySet().stream().filter(Map.Entry::getValue).forEach(each -> offers.add(each.getKey()));
        return "--promise " + contract.promise() + ", for " + PowercutText.listed(offers) + ", by "
                + count(contract.writers(), "writer");
    }

    /** The {@code subjects} are the first recordings and those after a power loss; their lives had these endings. */
    public static void addTo(Scope scope, List<EngineSubject> subjects, Set<Life.Ending> endings) {
        Contract contract = subjects.get(0).marked().script().contract();
        List<List<Operation>> scripts = subjects.stream()
                .filter(each -> each.recording().earlier() == null)
                .map(each -> each.marked().history().written())
                .toList();
        scope.tested().add(describe(contract));
        scope.tested()
                .add(count(scripts.size(), "workload") + ", with values of " + extent(scripts) + ", and up to "
                        + count(most(scripts, each -> new Catalog(each, true).size()), "key") + " and "
                        + count(
                                most(
                                        scripts,
                                        each -> each.stream()
                                                .mapToLong(Operation::bytes)
                                                .sum()),
                                "byte") + " in one"
                        + (contract.batches()
                                ? "; batches of up to "
                                        + count(
                                                most(
                                                        scripts,
                                                        each -> most(
                                                                each,
                                                                operation -> operation
                                                                        .edits()
                                                                        .size())),
                                                "change")
                                : ""));
        if (contract.promise() != Promise.DURABLE) {
            scope.tested()
                    .add("the most that a state lost: "
                            + count(most(subjects, EngineSubject::mostLost), "acknowledged operation"));
        }
        List<String> missed =
                EnumSet.range(Life.Ending.KILL_WITHIN_A_WRITE, Life.Ending.KILL_BETWEEN_OPERATIONS).stream()
                        .filter(kind -> !endings.contains(kind))
                        .map(kind -> kind.name()
                                .substring("KILL_".length())
                                .toLowerCase(Locale.ROOT)
                                .replace('_', ' '))
                        .toList();
        if (!missed.isEmpty()) {
            scope.untested()
                    .add("a kill " + String.join(", or ", missed)
                            + ", with more work after it: no fitting moment came up (more --ops may bring one)");
        }
        PowercutResult.Calls calls = PowercutResult.Calls.in(
                subjects.stream().map(EngineSubject::recording).toList());
        if (calls.renames() + calls.unlinks() == 0) {
            scope.untested().add("compaction, as far as can be seen: no file was renamed or unlinked (raise --ops)");
        }
    }

    public static String refused(Refusal refusal) {
        return refusal.what() + ", which the engine refused: " + refusal.example();
    }

    private static String extent(List<List<Operation>> scripts) {
        IntSummaryStatistics lengths = scripts.stream()
                .flatMap(List::stream)
                .flatMap(operation -> operation.edits().stream())
                .map(Edit::value)
                .filter(Objects::nonNull)
                .mapToInt(Value::length)
                .summaryStatistics();
        return lengths.getCount() == 0 ? "no length" : lengths.getMin() + " to " + count(lengths.getMax(), "byte");
    }

    private static <T> long most(List<T> items, ToLongFunction<T> measure) {
        return items.stream().mapToLong(measure).max().orElse(0);
    }
}
