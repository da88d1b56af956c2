/**
 * The journal store, format 2: a circular journal in front of a table that a flusher updates in place. {@link
 * dev.powercut.engine.block} describes sealed sectors and entries. A <i>position</i> counts sectors since the format and
 * never wraps; modulo the journal's size it is a place in the journal area.
 *
 * <p>The header (sector 1, magic {@code PCJH}) is rewritten by each flush and each recovery:
 *
 * <pre>
 * 8  tail              the position where replay starts
 * 8  epoch             counts the recoveries
 * 8  epoch start       from this position on, only records of this epoch count
 * 8  durable sequence  every change up to it is durable, and new ones get higher sequences
 * 4  table sectors     how much of the table is in use
 * </pre>
 *
 * The table starts at sector 2, and its slot N holds the base entry of the object in data block N. A record is one
 * sealed sector (magic {@code PCJR}), followed by a patch's payload, which may wrap:
 *
 * <pre>
 * 8  position          its own
 * 8  epoch             the header's, when it was written
 * 8  durable sequence  as of then, so that recovery need not read those payloads
 * 1  type              V: an entry follows. S: a stabilize. R: a rollback.
 * 2  count             for S and R: up to 169 targets of 24 bytes follow, each the inode, stripe and sequence of the
 *                      newest version to become stable, or the oldest to be dropped
 * </pre>
 *
 * Records are written concurrently and acknowledged in order. Each unstable version keeps one sector of the journal
 * free, so a stabilize or rollback always fits. The oldest unstable version holds the tail back.
 *
 * <p>Recovery begins with an fsync, since it may be reading a volatile cache. {@code JournalRecovery} has its cases. Then
 * it clears the table slots that are superseded, and writes a header with the next epoch, starting at the journal's end,
 * which erases the invalid tail however long. Each repair is right without the others, and all are durable before the
 * store reports that it is open. Two versions in one data block are damage.
 */
@NullMarked
package dev.powercut.engine.journal;

import org.jspecify.annotations.NullMarked;
