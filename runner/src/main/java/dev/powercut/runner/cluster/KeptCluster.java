package dev.powercut.runner.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.kv.EventCodec;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.KeptTexts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.reports.powercut.TimelineEntry;
import dev.powercut.runner.cli.Privacy;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.cluster.ClientOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding on the disk. {@code data} has each node's directory as it was when the finding showed, and {@code
 * after-power-loss} as its last power loss had left it. Beside them lie the logs, and what the clients had asked.
 */
final class KeptCluster {
    static final String HISTORY = "history.bin";
    static final String NODES = "nodes";
    static final String RECORDED_AT = "recorded-at";
    static final String SEED = "seed";

    private final ClusterOptions options;
    private final ClusterSeed.Failure failure;
    private final List<TimelineEntry> timeline;
    private final List<TimelineEntry> wholeTimeline;
    private String where = "";
    private @Nullable String problem;
    private @Nullable KeptFinding kept;

    KeptCluster(ClusterOptions options, ClusterSeed.Failure failure) {
        this.options = options;
        this.failure = failure;
        RecordedCluster recorded = failure.recorded();
        long time = failure.broken().time;
        List<WriterHistory.Call> calls = recorded.cluster.tell(new ClientOrder.ListCalls());
        timeline = recorded.story.timeline(calls, failure.broken(), time, false);
        wholeTimeline = recorded.story.timeline(calls, failure.broken(), time, true);
        try {
            kept = KeptFinding.create(options.crash().directory());
            write(kept, calls);
        } catch (IOException | UncheckedIOException e) {
            giveUp(e);
        }
        finish(0, 0); // So that it is whole if Ctrl-C ends the tries.
    }

    static String portsOf(int node) {
        return "ports-" + node + ".";
    }

    private void write(KeptFinding to, List<WriterHistory.Call> calls) throws IOException {
        RecordedCluster recorded = failure.recorded();
        Path afterLoss = Files.createDirectory(to.directory().resolve("after-power-loss"));
        Files.createDirectory(to.data());
        for (ClusterNode node : recorded.cluster.nodes) {
            NodeDisk disk = recorded.diskOf(node);
            FileSystemModel model = disk.end().files.model();
            Privacy.noteRecorded(model);
            Privacy.protect(to.directory());
            String name = String.valueOf(disk.directory.getFileName());
            model.intactAt(model.calls().size()).writeTo(to.data().resolve(name));
            model.start().writeTo(afterLoss.resolve(name));
            String log = Files.exists(disk.log) ? new String(Files.readAllBytes(disk.log), UTF_8) : "";
            Files.writeString(to.directory().resolve(name + ".log"), Secrets.mask(log));
            recorded.addresses
                    .ports()
                    .get(node.number - 1)
                    .forEach((port, number) -> to.properties().setProperty(portsOf(node.number) + port, number));
        }
        Files.write(
                to.directory().resolve(HISTORY),
                EventCodec.encode(calls.stream()
                        .flatMap(call -> WriterHistory.eventsOf(call).stream())
                        .toList()));
        to.properties().setProperty(NODES, Integer.toString(options.nodes()));
        to.properties().setProperty(SEED, Long.toString(failure.seed()));
        to.properties()
                .setProperty(
                        RECORDED_AT,
                        String.valueOf(recorded.disks.get(0).directory.getParent()));
        to.properties()
                .setProperty(
                        "excused",
                        recorded.cluster.nodes.stream()
                                .filter(node -> node.isExcused)
                                .map(node -> "" + node.number)
                                .collect(Collectors.joining()));
    }

    /** A finding that cannot be kept is still a finding. */
    private void giveUp(Exception cause) {
        problem = "it cannot be kept in " + options.crash().directory() + ": " + Texts.explain(cause);
        if (kept != null) {
            Workspace.discard(kept.directory());
        }
        kept = null;
    }

    String cause() {
        return failure.cause();
    }

    boolean isAccepted() {
        return options.crash().accepted().accepts(cause());
    }

    PowercutFinding finish(int timesBack, int tries) {
        where = "in round " + failure.round() + " of seed " + failure.seed() + ", under the cut " + failure.cut()
                + (tries == 0 ? "" : "; it came back in " + timesBack + " of " + tries + " more tries of that seed");
        try {
            if (kept != null) {
                kept.finish(new KeptTexts(finding(), readme(), PowercutText.timeline(wholeTimeline)));
            }
        } catch (IOException e) {
            giveUp(e);
        }
        return finding();
    }

    private PowercutFinding finding() {
        Profile profile = options.profileOf(failure.seed());
        String directory = kept == null ? "" : kept.directory().toString();
        Finding broken = failure.broken().finding;
        return new PowercutFinding(
                broken.verdict(),
                broken.broken(),
                cause(),
                isAccepted(),
                1,
                new PowercutFinding.Where(List.of(profile), List.of(), false),
                String.valueOf(failure.broken().getMessage()),
                Stream.concat(failure.explanation().stream(), Stream.of(where, problem))
                        .filter(Objects::nonNull)
                        .toList(),
                directory,
                commandWith("--open", directory),
                commandWith("--seed", Long.toString(failure.seed())),
                timeline);
    }

    private String commandWith(String option, String value) {
        List<String> words = new ArrayList<>(options.crash().command());
        words.addAll(2, List.of(option, value));
        return ShellCommand.of(words);
    }

    /** Indented, so that a server's own words stay text. */
    private List<String> readme() {
        List<String> lines = new ArrayList<>(List.of("# A cluster breaks its promise", ""));
        PowercutText.of(finding(), 0).forEach(line -> lines.add("    " + Secrets.mask(line)));
        lines.addAll(List.of(
                "",
                "`data` has each node's directory as it was when this showed, and `after-power-loss` as that node's last",
                "power loss had left it. `recording.txt` is the timeline from the first start. Work on copies."));
        return lines;
    }
}
