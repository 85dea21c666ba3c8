"""Lets code that runs without the GIL notice its timeout, its stop flag and Ctrl-C."""

from fastsudoku.errors import Stopped

cdef extern from "Python.h":
    # Declared without `except`, so that the exception stays pending until the GIL is back.
    int check_signals "PyErr_CheckSignals"()
    char* PyByteArray_AS_STRING(object array)

cdef extern from "fastsudoku.h" nogil:
    double fs_seconds()
    bint fs_flag_is_set(const uint8_t* flag)

# Checking for signals needs the GIL, which can mean waiting for other threads, so it is done rarely.
cdef double SECONDS_BETWEEN_SIGNAL_CHECKS = 0.04


cdef void start_token(CancelToken* token, bytearray stop, double timeout) noexcept:
    cdef const uint8_t* flag = <const uint8_t*>PyByteArray_AS_STRING(stop) if stop is not None else NULL
    token[0] = CancelToken(stop=flag, timeout=timeout, deadline=0, next_signal_check=0, halt=RUNNING, found=0)


cdef void restart_clock(CancelToken* token) noexcept nogil:
    token.deadline = 0
    if token.halt == TIMED_OUT:
        token.halt = RUNNING


cdef bint should_halt(CancelToken* token) noexcept nogil:
    if token.halt != RUNNING:
        return True
    cdef double now = fs_seconds()
    if token.deadline == 0:
        token.deadline = now + token.timeout
    if token.next_signal_check == 0:
        token.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS

    if token.stop != NULL and fs_flag_is_set(token.stop):
        token.halt = STOPPED
    elif now >= token.next_signal_check and signal_handler_raised():
        token.halt = INTERRUPTED
    elif now >= token.deadline:
        token.halt = TIMED_OUT
    if now >= token.next_signal_check:
        token.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS
    return token.halt != RUNNING


cdef int poll(void* token) noexcept nogil:
    return should_halt(<CancelToken*>token)


cdef bint start_next_puzzle(CancelToken* token) noexcept nogil:
    restart_clock(token)
    return not should_halt(token) or token.halt == TIMED_OUT


cdef bint signal_handler_raised() noexcept with gil:
    return check_signals() != 0


cdef int raise_if_cancelled(const CancelToken* token) except -1:
    if token.halt == INTERRUPTED:
        return -1
    if token.halt == STOPPED:
        raise Stopped
    return 0
