package dev.powercut.runner.chaos;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.Labelled;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.Worlds;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule;
import dev.powercut.runner.process.ClassFiles;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.worker.chaos.StoreChoice;
import dev.powercut.worker.chaos.StoreTester;
import dev.powercut.worker.load.ClassPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options that can change a seed's result: the store, and the world that it runs in. */
final class SimulationOptions {
    /** The built-in stores, and what they are made of. */
    private static final String BUILT_IN = "dev/powercut/engine/(block|journal|heap|log)/.*";

    private final Option<String> store;
    private final Option<String> classPath;
    private final Option<Integer> steps;
    private final Option<Integer> config;
    private final Option<Boolean> plain;
    private final Option<Boolean> swarm;
    private final Option<String> faults;
    private final Map<Knob, Option<Integer>> knobs = new EnumMap<>(Knob.class);
    private @Nullable StoreTester job;

    SimulationOptions(Options options) {
        store = options.text("--store", "CLASS", null, "Your own BlockStore. Default: the two built-in ones.");
        classPath = options.text("--class-path", "PATH", "", "Where that class is, as java reads a class path.");
        steps = options.integer("--steps", "N", ChaosOptions.STANDARD_STEPS, "Steps per seed.")
                .between(1, ChaosOptions.MOST_STEPS);
        config = options.integer("--config", "N", null, "One of the configurations below. Default: seed mod 24.")
                .between(0, Configuration.COUNT - 1);
        plain = options.flag("--plain", "Every seed runs in the standard world, as seeds 0-48 do by default.");
        swarm = options.flag(
                "--swarm",
                "Every seed draws its own weights, sizes and faults, as the others do by default. The defaults below are the standard world's. Options that you give stay fixed.");
        String all = Labelled.join(List.of(ChaosFault.values()), ", ");
        faults = options.text("--faults", "LIST", null, "Extra faults, from: " + all + ". Default: none.");
        for (Knob knob : Knob.values()) {
            String label = knob.isWeight() ? "W" : "N";
            knobs.put(knob, options.integer("--" + knob.label(), label, knob.standard(), knob.description()));
        }
        options.declareFiles(rule -> {
            for (Path entry : ClassPath.parse(classPath.get()).entries()) {
                rule.add(OutputRule.Use.CLASSES, classPath.name(), entry);
            }
        });
    }

    StoreTester job() {
        if (job == null) {
            job = newJob();
        }
        return job;
    }

    private StoreTester newJob() {
        StoreChoice choice = new StoreChoice(store.orElse(""), ClassPath.parse(classPath.get()));
        refuseIf(
                !store.isGiven() && classPath.isGiven() && !changesBuiltInStores(choice.classPath()),
                "--class-path needs --store CLASS, or the built-in stores would be tested in place of yours");
        Map<Knob, Integer> given = new EnumMap<>(Knob.class);
        for (Map.Entry<Knob, Option<Integer>> knob : knobs.entrySet()) {
            if (knob.getValue().isGiven()) {
                given.put(knob.getKey(), knob.getValue().get());
            }
        }
        Set<ChaosFault> extra = faults.isGiven() ? ChaosFault.parseList(faults.get()) : Set.of();
        swarm.refuseWith(plain);
        Worlds worlds = plain.get() ? Worlds.PLAIN : swarm.get() ? Worlds.SWARM : Worlds.DEFAULT;
        return new StoreTester(choice, new ChaosOptions(steps.get(), config.orNull(), worlds, given, extra));
    }

    /** The class path stays as it was given, so that shards may run in different directories. */
    RunSubject subject(RunType kind, List<String> otherWords) {
        List<String> words = new ArrayList<>(otherWords);
        words.addAll(store.asGiven());
        words.addAll(classPath.asGiven());
        return new RunSubject(
                kind, job().store().className(), words, job().store().classPath());
    }

    /** As a planted bug does. */
    private static boolean changesBuiltInStores(ClassPath theirs) {
        Map<String, Long> ours = new HashMap<>();
        WorkerJvm.classPath().forEach(entry -> ours.putAll(ClassFiles.checksums(entry)));
        ours.keySet().removeIf(name -> !name.matches(BUILT_IN));
        return theirs.entries().stream()
                .flatMap(entry -> ClassFiles.checksums(entry).entrySet().stream())
                .anyMatch(found -> !found.getValue().equals(ours.getOrDefault(found.getKey(), found.getValue())));
    }
}
