package dev.powercut.oracle.chaos.schedule;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Labelled;
import dev.powercut.oracle.UserText;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one saved schedule. */
final class ScheduleParser {

    private record Line(int number, String text) {}

    private final String name;
    private final Map<Knob, Integer> knobs = new EnumMap<>(Knob.class);
    private final List<ChaosStep> steps = new ArrayList<>();
    private Set<ChaosFault> faults = Set.of();
    private @Nullable Configuration configuration;
    private @Nullable World world;
    private long seed;
    private String store = "";
    private String check = "";

    ScheduleParser(String name) {
        this.name = name;
    }

    SavedFailure parse(String text) {
        List<Line> lines = significantLines(text);
        Line current = lines.isEmpty() ? new Line(1, "") : lines.get(0);
        try {
            checkVersion(current.text());
            Line last = lines.get(lines.size() - 1);
            boolean ended = (last.text() + " ").startsWith(ScheduleFile.END + " ");
            String seals =
                    ended ? last.text().substring(ScheduleFile.END.length()).strip() : "";
            int count = ended ? lines.size() - 1 : lines.size();
            for (int i = 1; i < count; i++) {
                current = lines.get(i);
                read(Arrays.asList(current.text().split(" ", -1)));
                require(
                        seals.isEmpty()
                                || seals.startsWith(ScheduleFile.seal(current.text()), i * ScheduleFile.SEAL_CHARS),
                        "this is not the line that was saved here; to run an edited schedule, delete what follows 'end'");
            }
            current = last;
            require(ended, "the file is cut short: its last line must be 'end'");
            require(
                    seals.isEmpty()
                            || (seals.length() == count * ScheduleFile.SEAL_CHARS
                                    && seals.startsWith(
                                            ScheduleFile.seal(lines.get(0).text()))),
                    "lines are missing before 'end', or this line is damaged");
            return new SavedFailure(seed, store, check, new Schedule(world(), steps));
        } catch (CannotRunException e) {
            throw new CannotRunException(name + " line " + current.number() + ": " + e.getMessage(), e);
        }
    }

    private static List<Line> significantLines(String text) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String raw : UserText.withoutByteOrderMark(text).lines().toList()) {
            number++;
            String line = raw.strip().replaceAll("\\s+", " ");
            if (!line.isEmpty() && !line.startsWith("#")) {
                lines.add(new Line(number, line));
            }
        }
        return lines;
    }

    private static void checkVersion(String line) {
        String start = ScheduleFile.MAGIC + " ";
        require(line.startsWith(start), "not a saved schedule, which is UTF-8 text that starts with '" + start + "1'");
        require(
                line.equals(start + ScheduleFile.FORMAT_VERSION),
                "format version " + line.substring(start.length()) + " needs a newer release");
    }

    private void read(List<String> words) {
        Optional<Action> action = Labelled.find(List.of(Action.values()), words.get(0));
        if (action.isPresent()) {
            steps.add(readStep(action.get(), words.subList(1, words.size())));
            return;
        }
        String value = words.size() == 2 ? words.get(1) : "";
        switch (words.get(0)) {
            case "seed" -> seed = number("seed", value, 0, Long.MAX_VALUE);
            case "check" -> check = value;
            case "store" -> store = value;
            case "config" ->
                configuration = new Configuration((int) number("config", value, 0, Configuration.COUNT - 1));
            case "faults" -> faults = ChaosFault.parseList(value);
            case "set" ->
                fields(List.of(value)).forEach((label, number) -> {
                    Knob knob = Knob.ofLabel(label);
                    knobs.put(knob, (int) number(label, number, knob.min(), knob.max()));
                });
            default -> throw new CannotRunException("unknown word '" + words.get(0) + "'");
        }
        require(world == null, "'" + words.get(0) + "' must come before the first step");
    }

    private ChaosStep readStep(Action action, List<String> words) {
        boolean inReply = action.fitsInReply() && words.indexOf(ScheduleFile.IN_REPLY) == Math.max(0, words.size() - 1);
        Map<String, String> fields = fields(inReply ? words.subList(0, words.size() - 1) : words);
        List<String> expected = new ArrayList<>(action.fields());
        expected.addAll(List.of("dice", "wait"));
        require(
                expected.equals(List.copyOf(fields.keySet())),
                action.label() + " takes " + String.join("=, ", expected) + "=, in this order");
        fields.replace("wait", ScheduleFile.IDLE, Integer.toString(ChaosStep.UNTIL_IDLE));
        int usedBytes = world().get(Knob.OBJECT_GRANULES) * GRANULE;
        int offset = field(fields, "offset", usedBytes - GRANULE);
        int length = field(fields, "length", usedBytes - offset);
        require(
                offset % GRANULE == 0 && length % GRANULE == 0 && (length > 0 || !action.hasRange()),
                "offset and length are multiples of " + GRANULE + ", and length is not 0");
        return new ChaosStep(
                action,
                field(fields, "object", world().get(Knob.OBJECTS) - 1),
                offset,
                length,
                field(fields, "count", ChaosStep.MOST_COUNT),
                field(fields, "dice", Integer.MAX_VALUE),
                field(fields, "wait", ChaosStep.UNTIL_IDLE),
                inReply);
    }

    private World world() {
        if (configuration == null) {
            throw new CannotRunException("a 'config' line must come before this one");
        }
        if (world == null) {
            world = new World(configuration, knobs, faults);
        }
        return world;
    }

    private static Map<String, String> fields(List<String> words) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String word : words) {
            int equals = word.indexOf('=');
            require(equals > 0, "expected name=value, not '" + word + "'");
            fields.put(word.substring(0, equals), word.substring(equals + 1));
        }
        return fields;
    }

    private static int field(Map<String, String> fields, String field, int max) {
        return (int) number(field, fields.getOrDefault(field, "0"), 0, max);
    }

    private static long number(String field, String text, long min, long max) {
        String problem = field + " must be a number from " + min + " to " + max + ", not '" + text + "'";
        try {
            long value = Long.parseLong(text);
            require(value >= min && value <= max, problem);
            return value;
        } catch (NumberFormatException e) {
            throw new CannotRunException(problem, e);
        }
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new CannotRunException(problem);
        }
    }
}
