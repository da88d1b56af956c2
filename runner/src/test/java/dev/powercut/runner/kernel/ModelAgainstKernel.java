package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs random programs on a real file system, with write-back and commits at random, and cuts the power. The model must
 * allow what is left, under that file system's profile and under POSIX.
 */
public final class ModelAgainstKernel {
    private static final int PAGE = Profile.EXT4.unit();

    private final Profile fileSystem;
    private final SteeredDisks disks;
    private final List<String> story = new ArrayList<>();
    /** How many programs lost something. Only those put the model to a test. */
    int lossy;

    private final Map<KernelDefect, List<Integer>> defects = new TreeMap<>();

    ModelAgainstKernel(Profile fileSystem, SteeredDisks disks) {
        this.fileSystem = fileSystem;
        this.disks = disks;
    }

    /** Arguments: a file system, the first seed, how many programs to run, and on how many disks: 1 or 2. */
    public static void main(String[] arguments) throws IOException {
        Profile fileSystem = Profile.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        int first = Integer.parseInt(arguments[1]);
        int programs = Integer.parseInt(arguments[2]);
        boolean twoDisks = arguments[3].equals("2");
        int unexplained = 0;
        try (SteeredDisks disks = new SteeredDisks(fileSystem, Path.of("/dev/shm"), 0)) {
            ModelAgainstKernel check = new ModelAgainstKernel(fileSystem, disks);
            for (int seed = first; seed < first + programs; seed++) {
                Optional<String> complaint = check.run(seed, twoDisks);
                complaint.ifPresent(System.out::println);
                unexplained += complaint.isPresent() ? 1 : 0;
            }
            System.out.printf(
                    "%s%s: %d programs, %d lost something, %d left what the model does not allow%n",
                    fileSystem, twoDisks ? ", two disks" : "", programs, check.lossy, unexplained);
            check.defects.forEach(
                    (defect, seeds) -> System.out.println("  the kernel's defect " + defect + ": seeds " + seeds));
        }
        System.exit(unexplained == 0 ? 0 : 1);
    }

    /** The program and what it left, if the model does not allow that. */
    Optional<String> run(int seed, boolean twoDisks) throws IOException {
        SeededRandom random = new SeededRandom(seed);
        FileSystemModel model = RandomProgram.draw(random, twoDisks);
        story.clear();
        runAndCut(model, random);
        for (Profile profile : List.of(fileSystem, Profile.POSIX)) {
            Optional<Crash> crash = new CrashSearch(model, profile, disks.left()).find();
            if (crash.isEmpty() && profile.isReal()) {
                Optional<KernelDefect> defect = KernelDefect.explaining(model, fileSystem, disks.left());
                if (defect.isPresent()) {
                    defects.computeIfAbsent(defect.get(), unused -> new ArrayList<>())
                            .add(seed);
                    break;
                }
            }
            if (crash.isEmpty()) {
                return Optional.of("%s, seed %d: not allowed under %s%n  start: %s%n  %s%n  left: %s"
                        .formatted(
                                fileSystem,
                                seed,
                                profile,
                                describe(model.start()),
                                String.join("\n  ", story),
                                describe(DirectoryImage.read(disks.left()))));
            }
            lossy += profile.isReal() && !crash.get().losses().isEmpty() ? 1 : 0;
        }
        return Optional.empty();
    }

    private void runAndCut(FileSystemModel model, SeededRandom random) throws IOException {
        int point = model.calls().size();
        int calm = random.between(2, 12);
        disks.startWith(model.start(), true);
        try (RealCalls calls = new RealCalls(model, point, disks, !random.oneIn(4))) {
            for (int call = 0; call < point; call++) {
                calls.make(call);
                calls.closeUnusedFrom(call + 1);
                story.add(model.calls().get(call).describe());
                while (random.oneIn(call == point - 1 ? 2 : calm)) {
                    actAsTheKernel(model.intactAt(call + 1), random);
                }
            }
            disks.cutPower();
        }
        disks.restorePower();
    }

    private void actAsTheKernel(DirectoryImage now, SeededRandom random) throws IOException {
        List<String> files = now.paths().stream()
                .filter(path -> now.find(path).orElseThrow().size() > 0)
                .toList();
        if (files.isEmpty() || random.oneIn(3)) {
            story.add("  (commit)");
            disks.commit(disks.volumes() == 1 ? 0 : random.below(disks.volumes()));
            return;
        }
        String path = files.get(random.below(files.size()));
        long from = random.below((int) now.find(path).orElseThrow().size()) / PAGE * (long) PAGE;
        long length = (long) random.between(1, random.oneIn(2) ? 1 : 6) * PAGE;
        Path file = disks.directory(now.volumeOf(path)).resolve(path);
        boolean race = random.oneIn(4);
        story.add("  (write-back of %s, %d bytes at %d%s)"
                .formatted(path, length, from, race ? ", racing a commit" : ""));
        if (race) {
            XfsIo.run(
                    List.of("sync_range -w " + from + " " + length, "file 0", "fsync"),
                    disks.newFile(now.volumeOf(path)),
                    file);
        } else {
            XfsIo.writeBack(file, from, length);
        }
    }

    /** Each file as runs of equal bytes, such as {@code a4096 _100}, where _ is a zero. */
    static String describe(DirectoryImage image) {
        StringJoiner all = new StringJoiner("; ");
        for (String path : Stream.concat(Stream.of(""), image.paths().stream()).toList()) {
            Inode inode = image.find(path).orElseThrow();
            StringBuilder text =
                    new StringBuilder(path + " " + (inode.mode() < 0 ? "" : Integer.toOctalString(inode.mode())));
            text.append(inode.xattrs().isEmpty() ? "" : inode.xattrs());
            byte[] bytes = image.read(path).orElseThrow();
            for (int first = 0, next = 1; first < bytes.length; next++) {
                if (next == bytes.length || bytes[next] != bytes[first]) {
                    text.append(' ')
                            .append(bytes[first] == 0 ? '_' : (char) bytes[first])
                            .append(next - first);
                    first = next;
                }
            }
            all.add(text);
        }
        return all.toString();
    }
}
