/** What a directory holds at one time, and how that is read from, written to and compared with a real disk. */
@NullMarked
package dev.powercut.oracle.image;

import org.jspecify.annotations.NullMarked;
