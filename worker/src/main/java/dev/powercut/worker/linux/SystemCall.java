package dev.powercut.worker.linux;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The calls that we make or watch, with their numbers on x86-64 and on AArch64, which lacks the oldest ones. */
public enum SystemCall {
    ACCESS(21, -1),
    ACCT(163, 89),
    BIND(49, 200),
    CHDIR(80, 49),
    CHMOD(90, -1),
    CHOWN(92, -1),
    CHROOT(161, 51),
    CLOCK_NANOSLEEP(230, 115),
    CLONE(56, 220),
    CLOSE(3, 57),
    CONNECT(42, 203),
    COPY_FILE_RANGE(326, 285),
    CREAT(85, -1),
    DUP3(292, 24),
    EPOLL_CREATE1(291, 20),
    EPOLL_CTL(233, 21),
    EPOLL_PWAIT(281, 22),
    EPOLL_PWAIT2(441, 441),
    EPOLL_WAIT(232, -1),
    EXECVE(59, 221),
    EXECVEAT(322, 281),
    EXIT_GROUP(231, 94),
    FACCESSAT(269, 48),
    FACCESSAT2(439, 439),
    FALLOCATE(285, 47),
    FANOTIFY_MARK(301, 263),
    FCHMOD(91, 52),
    FCHMODAT(268, 53),
    FCHMODAT2(452, 452),
    FCHOWN(93, 55),
    FCHOWNAT(260, 54),
    FCNTL(72, 25),
    FDATASYNC(75, 83),
    FILE_GETATTR(468, 468),
    FILE_SETATTR(469, 469),
    FREMOVEXATTR(199, 16),
    FSETXATTR(190, 7),
    FSYNC(74, 82),
    FTRUNCATE(77, 46),
    FUTEX(202, 98),
    FUTIMESAT(261, -1),
    GETEGID(108, 177),
    GETEUID(107, 175),
    GETXATTR(191, 8),
    GETXATTRAT(464, 464),
    INOTIFY_ADD_WATCH(254, 27),
    INOTIFY_INIT1(294, 26),
    IO_DESTROY(207, 1),
    IO_SUBMIT(209, 2),
    IO_URING_ENTER(426, 426),
    IO_URING_REGISTER(427, 427),
    IO_URING_SETUP(425, 425),
    IOCTL(16, 29),
    KILL(62, 129),
    LCHOWN(94, -1),
    LGETXATTR(192, 9),
    LINK(86, -1),
    LINKAT(265, 37),
    LISTEN(50, 201),
    LISTXATTR(194, 11),
    LISTXATTRAT(465, 465),
    LLISTXATTR(195, 12),
    LREMOVEXATTR(198, 15),
    LSEEK(8, 62),
    LSETXATTR(189, 6),
    LSTAT(6, -1),
    MKDIR(83, -1),
    MKDIRAT(258, 34),
    MKNOD(133, -1),
    MKNODAT(259, 33),
    MMAP(9, 222),
    MOUNT(165, 40),
    MOVE_MOUNT(429, 429),
    MPROTECT(10, 226),
    MQ_OPEN(240, 180),
    MSGGET(68, 186),
    MSYNC(26, 227),
    MUNMAP(11, 215),
    NAME_TO_HANDLE_AT(303, 264),
    NANOSLEEP(35, 101),
    NEWFSTATAT(262, 79),
    OPEN(2, -1),
    OPEN_BY_HANDLE_AT(304, 265),
    OPEN_TREE(428, 428),
    OPENAT(257, 56),
    OPENAT2(437, 437),
    PIDFD_GETFD(438, 438),
    PIDFD_OPEN(434, 434),
    PIPE2(293, 59),
    PIVOT_ROOT(155, 41),
    PKEY_MPROTECT(329, 288),
    POLL(7, -1),
    PPOLL(271, 73),
    PRCTL(157, 167),
    PREAD64(17, 67),
    PREADV2(327, 286),
    PROCESS_VM_READV(310, 270),
    PROCESS_VM_WRITEV(311, 271),
    PSELECT6(270, 72),
    PTRACE(101, 117),
    PWRITE64(18, 68),
    PWRITEV(296, 70),
    PWRITEV2(328, 287),
    READ(0, 63),
    READLINK(89, -1),
    READLINKAT(267, 78),
    REMAP_FILE_PAGES(216, 234),
    REMOVEXATTR(197, 14),
    REMOVEXATTRAT(466, 466),
    RENAME(82, -1),
    RENAMEAT(264, 38),
    RENAMEAT2(316, 276),
    RESTART_SYSCALL(219, 128),
    RMDIR(84, -1),
    RT_SIGACTION(13, 134),
    RT_SIGTIMEDWAIT(128, 137),
    SECCOMP(317, 277),
    SELECT(23, -1),
    SEMTIMEDOP(220, 192),
    SENDFILE(40, 71),
    SENDMMSG(307, 269),
    SENDMSG(46, 211),
    SENDTO(44, 206),
    SETNS(308, 268),
    SETSID(112, 157),
    SETXATTR(188, 5),
    SETXATTRAT(463, 463),
    SHMGET(29, 194),
    SOCKET(41, 198),
    SPLICE(275, 76),
    STAT(4, -1),
    STATFS(137, 43),
    STATX(332, 291),
    SWAPON(167, 224),
    SYMLINK(88, -1),
    SYMLINKAT(266, 36),
    SYNC(162, 81),
    SYNCFS(306, 267),
    TRUNCATE(76, 45),
    UMOUNT2(166, 39),
    UNLINK(87, -1),
    UNLINKAT(263, 35),
    UNSHARE(272, 97),
    UTIME(132, -1),
    UTIMENSAT(280, 88),
    UTIMES(235, -1),
    VMSPLICE(278, 75),
    WAIT4(61, 260),
    WRITE(1, 64),
    WRITEV(20, 66);

    /** The highest number that was looked at for what it can do to a file. */
    public static final int NEWEST = 469;

    private static final @Nullable SystemCall[] BY_NUMBER = new SystemCall[NEWEST + 1];

    static {
        for (SystemCall call : values()) {
            if (call.exists()) {
                BY_NUMBER[call.number] = call;
            }
        }
    }

    public final int number;

    SystemCall(int onX86, int onArm) {
        number = Processor.CURRENT == Processor.X86_64 ? onX86 : onArm;
    }

    public static @Nullable SystemCall withNumber(long number) {
        return number >= 0 && number <= NEWEST ? BY_NUMBER[(int) number] : null;
    }

    /** Whether this processor has it. */
    public boolean exists() {
        return number >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
