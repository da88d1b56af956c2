package dev.powercut.runner.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A default run relies on this: it looks for failing states under POSIX, and asks afterwards who else can leave them. */
class PosixAllowsAllTest {
    private static final int PAGE = Profile.EXT4.unit();

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EnumSource(names = "POSIX", mode = EnumSource.Mode.EXCLUDE)
    void posixAllowsEveryStateOfARealFileSystem(Profile profile) throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            SeededRandom random = new SeededRandom(seed);
            FileSystemModel model = RandomProgram.draw(random, false);
            Crash crash = crash(model, profile, random);
            DirectoryImage image = model.after(crash).image();
            Path state = temporary.resolve("state");
            image.writeTo(state);
            assertThat(new CrashSearch(model, Profile.POSIX, state).find())
                    .as("seed %d", seed)
                    .isPresent();
            FileTrees.delete(state);
        }
    }

    private static Crash crash(FileSystemModel model, Profile profile, SeededRandom random) {
        List<Loss> losses = new ArrayList<>();
        for (int call = 0; call < model.calls().size(); call++) {
            if (model.calls().get(call) instanceof Write write && random.oneIn(3)) {
                long at = write.offset() + random.below(write.data().length);
                losses.add(
                        random.oneIn(2) ? Loss.missing(call, write, at, at + 1) : Loss.endsAt(call, at / PAGE * PAGE));
            } else if (model.calls().get(call) instanceof Change && random.oneIn(6)) {
                losses.add(model.zeroesPartOfAPage(call) && random.oneIn(2) ? Loss.inPart(call) : Loss.dropped(call));
            }
        }
        return new Crash(profile, model.calls().size(), losses);
    }
}
