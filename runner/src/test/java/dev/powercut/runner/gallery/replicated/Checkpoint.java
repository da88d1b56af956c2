package dev.powercut.runner.gallery.replicated;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** What all keys hold after the entry {@code index}, which has that {@code term}. */
record Checkpoint(long index, long term, Map<String, byte[]> table) {
    void writeTo(DataOutputStream out) throws IOException {
        out.writeLong(index);
        out.writeLong(term);
        out.writeInt(table.size());
        for (Map.Entry<String, byte[]> each : table.entrySet()) {
            out.writeUTF(each.getKey());
            Entry.writeBytes(out, each.getValue());
        }
    }

    static Checkpoint read(DataInputStream in) throws IOException {
        Checkpoint checkpoint = new Checkpoint(in.readLong(), in.readLong(), new TreeMap<>());
        for (int left = in.readInt(); left > 0; left--) {
            checkpoint.table.put(in.readUTF(), Entry.readBytes(in));
        }
        return checkpoint;
    }
}
