/** {@code torture powercut}: records an engine, and has workers open its crash states. */
@NullMarked
package dev.powercut.runner.powercut;

import org.jspecify.annotations.NullMarked;
