/* Patterns made of one digit's conjugate pairs. */
#include "patterns.h"

/* Two conjugate pairs, one in each of two lines. Their *bases* see each other, so one of their *tips* is true. */
typedef struct { int line, base, tip; } Arm;

static int find_arms(const FsBoard *board, int lines, int digit, Arm arms[18]) {
    int count = 0;
    for (int line = lines; line < lines + 9; line++) {
        if (!has_two(places_of(board, line, digit))) continue;
        EACH_CELL(base, holders_in(board, line, digit))
            arms[count++] = (Arm){line, base, conjugate_of(board, base, line, digit)};
    }
    return count;
}

static bool join_arms(FsSolver *solver, FsTechnique technique, int digit, Arm one, Arm other) {
    FsStep *step = begin_pattern(solver, technique, 1u << digit);
    Cells targets = except(both(fs_peers[one.tip], fs_peers[other.tip]), either(only(one.base), only(other.base)));
    eliminate_from_cells(solver, targets, step->digits);
    if (!step->elimination_count) return false;
    assume(step, 9 * one.tip + digit, false);
    infer_true(step, 9 * one.base + digit, 9 * one.line + digit);
    infer_false(step, other.base);
    infer_true(step, 9 * other.tip + digit, 9 * other.line + digit);
    add_linked_cells(step);
    return report(solver);
}

/* A skyscraper: the lines are parallel, and one line crosses both bases. An X-wing's tips line up too. */
bool fs_find_skyscraper(FsSolver *solver, int size FS_UNUSED) {
    Arm arms[18];
    for (int digit = 0; digit < 9; digit++) {
        for (int lines = ROWS; lines >= COLUMNS; lines -= 9) {
            int count = find_arms(&solver->board, lines, digit, arms), level = across(lines);
            for (int i = 0; i < count; i++)
                for (int j = i + 1; j < count; j++)
                    if (line_of(arms[i].base, level) == line_of(arms[j].base, level) &&
                        line_of(arms[i].tip, level) != line_of(arms[j].tip, level) &&
                        join_arms(solver, FS_SKYSCRAPER, digit, arms[i], arms[j]))
                        return true;
        }
    }
    return false;
}

static bool is_kite(Arm row, Arm column) {
    int box = box_of(row.base);
    return row.base != column.base && box_of(column.base) == box && box_of(row.tip) != box && box_of(column.tip) != box;
}

/* A two-string kite: the lines are a row and a column, and the bases share a box. */
bool fs_find_kite(FsSolver *solver, int size FS_UNUSED) {
    Arm rows[18], columns[18];
    for (int digit = 0; digit < 9; digit++) {
        int row_count = find_arms(&solver->board, ROWS, digit, rows);
        int column_count = find_arms(&solver->board, COLUMNS, digit, columns);
        for (int i = 0; i < row_count; i++)
            for (int j = 0; j < column_count; j++)
                if (is_kite(rows[i], columns[j]) && join_arms(solver, FS_KITE, digit, rows[i], columns[j])) return true;
    }
    return false;
}

/* An empty rectangle. A box's places for the digit all lie in the row and the column of `hinge`, and the arm's base
 * is in one of those two lines. The target is the cell of the other line that sees the tip. If the target held the
 * digit, so would the base, and the two would leave the box no place for it. */
static bool try_empty_rectangle(FsSolver *solver, int digit, int hinge, int lines, Arm arm) {
    int box = box_of(hinge), level = across(lines);
    int target = fs_house_cells[line_of(hinge, lines)][line_of(arm.tip, level) - level];
    if (line_of(arm.base, level) != line_of(hinge, level) || box_of(arm.base) == box || box_of(target) == box)
        return false;
    if (!(candidates_of(&solver->board, target) >> digit & 1)) return false;

    FsStep *step = begin_pattern(solver, FS_EMPTY_RECTANGLE, 1u << digit);
    Cells inside = holders_in(&solver->board, box, digit);
    step->houses = 1u << box;
    step->cover_houses = fs_cell_houses[hinge] ^ step->houses;
    add_cell(step, arm.tip), add_cell(step, arm.base), add_cells(step, inside);
    assume(step, 9 * target + digit, true);
    infer_false(step, arm.tip);
    infer_true(step, 9 * arm.base + digit, 9 * arm.line + digit);
    EACH_CELL(cell, inside) exclude(step, 9 * (sees(cell, target) ? target : arm.base) + digit, cell);
    eliminate_from_cell(solver, target, step->digits);
    return report(solver);
}

