package dev.powercut.runner.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.protocol.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class WorkerTest {
    private static final Duration LONG = Duration.ofMinutes(2);
    private static final WorkerJvm JVM =
            WorkerJvm.standard().shortLived().withOptions("-cp", System.getProperty("java.class.path"));

    enum Act implements Job<Long, Long> {
        ANSWER,
        REFUSE,
        EXIT,
        TICK,
        HANG_WITH_A_CHILD;

        @Override
        public Long run(Consumer<Long> progress) throws Exception {
            switch (this) {
                case REFUSE -> throw new CannotRunException("no such engine");
                case EXIT -> {
                    IntStream.rangeClosed(1, 30).forEach(System.err::println);
                    System.exit(0);
                }
                case TICK -> {
                    for (long tick = 0; tick < 30; tick++) {
                        progress.accept(tick);
                        Thread.sleep(50);
                    }
                }
                case HANG_WITH_A_CHILD -> {
                    Process child = new ProcessBuilder("sleep", "600").start();
                    progress.accept(ProcessHandle.current().pid());
                    progress.accept(child.pid());
                    child.waitFor();
                }
                case ANSWER -> {}
            }
            return ProcessHandle.current().pid();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is there to carry an array.
    record EchoAmidNoise(int[] numbers) implements Job<int[], Integer> {
        @Override
        public Integer run(Consumer<int[]> progress) {
            IntStream.range(0, 40).parallel().forEach(i -> {
                System.out.print("noise".repeat(3000));
                progress.accept(numbers);
            });
            return numbers.length;
        }
    }

    @Test
    void aProcessServesUntilItDiesAndIsThenReplaced() {
        try (Worker worker = new Worker(JVM)) {
            CallEnd<Long> first = worker.call(Act.ANSWER, LONG);
            assertThat(worker.call(Act.TICK, Duration.ofSeconds(1)))
                    .as("progress renews")
                    .isEqualTo(first);
            String last20 = IntStream.rangeClosed(11, 30).mapToObj(n -> "" + n).collect(Collectors.joining("\n"));
            assertThat(worker.call(Act.EXIT, LONG)).isEqualTo(new CallEnd.Died<>(0, last20));
            assertThat(worker.call(Act.ANSWER, LONG))
                    .isInstanceOf(CallEnd.Done.class)
                    .isNotEqualTo(first);
            assertThatThrownBy(() -> worker.call(Act.REFUSE, LONG))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessage("no such engine");
        }
    }

    @Test
    void longRepliesSurviveOtherOutput() {
        int[] numbers = IntStream.range(0, 20_000).toArray();
        List<int[]> echoes = new ArrayList<>();
        try (Worker worker = new Worker(JVM)) {
            assertThat(worker.call(new EchoAmidNoise(numbers), LONG, echoes::add))
                    .isEqualTo(new CallEnd.Done<>(20_000));
        }
        assertThat(echoes).hasSize(40).allMatch(echo -> Arrays.equals(echo, numbers));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHungWorkerAndItsChildAreReapedBeforeTheCallReturns(boolean supervised) {
        List<Long> pids = new ArrayList<>();
        Rules rules = new Protection(List.of(), List.of()).rules();
        try (Worker worker = new Worker(supervised ? JVM.onItsOwn(() -> Machine.of(rules)) : JVM)) {
            CallEnd<Long> end = worker.call(Act.HANG_WITH_A_CHILD, LONG, pid -> {
                pids.add(pid);
                worker.changeTimeout(pids.size() == 2 ? Duration.ofMillis(100) : LONG);
            });
            assertThat(end).isInstanceOf(CallEnd.Hung.class);
            assertThat(pids).hasSize(2).allMatch(pid -> ProcessHandle.of(pid).isEmpty());
        }
    }

    @Test
    void whatWasSentBeforeAKillIsDelivered() {
        List<Long> ticks = new ArrayList<>();
        try (Worker worker = new Worker(JVM)) {
            CallEnd<Long> end = worker.call(Act.TICK, LONG, tick -> {
                if (ticks.isEmpty()) {
                    sleep(500);
                    worker.killAfter(Duration.ZERO);
                }
                ticks.add(tick);
            });
            assertThat(end).isInstanceOf(CallEnd.Killed.class);
            assertThat(ticks).startsWith(0L, 1L);
        }
    }

    @Test
    void aWorkerThatCannotStartIsNoResult() {
        try (Worker worker = new Worker(JVM.withOptions("-XX:NoSuchOption"))) {
            assertThatThrownBy(() -> worker.call(Act.ANSWER, LONG))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageContainingAll("cannot start a worker", "NoSuchOption");
        }
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
