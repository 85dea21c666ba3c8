/* Text to cells and back, many puzzles a call. fastsudoku/formats/bulk_python.py is the same in Python.
 *
 * Only the plainest lines are read here. The rest are handed back untouched, so every judgement
 * about a title or a damaged puzzle is made in one place, in Python.
 */
#ifndef FS_TEXT_H
#define FS_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FS_NOT_A_CELL 255

/* How one puzzle is spelt. `table` has 256 entries: by character to read, by digit to write. */
typedef struct {
    const uint8_t *table;
    size_t size;     /* cells */
    bool is_classic; /* 81 cells, with 1-9 for digits and '.' (in reading, '0' too) for blanks */
} fs_spelling;

/* Strings that lie in one buffer. With no `starts`, every row is the whole buffer. */
typedef struct {
    const uint8_t *data;
    size_t length;
    const int32_t *starts, *ends;
} fs_texts;

/* Where the puzzle stands in a line. With no delimiter, it is the first long word. */
typedef struct {
    uint8_t delimiter;
    size_t column, columns;
} fs_line_format;

/* Consecutive lines that were not read, and how many puzzles and lines came before them. */
typedef struct {
    int32_t row, line, start, end;
} fs_odd_run;

/* Each array has room for length / size + 1 entries. */
typedef struct {
    uint8_t *block;
    int32_t *starts, *ends, *lines;
    fs_odd_run *runs;
    size_t row_count, run_count, line_count;
} fs_scan;

#define FS_CELL_MARK '.'

/* The whole lines of one grid, with FS_CELL_MARK for each cell. */
typedef struct {
    const uint8_t *pattern;
    size_t length, height;
} fs_drawing;

/* Each array has room for length / drawing.length + 1 grids. */
typedef struct {
    uint8_t *block;
    int32_t *ends, *lines;
    int32_t *changes; /* the grids above which the text differs from that above the last, digits apart */
    size_t count, change_count;
} fs_grids;

/* False if some character is not a cell. */
bool fs_read_cells(const fs_spelling *spelling, const uint8_t *text, uint8_t *cells);
void fs_write_cells(const fs_spelling *spelling, const uint8_t *cells, uint8_t *text);

void fs_scan_lines(const uint8_t *text, size_t length, const fs_spelling *spelling,
                   const fs_line_format *format, fs_scan *scan);

void fs_scan_grids(const uint8_t *text, size_t length, const fs_spelling *spelling, const fs_drawing *drawing,
                   fs_grids *grids);
void fs_write_drawn(const fs_spelling *spelling, const fs_drawing *drawing, const uint8_t *cells, uint8_t *text);

/* Row by row, the parts end to end. `offsets` gets rows + 1 entries. */
void fs_join_rows(const fs_texts *parts, size_t part_count, size_t rows, uint8_t *out, int32_t *offsets);

#endif
