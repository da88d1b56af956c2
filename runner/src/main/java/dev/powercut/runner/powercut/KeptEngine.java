package dev.powercut.runner.powercut;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.EventCodec;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Obligation;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import dev.powercut.reports.Secrets;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.engines.EngineOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** An engine's part of a kept finding: {@code history.bin}, the events up to the crash, and {@code follow-up.bin}. */
record KeptEngine(EngineOptions engine, Path recordedAt) {
    private static final String HISTORY = "history.bin";
    private static final String FOLLOW_UP = "follow-up.bin";

    /** Returns the options that name the engine. */
    List<String> keep(FailingCrash<EngineSubject, WrongAnswer> failing, KeptFinding kept) throws IOException {
        Obligation owed = failing.subject().obligationOf(failing);
        int lifeStart = failing.violation().lifeStart();
        (lifeStart < 0 ? failing.probe().image() : failing.recording().model().intactAt(lifeStart))
                .writeTo(kept.data());
        Files.write(kept.directory().resolve(HISTORY), EventCodec.encode(owed.history()));
        Files.write(
                kept.directory().resolve(FOLLOW_UP),
                EventCodec.encode(owed.followUp().stream().map(Event.Began::new).toList()));
        kept.properties().setProperty("engine", engine.spec().identity());
        kept.properties().setProperty("recorded-at", recordedAt.toString());
        kept.properties().setProperty("other-keys", Boolean.toString(!owed.complete()));
        kept.properties().setProperty("checksum", checksum(kept));
        return engine.asGiven();
    }

    /** What the engine owed there. It may have been rebuilt or moved since, but must be the same engine. */
    Obligation load(KeptFinding kept) throws IOException {
        if (kept.get("engine").isEmpty()) {
            throw new CannotRunException(kept.directory() + " was not made by torture powercut");
        } else if (!essence(Secrets.mask(kept.get("engine")))
                .equals(essence(Secrets.mask(engine.spec().identity())))) {
            throw new CannotRunException(kept.directory() + " was made by another engine, " + kept.get("engine")
                    + ": give the same --engine as in that run");
        }
        try {
            if (kept.get("format").equals("1")) {
                return derived(kept);
            } else if (!checksum(kept).equals(kept.get("checksum"))) {
                throw new IllegalArgumentException(HISTORY + " or " + FOLLOW_UP + " does not match its checksum");
            }
            List<Operation> followUp = Event.begunIn(events(kept, FOLLOW_UP));
            return new Obligation(events(kept, HISTORY), followUp, !Boolean.parseBoolean(kept.get("other-keys")));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw kept.damaged(e);
        }
    }

    /** Without the directories in a command, and the package of a class. */
    private static String essence(String identity) {
        return identity.startsWith("exec:")
                ? identity.substring("exec:".length()).replaceAll("\\S*/|['\"]", "")
                : identity.replaceFirst("^[\\w.]+\\.(?=[\\w$]+$)", "");
    }

    private static List<Event> events(KeptFinding kept, String name) throws IOException {
        return EventCodec.decode(Files.readAllBytes(kept.directory().resolve(name)));
    }

    private static String checksum(KeptFinding kept) throws IOException {
        CRC32 sum = new CRC32();
        for (String name : List.of(HISTORY, FOLLOW_UP)) {
            sum.update(Files.readAllBytes(kept.directory().resolve(name)));
        }
        return Long.toHexString(sum.getValue());
    }

    /** Format 1 holds a seed, the count, the keys and the sizes of a workload of 30% new keys and 18% deletes. */
    private static Obligation derived(KeptFinding kept) {
        String[] script = kept.get("script").split(",", -1);
        String[] followUp = kept.get("follow-up").split("\\+", -1);
        ValueSizes sizes = new ValueSizes(Integer.parseInt(script[3]), Integer.parseInt(script[4]));
        int count = Integer.parseInt(script[1]);
        Objects.checkFromIndexSize(Integer.parseInt(followUp[0]), Integer.parseInt(followUp[1]), count + 64);
        return Obligation.derived(
                new PlainWorkload(Long.parseLong(script[0]), Integer.parseInt(script[2]), 30, 18, sizes),
                count,
                Integer.parseInt(kept.get("begun")),
                Pattern.compile(" ")
                        .splitAsStream(kept.get("in-doubt"))
                        .filter(word -> !word.isEmpty())
                        .map(Integer::valueOf)
                        .collect(Collectors.toSet()),
                Integer.parseInt(followUp[0]),
                Integer.parseInt(followUp[1]));
    }
}
