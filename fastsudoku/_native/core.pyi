from fastsudoku.backends.protocol import Backend

_backend: Backend

find = _backend.find
solve_one = _backend.solve_one
solve_block = _backend.solve_block
count_block = _backend.count_block
verify_block = _backend.verify_block
