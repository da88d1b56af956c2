package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stores into shared mappings, which make no call. */
class MappedFilesTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain   | store 3@10; stored; store 4@4094; msync 4096-8192; store 1@8192
            grow    | store 1@0; truncate; store 1@405504; msync 405504-409600; store 1@0
            protect | closed; store 5@4096
            fork    | unmapped; store 1@5; msync 0-4096
            pwrite  | store 1@0; write 2@0; store 2@0; rename
            sparse  | store 1@0; msync 0-1073741824; store 1@268435456; msync 0-1073741824; store 1@536870912; msync 0-1073741824
            """)
    void storesAreFoundInTheirPlaceAmongTheCalls(String way, String calls) throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run(Traced.python("stores.py " + way));
            assertThat(traced.files.model().calls().stream().skip(2).map(MappedFilesTest::briefly))
                    .containsExactly(calls.split("; "));
        }
    }

    private static String briefly(FileCall call) {
        if (call instanceof FileCall.Write write) {
            return (write.mapped() ? "store " : "write ") + write.data().length + "@" + write.offset();
        }
        return call instanceof FileCall.Sync sync
                ? "msync " + sync.from() + "-" + sync.to()
                : call.describe().replaceAll("\\(.*", "");
    }

    @Test
    void withFourWritersNoStoreComesBeforeItsBeginningOrIsUnsyncedAtItsEnd() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.holdingCalls(3))) {
            FileSystemModel model =
                    traced.run(Traced.python("stores.py writers")).files.model();
            List<String> calls = traced.calls();
            int stores = 0;
            for (int i = 0; i < calls.size(); i++) {
                if (model.calls().get(i) instanceof FileCall.Write store) {
                    stores++;
                    assertThat(calls.indexOf("begin-" + store.offset())).isBetween(0, i);
                    assertThat(model.durableAt(Profile.POSIX, i))
                            .isLessThanOrEqualTo(calls.indexOf("done-" + store.offset()));
                }
            }
            assertThat(stores).isEqualTo(160);
        }
    }
}
