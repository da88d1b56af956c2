package dev.powercut.runner.cluster;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.trace.Intent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The calls of one node from a start to the next power loss, and when each was made.
 *
 * <p>A node makes one call at a time, and we see each before it is made. So the calls that all nodes had begun at some
 * time include all that led to them, and to any acknowledgement until then: the power could have failed there.
 */
final class NodeLife {
    /**
     * A call that is about to be made.
     *
     * @param point how many came before it
     * @param site its kind and file, and those of the one before
     */
    record Moment(long time, int point, String site, boolean syncs) {}

    final LiveFiles files;
    private final List<Moment> moments = new ArrayList<>();
    private final Map<String, String> kinds = new HashMap<>();
    private String previous = "the start";
    private Predicate<Moment> trap = moment -> false;
    private volatile boolean caught;
    private volatile boolean hasStores;
    private int looked;

    NodeLife(DirectoryImage start, PathGlobs scratch) {
        files = new LiveFiles(new FileSystemModel(start, scratch));
    }

    /** Whether the call is made. */
    synchronized boolean admits(Intent intent, String path) {
        String call = intent.call() + " " + kinds.computeIfAbsent(path, FileKinds::of);
        Moment moment = new Moment(
                System.nanoTime(), files.point(), call + " after " + previous, intent.kind() == Intent.Effect.SYNC);
        moments.add(moment);
        previous = call;
        lookForStores();
        if (!caught && trap.test(moment)) {
            caught = true;
            return false;
        }
        return true;
    }

    /** Before each call and at the end, while the files do not change. */
    synchronized void lookForStores() {
        for (; looked < files.point(); looked++) {
            hasStores |= files.model().calls().get(looked) instanceof FileCall.Write write && write.mapped();
        }
    }

    /** The thread that next makes such a call never returns from it, as on a slow disk. The others run on. */
    synchronized void catchAt(Predicate<Moment> call) {
        trap = call;
    }

    boolean isCaught() {
        return caught;
    }

    synchronized List<Moment> momentsSince(long time) {
        return moments.stream().filter(moment -> moment.time() >= time).toList();
    }

    /** For a life that has ended, as are the methods below. */
    int pointAt(long time) {
        return momentsSince(time + 1).stream()
                .mapToInt(Moment::point)
                .findFirst()
                .orElse(files.point());
    }

    /** Of a call that was made. */
    synchronized long timeOf(int call) {
        return moments.stream()
                .takeWhile(moment -> moment.point() <= call)
                .mapToLong(Moment::time)
                .max()
                .orElse(0);
    }

    /** A store into a mapping is no call, so its time is not known. */
    boolean hasStores() {
        return hasStores;
    }

    /** That of the last call that was begun until then. */
    synchronized String lastSiteAt(long time) {
        return moments.stream()
                .takeWhile(moment -> moment.time() <= time)
                .map(Moment::site)
                .reduce("", (earlier, later) -> later);
    }
}
