package dev.powercut.runner.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.runner.testing.ForwardingStore;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class DiscoveryTest {
    private static final String MIXED = "[engine:powercut]/[class:" + Mixed.class.getName() + "]";

    @TempDir
    Path out;

    @Tag("slow")
    @Tag("crash")
    @ChaosRun(store = BlockStore.class, seeds = "1,2,25")
    @PowercutRun(adapter = "forge", seeds = "4")
    static class Mixed {}

    @ChaosRun(store = BlockStore.class, seeds = "", random = 24, swarm = true)
    static class Random {}

    @Disabled
    @ChaosRun(store = Witnesses.DyingStore.class)
    static class Off {}

    @ChaosRun(name = "backwards", store = BlockStore.class, seeds = "9-3")
    @ChaosRun(name = "none", store = BlockStore.class, seeds = "")
    @ChaosRun(name = "endless", store = BlockStore.class, seeds = "1-9000000000000")
    @ChaosRun(name = "fault", store = BlockStore.class, faults = "fire")
    @ChaosRun(name = "word", store = BlockStore.class, settings = "objects=many")
    @ChaosRun(name = "range", store = BlockStore.class, seeds = "1", settings = "max-inflight=0")
    @ChaosRun(name = "abstract", store = ForwardingStore.class, seeds = "1")
    @ChaosRun(name = "twin", store = BlockStore.class)
    @PowercutRun(name = "twin", adapter = "forge")
    @PowercutRun(name = "a.b", adapter = "forge")
    @PowercutRun(name = "nothing")
    @PowercutRun(name = "fs", adapter = "forge", fs = "zfs")
    @PowercutRun(
            name = "size",
            adapter = "forge",
            valueSize = {9, 3})
    @PowercutRun(name = "setting", adapter = "forge", settings = "sync")
    @CampaignRun(name = "renamed", adapter = "forge", seeds = "1", timeoutSeconds = 0)
    @ProgramRun(name = "passed-on", steps = "true", options = "--work-dir=")
    @ProgramRun(name = "report", steps = "true", options = "--html=a.html")
    static class Wrong {}

    @Tag("crash")
    @ProgramRun(name = "base", steps = "true")
    abstract static class Base {}

    @Tag("composed")
    @Retention(RetentionPolicy.RUNTIME)
    @ProgramRun(name = "composed", steps = "true", seeds = "2")
    @interface Composed {}

    @Composed
    @ProgramRun(name = "own", steps = "true", seeds = "3")
    static class Heir extends Base {}

    @DisabledOnOs({OS.LINUX, OS.MAC, OS.WINDOWS})
    static class Outer {
        @Nested
        @ProgramRun(steps = "true")
        class Inner {}
    }

    @EnabledIfSystemProperty(named = "no.such.property", matches = "1")
    @ProgramRun(steps = {})
    static class WithoutItsProperty {}

    @EnabledIf("isWanted")
    @ProgramRun(steps = {})
    static class ByMethod {
        static boolean isWanted(ExtensionContext context) {
            return context.getConfigurationParameter("wanted").orElseThrow().equals("yes");
        }
    }

    @ChaosRun(store = BlockStore.class)
    @PowercutRun
    @CampaignRun
    @ProgramRun(steps = "true")
    @ClusterRun(server = "true")
    static class OneOfEach {}

    @Test
    void aRunIsInheritedAndComposed() {
        assertThat(paths(request(selectClass(Heir.class), selectClass(Base.class), selectClass(Composed.class))
                        .filters(TagFilter.includeTags("crash & composed"))))
                .containsExactlyInAnyOrder(
                        "Heir > base > base seed 1", "Heir > composed > composed seed 2", "Heir > own > own seed 3");
    }

    @Test
    void aNestedClassIsFoundAndKeepsTheConditionsAroundIt() {
        assertThat(paths(request(selectClass(Outer.class)))).containsExactly("Inner > program > program seed 1");
        assertThat(Launch.of(request(selectClass(Outer.class))).skipped)
                .singleElement()
                .asString()
                .contains("operating system");
    }

    @Test
    void jupitersConditionsDecideWhetherAClassRuns() {
        assertThat(Launch.of(request(selectClass(WithoutItsProperty.class))).skipped)
                .hasSize(1);
        assertThat(Launch.of(request(selectClass(WithoutItsProperty.class))
                                .configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*"))
                        .results)
                .containsOnlyKeys("program seed 1");
        assertThat(Launch.of(request(selectClass(ByMethod.class)).configurationParameter("wanted", "no")).skipped)
                .hasSize(1);
        assertThat(Launch.of(request(selectClass(ByMethod.class)).configurationParameter("wanted", "yes")).results)
                .containsOnlyKeys("program seed 1");
    }

    @Test
    void aConditionThatThrowsIsAnError() {
        assertThat(Launch.of(request(selectClass(ByMethod.class))).problem(ByMethod.class.getName()))
                .isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void everyElementIsAnOptionOfItsCommand() {
        for (DeclaredRun run : DeclaredRun.of(OneOfEach.class)) {
            Elements elements = new Elements(run.annotation, run.newCommand());
            assertThat(elements.all().stream()
                            .filter(element -> elements.optionOf(element).isEmpty())
                            .map(element -> element.getName())
                            .toList())
                    .as(run.name())
                    .isEqualTo(
                            switch (run.name()) {
                                case "chaos" -> List.of("settings");
                                case "kill" -> List.of("ops");
                                default -> List.of();
                            });
        }
        assertThat(DeclaredRun.of(OneOfEach.class)).hasSameSizeAs(DeclaredRun.ANNOTATIONS);
    }

    @Test
    void seedsAreGroupedByRunAndConfiguration() {
        assertThat(paths(request(selectClass(Mixed.class))))
                .containsExactly(
                        "Mixed > chaos > config 1: v2 fsync=0 csum_block=4096 writes=two-phase > chaos seed 1",
                        "Mixed > chaos > config 1: v2 fsync=0 csum_block=4096 writes=two-phase > chaos seed 25",
                        "Mixed > chaos > config 2: v2 fsync=0 csum_block=16384 writes=two-phase > chaos seed 2",
                        "Mixed > powercut > powercut seed 4");
    }

    @ParameterizedTest
    @CsvSource({
        "'', 1 25 2 4",
        "/[run:chaos], 1 25 2",
        "/[run:chaos]/[config:1], 1 25",
        "/[run:chaos]/[config:1]/[seed:25], 25",
        "/[run:chaos]/[config:3]/[seed:99], 99",
        "/[run:powercut]/[seed:5], 5"
    })
    void anIdSelectsWhatIsUnderIt(String rest, String seeds) {
        assertThat(seeds(request(selectUniqueId(MIXED + rest)))).isEqualTo(seeds);
    }

    @Test
    void aSeedThatIsSelectedTwiceIsOneTest() {
        assertThat(seeds(request(selectMethod(Mixed.class, "chaos seed 25"), selectClass(Mixed.class))))
                .isEqualTo("25 1 2 4");
    }

    @Test
    void aPackageIsScannedWithTheFiltersOfTheBuild() {
        DiscoverySelector all = selectPackage(getClass().getPackageName());
        assertThat(seeds(request(all).filters(ClassNameFilter.includeClassNamePatterns(".*Mixed"))))
                .isEqualTo("1 25 2 4");
        assertThat(seeds(request(all).filters(TagFilter.includeTags("slow & crash"))))
                .isEqualTo("1 25 2 4");
    }

    @Test
    void aParameterReplacesTheSeeds() {
        assertThat(seeds(request(selectClass(Mixed.class)).configurationParameter("powercut.seeds", "7-8")))
                .isEqualTo("7 8 7 8");
        assertThat(seeds(request(selectClass(Mixed.class)).configurationParameter("powercut.seeds", "")))
                .isEqualTo("1 25 2 4");
    }

    @Test
    void randomSeedsAreTheSameInEachDiscoveryOfOneBuild() {
        assertThat(paths(request(selectClass(Random.class))))
                .hasSize(24)
                .isEqualTo(paths(request(selectClass(Random.class))));
    }

    @Test
    void aDisabledClassIsSkipped() {
        Launch launch = Launch.of(request(selectClass(Off.class)));

        assertThat(launch.skipped).containsExactly("Off is @Disabled");
        assertThat(launch.results).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "backwards, runs backwards",
        "none, not 0",
        "endless, from 1 to 100000 seeds",
        "fault, unknown fault 'fire'",
        "word, is not an int",
        "range, max-inflight must be from 1",
        "abstract, not abstract",
        "twin, a name of its own",
        "a.b, takes letters",
        "nothing, either engine or adapter",
        "fs, not 'zfs'",
        "size, valueSize",
        "setting, NAME=VALUE",
        "passed-on, --work-dir must not be empty",
        "report, has no meaning in a test",
        "renamed, timeoutSeconds must be at least 1"
    })
    void aWrongDeclarationIsAnErrorThatSaysWhy(String run, String reason) {
        Launch launch = Launch.of(
                request(selectUniqueId("[engine:powercut]/[class:" + Wrong.class.getName() + "]/[run:" + run + "]")));

        assertThat(launch.results).hasSize(1);
        assertThat(launch.problem(launch.results.keySet().iterator().next()))
                .isNotInstanceOf(AssertionError.class)
                .hasMessageContaining(reason);
    }

    private LauncherDiscoveryRequestBuilder request(DiscoverySelector... selectors) {
        return Launch.request(out, selectors);
    }

    private static String seeds(LauncherDiscoveryRequestBuilder request) {
        return String.join(
                " ",
                paths(request).stream().map(path -> path.replaceAll(".* ", "")).toList());
    }

    private static List<String> paths(LauncherDiscoveryRequestBuilder request) {
        TestPlan plan = LauncherFactory.create().discover(request.build());
        return plan.getChildren(plan.getRoots().iterator().next()).stream()
                .flatMap(type -> paths(plan, type).stream())
                .toList();
    }

    private static List<String> paths(TestPlan plan, TestIdentifier node) {
        return node.isTest()
                ? List.of(node.getDisplayName())
                : plan.getChildren(node).stream()
                        .flatMap(child -> paths(plan, child).stream())
                        .map(rest -> node.getDisplayName() + " > " + rest)
                        .toList();
    }
}
