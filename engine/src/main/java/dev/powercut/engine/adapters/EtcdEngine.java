package dev.powercut.engine.adapters;

import dev.powercut.engine.api.Change;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Replicated;
import dev.powercut.engine.api.Settings;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.api.ThreadSafe;
import dev.powercut.engine.api.Transactional;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client of etcd's JSON gateway. It talks to one of the endpoints, and never repeats a request. */
public final class EtcdEngine implements KeyValueEngine, Transactional, Replicated, ThreadSafe {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();

    /** Keys and values are Base64, so a reply has no escapes. An empty value is left out. */
    private static final Pattern VALUE = Pattern.compile("\"value\":\\s*\"([^\"]*)\"");

    private final List<String> endpoints;
    private final String endpoint;

    public EtcdEngine(Path dir, Map<String, String> given) throws IOException, InterruptedException {
        endpoints =
                List.of(new Settings(given, "endpoints").text("endpoints", "").split("\\s*,\\s*", -1));
        if (!endpoints.stream().allMatch(each -> each.matches("https?://[^/\\s]+"))) {
            throw new SetupException("endpoints takes a list such as {each:http://127.0.0.1:{port}}");
        }
        endpoint = endpoints.get(ThreadLocalRandom.current().nextInt(endpoints.size()));
        get(new byte[] {'?'}); // It is answered once there is a leader.
    }

    @Override
    public void put(byte[] key, byte[] value) throws IOException, InterruptedException {
        post(endpoint, "put", request(key, value));
    }

    @Override
    public void delete(byte[] key) throws IOException, InterruptedException {
        post(endpoint, "deleterange", request(key, null));
    }

    @Override
    public void commit(List<Change> changes) throws IOException, InterruptedException {
        StringJoiner requests = new StringJoiner(",", "{\"success\":[", "]}");
        for (Change change : changes) {
            String kind = change.value() == null ? "requestDeleteRange" : "requestPut";
            requests.add("{\"" + kind + "\":" + request(change.key(), change.value()) + "}");
        }
        post(endpoint, "txn", requests.toString());
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException, InterruptedException {
        return read(endpoint, key, false);
    }

    @Override
    public byte @Nullable [] getThrough(int node, byte[] key) throws IOException, InterruptedException {
        return read(endpoints.get(node - 1), key, true);
    }

    private static byte @Nullable [] read(String from, byte[] key, boolean ownCopy)
            throws IOException, InterruptedException {
        String reply = post(from, "range", "{\"key\":\"" + base64(key) + "\",\"serializable\":" + ownCopy + "}");
        Matcher value = VALUE.matcher(reply);
        return reply.contains("\"kvs\"") ? Base64.getDecoder().decode(value.find() ? value.group(1) : "") : null;
    }

    private static String request(byte[] key, byte @Nullable [] value) {
        return "{\"key\":\"" + base64(key) + (value == null ? "" : "\",\"value\":\"" + base64(value)) + "\"}";
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static String post(String to, String call, String json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(to + "/v3/kv/" + call))
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        HttpResponse<String> response;
        try {
            response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (ProtocolException e) {
            // An error comes with an HTTP trailer, on which the JDK's client gives up.
            throw new IOException("etcd answers the " + call + " with an error, whose text the JDK cannot read");
        }
        if (response.statusCode() != 200) {
            throw new IOException("etcd answers " + response.statusCode() + ": "
                    + response.body().strip());
        }
        return response.body();
    }

    @Override
    public void close() {}
}
