"""How work without the GIL notices its timeout, its stop flag and Ctrl-C."""

from fastsudoku.errors import Stopped

cdef extern from "Python.h":
    # Declared without `except`, so that the exception stays pending until the GIL is back.
    int check_signals "PyErr_CheckSignals"()
    char* PyByteArray_AS_STRING(object array)

cdef extern from "fastsudoku.h" nogil:
    double fs_seconds()
    bint fs_flag_is_set(const uint8_t* flag)

# Taking the GIL can mean a wait for other threads, so it is rare.
cdef double SECONDS_BETWEEN_SIGNAL_CHECKS = 0.04


cdef void start_watch(Watch* watch, bytearray stop, double timeout) noexcept:
    watch.stop = <const uint8_t*>PyByteArray_AS_STRING(stop) if stop is not None else NULL
    watch.timeout = timeout
    watch.deadline = 0
    watch.next_signal_check = 0
    watch.halt = RUNNING


cdef void restart_clock(Watch* watch) noexcept nogil:
    watch.deadline = 0
    if watch.halt == TIMED_OUT:
        watch.halt = RUNNING


cdef bint should_halt(Watch* watch) noexcept nogil:
    if watch.halt != RUNNING:
        return True
    cdef double now = fs_seconds()
    if watch.deadline == 0:
        watch.deadline = now + watch.timeout
    if watch.next_signal_check == 0:
        watch.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS

    if watch.stop != NULL and fs_flag_is_set(watch.stop):
        watch.halt = STOPPED
    elif now >= watch.next_signal_check and signal_handler_raised():
        watch.halt = INTERRUPTED
    elif now >= watch.deadline:
        watch.halt = TIMED_OUT
    if now >= watch.next_signal_check:
        watch.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS
    return watch.halt != RUNNING


cdef bint signal_handler_raised() noexcept with gil:
    return check_signals() != 0


cdef int raise_if_cancelled(const Watch* watch) except -1:
    if watch.halt == INTERRUPTED:
        return -1
    if watch.halt == STOPPED:
        raise Stopped
    return 0
