package dev.powercut.runner.cluster;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.kv.Shape;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.crash.CrashFlags;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.engines.PromiseOptions;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.powercut.PowercutCommand;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.cluster.ClientPlan;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.load.Trait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command line of {@link ClusterSeeds}. */
public final class ClusterCommand extends SeedCommand<PowercutResult> {
    public static final int DEFAULT_ROUNDS = 20;

    /** A timeline has one digit for each. */
    private static final int MOST_NODES = 9;

    /** A guess, for the number of clusters that run at once. */
    private static final long BYTES_PER_NODE = 600L << 20;

    private static final int CLUSTERS_PER_CORE = 2;

    private final PowercutResults results = new PowercutResults();
    private final Option<Integer> nodes = options.integer(
                    "--nodes", "N", 3, "How often --server runs. It gets {node} and {each:TEXT} too.")
            .between(1, MOST_NODES);
    private final EngineOptions engine = new EngineOptions(options).whosePortsStay();
    private final Option<String> cuts = options.text(
            "--cut",
            "LIST",
            null,
            "What the rounds do in turn: one, all, rolling, behind or corrupt. Default: the first four.");
    private final Option<Integer> rounds = options.integer("--rounds", "N", DEFAULT_ROUNDS, "Rounds in each seed.")
            .between(1, 100_000);
    private final Option<Integer> states = options.integer(
                    "--states",
                    "K",
                    3,
                    "The most rounds that one recording of the cut all serves, each with another crash state.")
            .between(1, 100_000);
    private final PromiseOptions promise = new PromiseOptions(options);
    private final Option<Boolean> staleReads =
            options.flag("--stale-reads", "Reads may lag, so a wrong answer counts only if it stays so.");
    private final Option<Boolean> settled =
            options.flag("--settled", "Sync what the first start wrote, as if the cluster had been up for a while.");
    private final Option<Integer> keys = options.integer(
                    "--keys", "N", ClientPlan.KEYS, "The most keys that the clients use.")
            .between(1, 100_000);
    private final Option<String> valueSize = options.text(
            "--value-size", "A-B", null, "Bytes, log-uniform. Default: 16-6000, and in even seeds from 0 to 64 KiB.");
    private final Option<String> fileSystems = options.text(
            "--fs",
            "LIST",
            "ext4",
            "The nodes' file system: ext4, xfs, btrfs or posix. Of several, each seed takes the next.");

    private final Option<Integer> tries = options.integer(
                    "--tries", "N", 3, "How often a seed is run again, to see whether its finding comes back.")
            .between(0, 20)
            .incidental();
    private final CrashFlags flags =
            new CrashFlags(options, "Seeds at once. Default: two for each core, as far as memory allows.");
    private @Nullable ClusterOptions given;

    public ClusterCommand() {
        super(
                "torture cluster",
                "The seed of the workload and the cuts. Default: 1.",
                "Runs a replicated store, and cuts the power of its nodes while clients write.");
        footer("Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    private ClusterOptions given() {
        if (given == null) {
            refuseIf(!engine.hasServer(), "--server is required: the command that runs one node");
            EngineSpec spec = engine.spec();
            given = new ClusterOptions(
                    spec,
                    engine.startingState(),
                    nodes.get(),
                    rounds.get(),
                    cuts(),
                    promise.promise(),
                    promise.writers(),
                    new Shape.Fixed(0, keys.get(), valueSize.isGiven() ? PowercutCommand.sizes(valueSize.get()) : null),
                    nodes.get() > 1
                            && (staleReads.get() || spec.has(Trait.STALE_READS) || ClientPlan.isForOneNode(spec)),
                    settled.get(),
                    tries.get(),
                    crashOptions(ClusterOptions.canRunTwice(spec, engine.startingState())));
            given.checkPlaceholders();
        }
        return given;
    }

    private List<ClusterCut> cuts() {
        List<ClusterCut> all = List.of(ClusterCut.values());
        Predicate<ClusterCut> isPossible = cut -> nodes.get() >= 3 || !cut.needsThreeNodes();
        if (!cuts.isGiven()) {
            return all.stream()
                    .filter(cut -> cut != ClusterCut.CORRUPT)
                    .filter(isPossible)
                    .toList();
        }
        List<ClusterCut> chosen = CrashOptions.chosen("--cut", all, List.of(cuts.get()));
        chosen.forEach(cut -> refuseIf(!isPossible.test(cut), "--cut " + cut + " needs at least 3 nodes"));
        return chosen;
    }

    private CrashOptions crashOptions(boolean sideBySide) {
        long fitting = sideBySide ? availableMemory() / (BYTES_PER_NODE * nodes.get()) : 1;
        long busy = (long) CLUSTERS_PER_CORE * Runtime.getRuntime().availableProcessors();
        return flags.with(
                states.get(),
                CrashOptions.profiles(List.of(fileSystems.get())),
                List.of(),
                (int) Math.max(1, Math.min(fitting, busy)),
                Stream.concat(name().stream(), options.decisive().stream()).toList());
    }

    /** The JVM's limit is a quarter of the machine's memory, or of its container's. The nodes get half of that memory. */
    private static long availableMemory() {
        return 2 * Runtime.getRuntime().maxMemory();
    }

    @Override
    protected int run() throws IOException {
        Option<Path> open = flags.open;
        if (!open.isGiven()) {
            return super.run();
        }
        seeds.refuseWith(open);
        reports.refuseWith(open);
        Optional<String> broken = ReopenedCluster.brokenIn(KeptFinding.load(open.get()), given());
        output().print(List.of(PowercutText.reopened(given().title(), open.get().toString(), broken)));
        output().json(PowercutJson.reopened(open.get().toString(), broken));
        return broken.isEmpty() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    @Override
    public PowercutResults results() {
        return results;
    }

    @Override
    public RunPlan plan() {
        return seeds.plan("1", 0);
    }

    @Override
    public RunSubject subject() {
        ClusterOptions all = given();
        return new RunSubject(
                RunType.POWERCUT,
                all.title(),
                all.crash().command(),
                all.engine().classPath());
    }

    @Override
    public void runSeeds(SeedFeed<PowercutResult> feed) {
        try (Workplace workplace = new Workplace(given().crash(), given().start())) {
            OwnJvm.tune(workplace.temporary(), true);
            new ClusterSeeds(given(), workplace, feed, plan().duration()).run();
        }
    }
}
