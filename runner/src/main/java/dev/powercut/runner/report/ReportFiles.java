package dev.powercut.runner.report;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.run.Results;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule;
import dev.powercut.runner.cli.Privacy;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code --html} and {@code --junit-xml}, for every command that has them. */
public final class ReportFiles {
    private static final String HTML = "--html";
    private static final String XML = "--junit-xml";

    private final Option<Path> html;
    private final Option<Path> xml;
    private final Map<String, Path> files = new LinkedHashMap<>();

    public ReportFiles(Options options) {
        html = options.path(
                HTML,
                "FILE",
                OutputRule.Use.OUTPUT,
                null,
                "Write a self-contained page: outcomes, causes, timelines, coverage.");
        xml = options.path(
                XML, "FILE", OutputRule.Use.OUTPUT, null, "Write a JUnit XML report, with a test for each seed.");
        options.declareFiles(rule -> {
            for (Option<Path> option : List.of(html, xml)) {
                if (option.isGiven()) {
                    refuseMistake(option.name(), option.get());
                    files.put(option.name(), option.get());
                }
            }
        });
    }

    /** Refuses a call that gives {@code other} and asks for a report. */
    public void refuseWith(Option<?> other) {
        other.refuseWith(html, xml);
    }

    private static void refuseMistake(String option, Path file) {
        refuseIf(file.toString().equals("-"), option + " takes a file, not standard output");
        try {
            // As in `report --html shard-*.jsonl`, where the page's name was forgotten.
            refuseIf(holdsJson(file), option + " " + file + " would overwrite a file of JSON lines");
        } catch (IOException e) {
            throw cannotWrite(option, e);
        }
    }

    private static boolean holdsJson(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.read() == '{';
        }
    }

    /** Empties the files, so that an earlier run's pass cannot stand for this one if it is killed. */
    void empty() {
        for (Map.Entry<String, Path> file : files.entrySet()) {
            try {
                new FileOutputStream(file.getValue().toFile()).close();
            } catch (IOException e) {
                throw cannotWrite(file.getKey(), e);
            }
        }
    }

    /** Has the results collect what these files need. */
    <R> Results<R> prepared(Results<R> results) {
        if (files.containsKey(XML)) {
            results.collectTestCases();
        }
        return results;
    }

    void write(Outcomes outcomes) {
        for (Map.Entry<String, Path> file : files.entrySet()) {
            try (OutputStream out = new BufferedOutputStream(
                    new FileOutputStream(file.getValue().toFile()))) {
                Privacy.protect(file.getValue());
                if (file.getKey().equals(HTML)) {
                    outcomes.writeHtml(out);
                } else {
                    outcomes.writeXml(out);
                }
            } catch (IOException e) {
                throw cannotWrite(file.getKey(), e);
            }
        }
    }

    private static CannotRunException cannotWrite(String option, IOException cause) {
        return new CannotRunException("cannot write " + option + " " + cause.getMessage(), cause);
    }
}
