package dev.powercut.worker.calls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.SupervisedProcesses;
import dev.powercut.oracle.image.Look;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.MarkCall;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.CallFilter;
import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes each call at which a thread has stopped to its handler, which sees to it that the thread goes on. */
public final class Calls {
    /** The buffer that {@link Files#readSymbolicLink} offers. */
    static final int JAVAS_LINK_BYTES = 4097;

    private static final int CWD = Linux.AT_FDCWD;
    private static final int NO_FOLLOW = 0x100;
    private static final int FOLLOW = 0x400;

    // The flags of open.
    private static final int WRITE_ONLY = 1;
    private static final int CREATE = 0100;
    private static final int EXCLUSIVE = 0200;
    private static final int TRUNCATE = 01000;
    private static final int APPEND = 02000;
    private static final int UNNAMED = 020000000;

    private final Rules rules;
    private final Scene scene;
    private final Gate gate;
    private final WriteCalls writes;
    private final SyncCalls syncs;
    private final NameCalls names;
    private final AttributeCalls attributes;
    private final MappingCalls mappings;
    private final AioCalls aio;
    private final Rings rings;
    private final OrdinaryDisk disk;
    private final String view;
    private @Nullable Footprint footprint;

    /** Before a path, {@code view} leads into the machine's mount namespace; empty if that is ours */
    public Calls(Host host, Rules rules, String view) {
        this.rules = rules;
        this.view = view;
        scene = new Scene(host, rules, view);
        gate = new Gate(scene, rules.recording(), this::handle);
        writes = new WriteCalls(scene, gate);
        syncs = new SyncCalls(scene, gate, rules.directory());
        names = new NameCalls(scene, gate);
        attributes = new AttributeCalls(scene, gate);
        rings = new Rings(scene, gate);
        mappings = new MappingCalls(scene, gate, rings);
        aio = new AioCalls(scene, gate);
        disk = new OrdinaryDisk(scene, rules);
        gate.alsoLook(aio::look);
    }

    public CallFilter filter() {
        return CallTable.filterFor(rules);
    }

    public void entered(Caller caller) {
        caller.hasWaited = false;
        caller.syncTicket = 0;
        caller.frames = null;
        if (caller.tracee.readCall()) {
            handle(caller);
        }
    }

    /** Starts a {@link Footprint}, for commands that get its filter. Only where nothing is recorded. */
    public void watchLooks() {
        footprint = new Footprint(scene.files, scene.territory, view);
    }

    public boolean watchesLooks() {
        return footprint != null;
    }

    /** Ends the footprint. */
    public List<Look> takeLooks() {
        List<Look> looks = requireNonNull(footprint).looks();
        footprint = null;
        return looks;
    }

    /** Posts what has happened without a call. */
    public void catchUp() {
        gate.catchUp(false);
    }

    /** With {@code anew}, the recording is another one, in which nothing that is open or mapped means anything. */
    public void beginLife(boolean anew) {
        if (anew) {
            scene.mapped.dropAll();
            aio.forget();
        } else {
            scene.mapped.dropUnmapped();
        }
        scene.inodes.forgetAllBut(scene.mapped::has);
        scene.outside.beginLife();
    }

    public void beginOperation() {
        scene.outside.noteMark();
    }

    /** What was written outside the directory, in all lives so far. */
    public OutsideFiles.Report outside(Set<String> linkTargets) {
        return scene.outside.report(linkTargets);
    }

    /** Stops looking for stores into a file. */
    public void ignoreMapping(int file) {
        scene.mapped.ignore(file);
    }

    public void close() {
        beginLife(true);
        rings.close();
        gate.close();
    }

