/* The grid's shape as constants, worked out by the preprocessor so that nothing needs setting up. */
#include "board.h"

/* A macro cannot expand within itself, so each depth of nesting has its own. */
#define NINE(f, x) f(x, 0), f(x, 1), f(x, 2), f(x, 3), f(x, 4), f(x, 5), f(x, 6), f(x, 7), f(x, 8)
#define RUN(f, n) f(n), f(n + 1), f(n + 2), f(n + 3), f(n + 4), f(n + 5), f(n + 6), f(n + 7), f(n + 8)
#define FOR_27(f, n) RUN(f, n), RUN(f, n + 9), RUN(f, n + 18)
#define FOR_81(f, n) FOR_27(f, n), FOR_27(f, n + 27), FOR_27(f, n + 54)

#define ROW(cell) ((cell) / 9)
#define COLUMN(cell) ((cell) % 9)
#define BOX(cell) ((cell) / 27 * 3 + (cell) % 9 / 3)
#define PLACE_IN_BOX(cell) ((cell) / 9 % 3 * 3 + (cell) % 3)

#define HOUSE_CELL(house, i)                                                            \
    ((house) < COLUMNS ? (house) / 3 * 27 + (house) % 3 * 3 + (i) / 3 * 9 + (i) % 3      \
     : (house) < ROWS  ? (i) * 9 + (house) % 9                                          \
                      : (house) % 9 * 9 + (i))
#define CELLS_OF_HOUSE(house) {NINE(HOUSE_CELL, house)}
const uint8_t fs_house_cells[HOUSES][9] = {FOR_27(CELLS_OF_HOUSE, 0)};

#define HOUSES_OF_CELL(cell) (1u << BOX(cell) | 1u << (COLUMNS + COLUMN(cell)) | 1u << (ROWS + ROW(cell)))
const uint32_t fs_cell_houses[81] = {FOR_81(HOUSES_OF_CELL, 0)};

/* A band is 27 bits. In octal, each figure is three cells of a row. */
#define PEERS_AT_HOME(cell) \
    ((0777ull << (cell) % 27 / 9 * 9 | 0007007007ull << COLUMN(cell) / 3 * 3) ^ 1ull << (cell) % 27)
#define PEERS_IN_BAND(cell, band) ((cell) / 27 == band ? PEERS_AT_HOME(cell) : 0001001001ull << COLUMN(cell))
#define PEERS(cell) {PEERS_IN_BAND(cell, 0) | PEERS_IN_BAND(cell, 1) << 27, PEERS_IN_BAND(cell, 2)}
const Cells fs_peers[81] = {FOR_81(PEERS, 0)};

#define PLACE(group, i) (9 * HOUSE_CELL((group) / 9, i) + (group) % 9)
#define DIGIT(cell, i) (9 * (cell) + i)
#define PLACES(group) {NINE(PLACE, group)}
#define DIGITS(cell) {NINE(DIGIT, cell)}
const uint16_t fs_members[FS_GROUPS][9] = {
    FOR_81(PLACES, 0), FOR_81(PLACES, 81), FOR_81(PLACES, 162), FOR_81(DIGITS, 0)};

#define SEATS(cell, digit)                                  \
    {{FS_CELL_GROUPS + (cell), 1 << digit},                 \
     {9 * BOX(cell) + digit, 1 << PLACE_IN_BOX(cell)},      \
     {9 * (ROWS + ROW(cell)) + digit, 1 << COLUMN(cell)},   \
     {9 * (COLUMNS + COLUMN(cell)) + digit, 1 << ROW(cell)}}
#define SEATS_OF_CELL(cell) NINE(SEATS, cell)
const Seat fs_seats[FS_CANDIDATES][4] = {FOR_81(SEATS_OF_CELL, 0)};

#define BITS_3(n) n, n + 1, n + 1, n + 2, n + 1, n + 2, n + 2, n + 3
#define BITS_5(n) BITS_3(n), BITS_3(n + 1), BITS_3(n + 1), BITS_3(n + 2)
#define BITS_7(n) BITS_5(n), BITS_5(n + 1), BITS_5(n + 1), BITS_5(n + 2)
const uint8_t fs_nine_bit_counts[512] = {BITS_7(0), BITS_7(1), BITS_7(1), BITS_7(2)};
