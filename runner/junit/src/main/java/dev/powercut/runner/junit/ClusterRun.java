package dev.powercut.runner.junit;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.runner.cluster.ClusterCommand;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Runs {@code torture cluster} on a replicated store. Each seed is a test.
 *
 * <pre>
 * &#64;ClusterRun(engine = MyClient.class, settings = "ports={each:{port}}",
 *         server = "bin/my-node --id {node} --data {dir} --port {port} --peers {each:{port}}")
 * class MyClusterTest {}
 * </pre>
 */
@Documented
@Inherited
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(ClusterRun.Several.class)
public @interface ClusterRun {
    /** {@return the command that runs one node, as {@code --server} takes it} */
    String server();

    /** {@return how many nodes there are} */
    int nodes() default 3;

    /** {@return the client; give either this or {@link #adapter}} */
    Class<? extends KeyValueEngine> engine() default KeyValueEngine.class;

    /** {@return a client by name, as {@code --engine} takes it} */
    String adapter() default "";

    /** {@return settings for the client, each as {@code NAME=VALUE}} */
    String[] settings() default {};

    /** {@return a command that exits with 0 once a node serves; by default, it must listen on its port} */
    String ready() default "";

    /** {@return a command that makes each node's starting state, as {@code --setup} takes it} */
    String setup() default "";

    /** {@return a directory that each node's starting state is copied from} */
    String from() default "";

    /** {@return what tells this run from the others of its class} */
    String name() default "cluster";

    /** {@return the seeds, as a list such as {@code 3,17,40-50}, or the empty string for random ones only} */
    String seeds() default "1";

    /** {@return how many random seeds to add, new ones in each build} */
    int random() default 0;

    /** {@return the rounds in each seed} */
    int rounds() default ClusterCommand.DEFAULT_ROUNDS;

    /** {@return some of {@code one}, {@code all}, {@code rolling}, {@code behind} and {@code corrupt}; by default the first four} */
    String[] cut() default {};

    /** {@return {@code durable}, {@code ordered} or {@code atomic}} */
    String promise() default "durable";

    /** {@return the most threads; 0 for the default of the command line} */
    int writers() default 0;

    /** {@return a file of known causes that do not fail the run} */
    String accept() default "";

    /** {@return how long an operation may take; a start or a recovery gets three times as long} */
    int timeoutSeconds() default 15;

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
        ClusterRun[] value();
    }
}
