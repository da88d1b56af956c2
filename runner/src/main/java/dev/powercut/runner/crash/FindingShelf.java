package dev.powercut.runner.crash;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.SameFix;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.CauseText;
import dev.powercut.reports.powercut.KeptTexts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Turns causes into findings, and keeps them on the disk. Over the seeds of a run, each is explained and kept once. */
final class FindingShelf {
    private final CrashOptions options;
    private final Map<String, PowercutFinding> byId = new ConcurrentHashMap<>();

    FindingShelf(CrashOptions options) {
        this.options = options;
    }

    /** Whether an earlier seed had that cause, on the same file systems at least. */
    boolean has(Cause<?, ?> cause) {
        PowercutFinding known = byId.get(cause.id());
        return known != null && known.where().fileSystems().containsAll(cause.fileSystems());
    }

    /** {@code time} is for shorter examples. With none, nothing is run, not even for the stacks of their calls. */
    <S extends Subject, V extends Violation> List<PowercutFinding> findings(
            List<Cause<S, V>> causes, Trial<S, V> trial, Trial.Context context, Duration time) {
        Predicate<Cause<?, ?>> isAccepted = options.accepted().among(causes);
        List<List<Cause<S, V>>> groups = new ArrayList<>(
                SameFix.group(causes.stream().filter(isAccepted.negate()).toList()));
        groups.addAll(SameFix.group(causes.stream().filter(isAccepted).toList()));
        groups.sort(Comparator.comparingInt(group -> causes.indexOf(group.get(0))));
        List<Cause<S, V>> examples = groups.stream()
                .map(group -> group.get(0))
                .filter(cause -> !has(cause))
                .toList();
        Iterator<CauseText<S, V>> texts =
                explain(examples, trial, context, time).iterator();
        List<PowercutFinding> findings = new ArrayList<>();
        for (List<Cause<S, V>> group : groups) {
            Cause<S, V> first = group.get(0);
            List<String> ids = group.stream().map(Cause::id).toList();
            if (!has(first)) {
                CauseText<S, V> text = texts.next();
                List<String> again = new ArrayList<>(options.command());
                again.addAll(2, List.of("--seed", Long.toString(context.seed())));
                byId.put(
                        first.id(),
                        keep(
                                text,
                                text.toFinding(
                                        ids.subList(1, ids.size()), isAccepted.test(first), ShellCommand.of(again)),
                                trial,
                                context.scope()));
            }
            findings.add(requireNonNull(byId.get(first.id()))
                    .seenAgain(
                            String.join(",", ids),
                            isAccepted.test(first),
                            group.stream().mapToInt(Cause::states).sum()));
        }
        return findings;
    }

    /** Neither a shorter example nor a stack is worth a finding, so a subject that fails now goes without. */
    private <S extends Subject, V extends Violation> List<CauseText<S, V>> explain(
            List<Cause<S, V>> causes, Trial<S, V> trial, Trial.Context context, Duration time) {
        List<Cause<S, V>> examples = causes;
        List<Map<Integer, List<String>>> stacks = Collections.nCopies(causes.size(), Map.of());
        try {
            if (!time.isZero() && !causes.isEmpty()) {
                examples = new Shrinker<>(trial, context.seed(), time).shrink(causes);
                stacks = trial.stacksOf(examples);
            }
        } catch (IOException | CannotRunException e) {
            context.scope()
                    .notes()
                    .add("the findings could not be recorded again, for their stacks: " + Texts.explain(e));
        }
        List<CauseText<S, V>> texts = new ArrayList<>();
        for (int i = 0; i < examples.size(); i++) {
            texts.add(new CauseText<>(examples.get(i), trial.narrator(), stacks.get(i)));
        }
        return texts;
    }

    /** A finding that cannot be kept is still a finding. */
    private <S extends Subject, V extends Violation> PowercutFinding keep(
            CauseText<S, V> text, PowercutFinding finding, Trial<S, V> trial, Scope scope) {
        KeptFinding kept = null;
        try {
            kept = KeptFinding.create(options.directory());
            String directory = kept.directory().toString();
            List<String> reopen = new ArrayList<>(options.command().subList(0, 2));
            reopen.addAll(List.of("--open", directory));
            reopen.addAll(trial.keep(text.cause().example(), kept));
            if (!text.cause().wasSeenLive()) {
                kept.writeCrash(text.cause(), trial.scratch());
            }
            KeptTexts texts = KeptTexts.of(text, finding, directory, ShellCommand.of(reopen));
            kept.finish(texts);
            return texts.finding();
        } catch (IOException | UncheckedIOException e) {
            scope.notes()
                    .add("cannot keep the finding " + finding.cause() + " in " + options.directory() + ": "
                            + Texts.explain(e));
            if (kept != null) {
                Workspace.discard(kept.directory());
            }
            return finding;
        }
    }
}
