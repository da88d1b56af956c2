package dev.powercut.runner.kernel;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The other direction: steers a real file system to crashes that the model allows, and counts those that it reaches. A
 * miss may be the model's fault or the steering's, so this measures and does not judge.
 */
public final class KernelAgainstModel {
    private KernelAgainstModel() {}

    /** Arguments: a file system, the first seed, how many programs to run, on how many disks, and any word to have the misses shown. */
    public static void main(String[] arguments) throws IOException {
        Profile fileSystem = Profile.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        int first = Integer.parseInt(arguments[1]);
        boolean twoDisks = arguments[3].equals("2");
        int tried = 0;
        int reached = 0;
        try (SteeredDisks disks = new SteeredDisks(fileSystem, Path.of("/dev/shm"), 0)) {
            for (int seed = first; seed < first + Integer.parseInt(arguments[2]); seed++) {
                SeededRandom random = new SeededRandom(seed);
                FileSystemModel model = RandomProgram.draw(random, twoDisks);
                Crash crash = withOneLoss(model, fileSystem, random);
                if (model.after(crash).image().hash()
                        == model.intactAt(crash.point()).hash()) {
                    continue;
                }
                tried++;
                if (new KernelCrash(model, crash, disks).steer() instanceof KernelCrash.Reached) {
                    reached++;
                } else if (arguments.length > 4) {
                    System.out.printf(
                            "seed %d: %s%n  start: %s%n", seed, crash, ModelAgainstKernel.describe(model.start()));
                    model.calls().forEach(call -> System.out.println("  " + call.describe()));
                    System.out.println("  due:  "
                            + ModelAgainstKernel.describe(model.after(crash).image()));
                    System.out.println("  left: " + ModelAgainstKernel.describe(DirectoryImage.read(disks.left())));
                }
            }
        }
        System.out.printf(
                "%s%s: steered to %d of %d states that lose one change%n",
                fileSystem, twoDisks ? ", two disks" : "", reached, tried);
    }

    private static Crash withOneLoss(FileSystemModel model, Profile profile, SeededRandom random) {
        int point = model.calls().size();
        int[] unsynced = IntStream.range(0, point)
                .filter(call -> model.calls().get(call) instanceof Change && model.isUnsynced(profile, call, point))
                .toArray();
        if (unsynced.length == 0) {
            return new Crash(profile, point, List.of());
        }
        int call = unsynced[random.below(unsynced.length)];
        if (model.calls().get(call) instanceof Write write && random.oneIn(2)) {
            long at = write.offset() + random.below(write.data().length);
            return new Crash(profile, point, List.of(Loss.missing(call, write, at, at + 1)));
        }
        return new Crash(profile, point, List.of(Loss.dropped(call)));
    }
}
