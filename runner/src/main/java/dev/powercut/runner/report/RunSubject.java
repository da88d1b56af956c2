package dev.powercut.runner.report;

import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.process.ClassFiles;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.load.ClassPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * What a run tests, and how.
 *
 * @param name the user's store or engine; empty for the built-in stores
 * @param arguments the command's words and every option that can change a result, but for those that choose seeds
 */
public record RunSubject(RunType kind, String name, List<String> arguments, ClassPath classPath) {
    RunIdentity identityOf(RunPlan plan) {
        List<String> all = new ArrayList<>(arguments);
        all.addAll(kind == RunType.REPLAY ? List.of() : plan.arguments());
        int shards = plan.seeds().shard().count();
        String version = String.valueOf(RunSubject.class.getPackage().getImplementationVersion());
        return new RunIdentity(
                kind,
                Secrets.mask(name),
                ShellCommand.line(all),
                plan.seeds().seeds().toString(),
                plan.duration() != null,
                shards,
                shards == 1 ? version : version + "+" + fingerprint());
    }

    /** Of our classes and the user's. Dates and places do not count, so each shard may build its own jar. */
    private String fingerprint() {
        List<Path> entries = new ArrayList<>(WorkerJvm.classPath());
        entries.addAll(classPath.entries());
        long sum = 0;
        for (Path entry : entries) {
            for (long checksum : ClassFiles.checksums(entry).values()) {
                sum += SeededRandom.mix(checksum);
            }
        }
        return HexFormat.of().toHexDigits(sum);
    }
}
