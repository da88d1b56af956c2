package dev.powercut.runner.junit;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A number in a file, which is replaced for each change. */
record Counter(Path dir, boolean syncsItsDirectory) {
    int get() throws IOException {
        return Files.exists(dir.resolve("count")) ? Integer.parseInt(Files.readString(dir.resolve("count"))) : 0;
    }

    int add(int amount) throws IOException {
        int sum = get() + amount;
        try (FileChannel draft = FileChannel.open(dir.resolve("draft"), CREATE, WRITE, TRUNCATE_EXISTING)) {
            draft.write(StandardCharsets.UTF_8.encode(Integer.toString(sum)));
            draft.force(true);
        }
        Files.move(dir.resolve("draft"), dir.resolve("count"), StandardCopyOption.ATOMIC_MOVE);
        if (syncsItsDirectory) {
            try (FileChannel directory = FileChannel.open(dir)) {
                directory.force(true);
            }
        }
        return sum;
    }
}
