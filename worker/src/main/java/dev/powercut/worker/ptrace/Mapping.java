package dev.powercut.worker.ptrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The addresses {@code start} to {@code end} of a process show a file from {@code offset} on. */
public record Mapping(long start, long end, boolean shared, long offset, long inode, String path) {
    /** Those of files, by address. None if the thread is gone. */
    public static List<Mapping> allOf(Tracee tracee) {
        List<Mapping> mappings = new ArrayList<>();
        try {
            for (String line : Files.readAllLines(Path.of(tracee.proc, "maps"), ISO_8859_1)) {
                int path = line.indexOf('/');
                if (path > 0) {
                    mappings.add(parse(line, path));
                }
            }
        } catch (IOException gone) {
            // See above.
        }
        return mappings;
    }

    /** As in {@code 7f00-7f80 rw-s 00000000 00:1a 4711 /path}. */
    private static Mapping parse(String line, int path) {
        String[] fields = line.split(" ", 6);
        int dash = fields[0].indexOf('-');
        return new Mapping(
                Long.parseUnsignedLong(fields[0], 0, dash, 16),
                Long.parseUnsignedLong(fields[0], dash + 1, fields[0].length(), 16),
                fields[1].endsWith("s"),
                Long.parseUnsignedLong(fields[2], 16),
                Long.parseUnsignedLong(fields[4]),
                line.substring(path));
    }

    /** The parts of shared mappings that lie in a range of addresses. */
    public static List<Mapping> sharedWithin(Tracee tracee, long from, long length) {
        long to = from + length;
        return allOf(tracee).stream()
                .filter(each -> each.shared && each.start < to && from < each.end)
                .map(each -> each.part(Math.max(from, each.start), Math.min(to, each.end)))
                .toList();
    }

    private Mapping part(long from, long to) {
        return new Mapping(from, to, shared, offset + from - start, inode, path);
    }
}
