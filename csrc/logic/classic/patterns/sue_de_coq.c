/* Sue de Coq. Where a line crosses a box, a *core* of two or three cells has at least two more digits than cells. Other
 * cells of the line use up some of them, and other cells of the box the rest. Then there are as many cells as
 * digits to put in them, so each digit is eliminated from the rest of the house that it is confined to. */
#include <limits.h>

#include "cell_sets.h"
#include "logic/classic/crossings.h"
#include "patterns.h"

/* The cells that join the core in one house. */
typedef struct { Cells cells; unsigned digits; int uptake; } Side;

/* A side's *uptake* is how many of the core's digits it must hold. Returns the number of sides that have any. */
static int find_sides(const CellSets *sets, Cells core, unsigned core_digits, Side sides[128]) {
    unsigned others = sets->open;
    EACH_BIT(place, others)
        if (contains(core, fs_house_cells[sets->house][place])) others ^= 1u << place;
    int count = 0;
    EACH_SUBSET(set, others) {
        int uptake = size_of(set) - size_of(sets->digits[set] & ~core_digits);
        if (uptake > 0) sides[count++] = (Side){cells_at(sets->house, set), sets->digits[set], uptake};
    }
    return count;
}

static unsigned digits_in(const FsBoard *board, Cells cells) {
    unsigned digits = 0;
    EACH_CELL(cell, cells) digits |= candidates_of(board, cell);
    return digits;
}

static void try_sides(FsSolver *solver, Crossing at, Cells core, Side box, Side line, int *best_size) {
    const FsBoard *board = &solver->board;
    int size = count_cells(core) + count_cells(box.cells) + count_cells(line.cells);
    unsigned digits = digits_in(board, core);
    unsigned in_box = box.digits | (digits & ~line.digits), in_line = line.digits | (digits & ~box.digits);
    Cells box_rest = except(cells_at(at.base, 0x1ff), either(core, box.cells));
    Cells line_rest = except(cells_at(at.cover, 0x1ff), either(core, line.cells));
    if (size >= *best_size || !((digits_in(board, box_rest) & in_box) | (digits_in(board, line_rest) & in_line))) return;

    FsStep *step = begin_pattern(solver, FS_SUE_DE_COQ, digits);
    step->houses = 1u << at.base;
    step->cover_houses = 1u << at.cover;
    add_part(step, core, digits), add_part(step, line.cells, in_line), add_part(step, box.cells, in_box);
    EACH_CELL(cell, either(box_rest, line_rest))
        eliminate_from_cell(solver, cell, in_box * contains(box_rest, cell) | in_line * contains(line_rest, cell));
    report_best(solver, best_size, size);
}

static void search_crossing(FsSolver *solver, Crossing at, const CellSets *box, int *best_size) {
    CellSets line;
    Side box_sides[128], line_sides[128];
    tabulate_sets(&line, &solver->board, at.cover);
    EACH_SUBSET(places, at.in_base & box->open) {
        unsigned digits = box->digits[places];
        int excess = size_of(digits) - size_of(places);
        if (!has_several(places) || excess < 2) continue;
        Cells core = cells_at(at.base, places);
        int box_count = find_sides(box, core, digits, box_sides);
        int line_count = find_sides(&line, core, digits, line_sides);
        for (const Side *a = box_sides; a < box_sides + box_count; a++)
            for (const Side *b = line_sides; b < line_sides + line_count; b++)
                if (a->uptake + b->uptake == excess && !(a->digits & b->digits & digits) &&
                    is_empty(both(a->cells, b->cells)))
                    try_sides(solver, at, core, *a, *b, best_size);
    }
}

bool fs_find_sue_de_coq(FsSolver *solver, int size FS_UNUSED) {
    int best_size = INT_MAX;
    CellSets sets;
    for (int box = 0; box < 9; box++) {
        tabulate_sets(&sets, &solver->board, box);
        for (int third = 0; third < 3; third++) {
            search_crossing(solver, crossing(BOX_ROW, box, third), &sets, &best_size);
            search_crossing(solver, crossing(BOX_COLUMN, box, third), &sets, &best_size);
        }
    }
    return best_size != INT_MAX;
}
