from fastsudoku.solving.single import count_solutions as count_solutions
from fastsudoku.solving.single import is_unique as is_unique
from fastsudoku.solving.single import solve as solve
