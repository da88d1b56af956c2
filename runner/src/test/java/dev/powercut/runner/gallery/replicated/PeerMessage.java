package dev.powercut.runner.gallery.replicated;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a candidate or a leader sends to a peer.
 *
 * @param index for a vote, the candidate's last; otherwise the one before the {@code entries}
 * @param checkpoint null unless the peer needs entries that the leader has given up
 */
record PeerMessage(
        boolean asksForVote,
        long term,
        int sender,
        long index,
        long termAtIndex,
        long committed,
        Checkpoint checkpoint,
        List<Entry> entries) {
    /** To an append, {@code index} is the last that matches if it is {@code granted}, and else the one to try. */
    record Response(long term, boolean granted, long index) {
        void writeTo(DataOutputStream out) throws IOException {
            out.writeLong(term);
            out.writeBoolean(granted);
            out.writeLong(index);
        }

        static Response read(DataInputStream in) throws IOException {
            return new Response(in.readLong(), in.readBoolean(), in.readLong());
        }
    }

    void writeTo(DataOutputStream out) throws IOException {
        out.writeBoolean(asksForVote);
        out.writeLong(term);
        out.writeInt(sender);
        out.writeLong(index);
        out.writeLong(termAtIndex);
        out.writeLong(committed);
        out.writeBoolean(checkpoint != null);
        if (checkpoint != null) {
            checkpoint.writeTo(out);
        }
        out.writeInt(entries.size());
        for (Entry entry : entries) {
            entry.writeTo(out);
        }
    }

    static PeerMessage read(DataInputStream in) throws IOException {
        PeerMessage message = new PeerMessage(
                in.readBoolean(),
                in.readLong(),
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readBoolean() ? Checkpoint.read(in) : null,
                new ArrayList<>());
        for (int left = in.readInt(); left > 0; left--) {
            message.entries.add(Entry.read(in));
        }
        return message;
    }
}
