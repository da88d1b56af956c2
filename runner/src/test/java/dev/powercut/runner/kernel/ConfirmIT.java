package dev.powercut.runner.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
    void aSaveWithNoFsyncIsConfirmedAndItsFindingStaysAsItIs() throws IOException {
        Programs.assumeStrace();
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
}
