package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.KeepsContextLoader;
import dev.powercut.worker.load.ClassPath;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineOptionsTest extends KeepsContextLoader {
    private static final String ENGINE = """
            package com.acme;
            import java.nio.file.Path;
            import java.util.Map;
            class Mine implements dev.powercut.engine.api.KeyValueEngine {
                String answer;
                %s
                public void put(byte[] key, byte[] value) {}
                public byte[] get(byte[] key) { return answer.getBytes(); }
                public void delete(byte[] key) {}
                public void close() {}
            }
            """;

    @TempDir
    Path temp;

    @Test
    void aSourceFileAsWindowsSavesItGetsItsSettings() throws Exception {
        String text = ENGINE.formatted("public Mine(Path dir, Map<String, String> set) { answer = set.toString(); }");
        Path source = Files.writeString(temp.resolve("Mine.java"), "\uFEFF" + text.replace("\n", "\r\n"));
        String[] given = {"--engine", source.toString(), "--set", "url=a=b c", "--set", "empty="};
        EngineOptions options = GivenEngine.parsed(given);

        EngineSpec spec = options.spec();

        assertThat(spec.identity()).isEqualTo("com.acme.Mine");
        assertThat(options.asGiven()).containsExactly(given);
        assertThat(EngineFactory.of(spec).open(temp).get(null)).asString().isEqualTo("{empty=, url=a=b c}");
    }

    @Test
    void anEngineSeesItsOwnPicocliAndNoneOfOurClassesButTheApi() throws Exception {
        Path library = Files.createDirectory(temp.resolve("library"));
        String theirs =
                "package picocli; public class CommandLine { public static String mine() { return \"theirs\"; } }";
        Javac.compile(List.of(new Javac.Source(Path.of("CommandLine.java"), theirs)), "", library);
        String source = source("public Mine(Path dir) { answer = picocli.CommandLine.mine(); }");

        EngineSpec spec = GivenEngine.of(source, library.toString(), Map.of()).spec();

        assertThat(EngineFactory.of(spec).open(temp).get(null)).asString().isEqualTo("theirs");
        ClassLoader loader = spec.classPath().loader();
        assertThat(loader.loadClass(KeyValueEngine.class.getName())).isSameAs(KeyValueEngine.class);
        assertThat(loader.loadClass("dev.powercut.engine.UserCache").getClassLoader())
                .isSameAs(loader);
        for (String ours : List.of(CannotRunException.class.getName(), "com.fasterxml.jackson.core.JsonFactory")) {
            assertThatThrownBy(() -> loader.loadClass(ours)).isInstanceOf(ClassNotFoundException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public Mine(Path dir) { nonsense(); }                                     | Mine.java:6: error: cannot find symbol
            public Mine() {}                                                          | public constructor (Path dir)
            static { if (true) throw new Error("no GPU"); } public Mine(Path dir) {}  | no GPU
            public Mine(Path dir) { throw new NoClassDefFoundError("org/acme/Lib"); } | org/acme/Lib
            """)
    void aSourceThatCannotRunIsAWrongCall(String members, String message) throws IOException {
        EngineOptions options = GivenEngine.of(source(members), "", Map.of());

        assertThatThrownBy(() -> EngineFactory.of(options.spec()).open(temp))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aSettingThatTheEngineCannotReceiveIsRefused() throws IOException {
        EngineOptions options = GivenEngine.of(source("public Mine(Path dir) {}"), "", Map.of("sync", "true"));

        assertThatThrownBy(options::spec).hasMessageContaining("--set needs a constructor");
    }

    @ParameterizedTest
    @CsvSource({
        "rocks, '', unknown engine 'rocks'",
        "com.acme.Nothing, ., no class com.acme.Nothing",
        "java.lang.String, ., does not implement",
        "Nothing.java, '', no such file",
        "forge, nothing.jar, no such file or directory: nothing.jar",
        "exec:, '', needs a command",
        "'', '', --engine is empty"
    })
    void aWrongNameIsAWrongCall(String engine, String classPath, String message) {
        assertThatThrownBy(GivenEngine.of(engine, classPath, Map.of())::spec)
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aClassPathWithoutAnEngineDoesNotTestTheBuiltInOne() {
        EngineOptions forgotten = GivenEngine.parsed("--class-path", ".");

        assertThatThrownBy(forgotten::spec).hasMessageContaining("--class-path needs --engine");
        assertThat(GivenEngine.of("forge", ".", Map.of()).asGiven()).startsWith("--engine", "forge");
    }

    @Test
    void theInputsAreTheClassPathTheSourceAndTheFilesOfAProgram() throws IOException {
        Path script = Files.createFile(temp.resolve("my engine.py"));

        assertThat(GivenEngine.of("Mine.java", temp.toString(), Map.of()).inputs())
                .containsExactly(temp, Path.of("Mine.java"));
        assertThat(GivenEngine.of("exec:python3 -u '" + script + "' " + temp, "", Map.of())
                        .inputs())
                .containsExactly(script);
    }

    @Test
    void aWildcardStandsForTheJarsOfADirectory() throws IOException {
        for (String name : List.of("b.jar", "a.JAR", "notes.txt")) {
            Files.createFile(temp.resolve(name));
        }

        assertThat(ClassPath.parse(temp + "/*:" + temp).entries())
                .containsExactly(temp.resolve("a.JAR"), temp.resolve("b.jar"), temp);
    }

    private String source(String members) throws IOException {
        return Files.writeString(temp.resolve("Mine.java"), ENGINE.formatted(members))
                .toString();
    }
}