    private void handle(Caller caller) {
        Tracee t = caller.tracee;
        SystemCall call = t.callsForeignly() ? null : SystemCall.withNumber(t.callNumber());
        if (call == null) {
            refuse(caller, t.callsForeignly() ? "of a 32-bit program" : "number " + t.callNumber());
            return;
        } else if (disk.intercepts(t, call)) {
            return;
        } else if (footprint != null && footprint.note(caller, call) && !CallTable.guardsNames(call)) {
            t.resume();
            return;
        }
        switch (call) {
            case WRITE, WRITEV, PWRITE64, PWRITEV, PWRITEV2, SENDFILE, SPLICE, VMSPLICE, COPY_FILE_RANGE ->
                writes.write(caller, call);
            case FSYNC, FDATASYNC, SYNCFS -> syncs.sync(caller, call);
            case SYNC -> syncs.syncEverything(caller);
            case MSYNC -> syncs.syncMapping(caller);
            case OPEN -> open(caller, CWD, 0, t.intArgument(1));
            case CREAT -> open(caller, CWD, 0, WRITE_ONLY | CREATE | TRUNCATE);
            case OPENAT -> open(caller, t.intArgument(0), 1, t.intArgument(2));
            case OPENAT2 -> {
                ByteBuffer how = t.memory.read(t.argument(2), 8);
                open(caller, t.intArgument(0), 1, how == null ? 0 : how.getInt(0));
            }
            case TRUNCATE -> writes.truncate(caller, named(caller, 0, true), "truncate", t.argument(1));
            case FTRUNCATE -> writes.truncate(caller, opened(caller), "truncate", t.argument(1));
            case FALLOCATE -> writes.allocate(caller);
            case MKDIR -> makeDirectory(caller, CWD, 0);
            case MKDIRAT -> makeDirectory(caller, t.intArgument(0), 1);
            case MKNOD -> names.create(caller, named(caller, 0, false), "create");
            case MKNODAT -> names.create(caller, at(caller, 0, false), "create");
            case SYMLINK -> names.create(caller, named(caller, 1, false), "symlink");
            case SYMLINKAT -> names.create(caller, at(caller, 1, false), "symlink");
            case LINK -> names.link(caller, named(caller, 0, false), named(caller, 1, false));
            case LINKAT -> names.link(caller, at(caller, 0, (t.intArgument(4) & FOLLOW) != 0), at(caller, 2, false));
            case UNLINK, RMDIR -> names.remove(caller, named(caller, 0, false));
            case UNLINKAT -> names.remove(caller, at(caller, 0, false));
            case RENAME -> names.rename(caller, named(caller, 0, false), named(caller, 1, false), 0);
            case RENAMEAT -> names.rename(caller, at(caller, 0, false), at(caller, 2, false), 0);
            case RENAMEAT2 -> names.rename(caller, at(caller, 0, false), at(caller, 2, false), t.intArgument(4));
            case CHMOD, CHOWN, UTIME, UTIMES, SETXATTR, REMOVEXATTR ->
                attributes.change(caller, named(caller, 0, true));
            case LCHOWN, LSETXATTR, LREMOVEXATTR -> attributes.change(caller, named(caller, 0, false));
            case FCHMOD, FCHOWN, FSETXATTR, FREMOVEXATTR -> attributes.change(caller, opened(caller));
            case FCHMODAT, FUTIMESAT -> attributes.change(caller, at(caller, 0, true));
            case SETXATTRAT, REMOVEXATTRAT -> attributes.change(caller, at(caller, 0, follows(t, 2)));
            case FCHMODAT2, UTIMENSAT -> attributes.change(caller, at(caller, 0, follows(t, 3)));
            case FCHOWNAT -> attributes.change(caller, at(caller, 0, follows(t, 4)));
            case IOCTL -> attributes.control(caller);
            case MMAP -> mappings.map(caller);
            case MPROTECT, PKEY_MPROTECT -> mappings.protect(caller);
            case IO_SUBMIT -> aio.submit(caller);
            case IO_DESTROY -> aio.destroy(caller);
            case IO_URING_SETUP -> rings.setUp(caller);
            case IO_URING_REGISTER -> rings.register(caller);
            case IO_URING_ENTER -> rings.enter(caller);
            case STAT, NEWFSTATAT, STATX -> t.resume();
            case READLINK -> readLink(caller, 0);
            case READLINKAT -> readLink(caller, 1);
            // It would close the process's part of /proc to us.
            case PRCTL -> t.answer(0);
            default -> refuse(caller, call.toString());
        }
    }

    private @Nullable ResolvedPath named(Caller caller, int argument, boolean follow) {
        return find(caller, CWD, argument, follow);
    }

    /** By a directory in that argument, and a name in the next. */
    private @Nullable ResolvedPath at(Caller caller, int argument, boolean follow) {
        return find(caller, caller.tracee.intArgument(argument), argument + 1, follow);
    }

