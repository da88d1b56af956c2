/** Records what the commands of a machine do to a directory. */
@NullMarked
package dev.powercut.runner.record;

import org.jspecify.annotations.NullMarked;
