package dev.powercut.oracle.chaos.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;

/**
 * The text form of a {@link SavedFailure}: UTF-8 of at most 16 MiB, in which blank lines and those that start with
 * {@code #} are skipped.
 *
 * <pre>
 * powercut-schedule 1
 * seed 47
 * check lost-object
 * config 23
 * set objects=1
 * faults lying-fsync
 * write object=0 offset=0 length=4096 dice=1254622509 wait=idle
 * sync dice=723174688 wait=idle
 * crash count=0 dice=489443255 wait=idle
 * end f4f1a1377204c1958037a11d4ecfeca2aa11
 * </pre>
 *
 * {@code seed} and {@code check} are for the reader. {@code config}, {@code store}, {@code set} and {@code faults} come
 * before the steps, whose fields are:
 *
 * <pre>
 * write, write-other, read            object, offset, length
 * delete, no-op                       object
 * rot-data                            object, offset
 * stabilize                           count: how many of the oldest stabilizable versions
 * stabilize-any, rollback-any         count: for how many objects the dice choose versions
 * crash, process-crash, restart       count: how often the power fails again during the recovery
 * format                              count: 1 if the power fails just after it
 * fail- or hold-read, -write, -fsync  count: how many such requests pass first
 * fail-any, stall-any                 count: 0 for a read, 1 for a write, 2 for an fsync
 * damage                              count: how many bytes flip, each on a copy of the disk
 * sync, rollback, list, reclaim, rot, audit, fill, finish and wait have none
 * </pre>
 *
 * A step's {@code dice} decide latencies and fates until the next, so taking out one step does not change the luck of
 * the others. {@code wait} is the number of disk events that run after it, or {@code idle} for all. A last word {@code
 * in-reply} puts a call off until the next reply. A step waits until it can act, and does nothing if it never can, so any
 * list of steps is valid. {@code end} has four hex digits for each line before it, the low 16 bits of its CRC32C, so a
 * damaged file is refused with the first line that differs.
 */
public final class ScheduleFile {
    static final String MAGIC = "powercut-schedule";
    static final int FORMAT_VERSION = 1;
    static final String END = "end";
    static final String IDLE = "idle";
    static final String IN_REPLY = "in-reply";
    static final int SEAL_CHARS = 4;

    private ScheduleFile() {}

    public static String format(SavedFailure failure) {
        World world = failure.schedule().world();
        List<String> lines = new ArrayList<>(List.of(
                MAGIC + " " + FORMAT_VERSION,
                "seed " + failure.seed(),
                "check " + failure.check(),
                "config " + world.configuration().number()));
        if (!failure.store().isEmpty()) {
            lines.add("store " + failure.store());
        }
        for (Knob knob : Knob.values()) {
            if (world.get(knob) != knob.standard()) {
                lines.add("set " + knob.label() + "=" + world.get(knob));
            }
        }
        if (!world.faults().isEmpty()) {
            lines.add("faults " + ChaosFault.join(world.faults()));
        }
        failure.schedule().steps().forEach(step -> lines.add(format(step)));
        lines.add(END + " " + lines.stream().map(ScheduleFile::seal).collect(Collectors.joining()));
        return String.join("\n", lines) + "\n";
    }

    /** Throws {@code CannotRunException}, with the name and a line number, for anything but a whole, unchanged file. */
    public static SavedFailure parse(String name, String text) {
        return new ScheduleParser(name).parse(text);
    }

    /** A short checksum per line, so that the first changed line can be named. */
    static String seal(String line) {
        CRC32C crc = new CRC32C();
        crc.update(line.getBytes(UTF_8));
        return HexFormat.of().toHexDigits((short) crc.getValue());
    }

    private static String format(ChaosStep step) {
        StringBuilder line = new StringBuilder(step.action().label());
        for (String field : step.action().fields()) {
            int value = switch (field) {
                case "object" -> step.object();
                case "offset" -> step.offset();
                case "length" -> step.length();
                default -> step.count();
            };
            line.append(' ').append(field).append('=').append(value);
        }
        line.append(" dice=").append(step.dice()).append(" wait=");
        line.append(step.waitEvents() == ChaosStep.UNTIL_IDLE ? IDLE : step.waitEvents());
        return line.append(step.inReply() ? " " + IN_REPLY : "").toString();
    }
}
