/** Threads under ptrace: their stops, registers and memory. It knows nothing of files. */
@NullMarked
package dev.powercut.worker.ptrace;

import org.jspecify.annotations.NullMarked;
