package dev.powercut.worker.files;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.protocol.Job;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A system call on a file that Java has no method for. Paths are absolute, and like all strings here they are raw. */
public interface FileJob<R> extends Job<Void, R> {
    R run() throws IOException;

    @Override
    default R run(Consumer<Void> progress) throws IOException {
        return run();
    }

    @Override
    default boolean mayStartProcesses() {
        return false;
    }

    /** Pairs of a start and an end, outside of which the file is all holes. */
    record Extents(String path) implements FileJob<List<Long>> {
        private static final int SEEK_DATA = 3;
        private static final int SEEK_HOLE = 4;

        @Override
        public List<Long> run() throws IOException {
            long file = Arguments.require(SystemCall.OPENAT, path, Linux.AT_FDCWD, Arguments.first(path));
            try {
                List<Long> extents = new ArrayList<>();
                for (long end = 0, start;
                        (start = Linux.call(SystemCall.LSEEK, file, end, SEEK_DATA)) != Errno.ENXIO.result; ) {
                    end = Arguments.require(
                            SystemCall.LSEEK, path, file, Linux.checked(SystemCall.LSEEK, start), SEEK_HOLE);
                    extents.addAll(List.of(start, end));
                }
                return extents;
            } finally {
                Linux.call(SystemCall.CLOSE, file);
            }
        }
    }

    record ReadAcls(String path) implements FileJob<Map<String, String>> {
        @Override
        public Map<String, String> run() throws IOException {
            Map<String, String> acls = new TreeMap<>();
            for (String name : Attributes.ACLS) {
                long size = Linux.call(
                        SystemCall.GETXATTR,
                        Arguments.first(path),
                        Arguments.second(name),
                        Arguments.BYTES.address,
                        Arguments.BYTES.size());
                if (size != Errno.ENODATA.result && size != Errno.EOPNOTSUPP.result) {
                    acls.put(name, Arguments.BYTES.string((int) Linux.checked(SystemCall.GETXATTR, size)));
                }
            }
            return acls;
        }
    }

    /** Removes those that are not named. */
    record WriteAcls(String path, Map<String, String> acls) implements FileJob<Boolean> {
        @Override
        public Boolean run() throws IOException {
            for (String name : new ReadAcls(path).run().keySet()) {
                Arguments.require(SystemCall.REMOVEXATTR, path, Arguments.first(path), Arguments.second(name));
            }
            for (Map.Entry<String, String> acl : acls.entrySet()) {
                Arguments.require(
                        SystemCall.SETXATTR,
                        path,
                        Arguments.first(path),
                        Arguments.second(acl.getKey()),
                        Arguments.BYTES.putString(0, acl.getValue()),
                        acl.getValue().length());
            }
            return true;
        }
    }

    /** Says whether a file can be made with {@code O_DIRECT}. */
    record CreateDirect(String path) implements FileJob<Boolean> {
        private static final int CREATE_FOR_WRITING = 0101;

        @Override
        public Boolean run() {
            long file = Linux.call(
                    SystemCall.OPENAT,
                    Linux.AT_FDCWD,
                    Arguments.first(path),
                    CREATE_FOR_WRITING | Processor.CURRENT.openDirect);
            return file >= 0 && Linux.call(SystemCall.CLOSE, file) == 0;
        }
    }

    record Symlink(String target, String path) implements FileJob<Boolean> {
        @Override
        public Boolean run() throws IOException {
            Arguments.require(
                    SystemCall.SYMLINKAT, path, Arguments.first(target), Linux.AT_FDCWD, Arguments.second(path));
            return true;
        }
    }
}
