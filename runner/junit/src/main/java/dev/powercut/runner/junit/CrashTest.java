package dev.powercut.runner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * A test whose work on a directory is recorded, and cut wherever the power could have failed. The method that {@link
 * #observe} names is called on each directory that could be left, and must give what it gave before the running step, or
 * after it. It needs Linux.
 *
 * <pre>
 * &#64;CrashTest(observe = "jobs")
 * void addAndTake(Path dir, Steps steps) throws Exception {
 *     try (var queue = new JobQueue(dir)) {
 *         steps.run("add a", () -&gt; queue.add("a"));
 *         steps.run("take", queue::take);
 *     }
 * }
 *
 * List&lt;String&gt; jobs(Path dir) throws Exception {
 *     try (var queue = new JobQueue(dir)) {
 *         return queue.list();
 *     }
 * }
 * </pre>
 *
 * <p>All these methods run in other JVMs, each call on a new instance, between its {@code @BeforeEach} and {@code
 * @AfterEach} methods. A {@code Path} parameter is the directory. If the test has none, the first {@code @TempDir} is.
 */
@Documented
@Testable
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface CrashTest {
    /** {@return the method that recovers, and returns what matters; its result is compared as text, and it may assert} */
    String observe();

    /** {@return a method that makes the starting state, which is durable and is never cut} */
    String setup() default "";

    /** {@return a method whose work follows a recovery, and must last; by default, the test once more} */
    String then() default "";

    /** {@return {@code durable}, or {@code atomic} if finished steps may be lost} */
    String promise() default "durable";

    /** {@return the file systems whose rules apply: {@code ext4}, {@code xfs}, {@code btrfs}, {@code posix}; empty for all} */
    String[] fs() default {};

    /** {@return the most distinct states to judge per seed; with 0, 1,000 and enough for every situation} */
    int states() default 0;

    /** {@return how the disk fails in some further recordings: {@code fsync-errors}, {@code write-errors}, {@code disk-full}} */
    String[] faults() default {};

    /** {@return the subdirectories that are file systems of their own} */
    String[] disks() default {};

    /** {@return globs for files that are rebuilt, which are left out} */
    String[] scratch() default {};

    /** {@return globs for files outside the directory that may be changed, and are no data} */
    String[] outside() default {};

    /** {@return a file of known causes, an id a line, that do not fail the test} */
    String accept() default "";

    /** {@return a list such as {@code 3,17,40-50}, or the empty string for random seeds only} */
    String seeds() default "1";

    /** {@return how many random seeds to add, new ones in each build} */
    int random() default 0;

    /** {@return how long a step may take; 0 for the default of the command line} */
    int timeoutSeconds() default 0;

    /** {@return further words of the command line, for an option that has no element: {@code "--name", "value"}} */
    String[] options() default {};
}
