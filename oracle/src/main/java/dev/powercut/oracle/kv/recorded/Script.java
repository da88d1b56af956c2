package dev.powercut.oracle.kv.recorded;

import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.Workload;
import dev.powercut.oracle.random.SeededRandom;
import java.util.List;
import java.util.stream.Stream;

/**
 * The operations of one recording.
 *
 * @param spare those that are made on a crash state after its recovery
 * @param complete whether the engine holds no other keys
 */
public record Script(Contract contract, List<Operation> operations, List<Operation> spare, boolean complete) {
    private static final int SPARE = 48;

    public static Script of(long seed, Shape shape, Contract contract, boolean complete) {
        Workload workload = new Workload(seed, shape, contract);
        List<Operation> operations =
                Stream.generate(workload).limit(shape.operations()).toList();
        List<Operation> spare = Stream.generate(workload)
                .limit(20 * SPARE)
                // Or an engine that cannot take such an input at all would seem to fail because of the crash.
                .filter(operation ->
                        !operation.isUnusual() || operations.stream().anyMatch(made -> made.reaches(operation)))
                .filter(operation -> operation.edits().size() <= 8
                        && (operation.writes() || operation.kind() == Operation.Verb.SYNC))
                .limit(SPARE)
                .toList();
        return new Script(contract, operations, spare, complete);
    }

    public Script with(List<Operation> others) {
        return new Script(contract, others, spare, complete);
    }

    /** A run of spare operations that starts with a write. */
    public List<Operation> spareRun(int pick, int length) {
        return spare.stream()
                .skip(Math.floorMod(SeededRandom.mix(pick), SPARE / 2))
                .dropWhile(operation -> !operation.writes())
                .limit(length)
                .toList();
    }

    /** This script, once some of its spare operations have been recorded too. */
    public Script havingMade(List<Operation> made) {
        List<Operation> left =
                spare.stream().filter(operation -> !made.contains(operation)).toList();
        return new Script(
                contract, Stream.concat(operations.stream(), made.stream()).toList(), left, complete);
    }

    List<Operation> all() {
        return Stream.concat(operations.stream(), spare.stream()).toList();
    }

    public Catalog catalog() {
        return new Catalog(all(), complete);
    }
}
