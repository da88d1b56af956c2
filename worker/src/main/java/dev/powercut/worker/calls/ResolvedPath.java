package dev.powercut.worker.calls;

import dev.powercut.worker.linux.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * What a path or a descriptor of a traced thread leads to.
 *
 * @param path absolute and real, as that thread sees it
 * @param handle a path by which we reach the same place
 * @param status null if nothing is there
 */
record ResolvedPath(String path, String handle, @Nullable FileStatus status) {
    String parentHandle() {
        return handle.substring(0, Math.max(1, handle.lastIndexOf('/')));
    }
}
