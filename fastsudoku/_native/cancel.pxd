from libc.stdint cimport int64_t, uint8_t

cdef enum Halt:
    RUNNING = 0
    TIMED_OUT = 1
    STOPPED = 2      # another thread set the stop flag
    INTERRUPTED = 3  # a signal handler raised, and its exception is pending

cdef struct CancelToken:
    const uint8_t* stop
    double timeout
    double deadline           # 0 until the first poll, so that quick work never reads the clock
    double next_signal_check
    Halt halt
    int64_t found             # how many solutions a count had found when it was halted

# `stop` is a one-byte bytearray that outlives the token, or None. `timeout` may be infinite.
cdef void start_token(CancelToken* token, bytearray stop, double timeout) noexcept
# Starts the timeout anew, for the next puzzle.
cdef void restart_clock(CancelToken* token) noexcept nogil
# Call this about every 0.1 to 1 ms of work. Once true, it stays true.
cdef bint should_halt(CancelToken* token) noexcept nogil
# Is `should_halt`, with the signature that the C engines call back.
cdef int poll(void* token) noexcept nogil
# Restarts the clock and polls. Returns False if the whole call is cancelled.
cdef bint start_next_puzzle(CancelToken* token) noexcept nogil
# Raises Stopped, or the signal handler's exception. A timeout is the caller's to report.
cdef int raise_if_cancelled(const CancelToken* token) except -1
