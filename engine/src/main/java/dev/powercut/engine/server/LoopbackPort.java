package dev.powercut.engine.server;

import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.shell.Descriptors;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A free TCP port that stays free until the server binds it. It lies below the range that the kernel hands out, and the
 * UDP port of the same number is the lock that keeps other workers off it.
 */
final class LoopbackPort implements AutoCloseable {
    private static final int FIRST = 20_000;
    private static final int END = 32_768;
    private static final int TRIES = 1000;
    private static final String LISTENING = "0A";

    private final DatagramSocket lock;

    private LoopbackPort(DatagramSocket lock) {
        this.lock = lock;
    }

    static LoopbackPort reserve() throws IOException {
        for (int i = 0; i < TRIES; i++) {
            InetSocketAddress address = new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    ThreadLocalRandom.current().nextInt(FIRST, END));
            try (Socket probe = new Socket()) {
                // The lock comes first, or the probe could be in the way of another worker's server.
                DatagramSocket lock = new DatagramSocket(address);
                try {
                    probe.bind(address);
                    return new LoopbackPort(lock);
                } catch (BindException e) {
                    lock.close();
                }
            } catch (BindException e) {
                // Another worker has it.
            }
        }
        throw new SetupException("no loopback port from " + FIRST + " to " + END + " is free");
    }

    int number() {
        return lock.getLocalPort();
    }

    /** Returns the inode of the socket on which one of {@code processes} listens here. It connects to nobody. */
    Optional<String> socketOfOneOf(List<ProcessHandle> processes) throws IOException {
        Set<String> sockets = new HashSet<>();
        for (ProcessHandle process : processes) {
            sockets.addAll(socketsOf(process));
        }
        Optional<String> found = sockets.isEmpty() ? Optional.empty() : listening("tcp", sockets);
        return sockets.isEmpty() || found.isPresent() ? found : listening("tcp6", sockets);
    }

    /** Returns the inodes of the sockets that it has open. */
    static Set<String> socketsOf(ProcessHandle process) {
        Set<String> sockets = new HashSet<>();
        for (Path open : Descriptors.of(process)) {
            String target = open.toString();
            if (target.startsWith("socket:[")) {
                sockets.add(target.substring("socket:[".length(), target.length() - 1));
            }
        }
        return sockets;
    }

    /**
     * A row is: number, local address:port, remote, state, five more, inode. Listening sockets come first.
     */
    private Optional<String> listening(String table, Set<String> sockets) throws IOException {
        Path file = Path.of("/proc/net", table);
        if (!Files.exists(file)) {
            return Optional.empty(); // A kernel without IPv6.
        }
        try (BufferedReader rows = Files.newBufferedReader(file)) {
            rows.readLine();
            for (String row = rows.readLine(); row != null; row = rows.readLine()) {
                String[] fields = row.strip().split(" +", -1);
                if (!fields[3].equals(LISTENING)) {
                    break;
                }
                int port = Integer.parseInt(fields[1].substring(fields[1].indexOf(':') + 1), 16);
                if (port == number() && sockets.contains(fields[9])) {
                    return Optional.of(fields[9]);
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        lock.close();
    }
}
