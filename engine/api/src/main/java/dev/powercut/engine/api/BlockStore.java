package dev.powercut.engine.api;

import java.util.List;

/**
 * A versioned object store on a {@link Disk}, driven from one thread.
 *
 * <p>An implementation has a public constructor {@code (Disk disk, StoreConfig config, Marks marks)}. An instance gets
 * either one {@link #format}, or one {@link #open} and then operations, until it is discarded without notice. Only one
 * write, delete, read, stabilize or rollback works on an object at a time.
 *
 * <p>Every call is answered exactly once, and never before it has returned: see {@link Disk#defer}. Arrays belong to
 * the store until then, and the caller may make its next call from inside the reply. A store that cannot go on after a disk error throws {@link StoreStoppedException}.
 *
 * <p>A call that fails with {@code EAGAIN}, {@code ENOENT} or {@code EINVAL} has changed nothing. A range that is empty,
 * is not whole granules, or reaches outside the object or its array is {@code EINVAL}. An array may have any length.
 *
 * <p>A write or delete that <i>fits</i> must not be refused. It fits if no other call is in flight, every change is
 * synced and stable, and, for a write, fewer objects exist than the {@link Geometry} has data blocks. Any other may get
 * {@code EAGAIN}.
 */
public interface BlockStore {
    /** The bytes in an object. What was never written reads as zeros. */
    int OBJECT_SIZE = 128 * 1024;

    /** Offsets and lengths within an object are multiples of this. */
    int GRANULE = 4096;

    /** Makes an empty store on a device that holds zeros. Durable when it completes. */
    void format(Reply<Done> reply);

    /** Recovers from the disk's bytes alone. What recovery discards is gone for good before the reply. */
    void open(Reply<Done> reply);

    /** A two-phase write: unstable until stabilized. Replies with the new version number. */
    void write(Write write, Reply<Long> reply);

    /**
     * An instant write: stable once synced. {@code EINVAL} on top of a two-phase version that is not stabilized, but not
     * on top of an instant one that is not synced. Replies as {@link #write}.
     */
    void writeStable(Write write, Reply<Long> reply);

    /**
     * Removes the object with all its versions, unstable ones too; stable once synced. Versions start from 1 again.
     * Deleting what is absent succeeds.
     */
    void delete(ObjectId object, Reply<Done> reply);

    /**
     * Puts that range of the latest version into {@code into[offset, offset + length)}, and leaves the rest of the array
     * alone. {@code ENOENT} if the object is absent.
     */
    void read(ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply);

    /** Makes all that was acknowledged before this call, and all that recovery found, survive a power loss. */
    void sync(Reply<Done> reply);

    /**
     * Makes each of these synced versions, and those below it, stable. Durable when it completes. A version that is
     * stable already is no error. An object may be named with several versions, in rising order, and the list may be empty.
     * If any object is absent or any version above its latest, the whole call fails with {@code ENOENT}.
     */
    void stabilize(List<ObjectVersion> versions, Reply<Done> reply);

    /**
     * Drops the unstable versions above each of these stable ones, and sets the object's version counter back. Durable
     * when it completes. A power loss before that leaves each object with all of those versions or with none. A pair may
     * be repeated, and the list may be empty.
     *
     * <p>The whole call fails with {@code ENOENT} as a stabilize does, and with {@code EINVAL} if a version above a named
     * one is stable. A store may also take a version that is not stable, or 0, which leaves the object absent; one that
     * does not fails with {@code EINVAL}.
     */
    void rollback(List<ObjectVersion> versions, Reply<Done> reply);

    /**
     * Every object that exists, in any order. One that other calls change meanwhile may be listed before or after. An
     * instant write that is not synced yet may be listed as stable or not.
     */
    void list(Reply<List<ListedObject>> reply);

    /** Finishes all the background work that can be done, and replies with the space that is still in use. */
    void reclaim(Reply<Space> reply);

    /** What the store is doing and waiting for, for the report of a deadlock. */
    String diagnostics();
}
