"""What fastsudoku raises. Each takes only its message, so that all of them pickle."""


class SudokuError(Exception):
    """The base of fastsudoku's errors."""


class MalformedPuzzleError(SudokuError, ValueError):
    """The input cannot be read as a puzzle. The message names the place and the cause."""


class OptionError(SudokuError, ValueError):
    """An argument has a value that the call cannot use. The message says which values it can."""


class WrongTypeError(SudokuError, TypeError):
    """An argument has a type that the call cannot use. The message says which types it can."""


class NoSolutionError(SudokuError, ValueError):
    """No grid completes the puzzle."""


class MultipleSolutionsError(SudokuError, ValueError):
    """More than one grid completes a puzzle that had to have exactly one."""


class SolveTimeoutError(SudokuError, TimeoutError):
    """The work on one puzzle outlasted `timeout`."""


class FrontierLimitError(SudokuError):
    """A traced breadth-first search would have to queue more grids than `max_frontier`."""


class GenerationError(SudokuError, ValueError):
    """No puzzle can meet the request, or none turned up in bounded effort. The message says what to relax."""


class BackendUnavailableError(SudokuError):
    """A back end, kernel or extra that the call needs is missing. The message says how to get it."""


class ClusterError(SudokuError):
    """A run on a cluster cannot start or go on. The parts that are finished stay in its folder."""


class FallbackWarning(RuntimeWarning):
    """The compiled core is missing, so a slower back end is doing the work."""


class UnreadRulesWarning(UserWarning):
    """A link has drawings or prose that may hold rules which cannot be read. The message says which."""


class Stopped(Exception):
    """A worker saw its stop flag. The thread that set the flag has the real cause."""
