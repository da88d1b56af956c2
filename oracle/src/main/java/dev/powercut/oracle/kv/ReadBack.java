package dev.powercut.oracle.kv;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks an open engine what it holds. Several threads may read different keys at once, if the engine allows it. */
public final class ReadBack {
    private final KeyValueEngine engine;
    private final Catalog catalog;
    private final int[] answers;
    private final Map<Integer, Finding> anomalies = Collections.synchronizedMap(new TreeMap<>());
    private final AtomicLong engineNanos = new AtomicLong();

    public ReadBack(KeyValueEngine engine, Catalog catalog) {
        this.engine = engine;
        this.catalog = catalog;
        answers = new int[catalog.size()];
        Arrays.fill(answers, Snapshot.UNASKED);
    }

    /** Reads every key, and then scans, if the engine can. */
    public Snapshot all() {
        for (int key = 0; key < answers.length; key++) {
            read(key);
        }
        scan();
        return snapshot();
    }

    /** The same for an engine that may have stopped: what it throws on counts as not asked. */
    public Snapshot allThatItAnswers() {
        all();
        anomalies.entrySet().removeIf(anomaly -> anomaly.getValue().verdict() == Verdict.DAMAGED);
        Arrays.setAll(
                answers,
                key -> answers[key] == Snapshot.ODD && !anomalies.containsKey(key) ? Snapshot.UNASKED : answers[key]);
        return snapshot();
    }

    public void read(int key) {
        String name = catalog.key(key);
        try {
            long start = System.nanoTime();
            byte[] bytes = engine.get(name.getBytes(US_ASCII));
            engineNanos.addAndGet(System.nanoTime() - start);
            answers[key] = catalog.identify(key, bytes);
            if (bytes != null && answers[key] == Snapshot.ODD) {
                anomalies.put(key, foreign(catalog, key, bytes));
            }
        } catch (Exception | Error failure) {
            if (isTooLong(name)) {
                answers[key] = Snapshot.ABSENT;
            } else {
                answers[key] = Snapshot.ODD;
                anomalies.put(key, Finding.failed(name, "", failure));
            }
        }
    }

    /** An engine may refuse to read a long key, if it answers for a short one and for none that is as long. */
    private boolean isTooLong(String key) {
        String unused = NoCrashControl.unusedKeyLike(key);
        return key.length() > InputSize.LONGEST_USUAL_KEY
                && answers(unused.substring(0, InputSize.LONGEST_USUAL_KEY))
                && !answers(unused)
                && IntStream.range(0, answers.length)
                        .mapToObj(catalog::key)
                        .noneMatch(other -> other.length() >= key.length() && answers(other));
    }

    private boolean answers(String key) {
        try {
            engine.get(key.getBytes(US_ASCII));
            return true;
        } catch (Exception | Error refused) {
            return false;
        }
    }

    /** What is wrong with a key that has been read, whatever the others hold. */
    public @Nullable Finding judge(History history, int key) {
        Finding anomaly = anomalies.get(key);
        return anomaly != null ? Judge.completed(history, anomaly) : Judge.ofKey(history, key, answers[key]);
    }

    static Finding foreign(Catalog catalog, int key, byte[] bytes) {
        return Finding.of(
                Verdict.CORRUPT, Guarantee.INTEGRITY, catalog.key(key), "", catalog.describeForeign(key, bytes));
    }

    /** Holds a scan against the reads so far. */
    public void scan() {
        if (engine instanceof Scannable scannable) {
            long start = System.nanoTime();
            Scan scan = Scan.of(scannable, catalog, key -> true);
            engineNanos.addAndGet(System.nanoTime() - start);
            Finding finding = scan.anomaly();
            for (int key = 0; finding == null && key < answers.length; key++) {
                finding = answers[key] < Snapshot.ABSENT ? null : scan.against(key, answers[key]);
            }
            if (finding != null) {
                anomalies.put(answers.length, finding);
            }
        }
    }

    public Snapshot snapshot() {
        return new Snapshot(answers, List.copyOf(anomalies.values()));
    }

    /** The time spent in the engine. */
    public long engineNanos() {
        return engineNanos.get();
    }
}
