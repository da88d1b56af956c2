/** What the supervisor does at each system call: it protects the user's files, and asks the kernel what the call did. */
@NullMarked
package dev.powercut.worker.calls;

import org.jspecify.annotations.NullMarked;
