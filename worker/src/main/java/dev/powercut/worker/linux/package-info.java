/** The system calls that Java 17 has no method for. Only this package knows that JNA makes them. */
@NullMarked
package dev.powercut.worker.linux;

import org.jspecify.annotations.NullMarked;
