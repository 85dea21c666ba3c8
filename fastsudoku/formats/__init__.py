"""Files of puzzles.

    Stream -> sniff -> Dialect -> split -> blocks -> parse -> FileBatch       (readers/, dialect.py)
    FileBatch + Result -> Writer.render -> Sink -> Target                     (writers/, results.py)

Only splitting and the sink work in order. Parsing and rendering need nothing but the dialect and the
writer, which pickle, so they can happen on any thread or machine.
"""
