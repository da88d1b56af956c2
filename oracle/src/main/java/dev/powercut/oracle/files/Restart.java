package dev.powercut.oracle.files;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.Page;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lets some volumes carry on from a power loss, in the recording in which the others run on. What was lost is undone with
 * ordinary calls, between two syncs of those volumes. So nothing else in the model needs to know of it, but no crash is
 * to be tried among those calls.
 */
final class Restart {
    private static final int CHUNK_BYTES = 16 * Page.PAGE;

    private final LiveFiles files;
    private final DirectoryImage before;
    private final DirectoryImage left;
    private final Set<Integer> volumes;

    Restart(LiveFiles files, Crash crash, Set<Integer> volumes) {
        this.files = files;
        this.before = files.model().intactAt(files.point());
        this.left = files.model().after(crash).image();
        this.volumes = new TreeSet<>(volumes);
    }

    void run() {
        sync();
        List<String> paths = new ArrayList<>(before.paths());
        Collections.reverse(paths);
        paths.stream().filter(path -> isDown(path) && !staysAsItIs(path)).forEach(files::unlink);
        Map<String, Inode> inodes = new LinkedHashMap<>(Map.of("", left.root));
        inodes.putAll(left.inodes());
        inodes.keySet().removeIf(path -> !isDown(path));
        inodes.forEach((path, inode) -> {
            if (files.find(path) == null) {
                make(path, inode);
            }
        });
        // Only now: making a name changes the time of its directory.
        inodes.forEach((path, inode) -> {
            files.setAttributes(files.get(path), inode.attributes);
            files.touch(files.get(path), inode.modified);
        });
        sync();
    }

    private boolean isDown(String path) {
        return volumes.contains(left.volumeOf(path));
    }

    private boolean staysAsItIs(String path) {
        boolean linked = Stream.of(before.hardLinks, left.hardLinks)
                .anyMatch(links -> links.containsKey(path) || links.containsValue(path));
        return !linked
                && left.find(path)
                        .map(Inode::contentHash)
                        .equals(before.find(path).map(Inode::contentHash));
    }

    private void make(String path, Inode inode) {
        String firstName = left.hardLinks.get(path);
        if (firstName != null) {
            files.link(files.get(firstName), path);
        } else if (inode.isDirectory()) {
            files.mkdir(path, inode.attributes);
        } else if (!inode.isFile()) {
            files.symlink(inode.target(), path);
        } else {
            Node file = files.create(path, inode.attributes);
            for (long at : inode.content.chunksWithData(CHUNK_BYTES)) {
                files.write(file, at, inode.read(at, (int) Math.min(CHUNK_BYTES, inode.size() - at)));
            }
            files.resize(file, "truncate", inode.size());
        }
    }

    private void sync() {
        for (int volume : volumes) {
            files.syncfs(files.rootOf(volume), files.point());
        }
    }
}
