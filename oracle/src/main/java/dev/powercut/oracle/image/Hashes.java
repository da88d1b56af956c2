package dev.powercut.oracle.image;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** 64-bit hashes that are sums of their parts, so that one part can be replaced without a look at the others. */
final class Hashes {
    private static final VarHandle WORDS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Hashes() {}

    /** Zeros add nothing, so equal contents hash alike whatever their {@code length}, and a hole hashes to 0. */
    static long of(ByteBuffer bytes, int from, int length) {
        long sum = 0;
        int at = 0;
        for (; at + Long.BYTES <= length; at += Long.BYTES) {
            sum += mix((long) WORDS.get(bytes, from + at), at);
        }
        long tail = 0;
        for (int i = length - 1; i >= at; i--) {
            tail = tail << 8 | (bytes.get(from + i) & 0xff);
        }
        return sum + mix(tail, at);
    }

    static long of(String text) {
        long hash = 1;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i), i);
        }
        return hash;
    }

    /** Of two hashes in that order. */
    static long pair(long first, long second) {
        return mix(mix(first, 1) + second, 2);
    }

    /** Scatters a value together with its position, and keeps zero at zero. */
    static long mix(long value, long position) {
        long mixed = value * ((position * 0x9E3779B97F4A7C15L + 0x632BE59BD9B4E019L) << 1 | 1);
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return mixed ^ (mixed >>> 32);
    }
}
