from fastsudoku.formats.bulk_python import find_fields as find_fields
from fastsudoku.formats.bulk_python import join_rows as join_rows
from fastsudoku.formats.bulk_python import look_up as look_up
from fastsudoku.formats.bulk_python import read_cells as read_cells
from fastsudoku.formats.bulk_python import rows_without_grid as rows_without_grid
from fastsudoku.formats.bulk_python import scan_grids as scan_grids
from fastsudoku.formats.bulk_python import scan_lines as scan_lines
from fastsudoku.formats.bulk_python import write_cells as write_cells
