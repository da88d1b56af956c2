package dev.powercut.runner.bench;

import dev.powercut.runner.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Behind {@code scripts/bench.sh}: {@code SCRATCH_DIR [SECTION...]}. */
final class Benchmark {
    private Benchmark() {}

    private static Map<String, Section> sections() {
        Map<String, Section> sections = new LinkedHashMap<>();
        sections.put("start-up", new StartUpSection());
        sections.put("chaos", new ChaosSection());
        sections.put("soak", new SoakSection());
        sections.put("torture", new TortureSection());
        sections.put("engines", new EnginesSection());
        sections.put("recording", new RecordingSection());
        sections.put("recording-large", RecordingSection::runLarge);
        sections.put("powercut", new PowercutSection());
        sections.put("powercut-large", new PowercutSection()::runLarge);
        sections.put("program", new ProgramSection());
        sections.put("program-large", ProgramSection::runLarge);
        sections.put("cluster", new ClusterSection());
        sections.put("server", ClusterSection::runOneServer);
        sections.put("junit", new JUnitSection());
        sections.put("report", new ReportSection());
        return sections;
    }

    public static void main(String[] args) throws Exception {
        Map<String, Section> sections = sections();
        List<String> chosen = args.length > 1 ? List.of(args).subList(1, args.length) : List.copyOf(sections.keySet());
        if (!sections.keySet().containsAll(chosen)) {
            System.err.println("the sections are: " + String.join(", ", sections.keySet()));
            System.exit(2);
        }
        System.out.printf(
                "%d cores, %s, %s %s, Java %s%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                Runtime.version());
        for (String name : chosen) {
            System.out.printf("%n### %s%n%n%s%n", name, Bench.HEADER);
            Path scratch = Files.createTempDirectory(Path.of(args[0]).toAbsolutePath(), name);
            sections.get(name).run(new Bench(scratch));
            Run.of(new ProcessBuilder("rm", "-rf", scratch.toString())).expect(0);
        }
    }
}
