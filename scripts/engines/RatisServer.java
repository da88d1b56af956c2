import dev.powercut.engine.api.KeyValueEngine;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.*;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.protocol.*;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage.StartupOption;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** A Ratis group of one server, with small segments. An entry is a key, a zero, and the value; a key alone deletes. */
public class RatisServer implements KeyValueEngine {
    private static final RaftPeerId ID = RaftPeerId.valueOf("one");
    private static final RaftGroupId GROUP = RaftGroupId.valueOf(new UUID(1, 1));
    private final Map<String, byte[]> values = Collections.synchronizedMap(new HashMap<>());
    private final RaftServer server;

    public RatisServer(Path dir, Map<String, String> settings) throws Exception {
        var properties = new RaftProperties();
        Map.of("server.storage.dir", dir.toString(), "grpc.server.host", "127.0.0.1", "server.log.segment.size.max", "64KB",
                        "server.log.preallocated.size", "32KB", "server.rpc.first-election.timeout.min", "1ms",
                        "server.rpc.first-election.timeout.max", "2ms")
                .forEach((name, value) -> properties.set("raft." + name, value));
        settings.forEach(properties::set);
        var machine = new BaseStateMachine() {
            public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
                var entry = transaction.getLogEntry();
                byte[] data = entry.getStateMachineLogEntry().getLogData().toByteArray();
                int end = 0;
                while (end < data.length && data[end] != 0) end++;
                values.put(new String(data, 0, end), end == data.length ? null : Arrays.copyOfRange(data, end + 1, data.length));
                updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
                return CompletableFuture.completedFuture(Message.EMPTY);
            }
        };
        server = RaftServer.newBuilder().setServerId(ID).setProperties(properties).setStateMachine(machine)
                .setGroup(RaftGroup.valueOf(GROUP, RaftPeer.newBuilder().setId(ID).setAddress("127.0.0.1:0").build()))
                .setOption(StartupOption.RECOVER).build();
        try {
            server.start();
            while (!server.getDivision(GROUP).getInfo().isLeaderReady()) Thread.sleep(2);
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    public void put(byte[] key, byte[] value) throws Exception {
        ByteString data = ByteString.copyFrom(key);
        if (value != null) data = data.concat(ByteString.copyFrom(new byte[1])).concat(ByteString.copyFrom(value));
        var reply = server.submitClientRequest(RaftClientRequest.newBuilder().setClientId(ClientId.randomId()).setServerId(ID)
                .setGroupId(GROUP).setMessage(Message.valueOf(data)).setType(RaftClientRequest.writeRequestType()).build());
        if (!reply.isSuccess()) throw reply.getException();
    }

    public byte[] get(byte[] key) { return values.get(new String(key)); }

    public void delete(byte[] key) throws Exception { put(key, null); }

    public void close() throws Exception { server.close(); }
}
