package dev.powercut.runner.report;

import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.JsonSequence;
import dev.powercut.reports.run.RunOutcome;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads files of JSON lines, and hands each line to its run: the only one, or one that a {@link RunList} names. */
final class Merge {
    private final ReportFiles files;
    private final MergeGaps gaps = new MergeGaps();
    private final Map<String, MergedRun> runs = new LinkedHashMap<>();
    private @Nullable RunList list;
    private String fileOfList = "";
    private long lines;

    Merge(ReportFiles files) {
        this.files = files;
    }

    /** {@code -} is standard input. */
    void read(String file) {
        long before = lines;
        try (InputStream in = file.equals("-") ? System.in : new FileInputStream(file)) {
            JsonSequence.read(in, (line, number) -> accept(line, file, number));
            if (lines == before) {
                gaps.add(file + " is empty");
            }
        } catch (IllegalArgumentException e) {
            gaps.add(file + ": " + e.getMessage());
        } catch (FileNotFoundException e) {
            gaps.add("cannot read " + e.getMessage());
        } catch (IOException e) {
            gaps.add("cannot read " + file + ": " + e.getMessage());
        } catch (OutOfMemoryError e) {
            gaps.add(file + " holds an object that is too large to be a result");
        }
    }

    Outcomes conclude() {
        Map<String, Integer> due = list == null ? Map.of("", 0) : list.turns();
        runs.forEach((name, run) -> {
            if (!due.containsKey(name) && !run.firstFile().isEmpty()) {
                gaps.add(run.firstFile()
                        + (list == null
                                ? " is cut short: its first line, which lists the runs, is missing"
                                : " has a run that " + fileOfList + " does not list"));
            }
        });
        List<RunOutcome> outcomes = new ArrayList<>();
        due.forEach((name, turn) -> outcomes.add(named(name).conclude(name, turn)));
        return new Outcomes(list, outcomes, list == null ? List.of() : gaps.lines());
    }

    /** What is wrong with the files is wrong with a run by itself. */
    private MergedRun named(String name) {
        return runs.computeIfAbsent(name, key -> new MergedRun(files, name.isEmpty() ? gaps : new MergeGaps()));
    }

    private void accept(JsonFields line, String file, int number) {
        lines++;
        try {
            switch (line.textOrEmpty("type")) {
                case "error" -> gaps.add(file + " ends with no verdict: " + line.text("reason"));
                case "summary" -> {}
                case RunList.TYPE -> accept(RunList.read(line), file);
                default -> named(line.textOrEmpty(RunList.RUN_NAME)).accept(line, file, number);
            }
        } catch (IllegalArgumentException e) {
            gaps.add("junk in " + file, () -> file + ": line " + number + " is no result of a run: " + e.getMessage());
        }
    }

    private void accept(RunList next, String file) {
        if (list == null) {
            list = next;
            fileOfList = file;
        } else if (!list.turns().equals(next.turns())) {
            gaps.add(file + " lists other runs than " + fileOfList);
        }
    }
}
