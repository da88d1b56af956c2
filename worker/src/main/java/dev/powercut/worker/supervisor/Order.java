package dev.powercut.worker.supervisor;

import dev.powercut.oracle.image.Look;
import dev.powercut.worker.calls.OutsideFiles;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.SystemCall;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** What the runner asks of one machine. It is carried out on that machine's thread, between two system calls. */
public sealed interface Order<R> {
    R carryOut(Supervision machine) throws IOException;

    /** Answers with the process's id, and the descriptor under which the supervisor holds the pipe to its input. */
    record Start(int command, Launch launch) implements Order<int[]> {
        @Override
        public int[] carryOut(Supervision machine) throws IOException {
            return machine.start(command, launch);
        }
    }

    /** The runner has opened that pipe. */
    record Release(int descriptor) implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            return Linux.call(SystemCall.CLOSE, descriptor) == 0;
        }
    }

    /** To all the processes of a command. After SIGKILL, any that it was just starting gets one too. */
    record Signal(int command, int signal) implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.threads.signal(command, signal);
            return true;
        }
    }

    /** Answers with the ids of a command's processes, or of all for {@link Threads#ALL}. */
    record Processes(int command) implements Order<List<Integer>> {
        @Override
        public List<Integer> carryOut(Supervision machine) {
            return machine.threads.processesOf(command);
        }
    }

    /** When the answer comes, so has every event so far. */
    record CatchUp() implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.calls.catchUp();
            return true;
        }
    }

    /** See {@link Calls#beginLife}. The events of the new life follow a {@link Notice.LifeBegan}. */
    record BeginLife(boolean anew) implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.calls.beginLife(anew);
            machine.post(new Notice.LifeBegan(anew));
            return true;
        }
    }

    /** As a mark does, for a machine whose commands make none: see {@link OutsideFiles}. */
    record BeginOperation() implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.calls.beginOperation();
            return true;
        }
    }

    record ReportOutside(Set<String> linkTargets) implements Order<OutsideFiles.Report> {
        @Override
        public OutsideFiles.Report carryOut(Supervision machine) {
            return machine.calls.outside(linkTargets);
        }
    }

    /** The commands that start from now on are watched, until {@link TakeLooks}. */
    record WatchLooks() implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.calls.watchLooks();
            return true;
        }
    }

    /** Answers with all that they have learnt of the directory. None of their processes may be left. */
    record TakeLooks() implements Order<List<Look>> {
        @Override
        public List<Look> carryOut(Supervision machine) {
            return machine.calls.takeLooks();
        }
    }

    record IgnoreMapping(int file) implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.calls.ignoreMapping(file);
            return true;
        }
    }

    /** Answers once no process is left. */
    record Close() implements Order<Boolean> {
        @Override
        public Boolean carryOut(Supervision machine) {
            machine.close();
            return true;
        }
    }
}
