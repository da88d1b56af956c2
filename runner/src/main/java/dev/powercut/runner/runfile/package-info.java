/** {@code powercut.toml}: several runs in a file, whose keys are the options of their commands. */
@NullMarked
package dev.powercut.runner.runfile;

import org.jspecify.annotations.NullMarked;
