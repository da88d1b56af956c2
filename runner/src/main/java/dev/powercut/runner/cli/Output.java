package dev.powercut.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.runner.process.Shutdown;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where every command's results go: text, JSON lines if they were asked for, and a progress line on a terminal. */
public final class Output implements Closeable {
    private static final String ERASE_LINE = "\r\u001B[K";

    private final PrintStream text;
    private final @Nullable OutputStream json;
    private final @Nullable Path jsonFile;
    private final Shutdown.Registration wholeLines;
    private final ProgressNotes notes;
    private final boolean quiet;
    private volatile boolean progressShown;
    private boolean processEnds;

    private Output(PrintStream text, @Nullable OutputStream json, @Nullable Path jsonFile, boolean quiet) {
        this.quiet = quiet;
        this.jsonFile = jsonFile;
        this.text = text;
        this.json = json;
        this.notes = new ProgressNotes(text);
        if (!quiet) {
            notes.start();
        }
        this.wholeLines = Shutdown.before(this::takeNoMoreLines);
    }

    /** {@code jsonFile} is the value of {@code --json}, if any. */
    static Output open(@Nullable String jsonFile, boolean quiet) {
        PrintStream standardOutput = System.out;
        // From here on, what an engine in this process prints cannot pass for a result.
        System.setOut(System.err);
        if ("-".equals(jsonFile)) {
            return new Output(System.err, standardOutput, null, quiet);
        }
        try {
            return jsonFile == null
                    ? new Output(standardOutput, null, null, quiet)
                    : new Output(standardOutput, new FileOutputStream(jsonFile), Path.of(jsonFile), quiet);
        } catch (IOException e) {
            throw new CannotRunException("cannot write --json " + e.getMessage(), e);
        }
    }

    /** Prints text that has its own line breaks. A run that nobody reads any more ends here. */
    public void print(String given) {
        String lines = Secrets.mask(given);
        text.print(progressShown ? ERASE_LINE + lines : lines);
        progressShown = false;
        notes.printed();
        if (text.checkError()) {
            throw new CannotRunException("the output was closed");
        }
    }

    /** {@code --quiet} leaves out the notes among them. */
    public void print(List<String> lines) {
        print(lines.stream()
                .filter(line -> !(quiet && line.startsWith("note: ")))
                .collect(Collectors.joining("\n", "", "\n")));
    }

    /** Whether only new findings and the verdict are wanted. */
    public boolean isQuiet() {
        return quiet;
    }

    /** On a terminal, shows one line until the next text replaces it. Elsewhere, the next note shows it. */
    @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 give a console without a terminal.
    public void progress(String line) {
        notes.progress(line);
        if (!quiet && System.console() != null) {
            print(line + " ");
            progressShown = true;
        }
    }

    /** Lets a caller skip building a line, and loading Jackson for it. */
    public boolean wantsJson() {
        return json != null;
    }

    /** Writes one line at once, so that a reader of the file never waits for it. Ctrl-C leaves it whole or absent. */
    public synchronized void json(JsonFields line) {
        if (json == null || processEnds) {
            return;
        }
        try {
            if (jsonFile != null) {
                Privacy.protect(jsonFile);
            }
            json.write((line + "\n").getBytes(UTF_8));
            json.flush();
        } catch (IOException e) {
            throw new CannotRunException("cannot write --json: " + e.getMessage(), e);
        }
        if (json instanceof PrintStream standardOutput && standardOutput.checkError()) {
            throw new CannotRunException("cannot write --json to standard output");
        }
    }

    /** The JSON line of a command that ends with no verdict. {@link Cli} prints the text. */
    public void error(String reason) {
        if (wantsJson()) {
            json(JsonFields.ofType("error").put("reason", reason));
        }
    }

    private synchronized void takeNoMoreLines() {
        processEnds = true;
    }

    @Override
    public void close() throws IOException {
        notes.interrupt();
        wholeLines.close();
        if (json instanceof FileOutputStream file) {
            file.close();
        }
    }
}
