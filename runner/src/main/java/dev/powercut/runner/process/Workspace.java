package dev.powercut.runner.process;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A new directory for a run and its workers. It goes when the run ends, by Ctrl-C too, unless it holds evidence. If the
 * run is killed, it goes when the next workspace is made beside it.
 */
public final class Workspace implements AutoCloseable {
    private final Lease lease;
    private final Shutdown.Registration onSignal;
    private volatile boolean kept;

    private Workspace(Lease lease) {
        this.lease = lease;
        this.onSignal = Shutdown.before(this::delete);
    }

    public static Workspace temporary() {
        return in(Path.of(System.getProperty("java.io.tmpdir")), "powercut-");
    }

    public static Workspace in(Path parent, String prefix) {
        try {
            Path real = (Files.isDirectory(parent) ? parent : Files.createDirectories(parent)).toRealPath();
            Workspace workspace = new Workspace(Lease.take(Files.createTempDirectory(real, prefix)));
            workspace.lease.removeAbandonedNeighbours();
            return workspace;
        } catch (FileAlreadyExistsException e) {
            throw new CannotRunException(parent + " is not a directory", e);
        } catch (IOException e) {
            throw new CannotRunException("cannot make a directory in " + parent + ": " + Texts.explain(e), e);
        }
    }

    public Path root() {
        return lease.directory();
    }

    public Path resolve(String name) {
        return root().resolve(name);
    }

    public void keep() {
        kept = true;
        lease.end();
    }

    /** An engine's stray thread may still be writing there; what is left then goes with the workspace. */
    public static void discard(Path directory) {
        try {
            FileTrees.delete(directory);
        } catch (IOException | UncheckedIOException ignored) {
            // See above.
        }
    }

    private void delete() {
        if (!kept) {
            lease.removeDirectory();
        }
    }

    @Override
    public void close() {
        Shutdown.awaitIfUnderWay();
        delete();
        onSignal.close();
    }
}
