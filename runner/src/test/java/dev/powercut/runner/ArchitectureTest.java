package dev.powercut.runner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.powercut");

    private static final String[] SIMULATED = {
        "..oracle.chaos..", "..oracle.disk..", "..engine.block..", "..engine.journal..", "..engine.heap.."
    };

    @Test
    void aJobFlowsOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("engine")
                .definedBy("dev.powercut.engine..")
                .layer("oracle")
                .definedBy("dev.powercut.oracle..")
                .layer("reports")
                .definedBy("dev.powercut.reports..")
                .layer("worker")
                .definedBy("dev.powercut.worker..")
                .layer("runner")
                .definedBy("dev.powercut.runner..")
                .whereLayer("runner")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("worker")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("reports")
                .mayOnlyBeAccessedByLayers("worker", "runner")
                .whereLayer("oracle")
                .mayOnlyBeAccessedByLayers("reports", "worker", "runner")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.powercut.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theExplorerKnowsNoSubject() {
        noClasses()
                .that()
                .resideInAnyPackage("..oracle.crash..", "..oracle.files..", "..oracle.image..", "..oracle.trace..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..oracle.kv..", "..oracle.program..", "..engine..")
                .check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(type -> type.isTopLevelClass())
                        .map(type -> type.getSimpleName())
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theApiNeedsOnlyTheJdk() {
        noClasses()
                .that()
                .resideInAPackage("..engine.api..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("..engine.api..", "java..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void theOracleKnowsNoConcreteEngineAndNoLibrary() {
        noClasses()
                .that()
                .resideInAPackage("dev.powercut.oracle..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "dev.powercut.oracle..", "..engine.api..", "..engine.log..", "java..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void onlyTheRunnerParsesACommandLineAndNobodyUsesDatabind() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.powercut.runner..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..databind..")
                .check(CLASSES);
    }

    @Test
    void enginesOracleAndReportsNeitherPrintNorExit() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.powercut.engine..", "dev.powercut.oracle..", "dev.powercut.reports..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    @Test
    void theSimulationHasNoClockNoThreadsAndNoUnspecifiedOrder() {
        noClasses()
                .that()
                .resideInAnyPackage(SIMULATED)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(HashMap.class, HashSet.class, Random.class, Thread.class, CompletableFuture.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "identityHashCode", Object.class)
                .check(CLASSES);
    }
}
