package dev.powercut.worker.supervisor;

import dev.powercut.worker.calls.Rules;
import java.util.Map;

/**
 * What a machine is like.
 *
 * @param covers for each place, the directory that is to lie over it, in the order of mounting
 * @param ownNetwork whether it has a loopback interface of its own, and no other
 */
public record Plan(Rules rules, Map<String, String> covers, boolean ownNetwork) {}
