"""Makes the asynchronous requests that its argument names, with io_submit or io_uring."""
import ctypes, mmap, os, platform, struct, sys

libc = ctypes.CDLL(None, use_errno=True)
libc.syscall.restype = ctypes.c_long
IO_SETUP, IO_SUBMIT, IO_GETEVENTS = (206, 209, 208) if platform.machine() == 'x86_64' else (0, 2, 4)
READ, WRITE, WRITE_FIXED, FSYNC, FALLOCATE, UNLINKAT = 22, 23, 5, 3, 17, 36
FIXED_FILE, DRAIN, LINK = 1, 2, 4

memory = mmap.mmap(-1, 8192)
memory.write(b'x' * 4096)
DATA = ctypes.addressof(ctypes.c_char.from_buffer(memory))


def call(number, *arguments):
    return libc.syscall(ctypes.c_long(number), *(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))


def created(name, flags=0):
    return os.open(name, os.O_CREAT | os.O_RDWR | flags, 0o666)


def aio(flags, waits):
    context = ctypes.c_long(0)
    assert call(IO_SETUP, 8, ctypes.byref(context)) == 0
    descriptor = created('f', flags)
    request = ctypes.create_string_buffer(struct.pack('16xHHiQQq16x', 1, 0, descriptor, DATA, 4096, 0))
    assert call(IO_SUBMIT, context.value, 1, ctypes.byref(ctypes.c_void_p(ctypes.addressof(request)))) == 1
    if not waits:
        os.fsync(descriptor)
    assert call(IO_GETEVENTS, context.value, 1, 1, ctypes.create_string_buffer(32), 0) == 1
    if waits:
        os.fsync(descriptor)


def aio_waited(): aio(os.O_DIRECT, True)
def aio_unwaited(): aio(os.O_DIRECT, False)
def aio_buffered(): aio(0, False)


class Ring:
    def __init__(self):
        parameters = ctypes.create_string_buffer(120)
        self.descriptor = call(425, 8, parameters)
        if self.descriptor < 0:
            sys.exit(77)
        _, self.tail, _, _, _, _, self.array = struct.unpack_from('7I', parameters, 40)
        self.results = struct.unpack_from('6I', parameters, 80)[5]
        self.queues = mmap.mmap(self.descriptor, self.array + 4 * 8)
        self.entries = mmap.mmap(self.descriptor, 8 * 64, offset=0x10000000)

    def run(self, *requests):
        """Each is an operation, flags, a file, an offset, an address and a length. Returns their results."""
        for i, (operation, flags, file, offset, address, length) in enumerate(requests):
            struct.pack_into('BBxxiqQI4xQ24x', self.entries, 64 * i, operation, flags, file, offset, address, length, i)
            struct.pack_into('I', self.queues, self.array + 4 * i, i)
        struct.pack_into('I', self.queues, self.tail, len(requests))
        assert call(426, self.descriptor, len(requests), len(requests), 1, 0, 0) == len(requests)
        return [result for _, result in sorted(struct.unpack_from('Qi', self.queues, self.results + 16 * i) for i in range(len(requests)))]


def write_and_sync(write_flags, sync_flags):
    file = created('f')
    assert Ring().run((WRITE, write_flags, file, 0, DATA, 10), (FSYNC, sync_flags, file, 0, 0, 0)) == [10, 0]


def ring_linked(): write_and_sync(LINK, 0)
def ring_drained(): write_and_sync(0, DRAIN)
def ring_unordered(): write_and_sync(0, 0)


def ring_registered():
    ring, file = Ring(), created('f')
    assert call(427, ring.descriptor, 2, struct.pack('2i', -1, file), 2) == 0
    assert call(427, ring.descriptor, 0, struct.pack('2Q', DATA, 8192), 1) == 0
    os.close(file)
    assert ring.run(
        (FALLOCATE, FIXED_FILE | LINK, 1, 0, 100, 0), (WRITE_FIXED, FIXED_FILE | LINK, 1, 90, DATA, 10),
        (READ, FIXED_FILE | LINK, 1, 95, DATA + 4096, 20), (FSYNC, FIXED_FILE, 1, 0, 0, 0)) == [0, 10, 5, -125]
    assert memory[4096:4102] == b'xxxxx\0'


def ring_unlink():
    created('f')
    name = ctypes.create_string_buffer(b'f')
    Ring().run((UNLINKAT, 0, -100, 0, ctypes.addressof(name), 0))


def ring_polled():
    assert call(425, 8, ctypes.create_string_buffer(struct.pack('8xI108x', 2))) == -1


globals()[sys.argv[1]]()
