package dev.powercut.runner.junit;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.chaos.ChaosText;
import dev.powercut.runner.campaign.CampaignCommand;
import dev.powercut.runner.chaos.ChaosCommand;
import dev.powercut.runner.cluster.ClusterCommand;
import dev.powercut.runner.powercut.PowercutCommand;
import dev.powercut.runner.program.ProgramCommand;
import dev.powercut.runner.report.SeedCommand;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ModifierSupport;

/** One annotation of a test class or of its method, as a call of its command. Whatever is wrong with it throws {@link CannotRunException}. */
final class DeclaredRun {
    /** A new kind of run is listed here and in {@link #newCommand}. */
    static final List<Class<? extends Annotation>> ANNOTATIONS =
            List.of(ChaosRun.class, PowercutRun.class, CampaignRun.class, ProgramRun.class, ClusterRun.class);

    private final Class<?> testClass;
    final Annotation annotation;

    /** That of a {@link CrashTest}. */
    final @Nullable Method method;

    private @Nullable SeedCommand<?> command;

    /** A configuration, under which its seeds are shown. */
    record Group(int number, String description) {}

    private DeclaredRun(Class<?> testClass, Annotation annotation, @Nullable Method method) {
        this.method = method;
        this.testClass = testClass;
        this.annotation = annotation;
    }

    /**
     * Those on the class, on its superclasses and interfaces, and inside their annotations. An abstract class or an
     * annotation only hands its runs on.
     */
    static List<DeclaredRun> of(Class<?> testClass) {
        List<DeclaredRun> runs = new ArrayList<>();
        for (Class<? extends Annotation> type : ANNOTATIONS) {
            AnnotationSupport.findRepeatableAnnotations(testClass, type)
                    .forEach(annotation -> runs.add(new DeclaredRun(testClass, annotation, null)));
        }
        for (Method method :
                AnnotationSupport.findAnnotatedMethods(testClass, CrashTest.class, HierarchyTraversalMode.TOP_DOWN)) {
            runs.add(new DeclaredRun(testClass, method.getAnnotation(CrashTest.class), method));
        }
        return ModifierSupport.isAbstract(testClass) ? List.of() : runs;
    }

    Class<?> testClass() {
        return testClass;
    }

    String name() {
        if (method != null) {
            return method.getName();
        }
        String name = (String) Elements.valueOf(annotation, "name");
        return name.isEmpty() && annotation instanceof CampaignRun campaign ? commandOf(campaign) : name;
    }

    String seeds() {
        return (String) Elements.valueOf(annotation, "seeds");
    }

    int randomSeeds() {
        return (Integer) Elements.valueOf(annotation, "random");
    }

    /** Null if the whole run is one configuration. */
    @Nullable
    Group groupOf(long seed, Parameters parameters) {
        if (!(annotation instanceof ChaosRun && command(parameters) instanceof ChaosCommand chaos)) {
            return null;
        }
        Configuration configuration = chaos.job().options().configurationOf(seed);
        String store = chaos.job().store().className().isEmpty() ? ChaosText.storeName(configuration) + " " : "";
        return new Group(configuration.number(), store + ChaosText.describe(configuration));
    }

    /** It has loaded the user's engine or store. */
    SeedCommand<?> checkedCommand(Parameters parameters) {
        SeedCommand<?> parsed = command(parameters);
        try {
            parsed.subject();
            return parsed;
        } catch (CannotRunException e) {
            throw inOwnWords(e);
        }
    }

    private SeedCommand<?> command(Parameters parameters) {
        if (command == null) {
            command = parsedCommand(parameters);
        }
        return command;
    }

    private SeedCommand<?> parsedCommand(Parameters parameters) {
        SeedCommand<?> parsed = newCommand();
        Elements elements = new Elements(annotation, parsed);
        List<String> words = elements.asWords();
        if (parsed.option("--engine").isPresent()) {
            refuseIf(Collections.frequency(words, "--engine") != 1, "a run takes either engine or adapter");
        }
        if (annotation instanceof CrashTest test) {
            Jupiter.requireNoExtensions(testClass, requireNonNull(method));
            TestMethods methods = new TestMethods(testClass, name());
            methods.require(name());
            methods.require(test.observe());
            Stream.of(test.setup(), test.then()).filter(each -> !each.isEmpty()).forEach(methods::require);
            words.addAll(0, List.of("--test", testClass.getName() + "#" + name()));
        }
        if (words.contains("--engine") || words.contains("--store") || method != null) {
            words.add("--class-path=" + TestClassPath.of(testClass, parameters.outDirectory()));
        }
        words.add((annotation instanceof ChaosRun ? "--out=" : "--dir=") + parameters.outDirectory());
        // A campaign needs a number of rounds, which the tree then overrules. Its jobs would be directories.
        words.addAll(
                annotation instanceof CampaignRun
                        ? List.of("--seeds=1")
                        : parameters.jobs().stream()
                                .map(jobs -> "--jobs=" + jobs)
                                .toList());
        try {
            parsed.parse(words);
            return parsed;
        } catch (CannotRunException e) {
            throw inOwnWords(e);
        }
    }

    private CannotRunException inOwnWords(CannotRunException complaint) {
        return new CannotRunException(
                new Elements(annotation, newCommand()).inOwnWords(String.valueOf(complaint.getMessage())));
    }

    SeedCommand<?> newCommand() {
        if (annotation instanceof CampaignRun campaign) {
            return CampaignCommand.named(commandOf(campaign));
        } else if (annotation instanceof ChaosRun) {
            return new ChaosCommand();
        } else if (annotation instanceof ClusterRun) {
            return new ClusterCommand();
        }
        return annotation instanceof PowercutRun ? new PowercutCommand() : new ProgramCommand();
    }

    private static String commandOf(CampaignRun campaign) {
        return campaign.kind().name().toLowerCase(Locale.ROOT);
    }
}
