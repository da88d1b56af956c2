/** A user's server under the supervisor: its start, its readiness and its stop. */
@NullMarked
package dev.powercut.runner.server;

import org.jspecify.annotations.NullMarked;
