"""Opens an input, and reads it as numbered batches."""

from __future__ import annotations

import io
from collections.abc import Generator, Iterator
from contextlib import closing

from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.columns import all_fit
from fastsudoku.formats.dialect import Dialect, ReadOptions
from fastsudoku.formats.sniff import sniff_input, sniff_text
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.unread import UnreadTally
from fastsudoku.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.formats.streams import Source


_BLOCK = 1 << 18


class TypedPuzzle(io.BytesIO):
    """A puzzle typed on the command line, wrapped so that it reads as a file."""

    name = "<argument>"


class Reader:
    """An open input, its dialect, and how far it has been read. Use it in a `with` block."""

    def __init__(self, stream: Stream, dialect: Dialect, first_line: int = 0, first_record: int = 0) -> None:
        self.stream, self.dialect = stream, dialect
        self._line, self._record, self._first_record = first_line, first_record, first_record
        self.options = ReadOptions()  # as given to `open_reader`
        self._unread = UnreadTally()

    def begin(self, dialect: Dialect) -> None:
        """Takes the dialect that sniffing found, adds the user's options to it, and skips the preamble."""
        options = self.options
        self.dialect = dialect.replace(
            rules=options.rules or (), ignore_rules=options.ignore_rules, encoding=options.encoding
        )
        self._preamble, self._line = self.stream.skip_lines(dialect.preamble), dialect.preamble

    def number(self, batch: FileBatch, is_last: bool = False) -> FileBatch:
        """Sets a batch's position in the input. Call it for each batch in order."""
        batch.start, batch.first_line = self._record, self._line
        batch.is_whole_file = is_last and self._record == self._first_record
        self._record += batch.count
        self._line += batch.line_count
        self._unread.messages.update(batch.unread)
        return batch

    def batches(self, size: int = _BLOCK) -> Iterator[FileBatch]:
        """Yields every batch, perhaps without the other columns. Raises if the input has no record at all."""
        dialect = self.dialect.only_puzzles()
        for block in dialect.split(self.stream, lambda: size):
            yield self.number(dialect.read(block))
        if not self._record:
            raise no_puzzle_in(dialect.name)

    def records(self) -> Iterator[tuple[str, Puzzle | str]]:
        """Yields each record's FILE:LINE, with its puzzle or the reason why it has none."""
        for batch in self.batches(1 << 14):
            for index in range(batch.count):
                yield batch.place(index), batch.puzzle(index) or batch.faults[index].reason

    def settle_size(self) -> None:
        """Waits for a pipe's head if it began with a small grid, since a later 9×9 would set the size."""
        if self.dialect.geometry.side < 9 and not self.options.box:
            self._wait_for_head()

    def _wait_for_head(self) -> None:
        """Sniffs a pipe again from its whole head, if the dialect was found early. Call it before reading."""
        if self.dialect.is_early:
            self.stream.unread(self._preamble)
            found = sniff_text(self.stream, self.options, may_be_early=False)
            self.begin(found.replace(data_keys=self.dialect.data_keys))

    def prepare_for(self, has_columns: bool, has_types: bool, has_objects: bool = False) -> None:
        """Reads the whole file in advance, if needed, to find columns and types that its head does not show.

        A table's writer must know these before its first row. A pipe cannot be read twice, so only its
        head is waited for, and not even that if each record is written with its own keys (`has_objects`).
        """
        dialect = self.dialect
        may_gain_columns = not has_objects and (dialect.may_gain_columns or dialect.traits.has_objects)
        may_widen = not getattr(dialect, "has_header", True)
        if (has_columns and (may_gain_columns or may_widen)) or (has_types and dialect.own_types):
            self._wait_for_head()
        if not (self.stream.path and self.stream.identities):
            return
        if has_columns and dialect.may_gain_columns:
            with closing(self._read_again()) as batches:
                late = next(filter(None, (batch.late_column() for batch in batches)), None)
            self.dialect = dialect.replace(names=(*dialect.names, late[1])) if late else dialect
        if has_types and (kinds := dialect.own_types):
            for batch in self._read_again():
                kinds = {at: kind for at, kind in kinds.items() if all_fit(kind, batch.texts(at).strings())}
            self.dialect = self.dialect.replace(own_types=kinds)

    def _read_again(self) -> Generator[FileBatch, None, None]:
        assert self.stream.path
        with open_reader(self.stream.path, self.options, self.dialect) as again:
            for block in self.dialect.split(again.stream, lambda: _BLOCK):
                with UnreadTally():  # these links are counted when they are read for use
                    batch = self.dialect.parse(block)
                yield batch

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *error: object) -> None:
        self.stream.close()
        self._unread.warn(f"{self.dialect.name}: ")


def no_puzzle_in(name: str) -> MalformedPuzzleError:
    return MalformedPuzzleError(f"{name}: no puzzle found: no line, grid or column looks like a puzzle")


def open_reader(source: Source, options: ReadOptions | None = None, dialect: Dialect | None = None) -> Reader:
    """Opens a path, "-", an open file, or a folder of Parquet files. A text `dialect` turns sniffing off."""
    options = options or ReadOptions()
    options.check()
    if options.delimiter in ("tab", "\\t"):
        options = options.replace(delimiter="\t")
    if options.delimiter and options.from_format not in (None, "csv"):
        raise OptionError(f"--delimiter is for CSV, but --from {options.from_format} was given")
    if options.rules is not None:
        from fastsudoku.rules.parsing import read_rules

        options = options.replace(rules=read_rules(options.rules))
    stream = Stream(source)
    try:
        with UnreadTally():  # these links are counted when they are read for use
            dialect = sniff_input(stream, options, dialect)
        if options.column is not None and not dialect.is_table:
            cure = "if it is, give its --delimiter"
            raise stream.refuse(f"--column {options.column!r} was given, but the file is not a table: {cure}")
        reader = Reader(stream, dialect)
        reader.options = options
        reader.begin(dialect)
    except BaseException:
        stream.close()
        raise
    return reader
