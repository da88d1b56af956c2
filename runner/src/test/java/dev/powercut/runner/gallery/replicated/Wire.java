package dev.powercut.runner.gallery.replicated;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.Stream;

/** A connection on the loopback address. A request is one of these letters and its arguments. */
record Wire(Socket socket, DataInputStream in, DataOutputStream out) implements Closeable {
    static final int PEER = 'P';
    static final int WRITE = 'W';
    static final int READ = 'R';
    static final int READ_OWN_COPY = 'O';

    // The first byte of an answer to a client.
    static final int DONE = 0;
    static final int NOT_LEADER = 1;
    static final int IN_DOUBT = 2;

    static Wire on(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        return new Wire(
                socket,
                new DataInputStream(new BufferedInputStream(socket.getInputStream())),
                new DataOutputStream(new BufferedOutputStream(socket.getOutputStream())));
    }

    static Wire to(int port) throws IOException {
        return on(new Socket(InetAddress.getLoopbackAddress(), port));
    }

    static List<Integer> ports(String list) {
        return Stream.of(list.split(",", -1)).map(Integer::valueOf).toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
