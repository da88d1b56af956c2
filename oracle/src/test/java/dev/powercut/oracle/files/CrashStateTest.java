package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold for any calls, from any start. */
class CrashStateTest {
    @TempDir
    Path temporary;

    @Test
    void withNothingLostTheModelIsTheRealDirectoryAndCanRebuildIt() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            SeededRandom random = new SeededRandom(seed);
            Path real = temporary.resolve("real" + seed);
            FileSystemModel model = RandomCalls.make(RandomCalls.start(temporary, random), real, random);
            assertThat(model.intactAt(0).hash()).isEqualTo(model.start().hash());
            DirectoryImage image = model.intactAt(model.calls().size());
            assertThat(image.differenceFrom(real, path -> false)).isEmpty();
            Path copy = temporary.resolve("copy" + seed);
            image.writeTo(copy);
            assertThat(DirectoryImage.read(copy).hash())
                    .isEqualTo(DirectoryImage.read(real).hash());
            assertThat(DirectoryImage.read(copy).changedPaths(image)).isSubsetOf("");
        }
    }

    @Test
    void aStateIsTheSameAtEveryPointThatItClaimsAndOnlyEqualStatesHashAlike() throws IOException {
        Map<Long, String> contentByHash = new HashMap<>();
        Map<String, Long> hashByContent = new HashMap<>();
        for (int seed = 0; seed < 60; seed++) {
            SeededRandom random = new SeededRandom(seed);
            FileSystemModel model =
                    RandomCalls.make(RandomCalls.start(temporary, random), temporary.resolve("real" + seed), random);
            for (int i = 0; i < 40; i++) {
                Crash crash = RandomCalls.crash(model, random);
                CrashState state = model.after(crash);
                DirectoryImage image = state.image();
                for (int point = state.firstPoint(); point <= state.lastPoint(); point++) {
                    assertThat(model.after(state.movedTo(point)).image().hash())
                            .as("seed %d, %s, moved to %d", seed, crash, point)
                            .isEqualTo(image.hash());
                }
                String content = Outcomes.summary(image, 1)
                        + new TreeMap<>(image.hardLinks)
                        + image.root.mode()
                        + image.inodes().values().stream().map(Inode::mode).toList();
                assertThat(contentByHash
                                .computeIfAbsent(image.hash(), unused -> content)
                                .equals(content))
                        .isTrue();
                assertThat(hashByContent.computeIfAbsent(content, unused -> image.hash()))
                        .isEqualTo(image.hash());
            }
        }
    }

    @Test
    void manySmallWritesToOnePageReadBack() {
        LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        Node file = files.create("f");
        byte[] due = new byte[Page.PAGE];
        SeededRandom random = new SeededRandom(1);
        for (int i = 0; i < 20_000; i++) {
            byte[] data = Outcomes.bytes(Character.toString('a' + i % 26), random.between(1, 9));
            int at = random.below(due.length - data.length);
            files.write(file, at, data);
            System.arraycopy(data, 0, due, at, data.length);
        }
        assertThat(files.read(file, 0, due.length)).isEqualTo(due);
    }
}
