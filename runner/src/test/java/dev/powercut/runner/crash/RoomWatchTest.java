package dev.powercut.runner.crash;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomWatchTest {
    @TempDir
    Path temporary;

    @Test
    void aRefusedRequestForRoomIsNoVerdict() {
        try (RoomWatch watch = new RoomWatch(List.of(temporary))) {
            watch.requireRoom("bad checksum");
            assertThatThrownBy(() -> watch.requireRoom("fallocate: No space left on device"))
                    .isInstanceOf(CannotRunException.class);
        }
    }

    @Test
    void aDiskThatWasFullForAWhileIsNoVerdict() throws IOException {
        assumeTrue(
                SystemTool.succeeds("mount", "-t", "tmpfs", "-o", "size=1m", "small", temporary.toString()),
                "skipped: it takes root to mount");
        try (RoomWatch watch = new RoomWatch(List.of(temporary))) {
            watch.requireRoom("");
            SystemTool.run("sh", "-c", "head -c 2M /dev/zero > \"$0\"; sleep 0.5; rm \"$0\"", temporary + "/f");
            assertThatThrownBy(() -> watch.requireRoom("")).hasMessageContaining("ran out of room");
        } finally {
            SystemTool.run("umount", "--lazy", temporary.toString());
        }
    }
}
