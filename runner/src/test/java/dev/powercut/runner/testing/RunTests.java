package dev.powercut.runner.testing;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs test classes and packages where there is no Maven, and ends with 0 if some ran and none failed. */
public final class RunTests {
    private RunTests() {}

    public static void main(String[] names) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (String name : names) {
            request.selectors(
                    name.matches(".*\\.[A-Z]\\w*")
                            ? DiscoverySelectors.selectClass(name)
                            : DiscoverySelectors.selectPackage(name));
        }
        SummaryGeneratingListener results = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request.build(), results, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                System.out.println(result.getStatus() + " " + test.getDisplayName()
                        + result.getThrowable()
                                .map(cause -> ": " + cause.getMessage())
                                .orElse(""));
            }
        });
        TestExecutionSummary summary = results.getSummary();
        summary.printTo(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
        System.exit(summary.getTestsSucceededCount() > 0 && summary.getTotalFailureCount() == 0 ? 0 : 1);
    }
}
