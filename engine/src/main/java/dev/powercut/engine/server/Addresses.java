package dev.powercut.engine.server;

import dev.powercut.engine.api.SetupException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where the nodes of a cluster are, for the placeholders in commands and settings. A single server is a cluster of one.
 * Nodes count from 1. A {@code {dir}} outside {@code {each:...}} is left to the caller, who knows how to quote it.
 *
 * @param ports the {@link Ports#variables} of each node
 */
public record Addresses(List<String> directories, List<Map<String, String>> ports) {
    private static final Pattern EACH = Pattern.compile("(?<!\\$)\\{each:((?:[^{}]|\\{[^{}]*})*+)}");
    private static final Pattern NODE = Pattern.compile("(?<!\\$)\\{node}");

    /** Whether the text differs from node to node. */
    public static boolean isForOneNode(String text) {
        String outside = EACH.matcher(text).replaceAll("");
        return NODE.matcher(outside).find() || Ports.areMentionedIn(outside);
    }

    public int size() {
        return directories.size();
    }

    /** Puts in all but the node's own ports. */
    public String fillNodes(String text, int node) {
        String listed = EACH.matcher(text)
                .replaceAll(each -> Matcher.quoteReplacement(IntStream.rangeClosed(1, size())
                        .mapToObj(other -> fill(each.group(1), other).replace("{dir}", directories.get(other - 1)))
                        .collect(Collectors.joining(","))));
        if (listed.matches("(?s).*(?<!\\$)\\{each:.*")) {
            throw new SetupException("{each:TEXT} lacks its closing brace");
        }
        return NODE.matcher(listed).replaceAll(Integer.toString(node));
    }

    public String fill(String text, int node) {
        return Ports.fill(fillNodes(text, node), ports.get(node - 1));
    }
}
