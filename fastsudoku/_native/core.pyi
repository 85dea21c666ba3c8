from fastsudoku.backends.protocol import Backend

_backend: Backend

find = _backend.find
solve_marks = _backend.solve_marks
solve_block = _backend.solve_block
count_block = _backend.count_block
verify_block = _backend.verify_block
