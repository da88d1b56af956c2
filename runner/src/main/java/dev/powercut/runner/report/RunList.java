package dev.powercut.runner.report;

import dev.powercut.reports.json.JsonFields;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The first JSON line of {@code run}. From it a merge knows which runs are due, even one of which no line arrived.
 *
 * @param arguments what repeats them all, quoted for a shell
 * @param turns by the runs' names, in their order: see {@link dev.powercut.runner.plan.SeedPlan#turn}
 */
record RunList(String arguments, Map<String, Integer> turns) {
    static final String TYPE = "runs";

    /** The field with which each later line names its run. */
    static final String RUN_NAME = "run_name";

    JsonFields json() {
        return JsonFields.ofType(TYPE)
                .put("arguments", arguments)
                .put(
                        "runs",
                        turns.keySet(),
                        name -> new JsonFields().put("name", name).put("turn", turns.get(name)));
    }

    /** Throws {@link IllegalArgumentException} for a line that is none. */
    static RunList read(JsonFields line) {
        Map<String, Integer> turns = new LinkedHashMap<>();
        line.objects("runs").forEach(run -> turns.put(run.text("name"), run.count("turn")));
        if (turns.isEmpty()) {
            throw new IllegalArgumentException("it lists no run");
        }
        return new RunList(line.text("arguments"), turns);
    }
}
