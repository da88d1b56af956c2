package dev.powercut.runner.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --confirm}, from a finding to the kernel's word on it. */
class ConfirmIT {
    @TempDir
    Path dir;

    private Run program(Object... arguments) {
        return Run.jarIn(dir, "torture", "program", List.of(arguments));
    }

    @Test
    void aCheckpointThatOneDiskSavesLosesItsRecordOnTwo() throws IOException {
        KernelTest.assumeMountable(Profile.EXT4);
        String observe = "cat data 2>/dev/null || cat wal/log";
        List<String> checkpoint = List.of(
                "--fs",
                "ext4",
                "--setup",
                "mkdir -p wal; echo record > wal/log; echo record > new",
                "--observe",
                observe,
                "--step",
                "mv new data && rm wal/log && sync wal");
        program(checkpoint.toArray()).expect(0);
        program(Stream.concat(Stream.of("--disk", "wal"), checkpoint.stream()).toArray())
                .expect(1);

        assertThat(program("--confirm", dir.resolve("powercut-out/finding-1"), "--observe", observe)
                        .expect(1)
                        .out())
                .contains("CONFIRMED: real ext4 left this very state, and");
    }

    @Test
    void aSaveWithNoFsyncIsConfirmedAndItsFindingStaysAsItIs() throws IOException {
        KernelTest.assumeMountable(Profile.XFS);
        program("--setup", "echo old > config", "--step", "echo new > tmp && mv tmp config && sync .", "--fs", "xfs")
                .expect(1);
        Path kept = dir.resolve("powercut-out/finding-1");
        long before = DirectoryImage.read(kept).hash();

        assertThat(program("--confirm", kept, "--fs", "xfs").expect(1).out())
                .containsIgnoringCase("confirmed")
                .contains("xfs");
        assertThat(program("--confirm", kept, "--fs", "posix").expect(2).err()).hasLineCount(1);
        assertThat(DirectoryImage.read(kept).hash()).isEqualTo(before);
    }

    @Test
    void aMisspeltObserverConfirmsNothing() {
        program(
                        "--setup",
                        "echo old > config",
                        "--step",
                        "echo new > config",
                        "--observe",
                        "cat config",
                        "--then",
                        "true")
                .expect(1);
        assertThat(program("--confirm", "powercut-out/finding-1", "--observe", "cat cofnig")
                        .expect(2)
                        .err())
                .contains("fails on an intact copy too");
    }
}
