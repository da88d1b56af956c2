package dev.powercut.reports;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.CannotRunException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The passwords and tokens in this process's options, which no report may hold. Each is written as a variable, {@code
 * ${POWERCUT_SECRET_1}}, so that a printed command works again once the environment has it.
 */
public final class Secrets {
    private static final String PREFIX = "POWERCUT_SECRET_";
    private static final String MASK = "\\$\\{(" + PREFIX + "\\d+)}";
    private static final String VARIABLE = "\\$\\{([A-Z_][A-Z0-9_]*)}";

    /** How the name of a secret ends. */
    private static final String NAME = "(?i:pass(?:word|wd|phrase)|(?:require|key|store)pass|secret|token|credentials?"
            + "|(?:api|access|secret|private|encryption)[-_.]?key|(?<![a-z])(?:pass|pwd|auth))";

    /** A secret follows {@code password=}, {@code --password} or a URL's {@code user:}. */
    private static final String IN_TEXT = "(" + NAME + "=|(?<!\\S)--[\\w-]{0,40}?" + NAME
            + " +(?!-))('[^']+'|\"[^\"]+\"|[^\\s;&'\"]+)" + "|(://[^\\s/:@]*:)([^\\s/]+)(?=@)";

    /** Such as {@code test} or {@code postgres}. Masking it in other places would wreck our text, and so give it away. */
    private static final String EVERYDAY_WORD = "(?s).{0,5}|[a-z]{0,8}|\\d{0,8}";

    private static final Map<String, String> MASKS_BY_SECRET = new HashMap<>();
    private static final Map<String, String> REPLACEMENTS = new HashMap<>();
    private static volatile @Nullable Pattern known;

    private Secrets() {}

    /** Takes an option's text, puts back what was masked in it, and notes its secrets. */
    public static String admit(String text) {
        return note(expand(text, MASK, System::getenv));
    }

    /** As {@link #admit}, for the value of a setting. There, any {@code ${VARIABLE}} comes from the environment. */
    public static String admitSetting(String name, String text, UnaryOperator<@Nullable String> environment) {
        String value = expand(text, VARIABLE, environment);
        if (isSecretName(name)) {
            add(name + "=", value);
        }
        return note(value);
    }

    /** Notes the secrets that stand in the text, and returns it. */
    public static String note(String text) {
        if (text.contains("=") || text.contains("--") || text.contains("@")) { // Most calls need no pattern.
            for (Matcher found = Pattern.compile(IN_TEXT).matcher(text); found.find(); ) {
                int before = found.group(1) != null ? 1 : 3;
                String value = found.group(before + 1);
                int quote = value.matches("(?s)'.+'|\".+\"") ? 1 : 0;
                if (value.charAt(quote) != '$') { // The name of a variable is no secret.
                    add(
                            found.group(before) + value.substring(0, quote),
                            value.substring(quote, value.length() - quote));
                }
            }
        }
        return text;
    }

    public static String mask(String text) {
        Pattern secrets = known;
        return secrets == null
                ? text
                : secrets.matcher(text).replaceAll(found -> Matcher.quoteReplacement(replacementOf(found.group())));
    }

    private static synchronized String replacementOf(String found) {
        return REPLACEMENTS.getOrDefault(found, found);
    }

    private static boolean isSecretName(String name) {
        return name.matches("(?s).*" + NAME);
    }

    private static String expand(String text, String variable, UnaryOperator<@Nullable String> environment) {
        return !text.contains("${")
                ? text
                : Pattern.compile(variable).matcher(text).replaceAll(found -> {
                    String name = found.group(1);
                    String value = environment.apply(name);
                    if (value == null) {
                        throw new CannotRunException("the environment variable " + name + " is not set"
                                + (name.startsWith(PREFIX)
                                        ? ": it stands for a secret, which the printed command leaves out"
                                        : ""));
                    } else if (name.startsWith(PREFIX) || isSecretName(name)) {
                        addAs(found.group(), value);
                    }
                    return Matcher.quoteReplacement(value);
                });
    }

    private static synchronized void addAs(String mask, String secret) {
        if (mask.matches(MASK)) {
            MASKS_BY_SECRET.putIfAbsent(secret, mask);
        }
        add(mask + "=", secret);
    }

    /** {@code before} is the text that gave it away. After that, even an everyday word is masked. */
    private static synchronized void add(String before, String secret) {
        if (secret.isEmpty()) {
            return;
        }
        for (int number = 1; !MASKS_BY_SECRET.containsKey(secret); number++) {
            String free = "${" + PREFIX + number + "}";
            if (!MASKS_BY_SECRET.containsValue(free)) {
                MASKS_BY_SECRET.put(secret, free);
            }
        }
        String mask = Objects.requireNonNull(MASKS_BY_SECRET.get(secret));
        REPLACEMENTS.put(before + secret, before + mask);
        if (!secret.matches(EVERYDAY_WORD)) {
            REPLACEMENTS.put(secret, mask);
        }
        // A mask matches too, and stays as it is, so that a text may be masked twice.
        known = Pattern.compile(REPLACEMENTS.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|", MASK + "|", "")));
    }
}
