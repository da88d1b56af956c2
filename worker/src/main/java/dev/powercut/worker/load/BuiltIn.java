package dev.powercut.worker.load;

import dev.powercut.engine.adapters.Database;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.forge.ForgeStore;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engines that {@code --engine} knows by a short name, and what is known of each. */
enum BuiltIn {
    FORGE("forge.ForgeStore", null) {
        @Override
        Set<Trait> traits() {
            return EnumSet.allOf(Trait.class);
        }

        @Override
        Map<String, String> smallFiles(FileSizing run) {
            return switch (run) {
                case POWERCUT -> Map.of(ForgeStore.SEGMENT_BYTES, "6000", ForgeStore.GC_PERCENT, "60");
                case FILL -> Map.of(ForgeStore.SEGMENT_BYTES, "1048576", ForgeStore.GC_PERCENT, "30");
                case FLAKEY -> Map.of(ForgeStore.SEGMENT_BYTES, "131072", ForgeStore.GC_PERCENT, "30");
            };
        }

        @Override
        Map<String, String> readOnly() {
            return Map.of(ForgeStore.READ_ONLY, "true");
        }

        @Override
        String title(EngineSpec spec) {
            return "forge-store";
        }
    },
    ROCKSDB("adapters.RocksDbEngine", new Library("org.rocksdb:rocksdbjni", "org/rocksdb/RocksDB")) {
        @Override
        List<String> scratch(EngineSpec spec) {
            return List.of("LOG", "LOG.old.*"); // Messages for people, which recovery never reads.
        }
    },
    JDBC("adapters.JdbcEngine", null) {
        @Override
        String identity(EngineSpec spec) {
            return Database.withoutOptions(url(spec));
        }

        @Override
        String title(EngineSpec spec) {
            return Database.scheme(url(spec));
        }

        @Override
        List<String> scratch(EngineSpec spec) {
            return Database.scratch(url(spec));
        }

        @Override
        void check(EngineSpec spec) {
            Database.checkUrl(url(spec), !spec.server().isEmpty());
        }

        private String url(EngineSpec spec) {
            return Database.url(spec.settings(), spec.classPath().loader());
        }
    },
    MVSTORE("adapters.MvStoreEngine", new Library("com.h2database:h2", "org/h2/mvstore/MVStore")),
    LUCENE(
            "adapters.LuceneEngine",
            new Library("org.apache.lucene:lucene-core", "org/apache/lucene/index/IndexWriter")),
    LMDB("adapters.LmdbEngine", new Library("org.lmdbjava:lmdbjava", "org/lmdbjava/Env")) {
        @Override
        List<String> scratch(EngineSpec spec) {
            return List.of("lock.mdb"); // The first process to open the database resets it.
        }
    },
    REDIS("adapters.RedisEngine", new Library("redis.clients:jedis", "redis/clients/jedis/Jedis")) {
        @Override
        Map<String, String> clientSettings() {
            return Map.of("port", "{port}");
        }

        @Override
        void check(EngineSpec spec) {
            if (!spec.settings().getOrDefault("port", "{port}").equals("{port}")) {
                throw new SetupException("it connects only to the --server that Powercut starts, so takes no port");
            }
        }
    },
    ETCD("adapters.EtcdEngine", null) {
        @Override
        Map<String, String> clientSettings() {
            return Map.of("endpoints", "{each:http://127.0.0.1:{port}}");
        }
    },
    NATS("adapters.NatsEngine", new Library("io.nats:jnats", "io/nats/client/Nats")) {
        @Override
        Set<Trait> traits() {
            return Set.of(Trait.STALE_READS);
        }

        @Override
        Map<String, String> clientSettings() {
            return Map.of("servers", "{each:nats://127.0.0.1:{port}}");
        }
    },
    ZOOKEEPER(
            "adapters.ZooKeeperEngine",
            new Library("org.apache.zookeeper:zookeeper", "org/apache/zookeeper/ZooKeeper")) {
        @Override
        Map<String, String> clientSettings() {
            return Map.of("connect", "{each:127.0.0.1:{port}}");
        }
    };

    /** A library's Maven coordinates, and a class that shows it is there. */
    record Library(String coordinates, String marker) {
        boolean isOn(ClassPath classPath) {
            return classPath.loader().getResource(marker.concat(".class")) != null;
        }
    }

    final String className;

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    final @Nullable Library library;

    BuiltIn(String className, @Nullable Library library) {
        this.className = "dev.powercut.engine.".concat(className);
        this.library = library;
    }

    static @Nullable BuiltIn named(String name) {
        for (BuiltIn engine : values()) {
            if (engine.name().toLowerCase(Locale.ROOT).equals(name)) {
                return engine;
            }
        }
        return null;
    }

    Set<Trait> traits() {
        return Set.of();
    }

    Map<String, String> smallFiles(FileSizing run) {
        return Map.of();
    }

    /** Returns the settings with which an open changes no byte, or none if there are no such settings. */
    Map<String, String> readOnly() {
        return Map.of();
    }

    Map<String, String> clientSettings() {
        return Map.of();
    }

    /** Throws {@link SetupException} if the settings could lead the adapter to data that is not under test. */
    void check(EngineSpec spec) {}

    String identity(EngineSpec spec) {
        return spec.engine();
    }

    String title(EngineSpec spec) {
        return spec.engine();
    }

    List<String> scratch(EngineSpec spec) {
        return List.of();
    }
}
