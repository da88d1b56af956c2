package dev.powercut.engine.server;

import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.shell.ShellProcess;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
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

    /** For the shell. Puts in all but the node's own ports. */
    public String fillNodes(String command, int node) {
        String filled = expand(command, node, Addresses::directoryOf);
        for (int other = 1; other <= size(); other++) {
            filled = ShellProcess.withLiteral(filled, directoryOf(other), directories.get(other - 1));
        }
        return filled;
    }

    /** Stands for it until the quotes around it are known. */
    private static String directoryOf(int node) {
        return "{dir:" + node + "}";
    }

    public String fillCommand(String command, int node) {
        return Ports.fill(fillNodes(command, node), ports.get(node - 1));
    }

    /** For a text that no shell reads. */
    public String fill(String text, int node) {
        return Ports.fill(expand(text, node, other -> directories.get(other - 1)), ports.get(node - 1));
    }

    private String expand(String text, int node, IntFunction<String> directory) {
        String listed = EACH.matcher(text)
                .replaceAll(each -> Matcher.quoteReplacement(IntStream.rangeClosed(1, size())
                        .mapToObj(other -> fill(each.group(1), other).replace("{dir}", directory.apply(other)))
                        .collect(Collectors.joining(","))));
        if (listed.matches("(?s).*(?<!\\$)\\{each:.*")) {
            throw new SetupException("{each:TEXT} lacks its closing brace");
        }
        return NODE.matcher(listed).replaceAll(Integer.toString(node));
    }
}
