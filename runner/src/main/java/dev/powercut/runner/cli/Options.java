package dev.powercut.runner.cli;

import dev.powercut.reports.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Declares a command's options, in the order of its help. They are declared in code, since picocli takes 40 ms longer to
 * read annotations, and every command would pay that. A default is added to the description; null is none. Names may be
 * several: {@code "-j --jobs"}. A label says how a file or an annotation joins an array: {@code LIST} with commas, and
 * {@code PATH} as a class path.
 */
public final class Options {
    private final List<Option<?>> declared = new ArrayList<>();
    private final List<Consumer<OutputRule>> fileUsers = new ArrayList<>();
    private int nextPlace;

    Options() {}

    /** Options that are declared from now on stand before the others, as a command's own do before the shared ones. */
    public void goOnAtTheTop() {
        nextPlace = 0;
    }

    public Option<Boolean> flag(String names, String description) {
        return add(OptionSpec.builder(names.split(" ")).arity("0").description(description), false);
    }

    /** It may be given as the empty string only if that is its default. */
    public Option<String> text(String names, String label, @Nullable String standard, String description) {
        return single(names, label, String.class, standard, description);
    }

    public Option<Integer> integer(String names, String label, @Nullable Integer standard, String description) {
        return single(names, label, Integer.class, standard, description);
    }

    public Option<Long> number(String names, String label, @Nullable Long standard, String description) {
        return single(names, label, Long.class, standard, description);
    }

    /** One of an enum's constants, in any case. */
    public <E extends Enum<E>> Option<E> choice(
            String names, String label, Class<E> type, @Nullable E standard, String description) {
        return single(names, label, type, standard, description);
    }

    /** {@code use} puts it under the {@link OutputRule}. */
    public Option<Path> path(
            String names, String label, OutputRule.Use use, @Nullable Path standard, String description) {
        return single(names, label, Path.class, standard, description).usedAs(use);
    }

    /** One that may be repeated. */
    public Option<List<String>> texts(String names, String label, String description) {
        return add(
                valued(names, label, String.class, description + " Repeatable.").type(List.class), List.of());
    }

    /** {@code NAME=VALUE}, which may be repeated. */
    public Option<Map<String, String>> settings(String names, String description) {
        return add(
                valued(names, "NAME=VALUE", Map.class, description + " Repeatable.")
                        .type(Map.class),
                Map.of());
    }

    /** The words that belong to no option, as strings or paths. */
    public <T> Option<List<T>> parameters(String label, Class<T> type, String description) {
        PositionalParamSpec words = PositionalParamSpec.builder()
                .paramLabel(label)
                .arity("0..*")
                .type(List.class)
                .auxiliaryTypes(type)
                .description(description)
                .build();
        Option<List<T>> option = add(new Option<>(words, label, List.of()));
        return type == Path.class ? option.usedAs(OutputRule.Use.INPUT) : option;
    }

    /** For files that are no option's whole value, such as class-path entries. It is called after parsing. */
    public void declareFiles(Consumer<OutputRule> user) {
        fileUsers.add(user);
    }

    /** The options that the call gives. */
    public List<Option<?>> given() {
        return declared.stream().filter(Option::isGiven).toList();
    }

    /** By its long name, such as {@code --states}. */
    public Optional<Option<?>> named(String name) {
        return declared.stream().filter(option -> option.name().equals(name)).findFirst();
    }

    /** The given options that can change a seed's result, as the user gave them. */
    public List<String> decisive() {
        return declared.stream()
                .filter(option -> !option.isIncidental())
                .flatMap(option -> option.asGiven().stream())
                .toList();
    }

    void addTo(CommandSpec spec) {
        for (Option<?> option : declared) {
            spec.add(option.spec());
        }
    }

    void check(OutputRule rule) {
        for (Option<?> option : declared) {
            option.check(rule);
        }
        for (Consumer<OutputRule> user : fileUsers) {
            user.accept(rule);
        }
        rule.check();
    }

    private <T> Option<T> single(String names, String label, Class<T> type, @Nullable T standard, String description) {
        String shown = standard instanceof Enum<?> constant
                ? constant.name().toLowerCase(Locale.ROOT)
                : Objects.toString(standard, "");
        String whole = shown.isEmpty() ? description : description + " Default: " + shown + ".";
        return add(valued(names, label, type, whole).type(type), standard);
    }

    private static OptionSpec.Builder valued(String names, String label, Class<?> type, String description) {
        OptionSpec.Builder option =
                OptionSpec.builder(names.split(" ")).paramLabel(label).description(description);
        return type == String.class ? option.converters(Secrets::admit) : option;
    }

    private <T> Option<T> add(OptionSpec.Builder builder, @Nullable T standard) {
        OptionSpec built = builder.build();
        return add(new Option<>(built, built.longestName(), standard));
    }

    private <T> Option<T> add(Option<T> option) {
        declared.add(nextPlace++, option);
        return option;
    }
}
