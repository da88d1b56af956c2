package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names files by their part in a subject, as in {@code data-*.log}, so that a cause is the same in every seed and run.
 * Numbers and random words become a star. A temporary file is called after the name that it is renamed to, with a tilde.
 */
public final class FileKinds {
    private static final String RANDOM_WORD =
            "[A-Za-z\\d]*(?:[a-z][A-Z][A-Za-z]?[A-Z]|[A-Za-z]\\d+[A-Za-z]|\\d[A-Za-z]+\\d)[A-Za-z\\d]*";

    private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    /** A UUID, a random or hexadecimal word, or a word from its first digit or sign on. */
    private static final Pattern VARYING = Pattern.compile(UUID
            + "|\\b[a-f]+\\d[\\da-f]*\\b|\\b[a-f]{2}(?=/)|\\b[a-f]{8,}\\b|\\b" + RANDOM_WORD + "|[^A-Za-z./-][^./]*");

    private static final Pattern STARS = Pattern.compile("\\*[*-]*\\*");

    /** Which renamed files are called after their targets. Ids use the middle one, and once used a mix of the others. */
    enum Temporary {
        NONE,
        THOSE_THAT_NEVER_STAY,
        ALL
    }

    /** With no node, it stands for any file that has that kind of name. */
    private record Name(@Nullable Node node, String kind) {}

    private FileKinds() {}

    /** The kind of a path, by its own letters alone. */
    public static String of(String path) {
        return path.isEmpty()
                ? "."
                : STARS.matcher(VARYING.matcher(path).replaceAll("*")).replaceAll("*");
    }

    /** Gives the kind of each path of one recording. Many files may have the same temporary name, so it takes the inode too. */
    static BiFunction<@Nullable Node, String, String> in(FileSystemModel model, Temporary temporary) {
        Map<String, String> plain = new HashMap<>();
        UnaryOperator<String> kindOf = path -> plain.computeIfAbsent(path, FileKinds::of);
        Map<Name, String> targets = temporary == Temporary.NONE ? Map.of() : targets(model, kindOf, temporary);
        return (node, path) -> {
            String kind = kindOf.apply(path);
            // A kill may come before the rename. Then the file goes by what became of the first of its kind.
            return targets.getOrDefault(
                    new Name(temporary == Temporary.ALL ? null : node, kind),
                    targets.getOrDefault(new Name(null, kind), kind));
        };
    }

    /**
     * For the first name of each file that is renamed, and for its kind. A kind of name stays if a file still has it when
     * the step, or the life of the engine, that made it has ended well.
     */
    private static Map<Name, String> targets(FileSystemModel model, UnaryOperator<String> kindOf, Temporary temporary) {
        Map<Name, String> targets = new HashMap<>();
        Map<Node, String> firstNames = new HashMap<>();
        Set<Node> recent = new HashSet<>();
        Set<String> staying = new HashSet<>();
        Milestone.Moment rest = Milestone.Moment.ACKNOWLEDGE;
        for (FileCall call : model.calls()) {
            Milestone milestone = Milestone.of(call);
            if (milestone != null && milestone.kind() == Milestone.Moment.OPEN) {
                rest = Milestone.Moment.CLOSED;
                recent.clear();
            } else if (call instanceof FileCall.Failed) {
                recent.clear();
            } else if (milestone != null && milestone.kind() == rest) {
                recent.stream()
                        .filter(firstNames::containsKey)
                        .forEach(node -> staying.add(kindOf.apply(firstNames.get(node))));
                recent.clear();
            } else if (call instanceof FileCall.Link link && link.creates()) {
                firstNames.put(link.node(), link.path());
                recent.add(link.node());
            } else if (call instanceof FileCall.NameChange change) {
                String first = change instanceof FileCall.Link
                        ? firstNames.get(change.node())
                        : firstNames.remove(change.node());
                if (first != null && !(change instanceof FileCall.Unlink)) {
                    targets.putIfAbsent(
                            new Name(change.node(), kindOf.apply(first)), kindOf.apply(change.path()) + "~");
                    targets.putIfAbsent(new Name(null, kindOf.apply(first)), kindOf.apply(change.path()) + "~");
                }
            }
        }
        targets.keySet().removeIf(name -> temporary != Temporary.ALL && staying.contains(name.kind()));
        return targets;
    }
}
