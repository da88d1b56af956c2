package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a crash that leaves a given real directory, by asking the model alone. It tries every choice of lost
 * records, and for each that has the right names picks each file's size, then each page, since those are independent.
 */
final class CrashSearch {
    private static final int PAGE = Profile.EXT4.unit();

    private final FileSystemModel model;
    private final Profile profile;
    private final int point;
    private final Path directory;
    private final DirectoryImage real;
    private final List<String> paths;
    private final Map<String, byte[]> contents = new HashMap<>();
    private final List<Integer> records = new ArrayList<>();
    private final Map<Node, List<Integer>> writes = new LinkedHashMap<>();

    CrashSearch(FileSystemModel model, Profile profile, Path directory) throws IOException {
        this.model = model;
        this.profile = profile;
        this.point = model.calls().size();
        this.directory = directory;
        real = DirectoryImage.read(directory);
        paths = real.paths();
        paths.forEach(path -> contents.put(path, real.read(path).orElseThrow()));
        for (int call = 0; call < point; call++) {
            if (model.calls().get(call) instanceof Change change && model.isUnsynced(profile, call, point)) {
                (change instanceof Write ? writes.computeIfAbsent(change.node(), unused -> new ArrayList<>()) : records)
                        .add(call);
            }
        }
    }

    Optional<Crash> find() throws IOException {
        Deque<List<Loss>> choices = new ArrayDeque<>(List.of(List.of()));
        for (List<Loss> lost = choices.poll(); lost != null; lost = choices.poll()) {
            CrashState state = model.after(crash(lost));
            if (hasTheRealNames(state.image())) {
                Crash crash = crash(withWrites(lost));
                if (model.after(crash)
                        .image()
                        .differenceFrom(directory, path -> false)
                        .isEmpty()) {
                    return Optional.of(crash);
                }
            }
            for (int call : records) {
                if (lost.isEmpty() || call > lost.get(lost.size() - 1).call()) {
                    if (state.fateOf(call) == Fate.KEPT) {
                        choices.add(with(lost, List.of(Loss.dropped(call))));
                    }
                    if (model.calls().get(call) instanceof Rename rename
                            && !rename.from().directory().equals(rename.entry().directory())) {
                        choices.add(with(lost, List.of(Loss.inPart(call))));
                    }
                    if (model.zeroesPartOfAPage(call)) {
                        choices.add(with(lost, List.of(Loss.inPart(call))));
                        choices.add(with(lost, List.of(Loss.ofZeros(call))));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private boolean hasTheRealNames(DirectoryImage image) {
        return image.paths().equals(paths)
                && paths.stream().allMatch(path -> {
                    Inode one = image.find(path).orElseThrow();
                    Inode other = real.find(path).orElseThrow();
                    return one.mode() == other.mode() && one.xattrs().equals(other.xattrs());
                });
    }

    private List<Loss> withWrites(List<Loss> lostRecords) {
        List<Loss> lost = lostRecords;
        for (List<Integer> calls : writes.values()) {
            List<List<Loss>> ends = new ArrayList<>();
            TreeMap<Long, List<Integer>> pages = new TreeMap<>();
            for (int call : calls) {
                for (long at = write(call).offset() / PAGE * PAGE;
                        at < write(call).end();
                        at += PAGE) {
                    pages.computeIfAbsent(at, unused -> new ArrayList<>()).add(call);
                }
                for (long at = 0; at < write(call).end(); at += PAGE) {
                    ends.add(List.of(Loss.endsAt(call, at)));
                }
            }
            lost = best(lost, ends);
            for (Map.Entry<Long, List<Integer>> page : pages.descendingMap().entrySet()) {
                List<Loss> all = page.getValue().stream()
                        .map(call -> Loss.missing(call, write(call), page.getKey(), page.getKey() + PAGE))
                        .toList();
                lost = best(
                        lost,
                        IntStream.range(0, all.size())
                                .mapToObj(first -> all.subList(first, all.size()))
                                .toList());
            }
        }
        return lost;
    }

    private Write write(int call) {
        return (Write) model.calls().get(call);
    }

    private List<Loss> best(List<Loss> lost, List<List<Loss>> options) {
        List<Loss> best = lost;
        long least = distance(lost);
        for (int i = 0; i < options.size() && least > 0; i++) {
            List<Loss> more = with(lost, options.get(i));
            long distance = distance(more);
            if (distance < least) {
                best = more;
                least = distance;
            }
        }
        return best;
    }

    /** A wrong size counts for more than any number of wrong pages. */
    private long distance(List<Loss> lost) {
        DirectoryImage image = model.after(crash(lost)).image();
        long distance = 0;
        for (String path : paths) {
            Inode file = image.find(path).orElseThrow();
            byte[] due = contents.get(path);
            if (file.size() != due.length) {
                distance += 1 << 20;
            } else if (file.contentHash() != real.find(path).orElseThrow().contentHash()) {
                byte[] bytes = file.read(0, due.length);
                for (int at = 0; at < due.length; at += PAGE) {
                    int end = Math.min(at + PAGE, due.length);
                    distance += Arrays.equals(bytes, at, end, due, at, end) ? 0 : 1;
                }
            }
        }
        return distance;
    }

    private static List<Loss> with(List<Loss> lost, List<Loss> more) {
        TreeMap<Integer, Loss> all = new TreeMap<>();
        Stream.concat(lost.stream(), more.stream()).forEach(loss -> all.merge(loss.call(), loss, Loss::and));
        return List.copyOf(all.values());
    }

    private Crash crash(List<Loss> lost) {
        return new Crash(profile, point, lost);
    }
}
