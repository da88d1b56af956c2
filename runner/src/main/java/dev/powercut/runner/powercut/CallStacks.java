package dev.powercut.runner.powercut;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.SameCalls;
import dev.powercut.oracle.kv.recorded.Observation;
import dev.powercut.reports.powercut.CauseText;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.runner.record.TraceOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Records the operations of some findings once more, with the stack of each call. A run that passes pays nothing. */
final class CallStacks {
    /** A stack takes far longer than its call. */
    private static final int LATEST_POINT = 3000;

    private static final int MOST_CAUSES = 6;

    private CallStacks() {}

    /** The texts of the causes, with stacks for the calls that the second recording makes alike. */
    static List<CauseText<Observation>> tell(
            List<Cause<Observation>> causes, Recorder recorder, FileKinds kinds, long seed) throws IOException {
        Map<Cause<Observation>, Recorder.Plan> plans = new LinkedHashMap<>();
        for (Cause<Observation> cause : causes) {
            Recorder.Plan plan = recorder.planOf(cause.example().recording());
            int point = cause.example().crash().point();
            if (plan != null && !cause.wasSeenLive() && point < LATEST_POINT && plans.size() < MOST_CAUSES) {
                plans.put(
                        cause,
                        plan.upTo(new EngineRecording.Limit(
                                point + point / 2, plan.limit().bytes())));
            }
        }
        Iterator<EngineRecording> takes = recorder.record(
                        List.copyOf(plans.values()), TraceOptions.PLAIN.withStacks(), seed, number -> {})
                .iterator();
        List<CauseText<Observation>> texts = new ArrayList<>();
        for (Cause<Observation> cause : causes) {
            Map<Integer, List<String>> stacks = new HashMap<>();
            if (plans.containsKey(cause)) {
                EngineRecording take = takes.next();
                Recording again = new Recording(take.files.model(), kinds, List.of(), null);
                SameCalls.of(cause.example().recording(), again)
                        .forEach((call, same) -> stacks.put(call, take.stacks.get(same)));
            }
            texts.add(new CauseText<>(cause, new EngineNarrator(), stacks));
        }
        return texts;
    }
}
