package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;

import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the disk holds: durable sectors, and the volatile cache above them. Only written sectors take memory. */
final class Medium {
    private static final int PAGE = 256;

    /** 64 MiB. A full cache writes its oldest entry back, as a real one does. */
    private static final int CACHE_SECTORS = 16384;

    private final SectorPool pool;

    /** For a copy: the medium whose durable sectors show wherever this one holds nothing. */
    private final @Nullable Medium original;

    private final List<Sector> readFromOriginal = new ArrayList<>();

    private final Sector[] @Nullable [] pages;
    private final List<Sector> written = new ArrayList<>();
    private final ArrayDeque<PendingWrite> cache = new ArrayDeque<>();
    private int cachedSectors;
    private long completedWrites;

    Medium(long deviceBytes, SectorPool pool, @Nullable Medium original) {
        this.original = original;
        this.pool = pool;
        pages = new Sector[(int) (deviceBytes / SECTOR / PAGE) + 1][];
    }

    @Nullable
    Sector find(long offset) {
        int index = (int) (offset / SECTOR);
        Sector[] page = pages[index / PAGE];
        return page == null ? null : page[index % PAGE];
    }

    void read(long offset, byte[] into, int from) {
        Sector sector = find(offset);
        SectorBytes bytes = sector == null ? null : sector.cached != null ? sector.cached : sector.durable;
        Sector below = bytes == null && original != null ? original.find(offset) : null;
        if (below != null && below.durable != null) {
            readFromOriginal.add(below);
            bytes = below.durable;
        }
        (bytes == null ? SectorBytes.ZEROS : bytes).copyTo(into, from);
    }

    List<Sector> readFromOriginal() {
        return readFromOriginal;
    }

    /** Gives a copy durable bytes of its own for a sector of the original. */
    Sector detach(Sector below) {
        Sector sector = findOrAdd(below.offset);
        sector.durable = copyOf(below.durable);
        return sector;
    }

    /** As {@link #begin}, for a write to the original. */
    PendingWrite beginAgain(PendingWrite other) {
        PendingWrite write = new PendingWrite(other.request, other.sectors.length * SECTOR);
        for (int i = 0; i < write.sectors.length; i++) {
            write.sectors[i] = findOrAdd(other.sectors[i].offset);
            write.bytes[i] = copyOf(other.bytes[i]);
        }
        return write;
    }

    private @Nullable SectorBytes copyOf(@Nullable SectorBytes bytes) {
        if (bytes == null) {
            return null;
        }
        SectorBytes copy = pool.take();
        copy.copyFrom(bytes);
        return copy;
    }

    /** Takes a copy of the bytes, and claims their sectors until {@link #complete}. */
    PendingWrite begin(Object request, long offset, byte[] source, int from, int length) {
        PendingWrite write = new PendingWrite(request, length);
        for (int i = 0; i < write.sectors.length; i++) {
            Sector sector = findOrAdd(offset + (long) i * SECTOR);
            if (sector.inFlight != null) {
                throw new CheckFailure(
                        Check.OVERLAPPING_WRITES,
                        request + " was submitted while " + sector.inFlight.request + " was in flight");
            }
            sector.inFlight = write;
            write.sectors[i] = sector;
            SectorBytes copy = pool.take();
            copy.copyFrom(source, from + i * SECTOR);
            write.bytes[i] = copy;
        }
        return write;
    }

    /** Puts what is left of the write into the cache, where reads see it. */
    void complete(PendingWrite write) {
        for (Sector sector : write.sectors) {
            sector.inFlight = null;
        }
        show(write);
        write.completionOrder = ++completedWrites;
        cache.addLast(write);
        cachedSectors += write.sectors.length;
        while (cachedSectors > CACHE_SECTORS) {
            persistThrough(cache.getFirst().completionOrder);
        }
    }

    long completedWrites() {
        return completedWrites;
    }

    /** Oldest first. */
    Collection<PendingWrite> cachedWrites() {
        return cache;
    }

    /** Always from the oldest on, so no sector lands over a newer durable one. */
    void persistThrough(long completionOrder) {
        while (!cache.isEmpty() && cache.getFirst().completionOrder <= completionOrder) {
            PendingWrite write = cache.removeFirst();
            cachedSectors -= write.sectors.length;
            for (int i = 0; i < write.sectors.length; i++) {
                SectorBytes bytes = write.bytes[i];
                if (bytes != null) {
                    persist(write.sectors[i], bytes);
                }
            }
        }
    }

    /** Loses one sector of a write. If the write is cached, {@link #refreshCache} must follow. */
    void lose(PendingWrite write, int index) {
        SectorBytes bytes = write.bytes[index];
        if (bytes != null) {
            if (write.sectors[index].cached == bytes) {
                write.sectors[index].cached = null;
            }
            pool.give(bytes);
            write.bytes[index] = null;
        }
    }

    /** Lets reads see the older cached bytes that lost ones had covered. */
    void refreshCache() {
        for (PendingWrite write : cache) {
            show(write);
        }
    }

    /** In the order of their first write. */
    List<Sector> writtenSectors() {
        return written;
    }

    /** Leaves only zeros. No write that is in flight may complete. */
    void erase() {
        pool.takeAllBack();
        cache.clear();
        cachedSectors = 0;
        written.clear();
        Arrays.fill(pages, null);
    }

    private static void show(PendingWrite write) {
        for (int i = 0; i < write.sectors.length; i++) {
            if (write.bytes[i] != null) {
                write.sectors[i].cached = write.bytes[i];
            }
        }
    }

    private void persist(Sector sector, SectorBytes bytes) {
        if (sector.durable != null) {
            pool.give(sector.durable);
        }
        sector.durable = bytes;
        if (sector.cached == bytes) {
            sector.cached = null;
        }
    }

    private Sector findOrAdd(long offset) {
        Sector sector = find(offset);
        if (sector == null) {
            int index = (int) (offset / SECTOR);
            Sector[] page = pages[index / PAGE];
            if (page == null) {
                page = new Sector[PAGE];
                pages[index / PAGE] = page;
            }
            sector = new Sector(offset);
            page[index % PAGE] = sector;
            written.add(sector);
        }
        return sector;
    }
}
