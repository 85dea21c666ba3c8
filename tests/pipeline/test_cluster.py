"""Every command on a real cluster of worker processes."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import fastsudoku
from fastsudoku import ClusterError, MalformedPuzzleError, solve_file
from fastsudoku.cli import main
from fastsudoku.distributed import generate_file, rate_file
from fastsudoku.formats.dialect import ReadOptions
from tests import support

COUNT = 2400
SLOW_TO_RATE = "expert"  # so that a run is still going when it is interrupted
NOTES = ["a, b", "two\nlines", "three\nshort\nlines"]


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None}
    # Without a dashboard the scheduler still opens a port for its HTTP routes: any free one, not 8787.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def puzzles():
    """With a few that have no answer, early and late."""
    lines = ["".join(map(str, row)) for row in fastsudoku.generate_many(COUNT, seed=1).puzzles]
    lines[5] = lines[1900] = support.CLASHING
    lines[1000] = support.EASY[:-1]
    lines[2399] = support.EMPTY
    return lines


@pytest.fixture
def source(tmp_path, puzzles):
    path = tmp_path / "puzzles.txt"
    path.write_text("".join(f"{line}\n" for line in puzzles))
    return path


def parts(folder):
    return sorted(folder.glob("part-*"))


def joined(folder):
    return b"".join(part.read_bytes() for part in parts(folder))


def facts(summary):
    return summary.total, summary.counts, summary.failed, summary.problems


def identities(folder):
    return {part.name: (part.stat().st_ino, part.stat().st_mtime_ns) for part in parts(folder)}


LAYOUTS = {
    "lines.txt": lambda lines: "# a comment\n" + "\r\n".join(lines),
    "table.csv": lambda lines: (
        "id,puzzle,note\n" + "".join(f'{i},{line},"{NOTES[i % 3]}"\n' for i, line in enumerate(lines))
    ),
    "records.jsonl": lambda lines: "".join(json.dumps({"puzzle": line}) + "\n" for line in lines),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("to", [None, "grid", "csv"])
def test_parts_in_order_are_the_local_output(client, puzzles, tmp_path, name, to):
    source = tmp_path / name
    source.write_bytes(LAYOUTS[name](puzzles).encode())
    local = solve_file(source, tmp_path / "local", to=to)
    spread = solve_file(source, tmp_path / "out", to=to, client=client)
    assert len(parts(tmp_path / "out")) > 4
    assert joined(tmp_path / "out") == (tmp_path / "local").read_bytes()
    assert facts(spread) == facts(local)
    assert (spread.total, spread.failed) == (COUNT, 3)


def test_parquet_in_and_out(client, puzzles, tmp_path):
    source = tmp_path / "in.parquet"
    pq.write_table(pa.table({"id": range(COUNT), "puzzle": puzzles}), source, row_group_size=300)
    local = solve_file(source, tmp_path / "local.parquet")
    assert facts(solve_file(source, tmp_path / "out", client=client)) == facts(local)
    assert len(parts(tmp_path / "out")) > 2
    assert pq.read_table(tmp_path / "out").equals(pq.read_table(tmp_path / "local.parquet"))


def test_the_folders_extension_chooses_format_and_compression(client, source, tmp_path):
    solve_file(source, tmp_path / "local.csv")
    solve_file(source, tmp_path / "out.csv.gz", client=client)
    assert parts(tmp_path / "out.csv.gz")[0].name == "part-00000.csv.gz"
    assert gzip.decompress(joined(tmp_path / "out.csv.gz")) == (tmp_path / "local.csv").read_bytes()


def test_rating_and_generating_from_python(client, source, puzzles, tmp_path):
    rate_file(source, tmp_path / "scores", to="npy", client=client)
    scores = np.concatenate([np.load(part) for part in parts(tmp_path / "scores")])
    np.testing.assert_array_equal(scores, fastsudoku.rate_many(puzzles))
    summary = generate_file(100, tmp_path / "made", "medium", seed=5, start=7, client=client)
    made = np.concatenate([fastsudoku.load(part) for part in parts(tmp_path / "made")])
    np.testing.assert_array_equal(made, fastsudoku.generate_many(100, "medium", seed=5, start=7).puzzles)
    assert summary.total == 100


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("solve INPUT --pick only", 1),
        ("rate INPUT", 1),
        ("generate -n 150 --seed 3 --start 9 --symmetry mirror --to csv", 0),
        ("generate -n 0 --to csv", 0),
        ("count INPUT --limit 5 --to jsonl", 1),
        ("convert INPUT --to grid", 1),
        ("canonical INPUT", 1),
        ("shuffle INPUT --seed 1 --copies 2", 1),
        ("solve INPUT --all --limit 3", 1),
        ("minimize INPUT --seed 1", 1),
    ],
)
def test_commands(client, source, tmp_path, capsys, words, status):
    command = [str(source) if word == "INPUT" else word for word in words.split()]
    assert main([*command, "-o", str(tmp_path / "local")]) == status
    messages = capsys.readouterr().err
    assert main([*command, "-o", str(tmp_path / "out"), "--scheduler", client.scheduler.address]) == status
    assert capsys.readouterr().err == messages
    assert joined(tmp_path / "out") == (tmp_path / "local").read_bytes()


def test_explaining_verifying_and_splitting(client, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    nearly = "0" + support.EASY_SOLVED[1:]
    rows = [f"{nearly},{support.EASY_SOLVED if i % 7 else nearly},{i % 3}" for i in range(500)]
    (tmp_path / "in.csv").write_text("\n\n".join(["puzzle,solution,source", *rows]))
    cluster = ["--scheduler", client.scheduler.address]
    for number, words in enumerate(
        ["explain --to line", "explain --states", "verify --scores --by source", "trace --to csv"]
    ):
        command = [*words.split(), "in.csv", "-o"]
        local = main([*command, "local"]), capsys.readouterr()
        assert (main([*command, f"out{number}", *cluster]), capsys.readouterr()) == local
        assert len(parts(tmp_path / f"out{number}")) > 2
        assert joined(tmp_path / f"out{number}") == (tmp_path / "local").read_bytes()
    assert main(["verify", "in.csv", "--by", "source", "-o", "out2", *cluster]) == 2
    assert "with scores True, not False" in capsys.readouterr().err
    main(["generate", "-n", "500", "--box", "2x2", "-o", "small.csv"])
    assert main(["split", "small.csv", "--into", "a=0.5", "b=0.5", *cluster]) == 0
    assert main(["split", "small.csv", "--into", "a.csv=0.5", "b.csv=0.5"]) == 0
    assert [joined(tmp_path / name) for name in "ab"] == [
        (tmp_path / f"{name}.csv").read_bytes() for name in "ab"
    ]


def test_an_unseeded_shuffle_resumes_and_each_zip_part_is_an_archive(client, source, tmp_path):
    out = tmp_path / "out.txt.zip"
    command = ["shuffle", str(source), "-o", str(out), "--scheduler", client.scheduler.address]
    main(command)
    before = zipfile.Path(parts(out)[1], "part-00001.txt").read_text()
    parts(out)[1].unlink()
    main(command)
    assert zipfile.Path(parts(out)[1], "part-00001.txt").read_text() == before


def test_a_worker_without_fastsudoku_is_named_and_lives(client, tmp_path, monkeypatch):
    hide = "import sys; sys.hidden = {n: sys.modules.pop(n) for n in [*sys.modules] if 'fastsudoku' in n}"
    pids = client.run(os.getpid)
    client.run(exec, f"{hide}; sys.modules['fastsudoku'] = None")
    try:
        message = rf"the worker at {min(pids)} has no fastsudoku.* run `pip install"
        with pytest.raises(ClusterError, match=message):
            generate_file(1, tmp_path / "out", client=client)
        assert not (tmp_path / "out").exists()
        monkeypatch.setattr("fastsudoku.pipeline.cluster.check_installs", id)  # as if they joined later
        with pytest.raises(ClusterError, match=message):
            generate_file(1, tmp_path / "out", client=client)
    finally:
        client.run(exec, "import sys; del sys.modules['fastsudoku']; sys.modules.update(sys.hidden)")
    assert client.run(os.getpid) == pids


def test_another_release_on_the_scheduler_is_named(client, tmp_path, monkeypatch):
    monkeypatch.setattr(fastsudoku, "__version__", "0.0.1")  # the scheduler runs in this process
    with pytest.raises(ClusterError, match=r"the scheduler at \S+ has fastsudoku 0.0.1: run"):
        generate_file(1, tmp_path, client=client)


def test_a_rerun_makes_only_what_is_missing_or_cut_short(client, source, tmp_path):
    out = tmp_path / "out"
    first = solve_file(source, out, client=client)
    whole, before = joined(out), identities(out)
    (out / "part-00001.txt").unlink()
    os.truncate(out / "part-00003.txt", 100)
    source.touch()
    assert facts(solve_file(source, out, client=client)) == facts(first)
    assert joined(out) == whole
    remade = [name for name, identity in identities(out).items() if identity != before[name]]
    assert remade == ["part-00001.txt", "part-00003.txt"]


def test_an_unseeded_run_resumes_with_its_own_seed(client, tmp_path):
    generate_file(100, tmp_path, client=client)
    whole = joined(tmp_path)
    parts(tmp_path)[1].unlink()
    generate_file(100, tmp_path, client=client)
    assert joined(tmp_path) == whole
    with pytest.raises(ClusterError, match="was made with n 100, not 101"):
        generate_file(101, tmp_path, client=client)


def test_a_folder_of_another_run_is_refused_and_left_alone(client, source, tmp_path):
    out = tmp_path / "out"
    solve_file(source, out, client=client)
    before = identities(out)
    with pytest.raises(ClusterError, match="with pick 'smallest', not 'any'"):
        solve_file(source, out, pick="any", client=client)
    with pytest.raises(ClusterError, match="with to None, not 'grid'"):
        solve_file(source, out, to="grid", client=client)
    with pytest.raises(ClusterError, match="with command 'solve', not 'rate'"):
        rate_file(source, out, client=client)
    about = source.stat()
    source.write_text(source.read_text().replace(support.EMPTY, support.EASY))
    os.utime(source, ns=(about.st_atime_ns, about.st_mtime_ns))  # the same size and time
    with pytest.raises(ClusterError, match="from other input"):
        solve_file(source, out, client=client)
    assert identities(out) == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.txt", "mine", "already holds other files"),
        ("_manifest.json", "{", "is damaged"),
        ("_manifest.json", '{"format": 2}', "later release"),
    ],
)
def test_a_foreign_folder_is_refused(client, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(ClusterError, match=message):
        generate_file(1, tmp_path, client=client)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize(
    ("name", "to"), [("puzzles.txt.gz", None), ("grids.txt", "grid"), ("cells.npy", None)]
)
def test_what_cannot_be_sliced_is_refused_with_a_command_that_works(client, tmp_path, monkeypatch, name, to):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text(f"{support.EASY}\n{support.HARD}\n")
    fastsudoku.convert_file("two.txt", name, to=to)
    with pytest.raises(MalformedPuzzleError, match="`fastsudoku convert") as refusal:
        solve_file(name, "out", client=client)
    assert not (tmp_path / "out").exists()
    command = str(refusal.value).split("`")[1].split()[1:]
    assert main(command) == 0
    solve_file(command[command.index("-o") + 1], "out", to="line", client=client)
    assert joined(tmp_path / "out").decode().split() == [support.EASY_SOLVED, support.HARD_SOLVED]


def test_wrong_arguments(client, source, tmp_path, capsys):
    with pytest.raises(TypeError, match="client must be"):
        solve_file(source, tmp_path / "out", client=client.scheduler.address)
    for target, message in [
        ("-", "folder of parts"),
        (source, "is a file"),
        (tmp_path / "a.json", "--to jsonl"),
    ]:
        with pytest.raises(ClusterError, match=message):
            solve_file(source, target, client=client)
    assert main(["solve", str(source), "--scheduler", client.scheduler.address]) == 2
    assert "-o" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [source]


def test_a_workers_error_reaches_the_caller(client, tmp_path):
    with pytest.raises(fastsudoku.SolveTimeoutError, match="no such puzzle was found"):
        generate_file(1, tmp_path, clues=18, timeout=0.05, client=client)
    assert not parts(tmp_path)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_killing_a_worker_loses_nothing_and_doubles_nothing(client, tmp_path):
    n, out = 1500, tmp_path / "out"
    address, victim = next(iter(client.run(os.getpid).items()))
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(generate_file, n, out, SLOW_TO_RATE, seed=2, to="csv", client=client)
        wait_until(lambda: len(parts(out)) > 5 and client.processing()[address])
        os.kill(victim, signal.SIGKILL)
        done_at_the_kill = len(parts(out))
        assert run.result(120).total == n
    assert done_at_the_kill < len(parts(out))
    command = ["generate", "-n", str(n), "--difficulty", SLOW_TO_RATE, "--seed", "2"]
    assert main([*command, "-o", str(tmp_path / "local.csv")]) == 0
    assert joined(out) == (tmp_path / "local.csv").read_bytes()
    assert {path.name for path in out.iterdir()} - set(identities(out)) == {"_manifest.json", "_receipts"}


def test_ctrl_c_and_resuming(client, tmp_path):
    command = ["generate", "-n", "1500", "--difficulty", SLOW_TO_RATE, "--seed", "4", "--to", "csv", "-o"]
    on_cluster = [*command, str(tmp_path / "out"), "--scheduler", client.scheduler.address]
    with subprocess.Popen([sys.executable, "-m", "fastsudoku", *on_cluster], cwd=support.ROOT) as process:
        wait_until(lambda: parts(tmp_path / "out"))
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    assert main(on_cluster) == main([*command, str(tmp_path / "local")]) == 0
    assert joined(tmp_path / "out") == (tmp_path / "local").read_bytes()


@pytest.mark.parametrize("kind", ["csv", "txt"])
def test_a_folder_of_the_first_release_resumes(client, released, kind):
    folder = released / f"out-{kind}"
    made = {part: part.read_bytes() for part in parts(folder)}
    kept = parts(folder)[-1]
    for part in parts(folder)[:-1]:
        part.unlink()
    before = kept.stat().st_ino
    assert solve_file(f"in.{kind}", folder, client=client).total == 12
    assert {part: part.read_bytes() for part in parts(folder)} == made
    assert len(made) > 2
    assert kept.stat().st_ino == before


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Folders that release 0.1.0 made."""
    shutil.copytree(support.ROOT / "tests" / "data" / "cluster", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_generating_resumes_across_releases(client, released):
    folder = released / "made"
    whole, before = joined(folder), identities(folder)
    parts(folder)[0].unlink()
    assert (
        main(["generate", "-n", "6", "--to", "csv", "-o", "made", "--scheduler", client.scheduler.address])
        == 0
    )
    assert joined(folder) == whole
    assert identities(folder)["part-00001.csv"] == before["part-00001.csv"]


def test_a_rate_folder_of_the_first_release_gets_todays_scores_in_its_own_types(client, released):
    folder = released / "rated.jsonl"
    old, before = joined(folder), identities(folder)
    rate_file("rate.csv", folder, client=client)
    records = [json.loads(line) for line in joined(folder).splitlines()]
    assert joined(folder) != old
    assert [record["score"] for record in records] == fastsudoku.rate_many(
        fastsudoku.load("rate.csv")
    ).tolist()
    assert {type(record["clues"]) for record in records} == {str}
    assert identities(folder)["part-00000.jsonl"] == before["part-00000.jsonl"]


def test_a_folder_of_parquet_parts_reads_back_only_when_it_is_whole(client, source, tmp_path):
    folder = tmp_path / "out.parquet"
    solve_file(source, folder, client=client)
    assert np.array_equal(fastsudoku.load(folder, strict=False), fastsudoku.load(source, strict=False))
    parts(folder)[1].unlink()
    with pytest.raises(MalformedPuzzleError, match=r"has \d+ of its \d+ parts"):
        fastsudoku.load(folder, strict=False)


def test_shared_rules_reach_the_workers_and_the_manifest(client, tmp_path):
    source, folder = tmp_path / "in.txt", tmp_path / "out"
    source.write_text("1234............\n")
    solve_file(source, folder, client=client, rules="diagonal", backend="python")
    assert parts(folder)[0].read_text() == "1234341243212143\n"
    with pytest.raises(ClusterError, match="made with rules"):
        solve_file(source, folder, client=client)


@pytest.mark.parametrize("function", [solve_file, rate_file])
def test_a_new_reading_option_reaches_the_manifest(client, source, tmp_path, monkeypatch, function):
    older, newer = tmp_path / "older", tmp_path / "newer"
    function(source, older, client=client)
    monkeypatch.setitem(ReadOptions.__annotations__, "is_mirrored", "bool")
    monkeypatch.setattr(ReadOptions, "is_mirrored", True, raising=False)
    function(source, newer, client=client)
    with pytest.raises(ClusterError, match="with is mirrored None, not True"):
        function(source, older, client=client)
    monkeypatch.setattr(ReadOptions, "is_mirrored", False)
    function(source, older, client=client)  # a folder from before the option resumes at its default
    with pytest.raises(ClusterError, match="with is mirrored True, not False"):
        function(source, newer, client=client)
