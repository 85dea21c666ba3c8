"""Files of puzzles.

    reading:  Stream -> sniff/ -> Dialect -> split -> blocks -> parse -> FileBatch     (reader.py)
    writing:  FileBatch + Result -> Writer.render -> Sink -> Target                    (writer.py)

table.py lists the formats, each of which has a module here. A reader and its writer are apart where one
needs imports that would slow the other's start.

Only splitting and the sink must work in order. Parsing and rendering need nothing but the dialect and the
writer, which pickle, so they can run on any thread or machine.
"""
