package dev.powercut.runner.gallery.replicated;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** One step of the replicated log. With an empty key it changes nothing; with no value it deletes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Entry(long term, String key, byte[] value) {
    void writeTo(DataOutputStream out) throws IOException {
        out.writeLong(term);
        out.writeUTF(key);
        writeBytes(out, value);
    }

    static Entry read(DataInputStream in) throws IOException {
        return new Entry(in.readLong(), in.readUTF(), readBytes(in));
    }

    static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes == null ? -1 : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }
}
