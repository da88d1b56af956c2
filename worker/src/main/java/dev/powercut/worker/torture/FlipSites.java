package dev.powercut.worker.torture;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Locatable;
import dev.powercut.engine.api.Scrubbable;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.worker.protocol.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Where a bit-flip campaign can aim. Names are relative to the directory under test.
 *
 * @param scrubs whether the engine must notice any flip in {@code files}
 * @param files the sealed files; for an engine with no scrub, all
 * @param liveRecords what reads depend on, if the engine can say
 */
public record FlipSites(boolean scrubs, List<String> files, List<Locatable.Location> liveRecords) {
    /** If the target {@link Target#needsCopy needs a copy}, it must be one. */
    public record Search(Target target) implements Job<Object, FlipSites> {
        @Override
        @SuppressWarnings("try") // An engine's close may throw anything.
        public FlipSites run(Consumer<Object> progress) throws Exception {
            Path dir = target.engineDir();
            List<String> all = FileTrees.files(dir).stream()
                    .map(file -> dir.relativize(file).toString())
                    .toList();
            try (Ledger ledger = Ledger.forReading(target.ledger(), LedgerReplay.NO_CUT);
                    KeyValueEngine engine = target.reader().open(dir)) {
                List<Locatable.Location> live = new ArrayList<>();
                Catalog catalog = ledger.replay().history().catalog();
                for (int key = 0; key < catalog.size() && engine instanceof Locatable locatable; key++) {
                    locatable
                            .locate(catalog.key(key).getBytes(US_ASCII))
                            .map(at -> new Locatable.Location(target.nameInDir(at.file()), at.offset(), at.length()))
                            .ifPresent(live::add);
                }
                List<String> names = engine instanceof Scrubbable scrubbable ? scrubbable.sealedFiles() : all;
                return new FlipSites(
                        engine instanceof Scrubbable,
                        names.stream().map(target::nameInDir).toList(),
                        live);
            }
        }
    }

    /** Those that have bytes in {@code dir}: the open of a copy may have made files that the original lacks. */
    public FlipSites within(Path dir) {
        Set<String> there = new LinkedHashSet<>(files);
        there.removeIf(file -> dir.resolve(file).toFile().length() == 0);
        return new FlipSites(
                scrubs,
                List.copyOf(there),
                liveRecords.stream()
                        .filter(at -> at.length() > 0 && there.contains(at.file()))
                        .toList());
    }

    /** Whether a read depends on that byte. */
    public boolean isLive(String file, long offset) {
        return liveRecords.stream()
                .anyMatch(at -> at.file().equals(file) && offset >= at.offset() && offset < at.offset() + at.length());
    }
}
