package dev.powercut.runner.junit;

import dev.powercut.engine.api.KeyValueEngine;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Records a key-value engine, and opens it on the directories that a power loss could have left.
 * Each seed is a test. It needs Linux.
 *
 * <pre>
 * &#64;PowercutRun(engine = MyEngine.class, seeds = "1-3")
 * class MyEngineTest {}
 * </pre>
 */
@Documented
@Inherited
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(PowercutRun.Several.class)
public @interface PowercutRun {
    /** {@return the engine under test; give either this or {@link #adapter}} */
    Class<? extends KeyValueEngine> engine() default KeyValueEngine.class;

    /** {@return an engine by name, as {@code --engine} takes it: {@code rocksdb}, {@code jdbc}, {@code exec:COMMAND}} */
    String adapter() default "";

    /** {@return settings for the engine, each as {@code NAME=VALUE}} */
    String[] settings() default {};

    /** {@return the command of the server whose client the engine is, as {@code --server} takes it} */
    String server() default "";

    /** {@return a command that makes the starting state} */
    String setup() default "";

    /** {@return a directory to copy the starting state from} */
    String from() default "";

    /** {@return the subdirectories that are file systems of their own} */
    String[] disks() default {};

    /** {@return globs for files outside the directory that may be changed, and are no data} */
    String[] outside() default {};

    /** {@return a command that exits with 0 once the server serves; by default, it does once it listens} */
    String ready() default "";

    /** {@return what tells this run from the others of its class} */
    String name() default "powercut";

    /** {@return a list such as {@code 3,17,40-50}, or the empty string for random seeds only} */
    String seeds() default "1";

    /** {@return how many random seeds to add, new ones in each build} */
    int random() default 0;

    /** {@return what a put, delete or commit means: {@code durable}, {@code ordered} or {@code atomic}} */
    String promise() default "durable";

    /** {@return the most threads; with 0, four for a {@code ThreadSafe} engine and one for another} */
    int writers() default 0;

    /** {@return operations in each recording; with 0, the seed decides} */
    int ops() default 0;

    /** {@return the most keys that they use; with 0, the seed decides} */
    int keys() default 0;

    /** {@return the least and the most bytes in a value; empty for the default of the command line} */
    int[] valueSize() default {};

    /** {@return the most distinct states to judge per seed; 0 for the default of the command line} */
    int states() default 0;

    /** {@return the file systems whose rules apply: {@code ext4}, {@code xfs}, {@code btrfs}, {@code posix}; empty for all} */
    String[] fs() default {};

    /** {@return how the disk fails in some further recordings: {@code fsync-errors}, {@code write-errors}, {@code disk-full}} */
    String[] faults() default {};

    /** {@return a file of known causes, an id a line, that do not fail the test} */
    String accept() default "";

    /** {@return globs for files that the engine rebuilds, which are left out} */
    String[] scratch() default {};

    /** {@return how long a state may take before it counts as a hang; 0 for the default of the command line} */
    int timeoutSeconds() default 0;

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
        PowercutRun[] value();
    }
}
