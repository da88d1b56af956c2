/** The one process that starts, watches and ends the user's commands for a runner. */
@NullMarked
package dev.powercut.worker.supervisor;

import org.jspecify.annotations.NullMarked;
