package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.RawNames;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds {@link FileEvent}s to one recording, and keeps track of what is missing from it. For one thread at a time. */
public final class Transcriber {
    final LiveFiles files;

    private final Map<Integer, Node> nodes =
            new HashMap<>(Map.of(FileEvent.ABOVE, Node.ABOVE, FileEvent.NO_FILE, Node.ROOT));
    private final Map<Long, Integer> syncsUnderWay = new HashMap<>();

    /** By identity: a rewound recording keeps its calls, but not their numbers. */
    private final IdentityHashMap<FileCall, List<String>> stacks;

    // A file that was changed unseen and then deleted still shaped every crash state in between. But a gap in a scratch
    // file does no harm, and an engine names those only once it is open, so nothing is thrown before the check.
    private final Map<String, String> gapsByPath = new LinkedHashMap<>();
    private final Map<Node, String> gapsByFile = new HashMap<>();
    private @Nullable String generalGap;

    private List<String> frames = List.of();

    public Transcriber(LiveFiles files, IdentityHashMap<FileCall, List<String>> stacks) {
        this.files = files;
        this.stacks = stacks;
    }

    public void add(FileEvent event) {
        int before = files.point();
        event.addTo(this);
        for (int call = before; call < files.point() && !frames.isEmpty(); call++) {
            stacks.put(files.model().calls().get(call), frames);
        }
    }

    /** Throws {@link IncompleteRecordingException} if the recording lacks something. */
    public void check() {
        if (generalGap != null) {
            throw new IncompleteRecordingException(generalGap);
        }
        gapsByPath.forEach((path, reason) -> {
            if (!files.model().isScratch(path)) {
                throw new IncompleteRecordingException(RawNames.quote(path) + " " + reason);
            }
        });
    }

    /** The name that the file, or else the call, has now. */
    public String pathOf(int file, String otherwise) {
        Node node = file == FileEvent.NO_FILE ? null : nodes.get(file);
        return node == null ? otherwise : files.pathOf(node);
    }

    /** Adds a call that was made to fail. */
    void fail(Intent intent, String error) {
        if (intent.syncs().isEmpty()) {
            files.failed(intent.call(), pathOf(intent.file(), intent.path()), error);
        }
        for (FileEvent.Synced sync : intent.syncs()) {
            int began = endSync(sync.ticket());
            on(
                    sync.file(),
                    (unused, node) -> files.failedSync(sync.kind(), node, began, sync.from(), sync.to(), error));
        }
    }

    void number(int file, Node node) {
        nodes.put(file, node);
    }

    void at(String path, Consumer<LiveFiles> change) {
        try {
            change.accept(files);
        } catch (NoSuchElementException e) {
            gapsByPath.putIfAbsent(path, "is in use, but no recorded call created it");
        }
    }

    /** A file with no node has a gap already. */
    void on(int file, BiConsumer<LiveFiles, Node> change) {
        Node node = nodes.get(file);
        if (node != null) {
            at(files.pathOf(node), unused -> change.accept(files, node));
        }
    }

    /** A file takes its gap along to each name that it gets. */
    void named(String path) {
        Node node = files.find(path);
        String reason = node == null ? "got its name from a file that no recorded call created" : gapsByFile.get(node);
        if (reason != null) {
            gapsByPath.putIfAbsent(path, reason);
        }
    }

    void beginSync(long ticket) {
        syncsUnderWay.put(ticket, files.point());
    }

    /** How many calls there had been when it began. */
    int endSync(long ticket) {
        return syncsUnderWay.getOrDefault(ticket, files.point());
    }

    void locate(List<String> stack) {
        frames = stack;
    }

    void refuse(FileEvent.Refused refused) {
        Node node = refused.file() == FileEvent.NO_FILE ? null : nodes.get(refused.file());
        if (node != null) {
            gapsByFile.put(node, refused.reason());
            gapsByPath.putIfAbsent(files.pathOf(node), refused.reason());
        } else if (refused.path() != null) {
            gapsByPath.putIfAbsent(refused.path(), refused.reason());
        } else if (generalGap == null) {
            generalGap = refused.reason();
        }
    }
}
