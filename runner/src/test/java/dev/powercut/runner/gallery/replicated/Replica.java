package dev.powercut.runner.gallery.replicated;

import dev.powercut.runner.gallery.replicated.PeerMessage.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One member of a Raft group, without its network. Members count from 1, and all methods hold one lock. */
final class Replica {
    private static final long HEARTBEAT_MILLIS = 40;
    private static final long ELECTION_MILLIS = 200;
    private static final int ENTRIES_PER_CHECKPOINT = 50;

    private enum Role {
        FOLLOWER,
        CANDIDATE,
        LEADER
    }

    /** What a candidate or a leader knows of another member. */
    private static final class Peer {
        boolean voted;
        boolean answered;
        long next;
        long matched;
        long sentAt;

        /** The last read that it was asked to confirm our lead for, and the last that it did. */
        long readAsked;

        long readConfirmed;
    }

    /** The request had no effect, and another member may take it. */
    static final class NotLeader extends Exception {
        private static final long serialVersionUID = 1L;
    }

    private final int self;
    private final int members;
    private final ReplicaFiles files;
    private final Map<Integer, Peer> peers = new HashMap<>();
    private final Map<String, byte[]> table = new TreeMap<>();
    private Role role = Role.FOLLOWER;

    /** The table holds all entries up to here. */
    private long committed;

    private long lastRead;
    private long electionAt;

    /** It grows with each election that we call, or a busy machine would never finish one. */
    private long electionMillis = ELECTION_MILLIS;

    Replica(int self, int members, ReplicaFiles files) {
        this.self = self;
        this.members = members;
        this.files = files;
        load(files.checkpoint);
        postponeElection();
    }

