package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Unlink;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where Linux itself breaks a promise. The model leaves these out, since no engine could be right on such a file
 * system. Each is told from a fault of the model by a search in a program that has been rewritten to ask for it.
 */
enum KernelDefect {
    /** The size on the disk stays short of it, if its block was the last and a write further on has moved the end. */
    A_SYNCED_WRITE_INTO_A_GAP_IS_LOST(Profile.EXT4) {
        @Override
        List<FileCall> rewrite(FileSystemModel model, int index) {
            return model.calls().get(index) instanceof Sync sync
                            && sync.to() != Long.MAX_VALUE
                            && startsAGap(model, sync)
                    ? List.of()
                    : List.of(model.calls().get(index));
        }

        private boolean startsAGap(FileSystemModel model, Sync sync) {
            int page = Profile.EXT4.unit();
            return IntStream.range(0, sync.began())
                    .anyMatch(call -> model.calls().get(call) instanceof Write write
                            && write.node().equals(sync.node())
                            && model.sizeAt(write.node(), call) / page == (sync.to() - 1) / page
                            && write.offset() / page > (sync.to() - 1) / page);
        }
    },

    /** Somebody's fsync takes a part of it to the disk, and so a name may lead to neither file. */
    A_RENAME_OVER_A_NAME_COMES_APART(Profile.BTRFS) {
        @Override
        List<FileCall> rewrite(FileSystemModel model, int index) {
            return model.calls().get(index) instanceof Rename rename && rename.replaced() != null
                    ? List.of(
                            new Unlink(rename.entry(), rename.replaced()),
                            new Link(rename.entry(), rename.node(), false),
                            new Unlink(rename.from(), rename.node()))
                    : List.of(model.calls().get(index));
        }
    };

    private final Profile fileSystem;

    KernelDefect(Profile fileSystem) {
        this.fileSystem = fileSystem;
    }

    abstract List<FileCall> rewrite(FileSystemModel model, int index);

    static Optional<KernelDefect> explaining(FileSystemModel model, Profile fileSystem, Path left) throws IOException {
        for (KernelDefect defect : values()) {
            if (defect.fileSystem == fileSystem
                    && new CrashSearch(defect.rewrite(model), fileSystem, left)
                            .find()
                            .isPresent()) {
                return Optional.of(defect);
            }
        }
        return Optional.empty();
    }

    private FileSystemModel rewrite(FileSystemModel model) {
        FileSystemModel rewritten = model.prefix(0);
        for (int index = 0; index < model.calls().size(); index++) {
            for (FileCall call : rewrite(model, index)) {
                int point = rewritten.calls().size();
                rewritten.add(
                        call instanceof Sync sync
                                ? new Sync(sync.kind(), sync.node(), sync.path(), point, sync.from(), sync.to())
                                : call,
                        Times.UNKNOWN);
            }
        }
        return rewritten;
    }
}
