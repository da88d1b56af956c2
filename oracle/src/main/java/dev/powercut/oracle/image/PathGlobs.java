package dev.powercut.oracle.image;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** The files that an option names. A glob matches a whole path or a last name, and all that is below. */
public final class PathGlobs implements Predicate<String> {
    private final Map<String, PathMatcher> matchers = new ConcurrentSkipListMap<>();
    private final Map<String, Boolean> known = new ConcurrentHashMap<>();

    private final String option;

    public PathGlobs(String option, List<String> globs) {
        this.option = option;
        globs.forEach(this::add);
    }

    public void add(String glob) {
        try {
            matchers.put(glob, FileSystems.getDefault().getPathMatcher("glob:" + ascii(glob)));
            known.clear();
        } catch (PatternSyntaxException e) {
            throw new CannotRunException(option + " " + glob + " is not a glob: " + e.getDescription(), e);
        }
    }

    public List<String> globs() {
        return List.copyOf(matchers.keySet());
    }

    /** An adapter names the files of every library that it might meet. */
    public List<String> globsThatMatched() {
        return globs().stream()
                .filter(glob -> known.keySet().stream()
                        .anyMatch(path -> matches(path, List.of(requireNonNull(matchers.get(glob))))))
                .toList();
    }

    @Override
    public boolean test(String rawPath) {
        return !matchers.isEmpty() && known.computeIfAbsent(rawPath, path -> matches(path, matchers.values()));
    }

    private static boolean matches(String rawPath, Collection<PathMatcher> matchers) {
        for (Path path = Path.of(ascii(RawNames.text(rawPath))); path != null; path = path.getParent()) {
            for (PathMatcher matcher : matchers) {
                if (matcher.matches(path) || (path.getNameCount() > 0 && matcher.matches(path.getFileName()))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** In the C locale, a {@link Path} cannot be made of anything else. */
    private static String ascii(String text) {
        return text.replaceAll("[^\\x00-\\x7f]", "\u007f");
    }
}
