package dev.powercut.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each example of the page of mistakes fails with a finding that points to its own section, and its fix passes. */
class MistakesIT {
    private static final Pattern HEADING_OR_EXAMPLE = Pattern.compile("(?ms)^## ([^\n]+)$|^```diff\n(.*?)^```$");

    @TempDir
    Path directory;

    private record Example(String name, String anchor, String diff) {
        /** The lines that are common, and those with that sign. */
        String side(char sign) {
            return diff.lines()
                    .filter(line -> line.charAt(0) == ' ' || line.charAt(0) == sign)
                    .map(line -> line.substring(1) + "\n")
                    .collect(Collectors.joining());
        }

        boolean isProgram() {
            return diff.contains("step = ");
        }
    }

    @Test
    void eachMistakeIsFoundAndLeadsToItsSection() throws IOException {
        List<Example> examples = examples();
        StringBuilder runs = new StringBuilder();
        for (Example each : examples) {
            runs.append(runOf(each, '-'));
        }

        List<String> outputs = List.of(run(runs).expect(1).out().split("(?m)^(?=\\[example-)"));

        assertThat(outputs).hasSameSizeAs(examples).hasSizeGreaterThan(10);
        assertThat(outputs)
                .zipSatisfy(
                        examples,
                        (output, example) -> assertThat(output)
                                .startsWith("[" + example.name() + "]")
                                .contains("docs/mistakes.md#" + example.anchor() + "\n", "\nFAIL: "));
    }

    @Test
    void eachFixPasses() throws IOException {
        // Every fix in Java gives the guide's engine.
        Map<String, String> runs = new LinkedHashMap<>();
        for (Example each : examples()) {
            runs.putIfAbsent(each.isProgram() ? each.side('+') : "engine", runOf(each, '+'));
        }

        assertThat(run(String.join("", runs.values())).expect(0).out()).contains("PASS: " + runs.size() + " runs");
    }

    private Run run(CharSequence runs) throws IOException {
        Files.writeString(directory.resolve("powercut.toml"), "states = 60\n" + runs);
        return Run.jarIn(directory, "run", "--quiet");
    }

    private String runOf(Example example, char sign) throws IOException {
        String heading = "[" + example.name() + "]\n";
        if (example.isProgram()) {
            return heading + "command = 'torture program'\n" + example.side(sign);
        }
        String engine = Manual.blocks("your-engine.md", "java").get(0).replaceAll("(?m)^ +", "");
        assertThat(engine).contains(example.side('+'));
        Path source = Files.createDirectory(directory.resolve(example.name())).resolve("MyEngine.java");
        Files.writeString(source, engine.replace(example.side('+'), example.side(sign)));
        return heading + "command = 'torture powercut'\npromise = 'ordered'\nengine = '" + directory.relativize(source)
                + "'\n";
    }

    private static List<Example> examples() throws IOException {
        List<Example> examples = new ArrayList<>();
        String anchor = "";
        Matcher found =
                HEADING_OR_EXAMPLE.matcher(Files.readString(Project.root().resolve("docs/mistakes.md")));
        while (found.find()) {
            if (found.group(1) != null) {
                anchor = found.group(1).toLowerCase(Locale.ROOT).replace(' ', '-');
            } else {
                examples.add(new Example("example-" + examples.size(), anchor, found.group(2)));
            }
        }
        return examples;
    }
}
