"""The table of formats, and what reading leaves alone in the process."""

import ast

import pytest

import fastsudoku
from fastsudoku.formats import table
from fastsudoku.formats.answers import AnswerFile
from fastsudoku.formats.batch import FileBatch, read_record
from fastsudoku.formats.dialect import ReadOptions, TextDialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.writer import TextPayload, Writer
from tests.support import ROOT, run_python
from tests.support.files import PUZZLES, SOLVED, text_of


class Backwards(TextDialect):
    """A new format: a line of magic, and then each puzzle written backwards."""

    format = "backwards"
    preamble = 1

    def parse(self, block):
        lines = bytes(block).decode().splitlines()
        batch = FileBatch(self, b"", range(len(lines)), len(lines))
        return batch.fill([read_record(self.field_reader, line[::-1]) for line in lines])


class BackwardsWriter(Writer):
    def render(self, rows):
        lines = [line[::-1] for line in rows.shown()[0].texts().strings()]
        return TextPayload(text_of(lines).encode(), head=b"SDRAWKCAB\n")


def sniff(head):
    return Backwards(head.name, FieldReader(9)) if head.data.startswith(b"SDRAWKCAB\n") else None


def test_a_new_format_is_one_module_and_a_row(monkeypatch, tmp_path):
    from fastsudoku.cli import main

    row = table.Format(
        name="backwards",
        extensions=(".bw",),
        sniffer=f"{__name__}:sniff",
        writer=f"{__name__}:BackwardsWriter",
    )
    monkeypatch.setitem(table.FORMATS, row.name, row)
    monkeypatch.chdir(tmp_path)
    fastsudoku.write_puzzles(PUZZLES, "in.bw.gz")
    assert [puzzle.givens for puzzle in fastsudoku.read_puzzles("in.bw.gz")] == PUZZLES
    assert main(["solve", "in.bw.gz", "-o", "out"]) == 0
    assert (tmp_path / "out").read_text() == text_of(["SDRAWKCAB", *(line[::-1] for line in SOLVED)])


def test_the_type_of_to_lists_the_formats_that_are_written():
    tree = ast.parse((ROOT / "fastsudoku/formats/table.py").read_text())
    [alias] = [
        node for node in ast.walk(tree) if isinstance(node, ast.AnnAssign) and node.target.id == "FormatName"
    ]
    assert ast.literal_eval(alias.value.slice) == table.output_names()


def test_long_fields_are_read_without_raising_the_limit_of_csv(tmp_path):
    note = '"' + "a, b\n" * 40_000 + '"'
    (tmp_path / "in.csv").write_text(text_of(["puzzle,note", *(f"{line},{note}" for line in PUZZLES * 2)]))
    code = f"""if True:
        import csv, io, json, fastsudoku
        csv.field_size_limit(1000)
        output = io.StringIO()
        fastsudoku.solve_file({str(tmp_path / "in.csv")!r}, output, to="jsonl", threads=3)
        rows = map(json.loads, output.getvalue().splitlines())
        print(csv.field_size_limit(), [len(row["note"]) for row in rows])
    """
    assert run_python(code).stdout == f"1000 {[200_000] * 8}\n"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("model, size, date\treply", "a, b, c\tNo, sorry"),
        ("reply;a,b,c", "No, sorry;x"),
        ("reply", '"No, sorry"'),
    ],
)
def test_replies_are_split_where_answers_names_a_column(header, row, tmp_path):
    (tmp_path / "replies").write_text(text_of([header, row, row]))
    answers = AnswerFile(str(tmp_path / "replies"), ReadOptions(column="reply"))
    assert answers.take(2) == ["No, sorry"] * 2
    answers.stream.close()


def test_replies_are_refused_if_two_delimiters_fit(tmp_path):
    (tmp_path / "replies").write_text("reply,a;reply\nno,b;never\n")
    with pytest.raises(fastsudoku.MalformedPuzzleError, match="split at ',' or ';'"):
        AnswerFile(str(tmp_path / "replies"), ReadOptions(column="reply"))
