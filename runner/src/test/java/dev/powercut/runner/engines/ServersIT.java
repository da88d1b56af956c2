package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of the guide to servers, cut down to a few operations. */
class ServersIT {
    private static final String GUIDE = "servers.md";

    @TempDir
    Path dir;

    @Test
    void redisSurvivesKillsAndLosesDataWithoutItsFsync() throws IOException {
        Programs.assumeRuns("redis-server --version");
        provide(Library.JEDIS);
        String command = Manual.blocks(GUIDE, "sh").get(0).strip().replace("--port", "--hz 500 --port");

        assertThat(Manual.run(command.replace("powercut", "kill --dir kills --rounds 1"), dir)
                        .expect(0)
                        .out())
                .contains("PASS");
        String unsynced =
                command.replace("always", "no") + " --ops 2 --value-size 9-9 --writers 1 --states 8 --fs ext4";
        assertThat(Manual.run(unsynced, dir).expect(1).out()).contains("no fsync of \"appendonlydir/");
    }

    @Test
    void aClientThatIsNeverLetInSaysWhy() throws IOException {
        Programs.assumeRuns("redis-server --version");
        provide(Library.JEDIS);
        String command = Manual.blocks(GUIDE, "sh").get(0).strip().replace("--port", "--requirepass secret --port");

        assertThat(Manual.run(command + " --timeout 2", dir).expect(2).err()).contains("the client got", "NOAUTH");
    }

    @Test
    void postgresSurvivesAKill() throws IOException {
        String programs = "PATH=$PATH:$(echo /usr/lib/postgresql/*/bin | tr ' ' :); ";
        Programs.assumeRuns(programs + "initdb --version");
        provide(Library.POSTGRESQL);
        Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxrwxrwx"));
        String asNobody = System.getProperty("user.name").equals("root")
                ? "XDG_CACHE_HOME=$PWD/cache setpriv --reuid 65534 --regid 65534 --clear-groups "
                : "";
        String command = Manual.blocks(GUIDE, "sh")
                .get(1)
                .replace("powercut", "kill --dir kills --rounds 1")
                .replace("--fs ext4", "");

        assertThat(Manual.run(programs + asNobody + command, dir).expect(0).out())
                .contains("PASS");
    }

    private void provide(Library library) throws IOException {
        Path lib = Files.createDirectory(dir.resolve("lib"));
        for (String jar : library.classPath().split(File.pathSeparator, -1)) {
            Files.copy(Path.of(jar), lib.resolve(Path.of(jar).getFileName()));
        }
    }
}
