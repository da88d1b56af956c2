/** The clients of a cluster: they write while the runner makes faults, and read every key when it asks. */
@NullMarked
package dev.powercut.worker.cluster;

import org.jspecify.annotations.NullMarked;
