package dev.powercut.runner.gallery.replicated;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** One node of a replicated key-value store: {@code ReplicaServer {node} {dir} {port} {each:{port}}}. */
public final class ReplicaServer {
    private static final long PAUSE_MILLIS = 20;

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private ReplicaServer() {}

    public static void main(String[] arguments) throws IOException {
        int self = Integer.parseInt(arguments[0]);
        List<Integer> ports = Wire.ports(arguments[3]);
        Replica replica = new Replica(self, ports.size(), new ReplicaFiles(Path.of(arguments[1])));
        inBackground(() -> {
            while (true) {
                Thread.sleep(PAUSE_MILLIS);
                replica.tick();
            }
        });
        IntStream.rangeClosed(1, ports.size())
                .filter(member -> member != self)
                .forEach(member -> inBackground(() -> talkTo(member, ports.get(member - 1), replica)));
        try (ServerSocket listener =
                new ServerSocket(Integer.parseInt(arguments[2]), 50, InetAddress.getLoopbackAddress())) {
            while (true) {
                Socket socket = listener.accept();
                inBackground(() -> serve(socket, replica));
            }
        }
    }

    /** After a failure of its disk or of its own logic, a replica must not go on. */
    @SuppressWarnings("CatchAndPrintStackTrace")
    private static void inBackground(Task task) {
        new Thread(() -> {
                    try {
                        task.run();
                    } catch (IOException | InterruptedException | RuntimeException e) {
                        e.printStackTrace();
                        Runtime.getRuntime().halt(1);
                    }
                })
                .start();
    }

    private static void talkTo(int member, int port, Replica replica) throws IOException, InterruptedException {
        while (true) {
            try (Wire wire = Wire.to(port)) {
                while (true) {
                    PeerMessage message = replica.nextFor(member);
                    wire.out().write(Wire.PEER);
                    message.writeTo(wire.out());
                    wire.out().flush();
                    replica.answered(member, message, PeerMessage.Response.read(wire.in()));
                }
            } catch (SocketException | EOFException down) {
                Thread.sleep(PAUSE_MILLIS);
            }
        }
    }

    private static void serve(Socket socket, Replica replica) throws IOException, InterruptedException {
        try (Wire wire = Wire.on(socket)) {
            while (true) {
                int request = wire.in().readByte();
                if (request == Wire.PEER) {
                    replica.receive(PeerMessage.read(wire.in())).writeTo(wire.out());
                } else {
                    answerClient(request, wire, replica);
                }
                wire.out().flush();
            }
        } catch (SocketException | EOFException gone) {
            // The other end will connect again.
        }
    }

    private static void answerClient(int request, Wire wire, Replica replica) throws IOException, InterruptedException {
        String key = wire.in().readUTF();
        byte[] value = Entry.readBytes(wire.in());
        byte[] answer = null;
        int status = Wire.DONE;
        try {
            if (request == Wire.WRITE) {
                status = replica.write(key, value) ? Wire.DONE : Wire.IN_DOUBT;
            } else {
                answer = request == Wire.READ ? replica.read(key) : replica.readOwnCopy(key);
            }
        } catch (Replica.NotLeader e) {
            status = Wire.NOT_LEADER;
        }
        wire.out().write(status);
        Entry.writeBytes(wire.out(), answer);
    }
}
