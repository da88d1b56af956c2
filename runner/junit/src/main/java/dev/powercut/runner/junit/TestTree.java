package dev.powercut.runner.junit;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.junit.DeclaredRun.Group;
import dev.powercut.runner.plan.SeedPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;

/** Adds the selected seeds, each once. An id is {@code [class:NAME]/[run:NAME]/[config:N]/[seed:N]}. */
final class TestTree {
    static final String CLASS = "class";
    static final String RUN = "run";
    static final String CONFIG = "config";
    static final String SEED = "seed";

    private final TestDescriptor root;
    private final Parameters parameters;
    private final Map<UniqueId, TestDescriptor> nodes = new HashMap<>();

    TestTree(TestDescriptor root, Parameters parameters) {
        this.root = root;
        this.parameters = parameters;
    }

    /** Adds the run's planned seeds; with a {@code config}, only those of that configuration. */
    TestDescriptor addPlanned(DeclaredRun run, @Nullable String config) {
        return add(run, node -> {
            SeedPlan plan = parameters.planOf(run);
            node.singledOut = plan.size() > 1 && config == null;
            Map<Integer, List<Long>> byConfig = new TreeMap<>();
            for (long seed : plan) {
                Group group = run.groupOf(seed, parameters);
                byConfig.computeIfAbsent(group == null ? 0 : group.number(), number -> new ArrayList<>())
                        .add(seed);
            }
            byConfig.keySet().removeIf(number -> config != null && !config.equals(number.toString()));
            return byConfig.values().stream().flatMap(List::stream).toList();
        });
    }

    /** The seed need not be a planned one: it may have been a random one in an earlier build. */
    TestDescriptor addSeed(DeclaredRun run, long seed) {
        return add(run, node -> {
            node.singledOut = true;
            return List.of(seed);
        });
    }

    private TestDescriptor add(DeclaredRun run, Function<TestNode.OfRun, List<Long>> seeds) {
        Class<?> type = run.testClass();
        TestDescriptor ofClass = child(root, CLASS, type.getName(), id -> new TestNode.OfClass(id, type));
        try {
            requireUsableName(run);
            TestNode.OfRun node =
                    (TestNode.OfRun) child(ofClass, RUN, run.name(), id -> new TestNode.OfRun(id, run, parameters));
            for (long seed : seeds.apply(node)) {
                child(parentOf(seed, node), SEED, Long.toString(seed), id -> new TestNode.OfSeed(id, run, seed));
            }
        } catch (CannotRunException e) {
            child(ofClass, "mistake", run.name() + "!", id -> new TestNode.Mistake(id, run, e));
        }
        return ofClass;
    }

    private static void requireUsableName(DeclaredRun run) {
        // The test filters of build tools give other characters a meaning.
        if (run.method == null && !run.name().matches("\\w([\\w -]*\\w)?")) {
            throw new CannotRunException(
                    "a run's name takes letters, digits, spaces, - and _, not '" + run.name() + "'");
        }
        long namesakes = DeclaredRun.of(run.testClass()).stream()
                .filter(other -> other.name().equals(run.name()))
                .count();
        if (namesakes > 1) {
            throw new CannotRunException("two runs are called '" + run.name() + "': each needs a name of its own");
        }
    }

    private TestDescriptor parentOf(long seed, TestNode.OfRun node) {
        Group group = node.run.groupOf(seed, parameters);
        if (group == null) {
            return node;
        }
        String name = "config " + group.number() + ": " + group.description();
        return child(node, CONFIG, Integer.toString(group.number()), id -> new TestNode(id, name, null));
    }

    private TestDescriptor child(
            TestDescriptor parent, String type, String value, Function<UniqueId, TestDescriptor> create) {
        return nodes.computeIfAbsent(parent.getUniqueId().append(type, value), id -> {
            TestDescriptor child = create.apply(id);
            parent.addChild(child);
            return child;
        });
    }
}
