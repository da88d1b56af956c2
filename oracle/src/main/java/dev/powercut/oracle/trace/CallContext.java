package dev.powercut.oracle.trace;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a recording as it grows, to say in what circumstances its next call is made. */
final class CallContext {
    /**
     * A kind of call on a kind of file.
     *
     * @param phase what the subject was doing
     * @param after the call before it, which tells one step of a protocol from a later one that looks the same
     */
    public record Site(Intent.Effect kind, String call, String file, String phase, String after) {}

    private int read;
    private String phase = "";
    private String previous = "";

    /** Those of all the calls of a recording that a fault could have landed on. */
    static List<Site> sitesOf(FileSystemModel model) {
        CallContext context = new CallContext();
        List<Site> sites = new ArrayList<>();
        for (FileCall call : model.calls()) {
            Site site = context.read(call, model);
            if (site != null) {
                sites.add(site);
            }
        }
        return sites;
    }

    void catchUpWith(FileSystemModel model) {
        for (; read < model.calls().size(); read++) {
            read(model.calls().get(read), model);
        }
    }

    Site of(Intent.Effect kind, String call, String path) {
        return new Site(kind, call, FileKinds.of(path), phase, previous);
    }

    private @Nullable Site read(FileCall call, FileSystemModel model) {
        Milestone milestone = Milestone.of(call);
        if (milestone != null && !phaseFrom(milestone).isEmpty()) {
            phase = phaseFrom(milestone);
            previous = "";
        }
        String path = call instanceof FileCall.Change change
                ? change.path()
                : call instanceof FileCall.Sync sync ? sync.path() : null;
        Intent.Effect kind = kindOf(call);
        if (kind == null || path == null || model.isScratch(path)) {
            return null;
        }
        String text = call.describe();
        Site site = of(kind, text.substring(0, text.indexOf('(')), path);
        previous = site.call() + " " + site.file();
        return site;
    }

    private static String phaseFrom(Milestone milestone) {
        return switch (milestone.kind()) {
            case OPEN -> "an open";
            case OPENED, BEGIN -> "ordinary work";
            case COMPACT -> "a compaction";
            case CLOSE -> "a close";
            default -> "";
        };
    }

    /** What the supervisor would have called it before it was made. */
    private static Intent.@Nullable Effect kindOf(FileCall call) {
        if (call instanceof FileCall.Write write) {
            return write.mapped() ? null : Intent.Effect.WRITE;
        } else if (call instanceof FileCall.Resize resize) {
            return resize.how().equals("fallocate") ? Intent.Effect.ALLOCATE : Intent.Effect.RESIZE;
        } else if (call instanceof FileCall.Sync sync) {
            boolean ofOneFile = sync.kind() != Sync.Call.EVERYTHING && sync.kind() != Sync.Call.SYNCFS;
            return ofOneFile && !sync.endsAWrite() && !sync.node().equals(Node.ABOVE) ? Intent.Effect.SYNC : null;
        } else if (call instanceof FileCall.Link) {
            return Intent.Effect.CREATE;
        } else if (call instanceof FileCall.Rename) {
            return Intent.Effect.RENAME;
        }
        return call instanceof FileCall.Unlink ? Intent.Effect.REMOVE : null;
    }
}
