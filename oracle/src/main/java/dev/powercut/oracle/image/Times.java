package dev.powercut.oracle.image;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Modification times, in nanoseconds since 1970. A machine takes minutes to come back from a power loss, and a lock that
 * goes stale has done so by then. We cannot put the clock forward, so the files of a state are dated back.
 */
public final class Times {
    /** It is not set, so the file is as old as its copy. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private static final long DOWNTIME = TimeUnit.MINUTES.toNanos(10);
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);
    private static final long LONG_AGO = now() - 2 * HOUR;

    private Times() {}

    public static long now() {
        return FileTime.from(Instant.now()).to(NANOSECONDS);
    }

    static long of(BasicFileAttributes file) {
        return file.lastModifiedTime().to(NANOSECONDS);
    }

    /** Times keep their order. One that is hours from now was chosen by a program, or is stale anyway, and stays. */
    static long afterRestart(long time) {
        if (time <= LONG_AGO || time > now() + HOUR) {
            return time;
        }
        return time - Math.min(DOWNTIME, (time - LONG_AGO) / (HOUR / DOWNTIME));
    }

    /** Of a link, and not of what it points to. */
    public static void set(Path path, long time) throws IOException {
        if (time != UNKNOWN) {
            Files.getFileAttributeView(path, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                    .setTimes(FileTime.from(time, NANOSECONDS), null, null);
        }
    }
}
