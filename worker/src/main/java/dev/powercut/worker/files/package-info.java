/** What the runner needs done to files, and Java cannot do. */
@NullMarked
package dev.powercut.worker.files;

import org.jspecify.annotations.NullMarked;
