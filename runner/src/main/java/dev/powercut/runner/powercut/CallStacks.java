package dev.powercut.runner.powercut;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.SameCalls;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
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

    /** For each cause, the stacks of the calls that the second recording makes alike. */
    static List<Map<Integer, List<String>>> of(
            List<Cause<EngineSubject, WrongAnswer>> causes, Recorder recorder, long seed) throws IOException {
        Map<Cause<EngineSubject, WrongAnswer>, Recorder.Plan> plans = new LinkedHashMap<>();
        for (Cause<EngineSubject, WrongAnswer> cause : causes) {
            Recorder.Plan plan = recorder.planOf(cause.example().recording());
            int point = cause.example().crash().point();
            if (plan != null && !cause.wasSeenLive() && point < LATEST_POINT && plans.size() < MOST_CAUSES) {
                plans.put(
                        cause,
                        plan.upTo(new EngineRecording.Limit(
                                point + point / 2, plan.limit().bytes())));
            }
        }
        Iterator<EngineRecording> recordings = recorder.record(
                        List.copyOf(plans.values()), TraceOptions.PLAIN.withStacks(), seed, number -> {})
                .iterator();
        List<Map<Integer, List<String>>> all = new ArrayList<>();
        for (Cause<EngineSubject, WrongAnswer> cause : causes) {
            Map<Integer, List<String>> stacks = new HashMap<>();
            if (plans.containsKey(cause)) {
                EngineRecording recording = recordings.next();
                Recording again = new Recording(recording.files.model(), List.of(), null);
                SameCalls.of(cause.example().recording(), again)
                        .forEach((call, same) -> stacks.put(call, recording.stacks.get(same)));
            }
            all.add(stacks);
        }
        return all;
    }
}
