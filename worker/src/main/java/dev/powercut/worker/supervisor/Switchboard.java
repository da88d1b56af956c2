package dev.powercut.worker.supervisor;

import dev.powercut.oracle.trace.Intent;
import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.Job;
import dev.powercut.worker.protocol.MessageCodec;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Hands each request to its machine, and has what all machines share. */
final class Switchboard implements Runnable {
    final OutputPump pump = new OutputPump();
    final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

    private final DataInputStream requests;
    private final OutputStream notices;
    private final Map<Integer, Supervision> machines = new ConcurrentHashMap<>();

    Switchboard(InputStream requests, OutputStream notices) throws IOException {
        this.requests = new DataInputStream(new BufferedInputStream(requests));
        this.notices = notices;
    }

    @Override
    public void run() {
        try {
            while (true) {
                deliver(MessageCodec.read(requests, Request.class));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void deliver(Request request) {
        Supervision machine = machines.get(request.machine());
        if (request.content() instanceof Plan plan) {
            Outbox outbox = new Outbox(request.machine(), notices);
            new Thread(() -> supervise(request, plan, outbox), "machine-" + request.machine()).start();
        } else if (request.content() instanceof Job<?, ?> job) {
            new Outbox(request.machine(), notices).send(answerTo(job, request.ticket()));
        } else if (machine != null && request.content() instanceof Order<?> order) {
            machine.order(request.ticket(), order);
        } else if (machine != null) {
            machine.answer((Intent.Answer) request.content());
        }
    }

    private static Notice.Answered answerTo(Job<?, ?> job, long ticket) {
        try {
            return new Notice.Answered(ticket, job.run(progress -> {}), "");
        } catch (Exception e) {
            return new Notice.Answered(ticket, null, Texts.explain(e));
        }
    }

    /** A process is traced by one thread, and is killed when that ends. */
    private void supervise(Request request, Plan plan, Outbox outbox) {
        try {
            Supervision machine = new Supervision(plan, this, outbox);
            machines.put(request.machine(), machine);
            outbox.send(new Notice.Answered(request.ticket(), true, ""));
            machine.run();
        } catch (IOException e) {
            outbox.send(new Notice.Broke(String.valueOf(e.getMessage())));
        } finally {
            machines.remove(request.machine());
        }
    }
}
