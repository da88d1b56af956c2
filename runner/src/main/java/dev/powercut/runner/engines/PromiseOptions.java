package dev.powercut.runner.engines;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;

/** {@code --promise} and {@code --writers}: what a key-value engine is held to when it crashes. */
public final class PromiseOptions {
    private final Option<Promise> promise;
    private final Option<Integer> writers;

    public PromiseOptions(Options options) {
        promise = options.choice(
                "--promise",
                "PROMISE",
                Promise.class,
                Promise.DURABLE,
                "What a put, delete or commit means: durable, ordered or atomic.");
        writers = options.integer(
                        "--writers", "N", null, "The most threads. Default: 4 for a ThreadSafe engine, else 1.")
                .between(1, Contract.MOST_WRITERS);
    }

    public Promise promise() {
        return promise.get();
    }

    /** 0 leaves it to the engine. */
    public int writers() {
        return writers.orElse(0);
    }
}
