package dev.powercut.oracle;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** An enum whose constants users see and type: {@code GC_DELETE} as {@code gc-delete}. */
public interface Labelled {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Labelled> Optional<E> find(Collection<E> choices, String label) {
        return choices.stream().filter(each -> each.label().equals(label)).findFirst();
    }

    static String join(Collection<? extends Labelled> constants, String separator) {
        StringJoiner labels = new StringJoiner(separator);
        for (Labelled constant : constants) {
            labels.add(constant.label());
        }
        return labels.toString();
    }
}
