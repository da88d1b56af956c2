package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.random.SeededRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A short seeded program of file calls, on a few names, so that its calls get in each other's way. */
final class RandomProgram {
    private static final List<String> DIRECTORIES = List.of("", "d", "e", "d/e");
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final int PAGE = Profile.EXT4.unit();

    private final SeededRandom random;
    private LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
    private int letters;

    private RandomProgram(SeededRandom random) {
        this.random = random;
    }

    /** With {@code twoDisks}, {@code d} is the second. */
    static FileSystemModel draw(SeededRandom random, boolean twoDisks) {
        RandomProgram program = new RandomProgram(random);
        program.makeStart(twoDisks);
        for (int calls = random.between(2, 22); program.files.point() < calls; ) {
            program.makeCall();
        }
        return program.files.model();
    }

    private void makeStart(boolean twoDisks) {
        if (twoDisks || !random.oneIn(3)) {
            files.mkdir("d", Attributes.of(0755));
        }
        for (int i = random.below(4); i > 0; i--) {
            String path = newPath();
            if (files.find(path) == null) {
                files.write(files.create(path, Attributes.of(0644)), 0, data(random.between(1, 3 * PAGE)));
            }
        }
        files = new LiveFiles(new FileSystemModel(
                files.model().intactAt(files.point()).withDisks(twoDisks ? List.of("d") : List.of()), path -> false));
    }

    private void makeCall() {
        String path = newPath();
        Node file = files.find(path);
        int kind = random.below(20);
        if (kind == 0) {
            changeDirectory();
        } else if (kind < 3) {
            sync(files.get(directory()));
        } else if (file == null) {
            if (random.oneIn(12)) {
                files.symlink("target", path + ".link" + letters++);
            } else if (random.oneIn(2)) {
                files.create(path, Attributes.of(0644));
            }
        } else if (kind < 7) {
            changeName(path, file);
        } else if (kind < 10) {
            sync(file);
        } else if (kind == 10) {
            changeAttribute(random.oneIn(4) ? files.get(directory()) : file);
        } else if (kind < 13) {
            resize(file);
        } else {
            write(file);
        }
    }

    private void changeDirectory() {
        String path = DIRECTORIES.get(random.between(1, 3));
        String other = DIRECTORIES.get(random.between(1, 3));
        if (files.find(path) == null) {
            if (hasParent(path)) {
                files.mkdir(path, Attributes.of(0755));
            }
        } else if (files.model().disks().contains(path)) {
            files.syncfs(files.get(random.oneIn(2) ? path : ""), files.point());
        } else if (files.model().intactAt(files.point()).paths().stream().noneMatch(each -> each.startsWith(path + "/"))
                && random.oneIn(2)) {
            files.unlink(path);
        } else if (files.find(other) == null
                && hasParent(other)
                && onOneDisk(path, other)
                && !other.startsWith(path + "/")) {
            files.rename(path, other, false);
        }
    }

    private boolean onOneDisk(String path, String other) {
        return files.model().start().volumeOf(path) == files.model().start().volumeOf(other);
    }

    private boolean hasParent(String directory) {
        return !directory.contains("/") || files.find("d") != null;
    }

    private void changeName(String path, Node file) {
        String other = newPath();
        if (random.oneIn(4) || !onOneDisk(path, other)) {
            files.unlink(path);
        } else if (files.find(other) == null && random.oneIn(4)) {
            files.link(file, other);
        } else {
            files.rename(path, other, false);
        }
    }

    private void changeAttribute(Node node) {
        if (random.oneIn(2)) {
            files.chmod(node, 0700 + random.below(0100));
        } else {
            files.setAttributes(
                    node,
                    new Attributes(
                            files.mode(node),
                            new TreeMap<>(Map.of("user.a", HexFormat.of().formatHex(data(3))))));
        }
    }

    private void sync(Node node) {
        if (random.oneIn(20)) {
            files.sync(Sync.Call.EVERYTHING, Node.ROOT, files.point());
        } else if (node.isFile() && files.size(node) > 0 && random.oneIn(5)) {
            long from = random.below((int) files.size(node)) / PAGE * (long) PAGE;
            files.msync(node, from, from + PAGE, files.point());
        } else {
            files.sync(random.oneIn(2) ? Sync.Call.FSYNC : Sync.Call.FDATASYNC, node, files.point());
        }
    }

    private void resize(Node file) {
        long offset = offset();
        if (random.oneIn(5) && offset < files.size(file)) {
            files.erase(file, offset, offset + length());
        } else if (random.oneIn(4)) {
            files.resize(file, "fallocate", files.size(file) + length());
        } else {
            files.resize(file, "truncate", random.oneIn(3) ? 0 : offset);
        }
    }

    private void write(Node file) {
        long offset = random.oneIn(2) ? files.size(file) : offset();
        byte[] data = data(length());
        files.write(file, offset, data);
        if (random.oneIn(7)) {
            files.syncRange(
                    random.oneIn(3) ? Sync.Call.FSYNC : Sync.Call.FDATASYNC, file, offset, offset + data.length);
        }
    }

    private long offset() {
        return random.oneIn(2) ? (long) random.below(4) * PAGE : random.below(4 * PAGE);
    }

    private int length() {
        return random.oneIn(3) ? random.between(1, 3) * PAGE : random.between(1, random.oneIn(2) ? 300 : 2 * PAGE);
    }

    private byte[] data(int length) {
        byte[] data = new byte[length];
        Arrays.fill(data, (byte) ('a' + letters++ % 26));
        return data;
    }

    private String directory() {
        String path = DIRECTORIES.get(random.below(DIRECTORIES.size()));
        return files.find(path) == null ? "" : path;
    }

    private String newPath() {
        String directory = directory();
        return (directory.isEmpty() ? "" : directory + "/") + NAMES.get(random.below(directory.isEmpty() ? 3 : 2));
    }
}