/* Returns whether a box's places all lie in the row and the column of a cell, and not in just one of them. */
static bool is_hinge(const FsBoard *board, int cell, int digit) {
    unsigned places = places_of(board, box_of(cell), digit), row = 07u << cell / 9 % 3 * 3, column = 0111u << cell % 3;
    return !(places & ~(row | column)) && places & ~row && places & ~column;
}

bool fs_find_empty_rectangle(FsSolver *solver, int size FS_UNUSED) {
    Arm arms[18];
    for (int digit = 0; digit < 9; digit++) {
        for (int lines = ROWS; lines >= COLUMNS; lines -= 9) {
            int count = find_arms(&solver->board, lines, digit, arms);
            for (int hinge = 0; hinge < 81 && count; hinge++) {
                if (!is_hinge(&solver->board, hinge, digit)) continue;
                for (int i = 0; i < count; i++)
                    if (try_empty_rectangle(solver, digit, hinge, lines, arms[i])) return true;
            }
        }
    }
    return false;
}

/* Colours the cells that conjugate pairs join to `root`, by turns: one colour is true, and the other false.
 * The step's links are the queue of the search, and take the root's colour to be false. */
static FsStep *colour(FsSolver *solver, int root, int digit, Cells colours[2]) {
    FsStep *step = begin_pattern(solver, FS_COLOURING, 1u << digit);
    colours[false] = only(root), colours[true] = (Cells){0, 0};
    assume(step, 9 * root + digit, false);
    for (int i = 0; i < step->link_count; i++) {
        int from = step->links[i].candidate;
        bool holds = !step->links[i].holds;
        EACH_BIT(house, fs_cell_houses[from / 9]) {
            int cell = conjugate_of(&solver->board, from / 9, (int)house, digit);
            if (cell == FS_NONE || contains(colours[holds], cell)) continue;
            colours[holds] = either(colours[holds], only(cell));
            infer_from(step, from, 9 * cell + digit, holds, 9 * (int)house + digit);
        }
    }
    return step;
}

/* Colour wrap: if two cells of one colour see each other (the step's helpers), that whole colour is false.
 * Colour trap: a cell that sees both colours cannot hold the digit. */
static bool use_colours(FsSolver *solver, const Cells colours[2]) {
    FsStep *step = &solver->step;
    Cells seeing[2] = {seeing_any(colours[0]), seeing_any(colours[1])};
    add_part(step, colours[0], 0), add_part(step, colours[1], 0);
    for (int i = 0; i < 2; i++) {
        Cells clashing = both(colours[i], seeing[i]);
        if (is_empty(clashing)) continue;
        int cell = first_cell(clashing);
        add_helper(step, cell), add_helper(step, first_cell(both(clashing, fs_peers[cell])));
        eliminate_from_cells(solver, colours[i], step->digits);
        if (report(solver)) return true;
        step->elimination_count = step->helper_count = 0;
    }
    eliminate_from_cells(solver, except(both(seeing[0], seeing[1]), either(colours[0], colours[1])), step->digits);
    return step->elimination_count && report(solver);
}

bool fs_find_colouring(FsSolver *solver, int size FS_UNUSED) {
    for (int digit = 0; digit < 9; digit++) {
        Cells left = holders_of(&solver->board, digit), colours[2];
        while (!is_empty(left)) {
            FsStep *step = colour(solver, first_cell(left), digit, colours);
            left = except(left, either(colours[0], colours[1]));
            if (step->link_count > 2 && use_colours(solver, colours)) return true;
        }
    }
    return false;
}
