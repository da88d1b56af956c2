package dev.powercut.reports;

import dev.powercut.engine.api.DamageException;
import dev.powercut.oracle.CannotRunException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes other people's text fit to show, and free of {@link Secrets}. */
public final class Texts {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private Texts() {}

    /** Spells out control characters, but for line breaks and tabs, so that they neither hide nor steer a terminal. */
    public static String visible(String text) {
        return CONTROL.matcher(Secrets.mask(text).replace("\r\n", "\n"))
                .replaceAll(
                        found -> String.format("\\\\x%02x", (int) found.group().charAt(0)));
    }

    /** One line: control characters become spaces. */
    public static String plain(String text) {
        char[] characters = Secrets.mask(text).toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.isISOControl(characters[i]) ? ' ' : characters[i];
        }
        return new String(characters);
    }

    /** Such as {@code 1 state} or {@code 2,000 states}. */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** An exception as a user should read it: with its class only where the message alone says too little. */
    public static String explain(Throwable problem) {
        String message = String.valueOf(problem.getMessage());
        Throwable cause = problem.getCause();
        if (cause != null && (problem instanceof UncheckedIOException || problem.getMessage() == null)) {
            return explain(cause);
        } else if (problem instanceof AccessDeniedException) {
            return message + ": permission denied";
        } else if (problem instanceof NoSuchFileException) {
            return message + ": no such file or directory";
        }
        boolean speaksForItself = problem instanceof CannotRunException
                || problem instanceof DamageException
                || problem instanceof FileNotFoundException
                || problem.getClass() == IOException.class
                || problem.getClass() == FileSystemException.class;
        if (speaksForItself) {
            return message;
        }
        return problem + (cause == null || message.contains("" + cause.getMessage()) ? "" : ", caused by " + cause);
    }

    /** The middle goes, since a message's cause comes first and its commands come last. */
    public static String shortened(String whole, int longest) {
        String text = Secrets.mask(whole);
        return text.length() <= longest
                ? text
                : text.substring(0, longest / 2) + " [" + (text.length() - longest) + " characters left out] "
                        + text.substring(text.length() - longest / 2);
    }
}
