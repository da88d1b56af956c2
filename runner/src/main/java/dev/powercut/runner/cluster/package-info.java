/** {@code torture cluster}: several servers under the supervisor, whose power is cut while clients write. */
@NullMarked
package dev.powercut.runner.cluster;

import org.jspecify.annotations.NullMarked;
