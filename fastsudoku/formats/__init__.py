"""Files of puzzles.

    detect.open_reader -> Reader -> pieces -> Layout.parse -> Chunk       (chunk.py)
    Chunk + Result -> Writer.render -> Sink -> target.open_target         (results.py, writers.py)

A Reader only cuts the input into pieces, in order. Parsing and rendering need nothing but the
Layout and the Writer, which pickle, so they can happen on any thread or machine.
"""
