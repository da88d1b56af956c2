package dev.powercut.oracle.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Random calls, made on a model and on a real directory alike. */
final class RandomCalls {
    private static final int CALLS = 60;
    private static final List<String> PATHS = List.of("a", "b", "d/c", "d/e/f");

    private final LiveFiles files;
    private final Path real;
    private final SeededRandom random;

    private RandomCalls(LiveFiles files, Path real, SeededRandom random) {
        this.files = files;
        this.real = real;
        this.random = random;
    }

    /** Creates {@code real} as a copy of {@code start}. */
    static FileSystemModel make(DirectoryImage start, Path real, SeededRandom random) throws IOException {
        start.writeTo(real);
        RandomCalls calls = new RandomCalls(new LiveFiles(new FileSystemModel(start, path -> false)), real, random);
        for (String directory : List.of("d", "d/e")) {
            if (calls.files.find(directory) == null) {
                calls.files.mkdir(
                        directory, Attributes.of(Attributes.modeOf(Files.createDirectory(real.resolve(directory)))));
            }
        }
        for (int i = 0; i < CALLS; i++) {
            calls.makeOne();
        }
        return calls.files.model();
    }

    /** Nothing, a directory that was read, or a state of a model that started from one. */
    static DirectoryImage start(Path scratch, SeededRandom random) throws IOException {
        if (random.oneIn(3)) {
            return DirectoryImage.EMPTY;
        }
        Path first = Files.createTempDirectory(scratch, "start").resolve("first");
        make(DirectoryImage.EMPTY, first, random);
        Files.writeString(first.resolve("d/untouched"), "u");
        Files.createSymbolicLink(first.resolve("link"), Path.of("d/untouched"));
        DirectoryImage read = DirectoryImage.read(first);
        if (random.oneIn(2)) {
            return read;
        }
        FileSystemModel model = make(read, first.resolveSibling("second"), random);
        return model.after(crash(model, random)).image();
    }

    static Crash crash(FileSystemModel model, SeededRandom random) {
        int point = random.between(0, model.calls().size());
        List<Loss> losses = new ArrayList<>();
        for (int call = 0; call < point; call++) {
            if (model.calls().get(call) instanceof Write write && random.oneIn(4)) {
                long at = write.offset() + random.below(write.data().length);
                losses.add(random.oneIn(2) ? Loss.missing(call, write, at, at + 1) : Loss.endsAt(call, at));
            } else if (model.calls().get(call) instanceof Change && random.oneIn(4)) {
                losses.add(List.of(Loss.dropped(call), Loss.inPart(call), Loss.ofZeros(call))
                        .get(random.below(3)));
            }
        }
        return new Crash(List.of(Profile.values()).get(random.below(Profile.values().length)), point, losses);
    }

    private void makeOne() throws IOException {
        String path = PATHS.get(random.below(PATHS.size()));
        String other = PATHS.get(random.below(PATHS.size()));
        Node file = files.find(path);
        if (file == null) {
            files.create(path, Attributes.of(Attributes.modeOf(Files.createFile(real.resolve(path)))));
        } else if (random.oneIn(8)) {
            files.rename(path, other, false);
            Files.move(real.resolve(path), real.resolve(other), ATOMIC_MOVE);
        } else if (random.oneIn(10)) {
            files.unlink(path);
            Files.delete(real.resolve(path));
        } else if (files.find(other) == null && random.oneIn(4)) {
            files.link(file, other);
            Files.createLink(real.resolve(other), real.resolve(path));
        } else if (random.oneIn(12)) {
            changeAttributes(random.oneIn(4) ? "d" : path);
        } else if (random.oneIn(5)) {
            sync(random.oneIn(3) ? files.get(random.oneIn(2) ? "" : "d") : file);
        } else {
            changeContent(file, real.resolve(path));
        }
    }

    private void changeAttributes(String path) throws IOException {
        int mode = 0700 + random.below(0100);
        files.chmod(files.get(path), mode);
        Attributes.setMode(real.resolve(path), mode);
    }

    private void sync(Node node) {
        Sync.Call kind = random.oneIn(2) ? Sync.Call.FSYNC : Sync.Call.FDATASYNC;
        if (random.oneIn(6)) {
            files.failedSync(kind, node, files.point(), 0, Long.MAX_VALUE, "EIO");
        } else {
            files.sync(kind, node, Math.max(0, files.point() - random.below(2)));
        }
    }

    private void changeContent(Node file, Path path) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(path.toFile(), "rw")) {
            long at = random.oneIn(2) ? content.length() : random.below(9000);
            int length = random.between(1, 5000);
            if (random.oneIn(5)) {
                files.resize(file, "truncate", at);
                content.setLength(at);
            } else if (random.oneIn(8)) {
                files.erase(file, at, at + length);
                content.seek(at);
                content.write(new byte[(int) Math.max(0, Math.min(length, content.length() - at))]);
            } else {
                byte[] data = Outcomes.bytes(Character.toString('a' + random.below(26)), length);
                files.write(file, at, data);
                content.seek(at);
                content.write(data);
                if (random.oneIn(8)) {
                    files.syncRange(Sync.Call.FDATASYNC, file, at, at + length);
                }
            }
            assertThat(Arrays.mismatch(files.read(file, 0, (int) files.size(file)), Files.readAllBytes(path)))
                    .isNegative();
        }
    }
}
