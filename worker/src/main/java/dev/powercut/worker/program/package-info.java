/** Calls the methods of a crash test, in place of a program's commands. */
@NullMarked
package dev.powercut.worker.program;

import org.jspecify.annotations.NullMarked;
