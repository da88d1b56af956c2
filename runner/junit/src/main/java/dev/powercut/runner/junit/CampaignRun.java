package dev.powercut.runner.junit;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.runner.campaign.BitflipCampaign;
import dev.powercut.runner.campaign.CampaignOptions;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Runs {@code torture kill}, {@code bitflip} or {@code flakey} on a key-value engine. Each round is a test, and those
 * after a failed one are errors.
 *
 * <pre>
 * &#64;CampaignRun(engine = MyEngine.class, seeds = "1-20")
 * class MyEngineTest {}
 * </pre>
 */
@Documented
@Inherited
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(CampaignRun.Several.class)
public @interface CampaignRun {
    /** The campaigns. */
    enum Kind {
        /** SIGKILL for a process that writes. */
        KILL,
        /** One inverted byte in a closed directory. */
        BITFLIP,
        /** A power cut of a real ext4 image, which needs root. */
        FLAKEY
    }

    /** {@return the campaign} */
    Kind kind() default Kind.KILL;

    /** {@return the engine under test; give either this or {@link #adapter}} */
    Class<? extends KeyValueEngine> engine() default KeyValueEngine.class;

    /** {@return an engine by name, as {@code --engine} takes it} */
    String adapter() default "";

    /** {@return settings for the engine, each as {@code NAME=VALUE}} */
    String[] settings() default {};

    /** {@return the command of the server whose client the engine is, as {@code --server} takes it} */
    String server() default "";

    /** {@return a command that makes the starting state, as {@code --setup} takes it} */
    String setup() default "";

    /** {@return a directory that the starting state is copied from} */
    String from() default "";

    /** {@return what tells this run from the others of its class; by default its kind} */
    String name() default "";

    /** {@return the rounds, as a list such as {@code 3,17,40-50}, or the empty string for random ones only} */
    String seeds() default "1-20";

    /** {@return how many random rounds to add, new ones in each build} */
    int random() default 0;

    /** {@return {@code durable}, {@code ordered} or {@code atomic}} */
    String promise() default "durable";

    /** {@return the most threads; 0 for the default of the command line} */
    int writers() default 0;

    /** {@return the operations with which bitflip fills its directory} */
    int ops() default BitflipCampaign.DEFAULT_OPERATIONS;

    /** {@return how long one call of the engine may take before it counts as a hang} */
    int timeoutSeconds() default CampaignOptions.DEFAULT_TIMEOUT_SECONDS;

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
        CampaignRun[] value();
    }
}
