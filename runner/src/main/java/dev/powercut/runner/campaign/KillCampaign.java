package dev.powercut.runner.campaign;

import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.WorkerPool;
import dev.powercut.worker.load.FileSizing;
import dev.powercut.worker.load.Trait;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;

/** Kills fills with SIGKILL, in one directory or in several side by side. */
final class KillCampaign extends Campaign {
    public static final long DEFAULT_MAX_BYTES = 64 << 20;

    /** Where kills should land, in an engine that is known to have all phases and in any other. */
    private static final List<Stage> PHASES =
            List.of(Stage.RECOVERY, Stage.APPEND, Stage.FSYNC, Stage.SEAL, Stage.GC, Stage.GC_DELETE, Stage.LEDGER);

    private static final List<Stage> PLAIN_PHASES = List.of(Stage.RECOVERY, Stage.OPERATION, Stage.LEDGER);

    private final Settings settings;
    private final Round.Setup setup;

    /**
     * How the rounds are spread over directories.
     *
     * @param maxBytes how much a directory may grow before a fresh one starts; 0 is no limit
     * @param startBytes the size to which each is filled first
     */
    public record Settings(int jobs, long maxBytes, long startBytes, boolean requirePhases) {}

    KillCampaign(CampaignOptions options, Settings settings) {
        super("kill", options, FileSizing.FILL);
        this.settings = settings;
        List<Stage> phases = engine.has(Trait.PLAIN_WORKLOAD) ? PHASES : PLAIN_PHASES;
        this.setup = new Round.Setup(
                Round.Fault.KILL,
                engine.title(),
                phases.stream().map(Stage::label).toList(),
                settings.requirePhases());
    }

    @Override
    Round.Setup setup() {
        return setup;
    }

    @Override
    void runRounds(Iterator<Long> numbers, Listener listener) throws IOException {
        List<KillLane> lanes = IntStream.rangeClosed(1, settings.jobs())
                .mapToObj(job -> new KillLane(this, Target.of(path("job-" + job), engine), settings))
                .toList();
        Queue<KillLane> idle = new LinkedBlockingQueue<>(lanes);
        // A lane starts its own workers, ahead of their turn; the pool gives the threads and the order.
        try (WorkerPool pool = new WorkerPool(WorkerJvm.standard(), lanes.size())) {
            pool.run(
                    numbers,
                    (unused, number) -> {
                        KillLane lane = idle.remove();
                        try {
                            return lane.run(number);
                        } finally {
                            idle.add(lane);
                        }
                    },
                    round -> round.map(ended -> tell(listener, ended)).orElse(true));
        } finally {
            for (KillLane lane : lanes) {
                lane.close();
            }
        }
    }
}
