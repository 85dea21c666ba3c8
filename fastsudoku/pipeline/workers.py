"""Threads that each take a piece, work it through, and hand the result over in order."""

from __future__ import annotations

import time
from _thread import allocate_lock
from collections.abc import Callable

from fastsudoku.errors import Stopped
from fastsudoku.formats.chunk import Chunk, Reader
from fastsudoku.formats.writers import Sink, Writer
from fastsudoku.pipeline.job import MAX_MESSAGES, Job, Summary, finish_chunk, run_job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Thread
    from typing import Any

# Pieces grow while they are quick, up to what a core's cache holds, and shrink when they are slow.
_FIRST_PIECE, _LEAST_PIECE, _MOST_PIECE = 1 << 12, 1 << 7, 1 << 19
_QUICK, _SLOW = 0.02, 0.25  # seconds
_MOST_HELD = 1 << 24  # bytes of input in flight, over all threads


def _keep_freed_memory() -> None:
    """glibc hands each chunk's buffers back to the system, and faults them in again, until it has seen
    a larger block freed (see M_MMAP_THRESHOLD in mallopt(3)). This one is never touched, so it is free."""
    bytes(1 << 23)


class Turns:
    """Lets numbered callers through one at a time, in order."""

    def __init__(self, stop: bytearray) -> None:
        self._stop = stop
        self._next = 0
        self._lock = allocate_lock()
        self._waiting: dict[int, Any] = {}

    def wait(self, number: int) -> None:
        with self._lock:
            if number <= self._next:
                return
            gate = self._waiting[number] = allocate_lock()
            gate.acquire()
        while not gate.acquire(timeout=0.05):
            if self._stop[0]:
                raise Stopped

    def advance(self) -> None:
        with self._lock:
            self._next += 1
            if self._next in self._waiting:
                self._waiting.pop(self._next).release()


class Workers:
    """One run. The calling thread works too, and starts the others only if there is more than one piece."""

    def __init__(
        self,
        reader: Reader,
        job: Job,
        writer: Writer,
        sink: Sink,
        threads: int,
        report: Callable[[Summary], None],
    ) -> None:
        self.reader, self.job, self.writer, self.sink, self.report = reader, job, writer, sink, report
        self.messages = MAX_MESSAGES  # still wanted
        self._threads = threads
        self._stop = bytearray(1)
        self._errors: list[BaseException] = []
        self._helpers: list[Thread] = []
        self._most_piece = max(
            _LEAST_PIECE, min(_MOST_PIECE, _MOST_HELD // (2 * threads)) // job.rows_per_record
        )
        self._piece_size = min(_FIRST_PIECE, self._most_piece)
        self._reading, self._writing = allocate_lock(), allocate_lock()
        self._pieces_read = self._pieces_written = 0
        self._is_drained = False
        self._start, self._first_line = reader.first_record, reader.first_line
        self._numbering, self._ordering, self._room = Turns(self._stop), Turns(self._stop), Turns(self._stop)
        self._finished: dict[int, tuple[Any, Summary]] = {}
        self._fractions: dict[int, float | None] = {}  # of the input, at the end of each piece
        self.fraction_written: float | None = None
        self._is_ordered = type(job).in_order is not Job.in_order

    def run(self) -> None:
        try:
            self._work_and_report(is_caller=True)
            for helper in self._helpers:
                while helper.is_alive() and not self._errors:
                    helper.join(0.05)  # an endless wait is deaf to Ctrl-C on Windows
        finally:
            self._stop[0] = 1
            # A helper that is waiting on a pipe cannot be woken. It will see the flag if it ever returns.
            deadline = time.monotonic() + 0.12
            for helper in self._helpers:
                helper.join(max(0, deadline - time.monotonic()))
        if self._errors:
            raise self._errors[0]

    def _start_helpers(self) -> None:
        for _ in range(self._threads - 1):
            import threading

            helper = threading.Thread(target=self._work_and_report, name="fastsudoku", daemon=True)
            helper.start()
            self._helpers.append(helper)

    def _work_and_report(self, is_caller: bool = False) -> None:
        try:
            while taken := self._take_piece():
                if is_caller and taken[0] == 0 and not self.reader.at_end:
                    _keep_freed_memory()
                    self._start_helpers()
                self._work(*taken)
        except Stopped:
            pass
        except BaseException as error:
            self._errors.insert(0 if isinstance(error, KeyboardInterrupt) else len(self._errors), error)
            self._stop[0] = 1

    def _take_piece(self) -> tuple[int, object, bool] | None:
        while not self._reading.acquire(timeout=0.05):
            if self._stop[0]:
                return None
        try:
            # One slow chunk must not let finished ones pile up behind it.
            self._room.wait(self._pieces_read - 2 * self._threads)
            if self._stop[0] or self._is_drained:
                return None
            self._is_drained = True  # unless the read succeeds
            piece = self.reader.read(self._piece_size)
            if piece is None:
                return None
            self._is_drained = False
            self._fractions[self._pieces_read] = self.reader.fraction_read()
            self._pieces_read += 1
            return self._pieces_read - 1, piece, self.reader.at_end
        finally:
            self._reading.release()

    def _work(self, number: int, piece: object, is_last: bool) -> None:
        began, size = time.perf_counter(), self._piece_size
        chunk = self.reader.layout.parse(piece)
        self._number(number, chunk, is_last)
        result = run_job(self.job, chunk, self._stop)
        seconds = time.perf_counter() - began
        if seconds < _QUICK:
            self._piece_size = min(self._most_piece, 2 * size)
        elif seconds > _SLOW:
            self._piece_size = max(_LEAST_PIECE, size // 2)
        if self._is_ordered:
            self._ordering.wait(number)
            result = self.job.in_order(chunk, result)
            self._ordering.advance()
        self._finished[number] = finish_chunk(self.job, self.writer, chunk, result, self.messages)
        self._write_what_is_next()

    def _number(self, number: int, chunk: Chunk, is_last: bool) -> None:
        self._numbering.wait(number)
        chunk.start, chunk.first_line = self._start, self._first_line
        chunk.is_whole_file = is_last and self._start == self.reader.first_record
        self._start += chunk.count
        self._first_line += chunk.line_count
        self._numbering.advance()

    def _write_what_is_next(self) -> None:
        """Whoever finds the next chunk finished writes it, while the others go back to work."""
        while self._pieces_written in self._finished and self._writing.acquire(blocking=False):
            try:
                while self._pieces_written in self._finished and not self._stop[0]:
                    payload, summary = self._finished.pop(self._pieces_written)
                    if summary.total or self.reader.layout.may_be_empty:
                        self.sink.write(payload)
                    self.messages = max(0, self.messages - len(summary.problems))
                    self.fraction_written = self._fractions.pop(self._pieces_written)
                    self.report(summary)
                    self._pieces_written += 1
                    self._room.advance()
                if self._stop[0]:
                    raise Stopped
            finally:
                self._writing.release()
