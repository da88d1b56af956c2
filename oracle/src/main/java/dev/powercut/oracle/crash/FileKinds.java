package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Names files by their part in a subject, as in {@code data-*.log}, so that a cause is the same in every seed and run.
 * Numbers and random words become a star, as do many names with one extension. A temporary name is called after the
 * name that it is renamed to, with a tilde.
 */
public final class FileKinds {
    private static final String RANDOM_WORD =
            "[A-Za-z\\d]*(?:[a-z][A-Z][A-Za-z]?[A-Z]|[A-Za-z]\\d+[A-Za-z]|\\d[A-Za-z]+\\d)[A-Za-z\\d]*";

    /** A random or hexadecimal word, or a word from its first digit or sign on. */
    private static final Pattern VARYING = Pattern.compile(
            "\\b[a-f]+\\d[\\da-f]*\\b|\\b[a-f]{2}(?=/)|\\b[a-f]{8,}\\b|\\b" + RANDOM_WORD + "|[^A-Za-z./-][^./]*");

    private static final Pattern TEMPORARY =
            Pattern.compile("(?i:te?mp|[.-](?:lock|new|part)$|~$)|^\\.|[a-z][A-Z]|" + RANDOM_WORD);
    private static final int MANY_WITH_AN_EXTENSION = 4;
    private static final int MANY_WITHOUT = 12;

    private final Map<String, String> lexical = new HashMap<>();
    private final Map<String, String> renamedTo = new HashMap<>();
    private final Map<String, Set<String>> siblings = new HashMap<>();

    /** Learns from the recordings of one run which names are temporary, and which come in crowds. */
    public FileKinds(List<FileSystemModel> models) {
        for (FileSystemModel model : models) {
            Map<String, String> targets = targets(model);
            for (FileCall call : model.calls()) {
                if (call instanceof FileCall.NameChange change) {
                    String name = lexical(change.path());
                    String target = targets.get(change.path());
                    if (target != null) {
                        renamedTo.putIfAbsent(name, target);
                    } else {
                        siblings.computeIfAbsent(crowdOf(name), unused -> new HashSet<>())
                                .add(name);
                    }
                }
            }
        }
    }

    /** Gives the kind of each path of one recording. */
    Function<String, String> in(FileSystemModel model) {
        Map<String, String> targets = targets(model);
        Map<String, String> known = new HashMap<>();
        return path -> known.computeIfAbsent(path, unused -> {
            String target = targets.getOrDefault(path, renamedTo.get(lexical(path)));
            return target != null ? inItsCrowd(lexical(target)) + "~" : inItsCrowd(lexical(path));
        });
    }

    /**
     * A name is temporary if it looks so or, in a program, if the step that made it renames it. An engine's threads and
     * kills would make that second sign differ from run to run.
     */
    private static Map<String, String> targets(FileSystemModel model) {
        Map<String, String> targets = new HashMap<>();
        Map<Node, String> created = new HashMap<>();
        Set<Node> ofThisStep = new HashSet<>();
        boolean isEngine = false;
        for (FileCall call : model.calls()) {
            Milestone milestone = Milestone.of(call);
            if (milestone != null) {
                isEngine |= milestone.kind() == Milestone.Kind.OPEN;
                if (milestone.kind().begins()) {
                    ofThisStep.clear();
                }
            } else if (call instanceof FileCall.Link link && link.creates()) {
                created.put(link.node(), link.path());
                ofThisStep.add(link.node());
            } else if (call instanceof FileCall.Link || call instanceof FileCall.Rename) {
                Change change = (Change) call;
                String first = created.remove(change.node());
                boolean brief = !isEngine && call instanceof FileCall.Rename && ofThisStep.contains(change.node());
                if (first != null && (brief || looksTemporary(first))) {
                    targets.putIfAbsent(first, change.path());
                }
            }
        }
        return targets;
    }

    private static boolean looksTemporary(String path) {
        return TEMPORARY.matcher(path.substring(path.lastIndexOf('/') + 1)).find();
    }

    private String lexical(String path) {
        return lexical.computeIfAbsent(
                path,
                unused -> path.isEmpty()
                        ? "."
                        : VARYING.matcher(path).replaceAll("*").replaceAll("\\*[*-]*\\*", "*"));
    }

    private String inItsCrowd(String name) {
        String crowd = crowdOf(name);
        int many = crowd.endsWith("*") ? MANY_WITHOUT : MANY_WITH_AN_EXTENSION;
        return siblings.getOrDefault(crowd, Set.of()).size() >= many ? crowd : name;
    }

    private static String crowdOf(String name) {
        int slash = name.lastIndexOf('/');
        int dot = name.lastIndexOf('.');
        return name.substring(0, slash + 1) + "*" + (dot > slash + 1 ? name.substring(dot) : "");
    }
}
