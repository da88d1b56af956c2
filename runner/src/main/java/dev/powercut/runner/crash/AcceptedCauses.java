package dev.powercut.runner.crash;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The known causes that do not fail a run: an id a line, with {@code #} for comments. */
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
            ids.add(id);
        }
        ids.remove("");
        return new AcceptedCauses(file, ids);
    }
}
