package dev.powercut.runner.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import io.kubernetes.client.openapi.JSON;
import io.kubernetes.client.openapi.models.V1Container;
import io.kubernetes.client.openapi.models.V1Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Checks the workflow and the Kubernetes Jobs, and runs their own commands here, on a short run that fails. */
class CiFilesIT {
    private static final Path WORKFLOW = Project.root().resolve(".github/workflows/powercut.yml");
    private static final Path SHARDS_JOB = Project.root().resolve("docs/examples/chaos-shards.yaml");
    private static final Path MERGE_JOB = Project.root().resolve("docs/examples/chaos-merge.yaml");

    /** Added to a file's options, in place of its number of seeds. */
    private static final String SHORT_AND_FAILING = "--random 24 --steps 500 --faults lying-fsync --shrink-time 0";

    private static final String SHORT_AND_FAILING_FILE = """
            [lying]
            random = 24
            steps = 500
            faults = "lying-fsync"
            shrink-time = 0
            reuse-workers = true
            """;

    @TempDir
    Path directory;

    @Test
    void actionlintAcceptsTheWorkflow() {
        Programs.assumeRuns("actionlint -version");
        Run.of(new ProcessBuilder("actionlint", WORKFLOW.toString())).expect(0);
    }

    @Test
    void theWorkflowsShardsMergedEqualOneRun() throws Exception {
        JsonObject workflow = yaml(WORKFLOW);
        JsonObject shardJob = workflow.getAsJsonObject("jobs").getAsJsonObject("shard");
        List<JsonElement> shards = shardJob.getAsJsonObject("strategy")
                .getAsJsonObject("matrix")
                .getAsJsonArray("shard")
                .asList();
        String run = exports(workflow).replace("${{ github.run_id }}", "17000000001");
        String runs = workflow.getAsJsonObject("env").get("RUNS").getAsString();
        Files.createDirectories(directory.resolve(runs).getParent());
        Files.writeString(directory.resolve(runs), SHORT_AND_FAILING_FILE);
        JsonObject step = commandStep(shardJob, "java");

        assertThat(shards).hasSize(4);
        for (JsonElement shard : shards) {
            String own = exports(step)
                    .replace("${{ matrix.shard }}", shard.getAsString())
                    .replace("${{ strategy.job-total }}", Integer.toString(shards.size()));
            assertThat(Manual.run(run + own + step.get("run").getAsString(), directory)
                            .status())
                    .isIn(0, 1);
        }
        JsonObject merge = commandStep(workflow.getAsJsonObject("jobs").getAsJsonObject("merge"), "java");
        assertMergeEqualsOneRun(merge.get("run").getAsString(), run + "OPTIONS=\"run --quiet --file $RUNS\"\n");
    }

    @Test
    void theWorkflowsOwnRunsHaveNoMistake() {
        // The whole file is checked, and this shard has no seed.
        assertThat(Run.jarIn(Project.root().resolve(".ci"), "run", "--seeds", 1, "--shard", "4/4")
                        .expect(0)
                        .out())
                .startsWith("Nothing was tested");
    }

    @Test
    void theWorkflowUploadsKeptFindingsWhole() throws IOException {
        JsonObject shardJob = yaml(WORKFLOW).getAsJsonObject("jobs").getAsJsonObject("shard");
        String pack = commandStep(shardJob, "tar").get("run").getAsString().replace("${{ matrix.shard }}", "1");
        String before =
                "RUNS=powercut.toml k=powercut-out; mkdir -p results $k/empty; touch $k/.lock; ln -s nowhere $k/link\n";
        assertThat(Manual.run(before + pack + "\ntar -tf results/*", directory)
                        .expect(0)
                        .out())
                .contains("powercut-out/.lock", "powercut-out/empty/", "powercut-out/link");
    }

    @Test
    void theIndexedJobsShardsMergedEqualOneRun() throws Exception {
        V1Job job = job(yaml(SHARDS_JOB));
        V1Container container = containerOf(job);
        StringBuilder exports = new StringBuilder();
        container.getEnv().forEach(variable -> exports.append(export(variable.getName(), variable.getValue())));
        String run = shortened(exports.toString());

        assertThat(job.getSpec().getCompletionMode()).isEqualTo("Indexed");
        assertThat(job.getSpec().getCompletions()).isEqualTo(4);
        for (int index = 0; index < job.getSpec().getCompletions(); index++) {
            Manual.run(run + export("JOB_COMPLETION_INDEX", index) + scriptOf(container), directory)
                    .expect(0);
        }
        assertMergeEqualsOneRun(scriptOf(containerOf(job(yaml(MERGE_JOB)))), run);
    }

    @Test
    void theSchemaCheckSeesAMisspeltField() throws IOException {
        Path misspelt = Files.writeString(
                directory.resolve("job.yaml"), Files.readString(SHARDS_JOB).replace("mountPath", "mountpath"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> job(yaml(misspelt)))
                .withMessageContaining("mountpath");
    }

    private void assertMergeEqualsOneRun(String merge, String exports) throws Exception {
        Run merged = Manual.run(merge, directory).expect(1);
        String whole = "java -jar runner.jar $OPTIONS --run-seed $RUN_SEED --html one.html --junit-xml one.xml";
        Run one = Manual.run(exports + whole, directory).expect(1);

        assertThat(summaryOf(merged)).contains(" of 24 seed(s) failed").isEqualTo(summaryOf(one));
        assertThat(directory.resolve("report.html")).hasSameBinaryContentAs(directory.resolve("one.html"));
        assertThat(XmlReport.read(directory.resolve("report.xml")).cases())
                .hasSize(24)
                .isEqualTo(XmlReport.read(directory.resolve("one.xml")).cases());
    }

    private static String summaryOf(Run run) {
        return run.out().substring(run.out().lastIndexOf("Tested: "));
    }

    private static JsonObject yaml(Path file) throws IOException {
        Object tree = new Yaml().load(Files.readString(file));
        return new Gson().toJsonTree(tree).getAsJsonObject();
    }

    /** Throws for a field that the schema lacks, requires or gives another type. */
    private static V1Job job(JsonObject manifest) throws IOException {
        V1Job.validateJsonElement(manifest);
        return JSON.deserialize(manifest.toString(), V1Job.class);
    }

    private static V1Container containerOf(V1Job job) {
        return job.getSpec().getTemplate().getSpec().getContainers().get(0);
    }

    private static String scriptOf(V1Container container) {
        assertThat(container.getCommand()).hasSize(3).startsWith("sh", "-ec");
        return container.getCommand().get(2);
    }

    private static JsonObject commandStep(JsonObject job, String program) {
        List<JsonElement> steps = new ArrayList<>(job.getAsJsonArray("steps").asList());
        steps.removeIf(
                step -> !String.valueOf(step.getAsJsonObject().get("run")).contains(program + " "));
        assertThat(steps).hasSize(1);
        return steps.get(0).getAsJsonObject();
    }

    private static String exports(JsonObject owner) {
        StringBuilder exports = new StringBuilder();
        owner.getAsJsonObject("env")
                .asMap()
                .forEach((name, value) -> exports.append(export(name, value.getAsString())));
        return exports.toString();
    }

    private static String export(String name, Object value) {
        return "export " + name + "='" + value + "'\n";
    }

    private static String shortened(String exports) {
        return exports.replaceFirst("--random \\d+", SHORT_AND_FAILING);
    }
}
