package dev.powercut.runner.junit;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.runner.chaos.WorkerSettings;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Tests a block store on a simulated disk that loses power. Each seed is a test, grouped by configuration.
 *
 * <pre>
 * &#64;ChaosRun(store = MyStore.class, seeds = "0-199")
 * class MyStoreTest {}
 * </pre>
 */
@Documented
@Inherited
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(ChaosRun.Several.class)
public @interface ChaosRun {
    /** {@return the store under test; {@code BlockStore.class} itself stands for the two built-in ones} */
    Class<? extends BlockStore> store();

    /** {@return what tells this run from the others of its class} */
    String name() default "chaos";

    /** {@return a list such as {@code 3,17,40-50}, or the empty string for random seeds only} */
    String seeds() default "1-48";

    /** {@return how many random seeds to add, new ones in each build} */
    int random() default 0;

    /** {@return steps per seed} */
    int steps() default ChaosOptions.STANDARD_STEPS;

    /** {@return one configuration for all seeds, from 0 to 23; with -1, it is the seed mod 24} */
    int config() default -1;

    /** {@return whether every seed runs in the standard world, as seeds 0-48 do by default} */
    boolean plain() default false;

    /** {@return whether every seed draws its own weights, sizes and faults, as those above 48 do by default} */
    boolean swarm() default false;

    /** {@return extra faults, such as {@code write-errors}} */
    String[] faults() default {};

    /** {@return weights and sizes under the names of their command-line options, such as {@code max-inflight=2}} */
    String[] settings() default {};

    /** {@return whether a worker runs many seeds in turn: faster, but the store must keep no static state} */
    boolean reuseWorkers() default false;

    /** {@return the time limit per seed; with 0, it grows with the steps} */
    int timeoutSeconds() default 0;

    /** {@return a worker's heap} */
    int heapMib() default WorkerSettings.STANDARD_HEAP_MIB;

    /** {@return the time for shrinking failures, for the whole run; 0 turns it off} */
    int shrinkSeconds() default 30;

    /** {@return further words of the command line, for an option that has no element: {@code "--name", "value"}} */
    String[] options() default {};

    /** Holds the runs of a class that declares more than one. */
    @Documented
    @Inherited
    @Testable
    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Several {
        /** {@return the runs} */
        ChaosRun[] value();
    }
}
