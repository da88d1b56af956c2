package dev.powercut.worker.load;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import java.nio.file.Files;
import java.nio.file.Path;

/** Refuses a call in which the client could reach another server than ours, or the server another directory. */
final class ServerRules {
    private ServerRules() {}

    static void check(EngineSpec spec) {
        BuiltIn builtIn = BuiltIn.named(spec.engine());
        if (builtIn != null) {
            builtIn.check(spec);
        }
        boolean clientHasPort = String.join(" ", spec.addressTexts()).matches("(?s).*\\{port(:\\w+)?}.*");
        String server = spec.server();
        if (server.isEmpty()) {
            refuseIf(!spec.ready().isEmpty(), "--ready needs --server");
            refuseIf(clientHasPort, "--engine " + spec.engine() + " is a client here, and needs --server");
            return;
        }
        refuseIf(!Files.isDirectory(Path.of("/proc/net")), "--server needs Linux");
        refuseIf(!server.contains("{port}"), "--server must hold {port}, where the port to listen on goes");
        refuseIf(
                !server.contains("{dir}") && !server.contains("POWERCUT_DIR"),
                "--server must hold {dir}, where the directory under test goes");
        refuseIf(!clientHasPort, "with --server, the engine needs {port} in a setting, or in its exec: command");
    }
}
