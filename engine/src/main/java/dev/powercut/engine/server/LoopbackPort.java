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
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** With 0, or if the {@code wanted} one is taken, any. */
    static LoopbackPort reserve(int wanted) throws IOException {
        for (int i = 0; i < TRIES; i++) {
            InetSocketAddress address = new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    i == 0 && wanted > 0 ? wanted : ThreadLocalRandom.current().nextInt(FIRST, END));
            try (Socket probe = new Socket()) {
                // The lock comes first, or the probe could be in the way of another worker's server.
                DatagramSocket lock = new DatagramSocket(address);
                try {
                    probe.setReuseAddress(address.getPort() == wanted);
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

    boolean canBeReused() {
        try (Socket probe = new Socket()) {
            probe.setReuseAddress(true);
            probe.bind(lock.getLocalSocketAddress());
            return true;
        } catch (IOException blocked) {
            return false;
        }
    }

    List<ProcessHandle> listenersAmong(List<ProcessHandle> processes) {
        Map<ProcessHandle, Set<String>> sockets = new LinkedHashMap<>();
        processes.forEach(process -> sockets.put(process, socketsOf(process)));
        sockets.values().removeIf(Set::isEmpty);
        for (String table : sockets.isEmpty() ? List.<String>of() : List.of("tcp", "tcp6")) {
            // They may have a network of their own.
            Set<String> listening = listening(
                    Path.of("/proc/" + sockets.keySet().iterator().next().pid(), "net", table));
            List<ProcessHandle> found = processes.stream()
                    .filter(process -> !Collections.disjoint(sockets.getOrDefault(process, Set.of()), listening))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** Returns the inodes of the sockets that it has open. */
    private static Set<String> socketsOf(ProcessHandle process) {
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
    private Set<String> listening(Path table) {
        Set<String> inodes = new HashSet<>();
        try (BufferedReader rows = Files.newBufferedReader(table)) {
            rows.readLine();
            for (String row = rows.readLine(); row != null; row = rows.readLine()) {
                String[] fields = row.strip().split(" +", -1);
                if (!fields[3].equals(LISTENING)) {
                    break;
                }
                int port = Integer.parseInt(fields[1].substring(fields[1].indexOf(':') + 1), 16);
                if (port == number()) {
                    inodes.add(fields[9]);
                }
            }
        } catch (IOException ignored) {
            // The process has ended, or the kernel has no IPv6.
        }
        return inodes;
    }

    @Override
    public void close() {
        lock.close();
    }
}
