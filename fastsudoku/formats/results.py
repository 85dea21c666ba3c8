"""The columns that a job computes for a batch, in a form that every writer understands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from fastsudoku.block import PuzzleBlock
from fastsudoku.errors import OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.bulk import Bytes, Texts, loops
from fastsudoku.formats.columns import typed, unused_name
from fastsudoku.puzzle import Puzzle
from fastsudoku.status import Status

STATUS_WORDS = tuple(status.name.lower() for status in Status)


class Grids(PuzzleBlock):
    """A named column of grids."""

    def __init__(self, name: str, block: PuzzleBlock) -> None:
        super().__init__(block.geometry, block.cells, block.notation, block.others)
        self.name = name

    def odd_rows(self) -> list[int]:
        """Returns the rows that are not in `cells`: those with no grid, and those in `others`."""
        return loops.rows_without_grid(self.cells, self.geometry.cell_count)

    def missing_rows(self) -> list[int]:
        """Returns the rows that have no grid."""
        return [row for row in self.odd_rows() if row not in self.others]

    def texts(self, missing: Mapping[int, str] | None = None) -> Texts:
        """Returns each grid as a line. A row with no grid gets its text in `missing`, or is empty."""
        missing = missing or {}
        odd = {
            row: self.others[row].write_line() if row in self.others else missing.get(row, "")
            for row in self.odd_rows()
        }
        if self.notation.table is None:
            return Texts.of(
                odd[row] if row in odd else self.grid(row).write_line() for row in range(self.count)
            )
        return Texts.packed(
            *loops.write_cells(self.cells, self.notation.table, self.geometry.cell_count, b"")
        ).replace(odd)

    def take(self, indices: Sequence[int]) -> Grids:
        return Grids(self.name, super().take(indices))


class Words:
    """A column with few distinct words: row i is `words[codes[i]]`."""

    def __init__(self, name: str, codes: Bytes, words: Sequence[str] = STATUS_WORDS) -> None:
        self.name = name
        self.codes = codes
        self.words = words

    def texts(self) -> Texts:
        return Texts.of_codes(self.codes, self.words)


class Values:
    """A column of Python values of one `kind` (str, int, float or bool), with None for a missing one.

    `spelt` overrides the text of some rows, such as "1000+" for a count that reached its limit.
    """

    def __init__(
        self, name: str, values: Sequence[object], kind: type, spelt: Mapping[int, str] | None = None
    ) -> None:
        self.name = name
        self.values = values
        self.kind = kind
        self.spelt = spelt or {}

    def as_spelt(self) -> list[object]:
        """Returns the values, with the text from `spelt` in place of those that have one."""
        return [self.spelt.get(row, value) for row, value in enumerate(self.values)]

    def strings(self) -> list[str]:
        if self.kind is bool:
            strings = ["" if value is None else "true" if value else "false" for value in self.values]
        else:
            strings = ["" if value is None else str(value) for value in self.values]
        for row, text in self.spelt.items():
            strings[row] = text
        return strings

    def texts(self) -> Texts:
        return Texts.of(self.strings())


Column = Grids | Words | Values


class Result:
    """The output for one batch.

    columns   The columns to add to a table. Each has a value for each row of output.
    shown     The names of the columns to write in a format that is not a table. By default it is the first
              column, or the puzzle itself if there are no columns.
    status    A Status for each record. Its word is written where a shown column has no value.
    reasons   Why some records failed, apart from the batch's faults and the job's failing statuses.
    rows      The record that each row of output comes from, if some are dropped or repeated.
    replaced  New contents for columns of the input, by index. Where there is no grid, the old value stays.
    verbatim  Whether records are written as they stood, where the format allows.
    tally     Further counts, which are summed over the file in Summary.tally.
    pieces    Results to write instead of this one, made lazily because all the rows might not fit in memory.
    """

    def __init__(
        self,
        columns: Sequence[Column] = (),
        *,
        shown: Sequence[str] | None = None,
        status: bytearray | None = None,
        reasons: Mapping[int, str] | None = None,
        rows: Sequence[int] | None = None,
        replaced: Mapping[int, Grids] | None = None,
        verbatim: bool = False,
        tally: Mapping[str, int] | None = None,
        pieces: Iterable[Result] | None = None,
    ) -> None:
        self.columns = columns
        self.shown = [column.name for column in columns[:1]] if shown is None else shown
        self.status = status
        self.reasons = reasons or {}
        self.rows = rows
        self.replaced = replaced or {}
        self.verbatim = verbatim
        self.tally = tally or {}
        self.pieces = pieces


def grids_like(batch: FileBatch, name: str, cells: Bytes) -> Grids:
    """Returns a column of grids with the geometry and notation of a batch."""
    return Grids(name, batch.with_cells(cells))


class Rows:
    """A batch together with its result: the rows that a writer renders."""

    def __init__(self, batch: FileBatch, result: Result) -> None:
        self.batch, self.result, self.dialect = batch, result, batch.dialect
        self.sources: Sequence[int] = range(batch.count) if result.rows is None else result.rows
        self.count = len(self.sources)

    def added_names(self, taken: Sequence[str]) -> list[str]:
        """Returns the names of the result's columns, numbered where they clash with `taken`."""
        names = list(taken)
        for column in self.result.columns:
            names.append(unused_name(column.name, names))
        return names[len(taken) :]

    def shown(self) -> list[Column]:
        """Returns the columns to write in a format that is not a table."""
        by_name = {column.name: column for column in self.result.columns}
        return [by_name[name] for name in self.result.shown] or [self.puzzles()]

    def puzzles(self) -> Grids:
        if self.dialect.column in self.result.replaced:
            return self.result.replaced[self.dialect.column]
        grids = Grids("puzzle", self.batch)
        return grids if self.result.rows is None else grids.take(self.sources)

    def place(self, row: int) -> str:
        return self.batch.place(self.sources[row])

    def link(self, row: int, puzzle: Puzzle, write: Callable[[Puzzle], str] = Puzzle.to_link) -> str:
        try:
            return write(puzzle)
        except ValueError as error:
            raise type(error)(f"{self.place(row)}: {error}") from None

    def variant_rows(self) -> list[int]:
        """Returns the rows whose puzzle must be written with its rules.

        Those are the puzzles that came with rules, or every puzzle when a conversion adds shared rules.
        """
        is_converting = bool(self.dialect.rules) and not self.result.columns
        if not (is_converting or self.batch.variants):
            return []
        records = enumerate(self.sources)
        return [
            row
            for row, i in records
            if i in self.batch.variants or (is_converting and i not in self.batch.faults)
        ]

    def refuse_variants(self, holder: str) -> None:
        """Raises if a variant would be written without its rules. `holder` names the format in the error."""
        rows = [] if self.result.shown else self.variant_rows()
        if rows := rows and sorted({*rows} - {*self.puzzles().missing_rows()}):
            raise self.no_room_for_rules(rows[0], holder)

    def no_room_for_rules(self, row: int, holder: str) -> OptionError:
        cure = "write --to jsonl or --to link"
        return OptionError(f"{self.place(row)}: {holder} has no room for the puzzle's rules: {cure}")

    def status_word(self, row: int) -> str:
        record = self.sources[row]
        if record in self.batch.faults:
            return STATUS_WORDS[self.batch.faults[record].status]
        return STATUS_WORDS[self.result.status[record] if self.result.status else Status.MALFORMED]

    def verbatim(self) -> Texts | None:
        """Returns each row's record as it stood in the input, or None if the format keeps no such text."""
        written = self.batch.verbatim
        return written if written is None or self.result.rows is None else written.take(self.sources)

    def carried(self, column: int) -> list[object]:
        """Returns a column of the input, with the result's replacements."""
        values = self.batch.values(column)
        if self.result.rows is not None:
            values = [values[record] for record in self.sources]
        if column in self.result.replaced:
            strings = self.result.replaced[column].texts().strings()
            values = [new or old for new, old in zip(strings, values, strict=True)]
        return values

    def typed(self, column: int) -> list[object]:
        """Returns a column as `carried` does, with the numbers and booleans that we wrote to CSV restored."""
        if (kind := self.dialect.own_types.get(column)) is None or column in self.result.replaced:
            return self.carried(column)
        texts = self.batch.texts(column)
        strings = (texts if self.result.rows is None else texts.take(self.sources)).strings()
        return list(map({text: typed(kind, text) for text in set(strings)}.__getitem__, strings))

    def puzzle_texts(self) -> tuple[Texts, dict[int, str]]:
        """Returns the puzzles as lines, with a link for a variant and the original text for a damaged record.

        Also returns those links and damaged texts by row, because they may need quoting.
        """
        grids = self.puzzles()
        damaged = {row: self._damaged_text(row) for row in grids.missing_rows()}
        variants = [
            row for row in self.variant_rows() if self.sources[row] not in self.batch.ruled_by_columns
        ]
        links = {row: self.link(row, grids.grid(row)) for row in variants if row not in damaged}
        return grids.texts(damaged).replace(links), damaged | links

    def _damaged_text(self, row: int) -> str:
        fault = self.batch.faults.get(self.sources[row])
        if fault is None or not fault.text:
            return self.status_word(row)
        try:
            self.dialect.field_reader.read(fault.text)
        except ValueError:
            return fault.text
        return self.status_word(row)  # without its context, the text would read back as a sound puzzle
