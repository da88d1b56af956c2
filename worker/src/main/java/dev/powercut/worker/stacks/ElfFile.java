package dev.powercut.worker.stacks;

import dev.powercut.oracle.image.RawNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A 64-bit program or library. Methods throw {@link IndexOutOfBoundsException} for one that is damaged. */
final class ElfFile {
    private static final int MAGIC = 0x464c457f;
    private static final int LOADED = 1;
    private static final int FRAME_INDEX = 0x6474e550;
    private static final int SYMBOLS = 2;
    private static final int DYNAMIC_SYMBOLS = 11;
    private static final int FUNCTION = 2;
    private static final int SEGMENT_BYTES = 56;
    private static final int SECTION_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;

    final ByteBuffer bytes;

    private final Map<Long, String> functions = new HashMap<>();

    private ElfFile(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    static Optional<ElfFile> read(String path) {
        try (FileChannel file = FileChannel.open(RawNames.path(path))) {
            ByteBuffer bytes = file.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(file.size(), Integer.MAX_VALUE))
                    .order(ByteOrder.LITTLE_ENDIAN);
            return bytes.limit() > 64 && bytes.getInt(0) == MAGIC ? Optional.of(new ElfFile(bytes)) : Optional.empty();
        } catch (IOException removed) {
            return Optional.empty();
        }
    }

    /** The address that the file's own tables use for a place in it. */
    long addressOf(long offset) {
        return segments(LOADED)
                .filter(at ->
                        offset >= bytes.getLong(at + 8) && offset < bytes.getLong(at + 8) + bytes.getLong(at + 32))
                .mapToLong(at -> offset - bytes.getLong(at + 8) + bytes.getLong(at + 16))
                .findFirst()
                .orElse(offset);
    }

    /** Where {@code .eh_frame_hdr} is in the file; negative if there is none. */
    int frameIndex() {
        return segments(FRAME_INDEX)
                .map(at -> (int) bytes.getLong(at + 8))
                .findFirst()
                .orElse(-1);
    }

    private IntStream segments(int type) {
        return IntStream.range(0, bytes.getChar(56))
                .map(i -> (int) bytes.getLong(32) + i * SEGMENT_BYTES)
                .filter(at -> bytes.getInt(at) == type);
    }

    /** Empty if the file has no name for it. */
    String functionAt(long address) {
        return functions.computeIfAbsent(address, this::search);
    }

    private String search(long address) {
        int sections = (int) bytes.getLong(40);
        for (int section = sections; section < sections + bytes.getChar(60) * SECTION_BYTES; section += SECTION_BYTES) {
            if (bytes.getInt(section + 4) == SYMBOLS || bytes.getInt(section + 4) == DYNAMIC_SYMBOLS) {
                int names = (int) bytes.getLong(sections + bytes.getInt(section + 40) * SECTION_BYTES + 24);
                int first = (int) bytes.getLong(section + 24);
                for (int at = first; at < first + bytes.getLong(section + 32); at += SYMBOL_BYTES) {
                    long within = address - bytes.getLong(at + 8);
                    if ((bytes.get(at + 4) & 0xf) == FUNCTION && within >= 0 && within < bytes.getLong(at + 16)) {
                        return stringIn(bytes.duplicate().position(names + bytes.getInt(at)));
                    }
                }
            }
        }
        return "";
    }

    static String stringIn(ByteBuffer from) {
        StringBuilder text = new StringBuilder();
        for (byte next = from.get(); next != 0; next = from.get()) {
            text.append((char) (next & 0xff));
        }
        return text.toString();
    }
}
