package dev.powercut.runner.junit;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Spells an annotation as the options of its command. The element {@code reuseWorkers} is the option {@code
 * --reuse-workers}, and one that has its default is left out. A new option can be given in {@code options} at
 * once, and needs only an element of its name to have one.
 */
final class Elements {
    /** They name the run and choose its command and its seeds, or hold options as they are. */
    private static final Set<String> NO_OPTIONS = Set.of("name", "kind", "seeds", "random", "options");

    /** The build chooses the tests and reports on them, so these would be without effect. */
    private static final String FOR_THE_BUILD =
            "--(seeds?|random|duration|run-seed|shard|rounds|flips|json|html|junit-xml|open|confirm|replay)(=.*)?";

    private static final Map<String, String> OTHER_NAMES = Map.of(
            "adapter",
            "--engine",
            "settings",
            "--set",
            "steps",
            "--step",
            "disks",
            "--disk",
            "timeoutSeconds",
            "--timeout",
            "heapMib",
            "--heap",
            "shrinkSeconds",
            "--shrink-time");

    private final Annotation annotation;
    private final Command command;

    Elements(Annotation annotation, Command command) {
        this.annotation = annotation;
        this.command = command;
    }

    static Object valueOf(Annotation annotation, String element) {
        return ReflectionSupport.findMethod(annotation.annotationType(), element, "")
                .map(method -> ReflectionSupport.invokeMethod(method, annotation))
                .orElseThrow();
    }

    /** Those that stand for options, in a fixed order. */
    List<Method> all() {
        return Stream.of(annotation.annotationType().getDeclaredMethods())
                .filter(element -> !NO_OPTIONS.contains(element.getName()))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    /** Empty if the command has none, as only one kind of campaign has {@code --ops}. */
    Optional<Option<?>> optionOf(Method element) {
        String spelled = "--" + element.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
        return command.option(spelled).or(() -> command.option(OTHER_NAMES.getOrDefault(element.getName(), spelled)));
    }

    List<String> asWords() {
        List<String> words = new ArrayList<>();
        for (Method element : all()) {
            Object value = valueOf(annotation, element.getName());
            if (!Objects.deepEquals(value, element.getDefaultValue())) {
                optionOf(element).ifPresent(option -> words.addAll(option.asWords(texts(value))));
            }
        }
        if (annotation instanceof ChaosRun chaos) {
            for (String setting : chaos.settings()) {
                String[] parts = setting.split("=", 2);
                refuseIf(parts.length < 2, "a setting is NAME=VALUE, not '" + setting + "'");
                words.add("--" + Knob.ofLabel(parts[0]).label() + "=" + parts[1]);
            }
        }
        for (String word : texts(valueOf(annotation, "options"))) {
            refuseIf(word.matches(FOR_THE_BUILD), word + " is for the command line, and has no meaning in a test");
            words.add(word);
        }
        return words;
    }

    private static List<String> texts(Object value) {
        if (value instanceof Class<?> type) {
            // The interface itself stands for the built-in stores.
            return type == BlockStore.class ? List.of() : List.of(type.getName());
        } else if (value instanceof int[] range) {
            return List.of(Arrays.stream(range).mapToObj(Integer::toString).collect(joining("-")));
        }
        return value instanceof String[] several ? List.of(several) : List.of(value.toString());
    }

    /** Rewrites a complaint about options, so that it names what the user wrote. */
    String inOwnWords(String complaint) {
        String text = complaint;
        for (Method element : all()) {
            String option = optionOf(element).map(Option::name).orElse(null);
            text = option == null ? text : text.replaceAll(option + "(?![\\w-])", element.getName());
        }
        return text;
    }
}
