package dev.powercut.runner.cluster;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.files.Loss;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why a node ends by itself after a crash. It is started alone on what the crash left, and then with the losses of one
 * kind of file after another put back.
 *
 * @param id the same for the same mistake, under any cut
 */
record FailedStart(String id, String explanation) {

    /** With all nodes down. Null if the node does not end when it is alone: then it takes what the others tell it. */
    static @Nullable FailedStart of(RecordedCluster recorded, ClusterNode node) throws IOException {
        List<NodeDisk.Crashed> crashes = recorded.diskOf(node).crashesSinceItServed;
        Starts starts = new Starts(recorded, node);
        int blamed = crashes.size();
        while (blamed > 0 && starts.endOn(crashes.get(blamed - 1))) {
            blamed--;
        }
        if (blamed == crashes.size()) {
            return null;
        }
        NodeDisk.Crashed least = crashes.get(blamed);
        for (String kind : kindsLostIn(least)) {
            NodeDisk.Crashed fewer =
                    least.without(change -> FileKinds.of(change.path()).equals(kind));
            least = starts.endOn(fewer) ? fewer : least;
        }
        // To lose the last calls is to crash before them.
        List<Loss> losses = least.crash().losses();
        if (!losses.isEmpty()) {
            NodeDisk.Crashed earlier = new NodeDisk.Crashed(
                    least.life(), least.crash().with(List.of()).at(losses.get(0).call()));
            least = starts.endOn(earlier) ? earlier : least;
        }
        return describe(least, recorded.firstCheck());
    }

    private static SortedSet<String> kindsLostIn(NodeDisk.Crashed crashed) {
        return crashed.crash().losses().stream()
                .map(loss -> FileKinds.of(crashed.changeOf(loss).path()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static FailedStart describe(NodeDisk.Crashed least, long firstCheck) {
        List<Loss> losses = least.crash().losses();
        if (losses.isEmpty()) {
            int point = least.crash().point();
            return new FailedStart(
                    "no-start:any-kill",
                    "alone it ends too, even if nothing is lost: a kill is enough"
                            + (point == 0
                                    ? ""
                                    : ", after "
                                            + least.life()
                                                    .files
                                                    .model()
                                                    .calls()
                                                    .get(point - 1)
                                                    .describe()));
        }
        Loss last = losses.get(losses.size() - 1);
        boolean isOld = least.life().timeOf(last.call()) < firstCheck;
        return new FailedStart(
                "no-start:" + (isOld ? "first-start:" : "") + String.join(",", kindsLostIn(least)),
                "alone it ends too, but not if it keeps what it had not synced of "
                        + String.join(" or ", kindsLostIn(least)) + ", up to "
                        + least.changeOf(last).describe()
                        + (isOld ? " in its first start" : ""));
    }

    /** Starts of one node. One that lives three times as long as the slowest that ended has got past the damage. */
    private static final class Starts {
        private final RecordedCluster recorded;
        private final ClusterNode node;
        private Duration slowest;

        Starts(RecordedCluster recorded, ClusterNode node) {
            this.recorded = recorded;
            this.node = node;
            slowest = Collections.min(List.of(recorded.cluster.firstStart(), node.sinceItsStart()))
                    .plusMillis(200);
        }

        boolean endOn(NodeDisk.Crashed crashed) throws IOException {
            Duration lived = recorded.diskOf(node)
                    .onACopy(crashed.image(), machine -> node.timeToEndOn(machine, slowest.multipliedBy(3)));
            slowest = lived == null ? slowest : Collections.max(List.of(slowest, lived));
            return lived != null;
        }
    }
}
