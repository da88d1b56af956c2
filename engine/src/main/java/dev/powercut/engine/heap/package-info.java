/**
 * The heap store, format 3: a heap of entries ordered by their sequence, the LSN, a buffer area for small writes, and
 * compaction. Each entry names the one before it. There is no log to keep in order, so objects do not wait for each
 * other. {@link dev.powercut.engine.block} describes sealed sectors and entries.
 *
 * <ul>
 *   <li>The header (sector 1, magic {@code PCHH}) holds the number of heap blocks in use, in 4 bytes. A new store has 2.
 *       When their slots run out the number doubles, and is durable before a new block is used.
 *   <li>The heap starts at sector 2. An entry goes into any free slot, and its block is rewritten in place, one write at
 *       a time.
 *   <li>The buffer area is the journal's region. Each patch has a run of sectors there, allocated first fit.
 * </ul>
 *
 * A write or delete adds an entry. A stabilize sets the flag of the newest version that it names. A rollback erases the
 * oldest dropped version, which makes orphans of those over it. Each is one sector per object, so it happens whole or
 * not at all.
 *
 * <p>Recovery begins with an fsync, since it may be reading a volatile cache. An object's <i>root</i> is its newest entry
 * that needs no other: a tombstone, a version 1, a base, or a stable redirected write. {@code HeapRecovery} has the
 * cases. Its erasures are durable before the store reports that it is open. A second power loss may keep any of them:
 * roots stay, and these writes raise no stamp, so the same cases give the same answer. New LSNs start above every entry
 * and stamp that was found. Two entries in one data block or buffer sector are damage.
 */
@NullMarked
package dev.powercut.engine.heap;

import org.jspecify.annotations.NullMarked;
