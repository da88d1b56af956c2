package dev.powercut.oracle.files;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkingDirectoryTest {
    private static final int LARGE = 100 * Page.PAGE;

    static final class InMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context) throws IOException {
            return Files.createTempDirectory(Path.of("/dev/shm"), "junit");
        }
    }

    @TempDir
    Path onDisk;

    @TempDir(factory = InMemory.class)
    Path inMemory;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itBecomesEachStateWhateverTheLastProgramDid(boolean tmpfs) throws IOException {
        try (WorkingDirectory directory = new WorkingDirectory((tmpfs ? inMemory : onDisk).resolve("a b"))) {
            for (int seed = 0; seed < 8; seed++) {
                SeededRandom random = new SeededRandom(seed);
                Path start = Files.createDirectory(inMemory.resolve("start" + seed));
                Files.write(start.resolve("a"), Outcomes.bytes("x", LARGE));
                Files.write(start.resolve("b"), Outcomes.bytes("y", LARGE));
                FileSystemModel model =
                        RandomCalls.make(DirectoryImage.read(start), inMemory.resolve("real" + seed), random);
                for (int i = 0; i < 40; i++) {
                    DirectoryImage image =
                            model.after(RandomCalls.crash(model, random)).image();
                    for (int round = 0; round < 2; round++) {
                        directory.become(image);
                        // A look counts as an access, which would cover up for a change that goes unnoticed.
                        if (round == 1 || random.oneIn(3)) {
                            assertThat(image.differenceFrom(directory.path(), path -> false))
                                    .as("seed %d, state %d", seed, i)
                                    .isEmpty();
                        }
                        if (!image.paths().isEmpty() && random.oneIn(2)) {
                            String victim =
                                    image.paths().get(random.below(image.paths().size()));
                            meddle(directory.path().resolve(victim), random);
                        }
                    }
                }
            }
        }
        assertThat((tmpfs ? inMemory : onDisk).resolve("a b")).doesNotExist();
    }

    private void meddle(Path path, SeededRandom random) throws IOException {
        switch (random.below(Files.isDirectory(path) ? 4 : 7)) {
            case 0 -> Attributes.setMode(path, 0500);
            case 1 -> {
                FileTrees.delete(path);
                Files.createSymbolicLink(path, onDisk);
            }
            case 2 -> Files.move(path, path.resolveSibling("moved"));
            case 3 -> Files.createDirectory(path.resolveSibling("new"));
            case 4 -> Files.createLink(path.resolveSibling("linked"), path);
            case 5 -> {
                FileTime modified = Files.getLastModifiedTime(path);
                try (FileChannel file = FileChannel.open(path, WRITE)) {
                    file.write(ByteBuffer.wrap(new byte[] {'!'}), random.below(LARGE + 9000));
                }
                Files.setLastModifiedTime(path, modified);
            }
            default -> storeAfterReading(path);
        }
    }

    private static void storeAfterReading(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
            MappedByteBuffer mapping = file.map(FileChannel.MapMode.READ_WRITE, 0, Math.max(1, file.size()));
            mapping.put(0, (byte) (mapping.get(0) + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyWhatChangedIsWritten(boolean tmpfs) throws IOException {
        Path start = Files.createDirectory(onDisk.resolve("start"));
        Files.write(start.resolve("large"), Outcomes.bytes("x", LARGE));
        Files.writeString(start.resolve("small"), "s");
        LiveFiles files = new LiveFiles(new FileSystemModel(DirectoryImage.read(start), path -> false));
        files.write(files.get("large"), 5000, new byte[] {'y'});
        try (WorkingDirectory directory = new WorkingDirectory((tmpfs ? inMemory : onDisk).resolve("work"))) {
            directory.become(files.model().start());
            Path large = directory.path().resolve("large");
            Object small = Files.getAttribute(directory.path().resolve("small"), "unix:ctime");
            try (FileChannel sameInode = FileChannel.open(large)) {
                directory.become(files.model().intactAt(files.point()));
                storeAfterReading(large);
                directory.become(files.model().intactAt(files.point()));
                ByteBuffer bytes = ByteBuffer.allocate(LARGE);
                sameInode.read(bytes);
                assertThat(new byte[] {bytes.get(0), bytes.get(5000)}).containsExactly('x', 'y');
            }
            assertThat(Files.getAttribute(directory.path().resolve("small"), "unix:ctime"))
                    .isEqualTo(small);
        }
    }

    @Test
    void aDirectoryThatExistsIsRefusedAndLeftAlone() throws IOException {
        try (WorkingDirectory directory = new WorkingDirectory(onDisk)) {
            assertThatThrownBy(() -> directory.become(DirectoryImage.EMPTY)).isInstanceOf(IOException.class);
        }
        assertThat(onDisk).exists();
    }
}