    private void load(Checkpoint checkpoint) {
        table.clear();
        table.putAll(checkpoint.table());
        committed = checkpoint.index();
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    private void postponeElection() {
        electionAt = now() + electionMillis + ThreadLocalRandom.current().nextLong(electionMillis);
    }

    // For clients.

    /** Returns false if we lost the lead meanwhile, so that the write is in doubt. */
    synchronized boolean write(String key, byte[] value) throws IOException, InterruptedException, NotLeader {
        long term = files.term;
        requireLead(term);
        files.append(List.of(new Entry(term, key, value)));
        long index = files.lastIndex();
        commitWhatAMajorityHas();
        while (leads(term) && committed < index) {
            wait();
        }
        return leads(term);
    }

    /** Waits for an entry of our own term, behind which all earlier ones are committed, and for proof that we still lead. */
    synchronized byte[] read(String key) throws InterruptedException, NotLeader {
        long term = files.term;
        long read = ++lastRead;
        notifyAll();
        while (leads(term) && !(files.termAt(committed) == term && isMajority(peer -> peer.readConfirmed >= read))) {
            wait();
        }
        requireLead(term);
        return table.get(key);
    }

    synchronized byte[] readOwnCopy(String key) {
        return table.get(key);
    }

    private boolean leads(long term) {
        return role == Role.LEADER && files.term == term;
    }

    private void requireLead(long term) throws NotLeader {
        if (!leads(term)) {
            throw new NotLeader();
        }
    }

    // As a follower.

    synchronized Response receive(PeerMessage message) throws IOException {
        noteTerm(message.term());
        if (message.term() < files.term) {
            return new Response(files.term, false, 0);
        }
        return message.asksForVote() ? vote(message) : follow(message);
    }

    private void noteTerm(long term) throws IOException {
        if (term > files.term) {
            files.saveVote(term, 0);
            role = Role.FOLLOWER;
            notifyAll();
        }
    }

    private Response vote(PeerMessage candidate) throws IOException {
        long lastTerm = files.termAt(files.lastIndex());
        boolean hasAllWeHave = candidate.termAtIndex() > lastTerm
                || (candidate.termAtIndex() == lastTerm && candidate.index() >= files.lastIndex());
        boolean granted = hasAllWeHave && (files.votedFor == 0 || files.votedFor == candidate.sender());
        if (granted) {
            files.saveVote(files.term, candidate.sender());
            postponeElection();
        }
        return new Response(files.term, granted, 0);
    }

    private Response follow(PeerMessage leader) throws IOException {
        role = Role.FOLLOWER;
        if (leader.checkpoint() != null && leader.checkpoint().index() > committed) {
            files.saveCheckpoint(leader.checkpoint());
            load(leader.checkpoint());
        }
        long index = leader.index();
        boolean matches =
                index <= committed || (index <= files.lastIndex() && files.termAt(index) == leader.termAtIndex());
        if (matches) {
            List<Entry> missing = new ArrayList<>();
            for (Entry entry : leader.entries()) {
                index++;
                if (index > committed && index <= files.lastIndex() && files.termAt(index) != entry.term()) {
                    files.truncateFrom(index);
                }
                if (index > files.lastIndex()) {
                    missing.add(entry);
                }
            }
            if (!missing.isEmpty()) {
                files.append(missing);
            }
            commit(Math.min(leader.committed(), index));
        }
        postponeElection();
        return new Response(files.term, matches, matches ? index : committed);
    }

    private void commit(long index) throws IOException {
        while (committed < index) {
            Entry entry = files.entryAt(++committed);
            if (entry.value() == null) {
                table.remove(entry.key());
            } else {
                table.put(entry.key(), entry.value());
            }
        }
        if (committed >= files.checkpoint.index() + ENTRIES_PER_CHECKPOINT) {
            files.saveCheckpoint(new Checkpoint(committed, files.termAt(committed), new TreeMap<>(table)));
        }
    }

    // As a candidate, and as a leader.

    /** Call it often. */
    synchronized void tick() throws IOException {
        if (role != Role.LEADER && now() >= electionAt) {
            files.saveVote(files.term + 1, self);
            role = Role.CANDIDATE;
            electionMillis = Math.min(electionMillis * 3 / 2, 10 * ELECTION_MILLIS);
            IntStream.rangeClosed(1, members)
                    .filter(member -> member != self)
                    .forEach(member -> peers.put(member, new Peer()));
            postponeElection();
            leadIfElected();
            notifyAll();
        }
    }

    private boolean isMajority(Predicate<Peer> agrees) {
        return 1 + peers.values().stream().filter(agrees).count() > members / 2;
    }

    private void leadIfElected() throws IOException {
        if (isMajority(peer -> peer.voted)) {
            role = Role.LEADER;
            peers.values().forEach(peer -> peer.next = files.lastIndex() + 1);
            files.append(List.of(new Entry(files.term, "", null)));
            commitWhatAMajorityHas();
        }
    }

    /** An entry of an earlier term could still be replaced, however many have it. */
    private void commitWhatAMajorityHas() throws IOException {
        for (long index = files.lastIndex(); index > committed && files.termAt(index) == files.term; index--) {
            long wanted = index;
            if (isMajority(peer -> peer.matched >= wanted)) {
                commit(index);
            }
        }
        notifyAll();
    }

    /** Waits until there is something to send. */
    synchronized PeerMessage nextFor(int member) throws InterruptedException {
        for (; ; wait(HEARTBEAT_MILLIS)) {
            Peer peer = peers.get(member);
            long last = files.lastIndex();
            if (role == Role.CANDIDATE && !peer.answered) {
                return new PeerMessage(true, files.term, self, last, files.termAt(last), 0, null, List.of());
            } else if (role == Role.LEADER
                    && (peer.next <= last
                            || peer.readConfirmed < lastRead
                            || now() - peer.sentAt >= HEARTBEAT_MILLIS)) {
                peer.sentAt = now();
                peer.readAsked = lastRead;
                Checkpoint needed = peer.next <= files.checkpoint.index() ? files.checkpoint : null;
                long before = Math.max(peer.next - 1, files.checkpoint.index());
                return new PeerMessage(
                        false,
                        files.term,
                        self,
                        before,
                        files.termAt(before),
                        committed,
                        needed,
                        files.entriesFrom(before + 1));
            }
        }
    }

    synchronized void answered(int member, PeerMessage sent, Response response) throws IOException {
        noteTerm(response.term());
        Peer peer = peers.get(member);
        if (sent.term() != files.term) {
            return;
        } else if (sent.asksForVote() && role == Role.CANDIDATE) {
            peer.answered = true;
            peer.voted = response.granted();
            leadIfElected();
        } else if (!sent.asksForVote() && role == Role.LEADER) {
            peer.readConfirmed = peer.readAsked;
            peer.matched = response.granted() ? response.index() : 0;
            peer.next = Math.min(response.index(), files.lastIndex()) + 1;
            commitWhatAMajorityHas();
        }
    }
}
