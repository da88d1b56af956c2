package dev.powercut.runner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Records shell commands, and judges the directories that a power loss could have left. Each seed
 * is a test. It needs Linux. {@code $POWERCUT_CWD} is the directory in which the tests run.
 *
 * <pre>
 * &#64;ProgramRun(setup = "echo old &gt; config", steps = "$POWERCUT_CWD/save.sh")
 * class SaveTest {}
 * </pre>
 */
@Documented
@Inherited
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(ProgramRun.Several.class)
public @interface ProgramRun {
    /** {@return the commands to record; each must be all or nothing, and durable once it exits with 0} */
    String[] steps();

    /** {@return a command that makes the starting state} */
    String setup() default "";

    /** {@return a directory from which the starting state is copied, and which is never changed} */
    String from() default "";

    /** {@return a command that recovers, and prints what matters; without one, each file is judged by itself} */
    String observe() default "";

    /** {@return a regular expression: each line of a step's output that matches ends a step of its own} */
    String ack() default "";

    /** {@return a server that runs beside the steps, and anew on each state; it gets {@code {dir}} and {@code {port}}} */
    String server() default "";

    /** {@return a command that ends the starting state with the server up, such as one that makes a schema} */
    String prepare() default "";

    /** {@return a command that exits with 0 if the state is right} */
    String check() default "";

    /** {@return the work that follows a recovery; by default, the next step} */
    String then() default "";

    /** {@return {@code durable}, or {@code atomic} if finished steps may be lost} */
    String promise() default "durable";

    /** {@return the subdirectories that are file systems of their own} */
    String[] disks() default {};

    /** {@return globs for files outside the directory that may be changed, and are no data} */
    String[] outside() default {};

    /** {@return a command that exits with 0 once the server serves; by default, it does once it listens} */
    String ready() default "";

    /** {@return what tells this run from the others of its class} */
    String name() default "program";

    /** {@return a list such as {@code 3,17,40-50}, or the empty string for random seeds only} */
    String seeds() default "1";

    /** {@return how many random seeds to add, new ones in each build} */
    int random() default 0;

    /** {@return the most distinct states to judge per seed; 0 for the default of the command line} */
    int states() default 0;

    /** {@return the file systems whose rules apply, as {@code --fs} takes them; empty for all} */
    String[] fs() default {};

    /** {@return how the disk fails in some further recordings, as {@code --faults} takes it} */
    String[] faults() default {};

    /** {@return a file of known causes, an id a line, that do not fail the test} */
    String accept() default "";

    /** {@return globs for files that the program rebuilds, which are left out} */
    String[] scratch() default {};

    /** {@return how long a command may take; 0 for the default of the command line} */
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
        ProgramRun[] value();
    }
}
