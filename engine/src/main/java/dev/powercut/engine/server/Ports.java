package dev.powercut.engine.server;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.api.SetupException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The loopback ports of one server: {@code {port}}, and each {@code {port:NAME}}. Nobody else gets them until the close. */
public final class Ports implements AutoCloseable {
    private static final String VARIABLE = "POWERCUT_PORT";
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{port(?::(\\w+))?}");
    private static final Pattern MENTION = Pattern.compile(PLACEHOLDER + "|" + VARIABLE + "(?:_(\\w+))?");

    /** By the variable that holds its number. */
    private final Map<String, LoopbackPort> ports = new TreeMap<>();

    /** The variable as the user spelled it, and as we do. */
    private final Map<String, String> spellings = new TreeMap<>(Map.of(VARIABLE, VARIABLE));

    /**
     * @param commands each port that they mention is reserved
     * @param wanted the {@link #variables} of an earlier run: those ports are taken again, if they are free
     */
    public Ports(List<String> commands, Map<String, String> wanted) throws IOException {
        for (Matcher mention = MENTION.matcher(String.join("\n", commands)); mention.find(); ) {
            String name = mention.group(mention.group(1) != null ? 1 : 2);
            spellings.put(name == null ? VARIABLE : VARIABLE + "_" + name, variableOf(name));
        }
        for (String variable : new TreeSet<>(spellings.values())) {
            String number = wanted.getOrDefault(variable, "");
            ports.put(variable, LoopbackPort.reserve(number.matches("[1-5]\\d{4}") ? Integer.parseInt(number) : 0));
        }
    }

    private static String variableOf(@Nullable String name) {
        return name == null ? VARIABLE : VARIABLE + "_" + name.toUpperCase(Locale.ROOT);
    }

    public static boolean areMentionedIn(String command) {
        return MENTION.matcher(command).find();
    }

    /** Puts the numbers in. Throws {@link SetupException} for a name that none of the commands had. */
    public String fill(String text) {
        return fill(text, variables());
    }

    static String fill(String text, Map<String, String> variables) {
        return PLACEHOLDER.matcher(text).replaceAll(placeholder -> {
            String port = variables.get(variableOf(placeholder.group(1)));
            if (port == null) {
                throw new SetupException("--server has no " + placeholder.group());
            }
            return port;
        });
    }

    /** {@code POWERCUT_PORT}, and each {@code POWERCUT_PORT_NAME}, in capitals and as it was spelled. */
    public Map<String, String> variables() {
        Map<String, String> variables = new TreeMap<>();
        ports.forEach((variable, port) -> variables.put(variable, Integer.toString(port.number())));
        spellings.forEach((spelled, variable) -> variables.put(spelled, requireNonNull(variables.get(variable))));
        return variables;
    }

    /** A server that does without {@code SO_REUSEADDR} leaves its port blocked for a minute after its end. */
    public boolean areFree() {
        return ports.values().stream().allMatch(LoopbackPort::canBeReused);
    }

    /** Those that listen on {@code {port}}, without the children that share their socket. It connects to nobody. */
    public List<ProcessHandle> listenersAmong(List<ProcessHandle> processes) {
        List<ProcessHandle> holders = requireNonNull(ports.get(VARIABLE)).listenersAmong(processes);
        return holders.stream()
                .filter(holder -> holder.parent().filter(holders::contains).isEmpty())
                .toList();
    }

    @Override
    public void close() {
        ports.values().forEach(LoopbackPort::close);
    }

    /** 0 if all are free. */
    public int firstInUse() {
        return ports.values().stream()
                .filter(port -> !port.canBeReused())
                .mapToInt(LoopbackPort::number)
                .findFirst()
                .orElse(0);
    }
}
