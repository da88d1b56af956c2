package dev.powercut.oracle.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.image.Times;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A recording and one crash of it, as a file. After the line {@code powercut calls 2} comes a gzip stream, written as
 * {@link CallCodec} does:
 *
 * <pre>
 * start   the starting image's directory, relative to the file's, or "" if it is empty; the CRC-32C of what it holds
 * disks   their count, then each path
 * calls   their count, then each, with its time
 * crash   the profile, the point, the count of losses, then of each: call, whole, size, the missing sectors as bits
 * </pre>
 *
 * <p>Version 1 has no disks and no times, and its checksum takes in the holes.
 */
public record SavedCrash(FileSystemModel model, Crash crash) {
    private static final String NAME = "powercut calls ";
    private static final List<String> HEADERS = List.of(NAME + "1\n", NAME + "2\n");
    private static final String HEADER = HEADERS.get(1);
    private static final int SUMMED_AT_ONCE = 1 << 20;

    /**
     * Creates {@code file} and, if the recording has a starting image, {@code startDirectory}. If that exists it must
     * hold the same image, which several files can so share.
     */
    public void write(Path file, Path startDirectory) throws IOException {
        boolean empty = model.start().hash() == DirectoryImage.EMPTY.hash();
        if (!empty && !Files.exists(startDirectory)) {
            model.start().writeTo(startDirectory);
        } else if (!empty
                && model.start().differenceFrom(startDirectory, path -> false).isPresent()) {
            throw new IOException(startDirectory + " holds another starting image");
        }
        Path way = file.toAbsolutePath()
                .resolveSibling("")
                .normalize()
                .relativize(startDirectory.toAbsolutePath().normalize());
        try (OutputStream raw = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            raw.write(HEADER.getBytes(US_ASCII));
            try (DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(raw, 1 << 16)))) {
                CallCodec.put(
                        out,
                        empty ? "" : RawNames.exactly(way),
                        empty ? 0 : checksum(DirectoryImage.read(startDirectory), HEADERS.size()));
                out.writeInt(model.disks().size());
                CallCodec.put(out, model.disks().toArray());
                out.writeInt(model.calls().size());
                for (int call = 0; call < model.calls().size(); call++) {
                    CallCodec.write(out, model.calls().get(call));
                    out.writeLong(model.timeOf(call));
                }
                CallCodec.put(
                        out,
                        crash.profile().name(),
                        crash.point(),
                        crash.losses().size());
                for (Loss loss : crash.losses()) {
                    CallCodec.put(
                            out,
                            loss.call(),
                            loss.whole(),
                            loss.size(),
                            loss.missing().toByteArray());
                }
            }
        }
    }

    /** The starting image's directory must stay as it is while the model is in use. */
    public static SavedCrash read(Path file, Predicate<String> scratch) throws IOException {
        try (InputStream raw = Files.newInputStream(file)) {
            String header = new String(raw.readNBytes(HEADER.length()), ISO_8859_1);
            if (!HEADERS.contains(header)) {
                throw new IOException(
                        file + (header.startsWith(NAME) ? " is from a later Powercut" : " holds no recording"));
            }
            return read(
                    file,
                    HEADERS.indexOf(header) + 1,
                    new DataInputStream(new BufferedInputStream(new GZIPInputStream(raw, 1 << 16))),
                    scratch);
        } catch (EOFException | ZipException | IllegalArgumentException e) {
            throw new IOException(file + " is damaged", e);
        }
    }

    private static SavedCrash read(Path file, int version, DataInputStream in, Predicate<String> scratch)
            throws IOException {
        String way = CallCodec.text(in);
        long checksum = in.readLong();
        List<String> disks = new ArrayList<>();
        for (int count = version > 1 ? in.readInt() : 0; count > 0; count--) {
            disks.add(CallCodec.text(in));
        }
        CallCodec codec = new CallCodec(in, version);
        List<FileCall> calls = new ArrayList<>();
        List<Long> times = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            calls.add(codec.read());
            times.add(version > 1 ? in.readLong() : Times.UNKNOWN);
        }
        Profile profile = Profile.valueOf(CallCodec.text(in));
        int point = in.readInt();
        List<Loss> losses = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            losses.add(new Loss(in.readInt(), in.readBoolean(), in.readLong(), BitSet.valueOf(CallCodec.bytes(in))));
        }
        // Only at its end does gzip check the stream, so nothing is believed before.
        if (in.read() >= 0) {
            throw new ZipException("bytes after the crash");
        }
        Path directory = file.resolveSibling(RawNames.path(way));
        DirectoryImage start = way.isEmpty() ? DirectoryImage.EMPTY : DirectoryImage.read(directory);
        if (!way.isEmpty() && checksum(start, version) != checksum) {
            throw new IOException(directory + " is no longer the starting image: a name, link, mode or byte differs");
        }
        FileSystemModel model = new FileSystemModel(disks.isEmpty() ? start : start.withDisks(disks), scratch);
        for (int call = 0; call < calls.size(); call++) {
            model.add(calls.get(call), times.get(call));
        }
        return new SavedCrash(model, new Crash(profile, point, losses));
    }

    /** Not the image's own hash, which a later version may work out otherwise. */
    private static long checksum(DirectoryImage image, int version) throws IOException {
        CRC32C crc = new CRC32C();
        DataOutputStream out = new DataOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
        for (Map.Entry<String, Inode> entry : image.inodes().entrySet()) {
            Inode inode = entry.getValue();
            CallCodec.put(
                    out,
                    entry.getKey(),
                    image.hardLinks.getOrDefault(entry.getKey(), ""),
                    inode.type().name());
            CallCodec.put(
                    out,
                    inode.target(),
                    inode.mode(),
                    inode.attributes.userXattrs().toString(),
                    inode.size());
            for (long at : version == 1
                    ? LongStream.iterate(0, next -> next < inode.size(), next -> next + SUMMED_AT_ONCE)
                            .toArray()
                    : inode.content.chunksWithData(SUMMED_AT_ONCE)) {
                byte[] bytes = inode.read(at, (int) Math.min(SUMMED_AT_ONCE, inode.size() - at));
                if (version == 1) {
                    out.write(bytes);
                } else if (!Arrays.equals(bytes, new byte[bytes.length])) {
                    // An archive may have filled the holes since.
                    CallCodec.put(out, at, bytes);
                }
            }
        }
        return crc.getValue();
    }
}
