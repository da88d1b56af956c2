import java.util.UUID;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.proto.RaftProtos.*;
import org.apache.ratis.protocol.*;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage.StartupOption;
import org.apache.ratis.statemachine.impl.BaseStateMachine;

/** Usage: DIR CANDIDATE TERM. Starts server a of the group a, b, c, asks for its vote, and prints the answer. */
public class RatisVote {
    public static void main(String[] args) throws Exception {
        var properties = new RaftProperties();
        properties.set("raft.server.storage.dir", args[0]);
        properties.set("raft.grpc.server.host", "127.0.0.1");
        properties.set("raft.server.rpc.timeout.min", "600s"); // It must not stand for election itself.
        properties.set("raft.server.rpc.timeout.max", "601s");
        var a = RaftPeerId.valueOf("a");
        var group = RaftGroup.valueOf(RaftGroupId.valueOf(new UUID(1, 1)), peer("a"), peer("b"), peer("c"));
        var server = RaftServer.newBuilder().setServerId(a).setGroup(group).setProperties(properties)
                .setStateMachine(new BaseStateMachine()).setOption(StartupOption.RECOVER).build();
        server.start();
        var header = RaftRpcRequestProto.newBuilder().setRequestorId(RaftPeerId.valueOf(args[1]).toByteString())
                .setReplyId(a.toByteString()).setRaftGroupId(RaftGroupIdProto.newBuilder().setId(group.getGroupId().toByteString()));
        var reply = server.requestVote(
                RequestVoteRequestProto.newBuilder().setServerRequest(header).setCandidateTerm(Long.parseLong(args[2])).build());
        System.out.println(args[1] + " in term " + args[2] + (reply.getServerReply().getSuccess() ? ": granted" : ": refused"));
        Runtime.getRuntime().halt(0);
    }

    private static RaftPeer peer(String id) { return RaftPeer.newBuilder().setId(id).setAddress("127.0.0.1:0").build(); }
}
