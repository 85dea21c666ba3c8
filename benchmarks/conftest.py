from pathlib import Path

from benchmarks.corpus import OWN_CORPORA, corpus_files


def pytest_addoption(parser):
    parser.addoption(
        "--corpora", type=Path, default=OWN_CORPORA, help="a folder of .txt files, with one 9×9 puzzle a line"
    )


def pytest_generate_tests(metafunc):
    if "corpus_file" in metafunc.fixturenames:
        files = corpus_files(metafunc.config.getoption("corpora"))
        metafunc.parametrize("corpus_file", files, ids=[file.stem for file in files])
