package dev.powercut.runner.gallery.replicated;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * What one replica keeps on its disk. Every method returns only once its change is durable.
 *
 * <p>{@code vote} and {@code checkpoint} are one frame each, and are replaced by a rename. {@code log} has a frame for
 * each entry, with its index. A frame is a length, a checksum and the bytes.
 */
final class ReplicaFiles {
    private static final int HEADER = 8;

    private interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    private final Path dir;
    private FileChannel log;

    /** The entries after the checkpoint, and where each starts in the log. */
    private final List<Entry> entries = new ArrayList<>();

    private final List<Long> offsets = new ArrayList<>();
    long term;
    int votedFor;
    Checkpoint checkpoint = new Checkpoint(0, 0, Map.of());

    ReplicaFiles(Path dir) throws IOException {
        this.dir = dir;
        if (Files.exists(dir.resolve("vote"))) {
            DataInputStream in = readWhole("vote");
            term = in.readLong();
            votedFor = in.readInt();
        }
        if (Files.exists(dir.resolve("checkpoint"))) {
            checkpoint = Checkpoint.read(readWhole("checkpoint"));
        }
        // After a kill, what we have just read may not be durable yet.
        syncDirectory();
        rewriteLog(readLog());
    }

    /** The log ends at a torn frame. It may reach back before the checkpoint, and then counts only if they agree. */
    private List<Entry> readLog() throws IOException {
        Path file = dir.resolve("log");
        ByteBuffer bytes = ByteBuffer.wrap(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
        List<Entry> found = new ArrayList<>();
        for (DataInputStream in = nextFrame(bytes); in != null; in = nextFrame(bytes)) {
            long index = in.readLong();
            Entry entry = Entry.read(in);
            if (index == checkpoint.index() && entry.term() != checkpoint.term()) {
                break;
            } else if (index == checkpoint.index() + found.size() + 1) {
                found.add(entry);
            }
        }
        return found;
    }

    long lastIndex() {
        return checkpoint.index() + entries.size();
    }

    /** From the checkpoint's index on. */
    long termAt(long index) {
        return index == checkpoint.index() ? checkpoint.term() : entryAt(index).term();
    }

    Entry entryAt(long index) {
        return entries.get(position(index));
    }

    List<Entry> entriesFrom(long index) {
        return List.copyOf(entries.subList(position(index), entries.size()));
    }

    private int position(long index) {
        return (int) (index - checkpoint.index() - 1);
    }

    void saveVote(long newTerm, int candidate) throws IOException {
        replace("vote", frame(out -> {
            out.writeLong(newTerm);
            out.writeInt(candidate);
        }));
        term = newTerm;
        votedFor = candidate;
    }

    void append(List<Entry> more) throws IOException {
        write(log, framesOf(more, log.position()));
        log.force(false);
    }

    void truncateFrom(long index) throws IOException {
        log.truncate(offsets.get(position(index)));
        // Or old frames could show through behind new ones.
        log.force(false);
        offsets.subList(position(index), offsets.size()).clear();
        entries.subList(position(index), entries.size()).clear();
    }

    /** The checkpoint is durable before the log gives up the entries that it stands for. */
    void saveCheckpoint(Checkpoint next) throws IOException {
        boolean agrees = next.index() <= lastIndex() && termAt(next.index()) == next.term();
        List<Entry> rest = agrees ? entriesFrom(next.index() + 1) : List.of();
        replace("checkpoint", frame(next::writeTo));
        checkpoint = next;
        log.close();
        rewriteLog(rest);
    }

    private void rewriteLog(List<Entry> kept) throws IOException {
        entries.clear();
        offsets.clear();
        replace("log", framesOf(kept, 0));
        log = FileChannel.open(dir.resolve("log"), WRITE);
        log.position(log.size());
    }

    /** Takes the entries up, as lying in the log from {@code start} on. */
    private byte[] framesOf(List<Entry> more, long start) throws IOException {
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        for (Entry entry : more) {
            entries.add(entry);
            offsets.add(start + frames.size());
            frames.write(frame(out -> {
                out.writeLong(lastIndex());
                entry.writeTo(out);
            }));
        }
        return frames.toByteArray();
    }

    private void replace(String name, byte[] bytes) throws IOException {
        Path temporary = dir.resolve(name + ".tmp");
        try (FileChannel file = FileChannel.open(temporary, CREATE, WRITE, TRUNCATE_EXISTING)) {
            write(file, bytes);
            file.force(true);
        }
        Files.move(temporary, dir.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        syncDirectory();
    }

    private void syncDirectory() throws IOException {
        try (FileChannel directory = FileChannel.open(dir)) {
            directory.force(true);
        }
    }

    private static void write(FileChannel file, byte[] bytes) throws IOException {
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            file.write(rest);
        }
    }

    private DataInputStream readWhole(String name) throws IOException {
        DataInputStream in = nextFrame(ByteBuffer.wrap(Files.readAllBytes(dir.resolve(name))));
        if (in == null) {
            throw new IOException(name + " is damaged");
        }
        return in;
    }

    private static byte[] frame(Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.writeTo(new DataOutputStream(bytes));
        byte[] body = bytes.toByteArray();
        return ByteBuffer.allocate(HEADER + body.length)
                .putInt(body.length)
                .putInt(checksum(body))
                .put(body)
                .array();
    }

    /** Null if no whole frame follows. */
    private static DataInputStream nextFrame(ByteBuffer bytes) {
        int length = bytes.remaining() < HEADER ? 0 : bytes.getInt();
        if (length <= 0 || length > bytes.remaining() - Integer.BYTES) {
            return null;
        }
        int expected = bytes.getInt();
        byte[] body = new byte[length];
        bytes.get(body);
        return checksum(body) == expected ? new DataInputStream(new ByteArrayInputStream(body)) : null;
    }

    private static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