    private @Nullable ResolvedPath find(Caller caller, int directory, int argument, boolean follow) {
        ResolvedPath target = scene.paths.find(caller, directory, caller.tracee.argument(argument), follow);
        if (target == null && caller.tracee.memory.isClosed()) {
            scene.host.post(
                    FileEvent.Refused.because("a process runs as another user, or from a file that cannot be read,"
                            + " so the kernel does not let us see its calls (in Docker, add --cap-add=SYS_PTRACE)"));
        }
        return target;
    }

    private @Nullable ResolvedPath opened(Caller caller) {
        return scene.paths.behind(caller.handle(caller.tracee.intArgument(0)));
    }

    private static boolean follows(Tracee tracee, int flags) {
        return (tracee.intArgument(flags) & NO_FOLLOW) == 0;
    }

    private void open(Caller caller, int directory, int name, int flags) {
        boolean changes = (flags & (Descriptor.ACCESS | CREATE | TRUNCATE)) != 0;
        boolean exclusive = (flags & (CREATE | EXCLUSIVE)) == (CREATE | EXCLUSIVE);
        boolean matters = (flags & Descriptor.PATH_ONLY) == 0
                && (changes || scene.outside.awaitsReads() || !rules.hidden().isEmpty());
        ResolvedPath target = matters
                ? find(caller, directory, name, !exclusive && (flags & Processor.CURRENT.openNoFollow) == 0)
                : null;
        boolean reads = (flags & WRITE_ONLY) == 0 && (flags & (APPEND | TRUNCATE)) == 0;
        if (target == null || (exclusive && target.status() != null)) {
            caller.tracee.resume();
        } else if (reads && scene.territory.isHidden(target.path())) {
            caller.tracee.answer(Errno.ENOENT.result);
        } else if ((flags & UNNAMED) != 0) {
            names.createUnnamed(caller, target);
        } else if (target.status() == null) {
            names.create(caller, (flags & CREATE) == 0 ? null : target, "create");
        } else if ((flags & Descriptor.ACCESS) != 0 && needsFullFilter(caller) && scene.territory.isGuarded(target)) {
            // The thread then makes this call again.
            caller.fullyFiltered = caller.tracee.addFilter(CallTable.forDescriptors());
            caller.unfilterable = !caller.fullyFiltered;
        } else if (caller.unfilterable && (flags & Descriptor.ACCESS) != 0 && scene.territory.isGuarded(target)) {
            scene.deny(caller, target.path());
        } else {
            scene.outside.opened(target, reads, (flags & TRUNCATE) != 0);
            writes.truncate(caller, (flags & TRUNCATE) == 0 ? null : target, "O_TRUNC", 0);
        }
    }

    private boolean needsFullFilter(Caller caller) {
        return rules.recording() == null && !caller.fullyFiltered && !caller.unfilterable;
    }

    private void makeDirectory(Caller caller, int directory, int name) {
        String path = caller.tracee.memory.path(caller.tracee.argument(name));
        String mark = path == null ? null : MarkCall.textOf(path);
        if (mark == null) {
            names.create(caller, find(caller, directory, name, false), "mkdir");
            return;
        }
        caller.marks = true;
        gate.pass(caller, false);
        scene.outside.noteMark();
        scene.host.post(new FileEvent.Marked(mark));
        // It fails by itself.
        caller.tracee.resume();
    }

    /** Answers {@link SupervisedProcesses}. */
    private void readLink(Caller caller, int name) {
        Tracee tracee = caller.tracee;
        String path = tracee.memory.path(tracee.argument(name));
        if (path == null || !path.matches(SupervisedProcesses.PREFIX + "\\d{1,9}")) {
            tracee.resume();
            return;
        }
        int ancestor = Integer.parseInt(path.substring(SupervisedProcesses.PREFIX.length()));
        byte[] answer = scene.host.callers().stream()
                .filter(each -> each.descendsFrom(ancestor) && each.tracee.process() != 0)
                .map(each -> " " + each.tracee.process())
                .distinct()
                .limit(JAVAS_LINK_BYTES / 9)
                .collect(Collectors.joining("", "of", ""))
                .getBytes(ISO_8859_1);
        tracee.memory.write(tracee.argument(name + 1), answer);
        tracee.answer(answer.length);
    }

    private void refuse(Caller caller, String call) {
        caller.tracee.resumeThen(result -> {
            if (!Errno.isFailure(result)) {
                scene.host.post(FileEvent.Refused.because("the program makes the system call " + call
                        + ", and what that does to its files is not known"));
            }
        });
    }
}
