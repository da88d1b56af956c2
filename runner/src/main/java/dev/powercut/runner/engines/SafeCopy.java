package dev.powercut.runner.engines;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.image.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A copy of {@code --from} through which none of the user's files can be changed. A link or a mount that leads elsewhere
 * is followed only if it is one of the {@code disks}, and then what it leads to is copied too.
 */
record SafeCopy(Path original, Path copy, List<Path> disks) {
    void make() throws IOException {
        copyPart(Path.of(""));
        for (Path disk : disks) {
            if (Files.exists(original.resolve(disk), LinkOption.NOFOLLOW_LINKS)) {
                refuseIf(
                        !Files.isDirectory(original.resolve(disk)),
                        "--disk " + disk + ": that is no directory in --from");
                copyPart(disk);
            }
        }
    }

    private void copyPart(Path part) throws IOException {
        Path source = original.resolve(part).toRealPath();
        refuseIf(copy.startsWith(source), "--from " + source + " holds " + copy + ", where its copy would go");
        Set<Path> otherDisks = disks.stream()
                .filter(disk -> !disk.equals(part))
                .map(part::relativize)
                .collect(Collectors.toSet());
        FileTrees.copy(source, copy.resolve(part), otherDisks);
        for (Path path : FileTrees.all(copy.resolve(part))) {
            if (Files.isSymbolicLink(path)) {
                requireHarmless(copy.relativize(path));
            }
        }
    }

    private void requireHarmless(Path name) throws IOException {
        Path link = copy.resolve(name);
        // Unlike toRealPath, this takes a link to a file that is not there yet.
        Path target = link.resolveSibling(Files.readSymbolicLink(link))
                .toFile()
                .getCanonicalFile()
                .toPath();
        refuseIf(
                target.startsWith(original) || original.startsWith(target),
                "--from: the link " + name + " would lead from the copy back to " + original
                        + "; make it relative, or remove it");
        Path real = original.resolve(name);
        if (target.startsWith(copy) || !Files.exists(real)) {
            return;
        }
        String leadsOut =
                "--from: the link " + name + " leads out to " + real.toRealPath() + ", which the run could change; ";
        refuseIf(Files.isDirectory(real), leadsOut + "give --disk " + name + " to test on a copy of that too");
        // A program, such as a virtual environment's Python, is only run.
        refuseIf(
                Files.isRegularFile(real) && Files.isWritable(real) && !Files.isExecutable(real),
                leadsOut + "put a copy of the file in its place");
    }
}
