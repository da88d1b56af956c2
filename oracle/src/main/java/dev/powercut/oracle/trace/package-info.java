/** What the supervisor reports of a program's calls, and how that becomes a recording of one directory. */
@NullMarked
package dev.powercut.oracle.trace;

import org.jspecify.annotations.NullMarked;
