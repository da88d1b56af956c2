package dev.powercut.reports.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.reporting.legacy.xml.LegacyXmlReportGeneratingListener;

/** A test engine that only plays finished cases back, so that the JUnit Platform's own writer can report them. */
final class Playback implements TestEngine {
    private static final String ID = "powercut";
    private static final String END_OF_PROPERTIES = "</properties>";

    private final List<TestCase> cases;
    private final Map<TestDescriptor, TestCase> played = new HashMap<>();

    private Playback(List<TestCase> cases) {
        this.cases = cases;
    }

    static void write(List<TestCase> cases, OutputStream out) throws IOException {
        LauncherConfig onlyPlayback = LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableLauncherSessionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new Playback(cases))
                .build();
        // The writer chooses the file's name itself, and reports a failure only by printing it.
        Path directory = Files.createTempDirectory("powercut-xml-");
        Path report = directory.resolve("TEST-" + ID + ".xml");
        StringWriter complaints = new StringWriter();
        try {
            LauncherFactory.create(onlyPlayback)
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .enableImplicitConfigurationParameters(false)
                                    .build(),
                            new LegacyXmlReportGeneratingListener(directory, new PrintWriter(complaints)));
            if (!complaints.toString().isEmpty()) {
                throw new IOException(
                        String.join(": ", complaints.toString().lines().limit(2).toList()));
            }
            copyWithoutProperties(Files.readAllBytes(report), out);
        } finally {
            Files.deleteIfExists(report);
            Files.delete(directory);
        }
    }

    /** The writer always lists the JVM's system properties, where secrets are passed. It escapes any {@code <} in them. */
    private static void copyWithoutProperties(byte[] report, OutputStream out) throws IOException {
        String oneCharPerByte = new String(report, ISO_8859_1);
        int start = oneCharPerByte.indexOf("<properties>");
        int end = oneCharPerByte.indexOf(END_OF_PROPERTIES) + END_OF_PROPERTIES.length();
        out.write(report, 0, start);
        out.write(report, end, report.length - end);
    }

    @Override
    public String getId() {
        return ID;
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        TestDescriptor root = new EngineDescriptor(id, "Powercut");
        Map<String, Node> suites = new HashMap<>();
        for (TestCase test : cases) {
            int number = played.size();
            Node suite = suites.computeIfAbsent(
                    test.suite(), name -> new Node(root, number, name, TestDescriptor.Type.CONTAINER));
            played.put(new Node(suite, number, test.name(), TestDescriptor.Type.TEST), test);
        }
        return root;
    }

    @Override
    public void execute(ExecutionRequest request) {
        play(request.getRootTestDescriptor(), request.getEngineExecutionListener());
    }

    private void play(TestDescriptor node, EngineExecutionListener listener) {
        listener.executionStarted(node);
        node.getChildren().forEach(child -> play(child, listener));
        TestCase test = played.get(node);
        if (test != null
                && test.outcome() == TestCase.Outcome.PASSED
                && !test.details().isBlank()) {
            listener.reportingEntryPublished(node, ReportEntry.from("note", test.details()));
        }
        listener.executionFinished(node, test == null ? TestExecutionResult.successful() : resultOf(test));
    }

    private static TestExecutionResult resultOf(TestCase test) {
        return switch (test.outcome()) {
            case PASSED -> TestExecutionResult.successful();
            case FAILED -> TestExecutionResult.failed(new CheckFailed(test));
            case ERROR -> TestExecutionResult.failed(new NoVerdict(test));
        };
    }

    /** Its id is a number, since two cases may have the same name. */
    private static final class Node extends AbstractTestDescriptor {
        private final Type type;

        Node(TestDescriptor parent, int number, String name, Type type) {
            super(parent.getUniqueId().append("n", Integer.toString(number)), name);
            this.type = type;
            parent.addChild(this);
        }

        @Override
        public Type getType() {
            return type;
        }
    }

    /** The writer takes an AssertionError for a failure, and its printed stack trace for the details. */
    private static final class CheckFailed extends AssertionError {
        private static final long serialVersionUID = 1;
        private final String details;

        CheckFailed(TestCase test) {
            super(test.summary());
            details = test.details();
        }

        @Override
        public void printStackTrace(PrintWriter out) {
            out.print(details);
        }
    }

    private static final class NoVerdict extends Exception {
        private static final long serialVersionUID = 1;
        private final String details;

        NoVerdict(TestCase test) {
            super(test.summary());
            details = test.details();
        }

        @Override
        public void printStackTrace(PrintWriter out) {
            out.print(details);
        }
    }
}
