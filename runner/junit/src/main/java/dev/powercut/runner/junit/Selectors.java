package dev.powercut.runner.junit;

import static java.util.stream.Collectors.toSet;

import dev.powercut.runner.plan.SeedSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.discovery.SelectorResolver;

/** Reads what an IDE or a build tool asks for. */
record Selectors(TestTree tree, Predicate<String> classNames) implements SelectorResolver {
    private static final Pattern METHOD_NAME = Pattern.compile("(.+) seed (\\d+)");

    @Override
    public Resolution resolve(ClassSelector selector, Context context) {
        return classNames.test(selector.getClassName())
                ? select(selector.getJavaClass(), null, run -> tree.addPlanned(run, null))
                : Resolution.unresolved();
    }

    @Override
    public Resolution resolve(MethodSelector selector, Context context) {
        Matcher name = METHOD_NAME.matcher(selector.getMethodName());
        return name.matches()
                ? select(selector.getJavaClass(), name.group(1), run -> addSeed(run, name.group(2)))
                : select(selector.getJavaClass(), selector.getMethodName(), run -> tree.addPlanned(run, null));
    }

    @Override
    public Resolution resolve(UniqueIdSelector selector, Context context) {
        Map<String, String> id = new HashMap<>();
        selector.getUniqueId().getSegments().forEach(segment -> id.put(segment.getType(), segment.getValue()));
        String className = id.get(TestTree.CLASS);
        if (className == null) {
            return Resolution.unresolved();
        }
        String seed = id.get(TestTree.SEED);
        return select(
                DiscoverySelectors.selectClass(className).getJavaClass(),
                id.get(TestTree.RUN),
                run -> seed == null ? tree.addPlanned(run, id.get(TestTree.CONFIG)) : addSeed(run, seed));
    }

    private TestDescriptor addSeed(DeclaredRun run, String seed) {
        return tree.addSeed(run, SeedSet.parseSeed(seed));
    }

    private static Resolution select(
            Class<?> type, @Nullable String runName, Function<DeclaredRun, TestDescriptor> add) {
        Set<Match> matches = (runName == null ? Jupiter.withNested(type) : Stream.<Class<?>>of(type))
                .flatMap(each -> DeclaredRun.of(each).stream())
                .filter(run -> runName == null || run.name().equals(runName))
                .map(add)
                .map(Match::partial)
                .collect(toSet());
        return matches.isEmpty() ? Resolution.unresolved() : Resolution.matches(matches);
    }
}
