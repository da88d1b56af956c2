/** Where in its program a stopped thread is. */
@NullMarked
package dev.powercut.worker.stacks;

import org.jspecify.annotations.NullMarked;
