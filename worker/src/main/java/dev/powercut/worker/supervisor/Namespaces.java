package dev.powercut.worker.supervisor;

import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Puppet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Lets a process, and all that it starts, see other directories at some paths than we do, or another network. */
final class Namespaces {
    // From linux/sched.h, linux/mount.h and linux/sockios.h.
    private static final int NEW_MOUNTS = 0x20000;
    private static final int NEW_USERS = 0x10000000;
    private static final int NEW_NETWORK = 0x40000000;
    private static final int BIND = 0x1000;
    private static final int RECURSIVE = 0x4000;
    private static final int SLAVE = 0x80000;
    private static final int INTERNET = 2;
    private static final int DATAGRAMS = 2;
    private static final int SET_INTERFACE_FLAGS = 0x8914;
    private static final int UP = 1;

    private Namespaces() {}

    /** It takes no root. Throws where the system forbids it. */
    static void enter(Puppet process, Plan plan) throws IOException {
        int kinds = (plan.covers().isEmpty() ? 0 : NEW_MOUNTS) | (plan.ownNetwork() ? NEW_NETWORK : 0);
        if (kinds != 0 && process.call(SystemCall.UNSHARE, kinds) != 0) {
            // Anybody else has root's rights only among new users, and only until the next exec. It keeps its own ids.
            process.require(SystemCall.UNSHARE, kinds | NEW_USERS);
            Files.writeString(Path.of(process.tracee.proc, "setgroups"), "deny");
            mapToItself(process, "uid_map", Linux.call(SystemCall.GETEUID));
            mapToItself(process, "gid_map", Linux.call(SystemCall.GETEGID));
        }
        if (!plan.covers().isEmpty()) {
            // Or our mounts would appear outside too.
            process.require(SystemCall.MOUNT, 0, process.put("/"), 0, RECURSIVE | SLAVE);
        }
        for (Map.Entry<String, String> cover : plan.covers().entrySet()) {
            process.require(SystemCall.MOUNT, process.put(cover.getValue()), process.put(cover.getKey()), 0, BIND);
        }
        if (plan.ownNetwork()) {
            long socket = process.require(SystemCall.SOCKET, INTERNET, DATAGRAMS | RawFiles.CLOSE_ON_EXEC);
            process.require(
                    SystemCall.IOCTL, socket, SET_INTERFACE_FLAGS, process.putLongs('l' | 'o' << 8, 0, UP, 0, 0));
        }
    }

    private static void mapToItself(Puppet process, String file, long id) throws IOException {
        Files.writeString(Path.of(process.tracee.proc, file), id + " " + id + " 1");
    }
}
