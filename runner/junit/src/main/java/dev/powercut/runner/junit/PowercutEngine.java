package dev.powercut.runner.junit;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.util.Optional;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.discovery.EngineDiscoveryRequestResolver;
import org.opentest4j.TestAbortedException;

/** The engine, which the JUnit Platform finds by itself. It calls nothing that Platform 1.9 lacks. */
public final class PowercutEngine implements TestEngine {
    /** For the service loader. */
    public PowercutEngine() {}

    @Override
    public String getId() {
        return "powercut";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor root = new EngineDescriptor(id, "Powercut");
        TestTree tree = new TestTree(root, new Parameters(request.getConfigurationParameters()));
        EngineDiscoveryRequestResolver.builder()
                .addClassContainerSelectorResolver(type -> Jupiter.withNested(type)
                        .anyMatch(each -> !DeclaredRun.of(each).isEmpty()))
                .addSelectorResolver(context -> new Selectors(tree, context.getClassNameFilter()))
                .build()
                .resolve(request, root);
        return root;
    }

    @Override
    public void execute(ExecutionRequest request) {
        TestDescriptor root = request.getRootTestDescriptor();
        boolean onlyOneTest =
                root.getDescendants().stream().filter(TestDescriptor::isTest).count() == 1;
        execute(root, request, onlyOneTest);
    }

    private static void execute(TestDescriptor node, ExecutionRequest request, boolean onlyOneTest) {
        EngineExecutionListener listener = request.getEngineExecutionListener();
        Optional<String> reasonToSkip;
        try {
            reasonToSkip = node instanceof TestNode.OfClass ofClass
                    ? Jupiter.reasonToSkip(ofClass.type, null, request.getConfigurationParameters())
                    : node instanceof TestNode.OfRun run && run.run.method != null
                            ? Jupiter.reasonToSkip(
                                    run.run.testClass(), run.run.method, request.getConfigurationParameters())
                            : Optional.empty();
        } catch (RuntimeException brokenCondition) {
            listener.executionStarted(node);
            listener.executionFinished(node, TestExecutionResult.failed(brokenCondition));
            return;
        }
        if (reasonToSkip.isPresent()) {
            listener.executionSkipped(node, reasonToSkip.get());
            return;
        }
        listener.executionStarted(node);
        TestExecutionResult result = TestExecutionResult.successful();
        if (node instanceof TestNode.OfRun run) {
            executeSeeds(run, listener, onlyOneTest);
        } else if (node instanceof TestNode.Mistake mistake) {
            result = TestExecutionResult.failed(SeedReporter.withoutStackTrace(mistake.reason));
        } else {
            node.getChildren().forEach(child -> execute(child, request, onlyOneTest));
        }
        listener.executionFinished(node, result);
    }

    private static void executeSeeds(TestNode.OfRun node, EngineExecutionListener listener, boolean onlyOneTest) {
        SeedReporter progress = new SeedReporter(node, listener);
        // An engine that is opened on this thread sets its own.
        ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
        try {
            boolean here = node.parameters.namesOneSeed() || (onlyOneTest && node.singledOut);
            new TestFeed<>(node.run.checkedCommand(node.parameters), progress, here).run();
        } catch (CannotRunException e) {
            String reason = Secrets.mask(Texts.explain(e));
            // An assumption that fails in a worker reaches us as text.
            String assumption = node.run.name() + "() throws, so there is no verdict: "
                    + TestAbortedException.class.getName() + ": ";
            progress.abandon(SeedReporter.withoutStackTrace(
                    reason.startsWith(assumption)
                            ? new TestAbortedException(reason.substring(assumption.length()))
                            : new CannotRunException(reason)));
        } catch (IOException | RuntimeException | LinkageError e) {
            progress.abandon(e);
        } finally {
            Thread.currentThread().setContextClassLoader(contextLoader);
        }
    }
}
