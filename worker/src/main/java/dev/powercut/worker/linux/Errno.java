package dev.powercut.worker.linux;

/** The errors that we give or look for. Both processors number them alike. */
public enum Errno {
    EPERM(1),
    ENOENT(2),
    ESRCH(3),
    EINTR(4),
    EIO(5),
    ENXIO(6),
    EBADF(9),
    EAGAIN(11),
    EACCES(13),
    EFAULT(14),
    EBUSY(16),
    EXDEV(18),
    ENOTDIR(20),
    EINVAL(22),
    ENOSPC(28),
    ENOSYS(38),
    ENODATA(61),
    EOPNOTSUPP(95),
    EDQUOT(122),
    ECANCELED(125);

    /** What a call returns that fails in this way. */
    public final long result;

    Errno(int number) {
        result = -number;
    }

    /** Whether a call that returned this has failed. An address can be negative too. */
    public static boolean isFailure(long result) {
        return result < 0 && result >= -4095;
    }
}
