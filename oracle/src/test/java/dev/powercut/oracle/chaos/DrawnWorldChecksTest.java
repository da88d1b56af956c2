package dev.powercut.oracle.chaos;

import static dev.powercut.oracle.chaos.Scenario.CRASH;
import static dev.powercut.oracle.chaos.Scenario.INSTANT_CACHED;
import static dev.powercut.oracle.chaos.Scenario.INSTANT_IMMEDIATE;
import static dev.powercut.oracle.chaos.Scenario.READ;
import static dev.powercut.oracle.chaos.Scenario.TWO_PHASE_CACHED;
import static dev.powercut.oracle.chaos.Scenario.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.engine.api.Done;
import dev.powercut.engine.api.ListedObject;
import dev.powercut.engine.api.ObjectId;
import dev.powercut.engine.api.ObjectVersion;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import dev.powercut.engine.api.Write;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The steps that only drawn worlds take: each shows a fault that the standard world's steps do not. */
class DrawnWorldChecksTest {
    @Test
    void fillingShowsALeakThatTheCountHides() {
        Supplier<Misbehaving> losesABlock = () -> new Misbehaving() {
            private int writes;

            @Override
            public void writeStable(Write write, Reply<Long> reply) {
                if (write.object().inode() != 1 && ++writes > 2) {
                    fail(reply, StoreError.EAGAIN);
                } else {
                    super.writeStable(write, reply);
                }
            }
        };

        assertThat(Scenario.of(INSTANT_CACHED, "set data-blocks=4", "audit").failureOf(losesABlock))
                .isNull();
        Scenario.of(INSTANT_CACHED, "set data-blocks=4", "fill")
                .fails(losesABlock, "space-leak", "holds 3 object(s) in 4 data blocks");
    }

    @Test
    void aDeleteThatFitsMustNotBeRefused() {
        Scenario.of(INSTANT_IMMEDIATE, WRITE, "delete object=0")
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void delete(ObjectId object, Reply<Done> reply) {
                                fail(reply, StoreError.EAGAIN);
                            }
                        },
                        "no-progress",
                        "delete #2 of 1:0 was refused");
    }

    @Test
    void aListIsJudgedLongAfterTheOpen() {
        Scenario.of(INSTANT_IMMEDIATE, WRITE, "list")
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void list(Reply<List<ListedObject>> reply) {
                                succeed(reply, List.of());
                            }
                        },
                        "wrong-list",
                        "is not listed");
    }

    @Test
    void aCallFromInsideAReplyShowsAnAnswerThatCameTooEarly() {
        Supplier<Misbehaving> answersFirst = () -> new Misbehaving() {
            private boolean answering;

            @Override
            public void writeStable(Write write, Reply<Long> reply) {
                super.writeStable(write, altered(reply, version -> {
                    answering = true;
                    disk.defer(() -> answering = false);
                    return version;
                }));
            }

            @Override
            public void read(ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
                if (answering) {
                    fail(reply, StoreError.ENOENT);
                } else {
                    super.read(object, offset, length, into, reply);
                }
            }
        };

        Scenario.of(INSTANT_IMMEDIATE, WRITE + " dice=1 wait=0", READ + " dice=1 wait=idle in-reply")
                .fails(answersFirst, "lost-object", "reads as ENOENT");
    }

    @Test
    void aReadMustLeaveTheRestOfItsBufferAlone() {
        Scenario.of(INSTANT_IMMEDIATE, "set p-odd-input=100", WRITE, "read object=0 offset=4096 length=4096")
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void read(
                                    ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
                                Arrays.fill(into, 0, offset, (byte) 0);
                                super.read(object, offset, length, into, reply);
                            }
                        },
                        "wrong-content",
                        "also changed its buffer at offset 0");
    }

    @Test
    void aBufferIsTheCallersFromTheMomentOfTheReply() {
        Scenario.of(INSTANT_IMMEDIATE, WRITE, READ)
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void read(
                                    ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
                                super.read(object, offset, length, into, new Reply<>() {
                                    @Override
                                    public void ok(ReadResult result) {
                                        byte[] right = into.clone();
                                        reply.ok(result);
                                        System.arraycopy(right, 0, into, 0, right.length);
                                    }

                                    @Override
                                    public void failed(StoreError error, String detail) {
                                        reply.failed(error, detail);
                                    }
                                });
                            }
                        },
                        "wrong-content",
                        "changed its buffer at offset 0 after its answer");
    }

    @Test
    void damageMayFailAReadButMustNotPassForAnAbsentObject() {
        Scenario.of(INSTANT_CACHED, WRITE, "damage count=40")
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void read(
                                    ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
                                super.read(object, offset, length, into, new Reply<>() {
                                    @Override
                                    public void ok(ReadResult result) {
                                        reply.ok(result);
                                    }

                                    @Override
                                    public void failed(StoreError error, String detail) {
                                        reply.failed(StoreError.ENOENT, detail);
                                    }
                                });
                            }
                        },
                        "lost-object",
                        "is gone after a byte has flipped");
    }

    @Test
    void anUnknownVersionMustBeRefused() {
        String[] calls = IntStream.range(0, 20)
                .mapToObj(dice -> "no-op object=0 dice=" + dice + " wait=idle")
                .toArray(String[]::new);

        Scenario.of(TWO_PHASE_CACHED, calls)
                .fails(
                        () -> new Misbehaving() {
                            @Override
                            public void stabilize(List<ObjectVersion> versions, Reply<Done> reply) {
                                succeed(reply, Done.DONE);
                            }
                        },
                        "unexpected-error",
                        "wrong stabilize [1:0 v",
                        "succeeded, expected ENOENT");
    }

    @Test
    void onlyARollbackToAVersionThatIsNotStableMayBeRefused() {
        Supplier<Misbehaving> refuses = () -> new Misbehaving() {
            @Override
            public void rollback(List<ObjectVersion> versions, Reply<Done> reply) {
                fail(reply, StoreError.EINVAL);
            }
        };
        String rollback = "rollback-any count=1 dice=2 wait=idle";

        assertThat(Scenario.of(TWO_PHASE_CACHED, WRITE, rollback, READ).failureOf(refuses))
                .isNull();
        Scenario.of(TWO_PHASE_CACHED, WRITE, "sync", "stabilize count=1", WRITE, "sync", CRASH, rollback)
                .fails(refuses, "unexpected-error", "rollback to [1:0 v1] failed with EINVAL");
    }
}
