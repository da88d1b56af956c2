package dev.powercut.oracle.chaos.world;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all seeds of a run have in common.
 *
 * @param config null lets each seed choose
 * @param knobs only those that the user has set
 */
public record ChaosOptions(
        int steps, @Nullable Integer config, Worlds worlds, Map<Knob, Integer> knobs, Set<ChaosFault> faults) {
    public static final int STANDARD_STEPS = 10_000;
    public static final int MOST_STEPS = 1_000_000_000;

    public ChaosOptions {

        World.checkWeights(knobs);
    }

    /** As the command line takes them. */
    public List<String> toArguments() {
        List<String> arguments = new ArrayList<>(List.of("--steps", Integer.toString(steps)));
        if (config != null) {
            arguments.addAll(List.of("--config", config.toString()));
        }
        if (worlds != Worlds.DEFAULT) {
            arguments.add(worlds == Worlds.PLAIN ? "--plain" : "--swarm");
        }
        for (Knob knob : Knob.values()) {
            if (knobs.containsKey(knob)) {
                arguments.addAll(List.of("--" + knob.label(), String.valueOf(knobs.get(knob))));
            }
        }
        if (!faults.isEmpty()) {
            arguments.addAll(List.of("--faults", ChaosFault.join(EnumSet.copyOf(faults))));
        }
        return arguments;
    }

    public Configuration configurationOf(long seed) {
        return config == null ? Configuration.ofSeed(seed) : new Configuration(config);
    }

    public World worldOf(long seed) {
        Configuration configuration = configurationOf(seed);
        return worlds.draws(seed)
                ? Swarm.draw(seed, configuration, knobs, faults)
                : new World(configuration, knobs, faults);
    }
}
