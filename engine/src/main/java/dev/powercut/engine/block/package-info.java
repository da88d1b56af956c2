/**
 * What the two block stores share: versions, checksums, allocation, group commit and the operations themselves.
 *
 * <h2>The device</h2>
 *
 * Numbers are big-endian, and a sector is 4 KiB. Sector 0 is the superblock, and sector 1 the store's header: a format
 * writes only these. The rest of the metadata area holds entries, the journal area small writes, and the data area one
 * object per block of 128 KiB.
 *
 * <p>Every sector of metadata is <i>sealed</i>: it starts with a CRC32C of its other 4,092 bytes, and a magic of 4. A
 * sector lands whole or not at all, so a wrong checksum is damage and never a torn write: the store does not open.
 *
 * <pre>
 * PCSB  superblock: format number (2 or 3), metadata bytes, journal bytes, data blocks and checksum block, 8 bytes
 *       each. They must match the configuration.
 * PCEN  entries: a stamp of 8 bytes, the sequence up to which every change was durable when the sector was written,
 *       then as many slots as fit. A free slot is zeros, and a sector of zeros has only free slots.
 * </pre>
 *
 * An entry describes one version of one object:
 *
 * <pre>
 * 1  kind         R: a first or whole-object write, redirected to a data block of its own. P: a patch, a smaller write
 *                 whose payload is in the journal area. T: a tombstone. B: a base, folded from stable versions.
 * 1  stable       1 if this version, and so each one under it, is stable
 * 16 object       inode and stripe
 * 8  sequence     orders all changes; unlike a version number, it does not go back after a delete or rollback
 * 8  previous     the sequence of the version that this one was written on; 0 for a version 1 and a tombstone
 * 8  number       the version's
 * 4  bitmap       the caller's
 * 4  granules     a bit for each granule of 4 KiB that this version holds itself
 * 4  written      a bit for each granule that it or an earlier version has written; the others read as zeros
 * 4  location     the data block, or the payload's first sector within the journal area
 * 4  payload sum  for a patch, the sum of its granules, with or without data checksums
 * 4  each sum     one for each checksum block, of its written granules wherever they are
 * </pre>
 *
 * The sum of some granules adds up {@code w ^ (w >>> 16)} in 32 bits, where {@code w = (2g + 1) * CRC32C(granule g)}. An
 * update in place can tear a checksum block. The patches outlive the update and cover the same granules, so after a
 * recovery the block verifies as before, and the next background work completes it.
 *
 * <h2>Operations</h2>
 *
 * <pre>
 * patch, delete        write the entry and any payload together; acknowledge
 * redirected write     write the data block; fsync; write the entry; acknowledge
 * sync                 an fsync submitted after the last completed write, which callers share
 * stabilize, rollback  record it; fsync; only then change the versions in memory
 * </pre>
 *
 * With immediate commit there is no fsync at all. Changes get room in the order of their arrival. One that does not fit
 * starts background work and waits, and is refused once nothing is in flight and nothing can be freed. That work frees
 * space only after the reads that might use it have ended. A failed read for a caller is {@code EIO}, and any other disk
 * error stops the store.
 */
@NullMarked
package dev.powercut.engine.block;

import org.jspecify.annotations.NullMarked;
