package dev.powercut.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual against the product. Pages whose examples need more set-up are run by the tests of their topic. */
class ManualIT {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)");

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"chaos.md", "recording.md", "torture.md", "powercut.md"})
    void commandsRunAsWritten(String page) throws IOException {

        Files.createSymbolicLink(dir.resolve("runner"), Project.root().resolve("runner"));
        List<String> blocks = Manual.blocks(page, "sh");
        assertThat(blocks).isNotEmpty();
        Manual.run(String.join("", blocks), dir).expect(0);
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        List<Path> pages = new ArrayList<>(
                List.of(Project.root().resolve("README.md"), Project.root().resolve("CHANGELOG.md")));
        try (Stream<Path> docs = Files.list(Project.root().resolve("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
        }
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
