/** One life of a key-value engine, from its open to its close, for every command. */
@NullMarked
package dev.powercut.worker.life;

import org.jspecify.annotations.NullMarked;
