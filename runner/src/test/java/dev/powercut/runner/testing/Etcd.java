package dev.powercut.runner.testing;

/** Debian's etcd, as a node of a cluster. */
public final class Etcd {
    /** For {@code --server}. */
    public static final String COMMAND = "env ETCD_UNSUPPORTED_ARCH=arm64 etcd --name n{node} --data-dir {dir}"
            + " --listen-client-urls http://127.0.0.1:{port} --advertise-client-urls http://127.0.0.1:{port}"
            + " --listen-peer-urls http://127.0.0.1:{port:peer} --initial-advertise-peer-urls http://127.0.0.1:{port:peer}"
            + " --initial-cluster {each:n{node}=http://127.0.0.1:{port:peer}}";

    public static final String ONE_NODE = COMMAND.replace("{node}", "").replaceAll("\\{each:(.*)}", "$1");

    private Etcd() {}
}
