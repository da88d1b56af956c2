package dev.powercut.runner.crash;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The known causes that do not fail a run: an id a line, or several with commas, and {@code #} for comments. A line
 * may be a glob, in which {@code *} is any text and {@code ?} one character. */
public record AcceptedCauses(String file, Set<String> ids) {
    public static final AcceptedCauses NONE = new AcceptedCauses("", Set.of());

    private static final int LARGEST_FILE_MIB = 1;

    public static AcceptedCauses read(Path file) {
        try {
            return parse(file.toString(), UserText.read(file, "list of causes", LARGEST_FILE_MIB));
        } catch (IOException e) {
            throw new CannotRunException("cannot read --accept " + Texts.explain(e), e);
        }
    }

    static AcceptedCauses parse(String file, String text) {
        Set<String> ids = new LinkedHashSet<>();
        List<String> lines = UserText.withoutByteOrderMark(text).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String id = lines.get(i).replaceFirst("(?s)#.*", "").strip();
            if (!id.matches("[!-~]*")) {
                throw new CannotRunException("--accept " + file + ": line " + (i + 1)
                        + " is not one cause's id, in UTF-8; a comment starts with #");
            }
            ids.addAll(List.of(id.split(",", -1)));
        }
        ids.remove("");
        return new AcceptedCauses(file, ids);
    }

    /** Says of each cause of one seed whether it is accepted. */
    Predicate<Cause<?, ?>> among(List<? extends Cause<?, ?>> causes) {
        Set<String> accepted = new HashSet<>();
        ids.forEach(line -> accepted.addAll(idsAcceptedBy(line, causes)));
        return cause -> accepted.contains(cause.id());
    }

    /** The lines that accept nothing, and what those accept that are not a cause's own id. */
    List<String> remarksOn(List<? extends Cause<?, ?>> causes) {
        List<String> remarks = new ArrayList<>();
        for (String line : ids) {
            List<String> accepted = idsAcceptedBy(line, causes);
            if (accepted.isEmpty()) {
                remarks.add("accepted, but not seen in this seed: " + line);
            } else if (!accepted.contains(line)) {
                remarks.add(line + " accepts " + String.join(" ", accepted));
            }
        }
        return remarks;
    }

    /** An id has stars of its own, for numbers. So a line that is the id of a cause stands for that alone, and hides no other. */
    private static List<String> idsAcceptedBy(String line, List<? extends Cause<?, ?>> causes) {
        if (causes.stream().anyMatch(cause -> cause.id().equals(line))) {
            return List.of(line);
        }
        return causes.stream()
                .filter(cause ->
                        matches(line, cause.id()) || cause.formerIds().stream().anyMatch(id -> matches(line, id)))
                .map(Cause::id)
                .toList();
    }

    /** A cause may need several mistakes, joined by plus signs. Each must be named, and each that is named must be there. */
    static boolean matches(String line, String id) {
        List<Pattern> globs = Stream.of(line.split("\\+", -1))
                .map(glob -> Pattern.compile(
                        Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q")))
                .toList();
        List<String> mistakes = List.of(id.split("\\+", -1));
        return mistakes.stream()
                        .allMatch(mistake -> globs.stream()
                                .anyMatch(glob -> glob.matcher(mistake).matches()))
                && globs.stream().allMatch(glob -> mistakes.stream().anyMatch(glob.asMatchPredicate()));
    }

    /** For a cause that has no former ids, and no others beside it. */
    public boolean accepts(String id) {
        return ids.stream().anyMatch(line -> matches(line, id));
    }
}
