package dev.powercut.runner.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler, run in this process. */
public final class Javac {
    private Javac() {}

    /** Source text, under the file name that error messages show. */
    public static final class Source extends SimpleJavaFileObject {
        private final Path file;
        private final String text;

        public Source(Path file, String text) {
            super(file.toUri(), Kind.SOURCE);
            this.file = file;
            this.text = text;
        }

        /** Reads a file, without the byte order mark that some editors add and javac refuses. */
        static Source read(Path file) throws IOException {
            return new Source(file, UserText.withoutByteOrderMark(new String(Files.readAllBytes(file), UTF_8)));
        }

        @Override
        public String getName() {
            return file.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    /** Compiles into {@code output}, or throws the compiler's errors as they are. */
    public static void compile(List<Source> sources, String classPath, Path output) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new CannotRunException(
                    "a .java engine needs a JDK, and this Java has no compiler; or give a compiled class");
        }
        // Inline concatenation spares every worker the bootstrap of invokedynamic.
        List<String> options =
                List.of("-cp", classPath, "-d", output.toString(), "-g", "-proc:none", "-XDstringConcat=inline");
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            if (!compiler.getTask(messages, files, null, options, null, sources).call()) {
                throw new CannotRunException(
                        "the engine does not compile:\n" + messages.toString().strip());
            }
        }
    }
}
