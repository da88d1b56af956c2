package dev.powercut.runner.crash;

import static dev.powercut.oracle.CannotRunException.requireWithin;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.trace.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to explore, whatever the subject. Values out of range throw {@link CannotRunException}.
 *
 * @param states the most distinct states to judge for each seed; with 0, that follows from the subject and its recording
 * @param scratch globs for files that the subject rebuilds
 * @param directory where findings are kept
 * @param workDirectory where states are built; null for memory-backed storage if there is some
 * @param givenJobs the most workers; 0 for one a core, and more if they mostly wait
 * @param timeout for one state
 * @param faults how the disk fails in some further recordings
 * @param command the two words of the command's name, and then the given options that can change a result
 */
public record CrashOptions(
        int states,
        List<Profile> profiles,
        List<String> scratch,
        AcceptedCauses accepted,
        Path directory,
        @Nullable Path workDirectory,
        int givenJobs,
        Duration timeout,
        List<Fault> faults,
        List<String> command) {
    static final int MOST_STATES = 5_000_000;
    public static final int MOST_STATES_BY_DEFAULT = 4000;
    public static final List<Profile> ALL_PROFILES = List.of(Profile.values());
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    public CrashOptions {

        requireWithin("--timeout", timeout.toSeconds(), 1, Duration.ofDays(1).toSeconds());
        profiles = profiles.isEmpty()
                ? ALL_PROFILES
                : profiles.stream().distinct().sorted().toList();
        scratch = List.copyOf(scratch);
        faults = faults.stream().distinct().sorted().toList();
    }

    public int jobs() {
        return givenJobs > 0 ? givenJobs : Runtime.getRuntime().availableProcessors();
    }

    /** Each name may be a list with commas. */
    public static List<Profile> profiles(List<String> names) {
        return chosen("--fs", ALL_PROFILES, names);
    }

    /** Each name may be a list with commas. */
    static List<Fault> faults(List<String> names) {
        return chosen("--faults", List.of(Fault.values()), names);
    }

    public static <T> List<T> chosen(String option, List<T> all, List<String> names) {
        return names.stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(name -> all.stream()
                        .filter(each -> each.toString().equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElseThrow(() -> new CannotRunException(
                                option + " takes " + words(all) + " or a list of them, not '" + name + "'")))
                .toList();
    }

    private static String words(List<?> values) {
        return values.stream().map(Object::toString).collect(joining(","));
    }
}
