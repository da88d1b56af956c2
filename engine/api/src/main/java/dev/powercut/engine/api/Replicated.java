package dev.powercut.engine.api;

import org.jspecify.annotations.Nullable;

/** Optional, for the client of a cluster that can ask one node what it holds. */
public interface Replicated {
    /**
     * As {@link KeyValueEngine#get}, but answered from that node's own copy, which may lag behind.
     *
     * @param node from 1, as {@code {node}} counts them
     */
    byte @Nullable [] getThrough(int node, byte[] key) throws Exception;
}
