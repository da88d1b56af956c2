/** The shell commands that an engine may consist of. */
@NullMarked
package dev.powercut.engine.shell;

import org.jspecify.annotations.NullMarked;
