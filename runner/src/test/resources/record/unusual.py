"""Uses the working directory in the unusual way that its argument names."""
import ctypes, mmap, os, socket, sys, threading, time

libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = ctypes.c_void_p
ELSEWHERE = os.environ['ELSEWHERE']


def created(name, flags=0):
    return os.open(name, os.O_CREAT | os.O_RDWR | flags, 0o666)


def read_only_mapping(descriptor, size):
    return ctypes.c_void_p(libc.mmap(None, ctypes.c_size_t(size), mmap.PROT_READ, mmap.MAP_SHARED, descriptor, ctypes.c_long(0)))


def msync():
    os.write(created('f'), b'data')
    for descriptor in os.open('f', os.O_RDONLY), created('f'):
        assert libc.msync(read_only_mapping(descriptor, 4), ctypes.c_size_t(4), 4) == 0


def other_address_space():
    """The child makes the same addresses writable, but there they are plain memory."""
    start = read_only_mapping(created('f'), 4096)
    if os.fork() == 0:
        fixed_anonymous = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | 0x10
        libc.mmap(start, ctypes.c_size_t(4096), mmap.PROT_READ, fixed_anonymous, -1, ctypes.c_long(0))
        os._exit(libc.mprotect(start, ctypes.c_size_t(4096), mmap.PROT_READ | mmap.PROT_WRITE))
    assert os.wait()[1] == 0


def attributes():
    os.umask(0o027)
    descriptor = created('f')
    os.setxattr(descriptor, 'user.sum', b'1\0')
    os.setxattr('f', 'user.gone', b'')
    os.removexattr('f', 'user.gone')
    os.mkdir('d')
    os.chmod('d', 0o2770)
    os.mkdir('d/inherits')


def special_files():
    socket.socket(socket.AF_UNIX).bind('socket')
    os.chmod('socket', 0o700)
    os.mkfifo('fifo')
    os.write(os.open('fifo', os.O_RDWR), b'passing through')
    os.rename('fifo', 'pipe')
    os.unlink('socket')
    created('socket')


def passed_descriptor():
    one, other = socket.socketpair()
    if os.fork() == 0:
        os.write(socket.recv_fds(other, 1, 1)[1][0], b'x')
        os._exit(0)
    socket.send_fds(one, [b'x'], [created('f')])
    os.wait()


def exec_in_a_thread():
    os.dup2(created('f'), 1)
    threading.Thread(target=os.execv, args=('/bin/echo', ['echo', 'child'])).start()
    threading.Event().wait()


def not_dumpable():
    assert libc.prctl(4, 0) == 0
    os.write(created('f'), b'x')


def unreadable():
    descriptor = os.open('f', os.O_CREAT | os.O_WRONLY, 0)
    os.write(descriptor, b'x')
    os.fchmod(descriptor, 0o600)


def store_elsewhere():
    mmap.mmap(os.open(ELSEWHERE + '/mine', os.O_RDWR), 1)[0] = 0


def race():
    descriptor = created('f')
    os.write(descriptor, b'x')
    threading.Thread(target=os.fsync, args=(descriptor,)).start()
    time.sleep(0.03)
    libc.mkdir(b'/dev/null/mark:acknowledged', 0)


def appends():
    descriptors = created('appended', os.O_APPEND), created('shared')

    def write(writer):
        for line in range(25):
            for descriptor in descriptors:
                os.write(descriptor, b'%d:%d\n' % (writer, line))

    threads = [threading.Thread(target=write, args=(writer,)) for writer in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    os.unlink('appended')


def arrivals():
    for name in 'synced', 'unsynced':
        descriptor = created(ELSEWHERE + '/draft')
        os.write(descriptor, name.encode())
        if name == 'synced':
            os.fsync(descriptor)
        os.rename(ELSEWHERE + '/draft', name)
    source = created(ELSEWHERE + '/source')
    os.write(source, b'sent')
    os.sendfile(created('sent'), source, 0, 4)
    reading, writing = os.pipe()
    os.write(writing, b'spliced')
    os.splice(reading, created('spliced'), 7)


def spawn():
    """The child of a vfork creates a file while its parent waits."""
    actions = [(os.POSIX_SPAWN_OPEN, 1, 'f', os.O_CREAT | os.O_WRONLY, 0o666)]
    os.waitpid(os.posix_spawn('/bin/echo', ['echo', 'child'], {}, file_actions=actions), 0)


def persist():
    """Saves files whatever fails, and prints each error. Its output and its other file must never fail."""
    other = created(ELSEWHERE + '/log')
    for turn in range(40):
        os.write(other, b'turn\n')
        try:
            descriptor = created('draft', os.O_TRUNC)
            if os.write(descriptor, bytes([turn]) * 100) < 100:
                print('short', flush=True)
            os.fsync(descriptor)
            os.close(descriptor)
            os.rename('draft', 'saved')
        except OSError as error:
            print(os.strerror(error.errno), flush=True)


globals()[sys.argv[1]]()
