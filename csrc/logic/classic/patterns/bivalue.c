/* Chains of *bivalue* cells, which have two candidates. If one end is not z the other is, so z is eliminated
 * from the cells that see both. */
#include <limits.h>

#include "logic/classic/scratch.h"
#include "patterns.h"

/* The last link has eliminated one digit of a bivalue cell. Adds the link that places the other. */
static void infer_other_digit(FsSolver *solver) {
    FsStep *step = &solver->step;
    int eliminated = step->links[step->link_count - 1].candidate, cell = eliminated / 9;
    unsigned left = candidates_of(&solver->board, cell) ^ 1u << eliminated % 9;
    infer_true(step, 9 * cell + fs_lowest_index(left), FS_CELL_GROUPS + cell);
}

/* Two cells {x, z} each see one of a conjugate pair of x. */
static bool try_w_wing(FsSolver *solver, int first, int second, int x) {
    const FsBoard *board = &solver->board;
    FsStep *step = begin_pattern(solver, FS_W_WING, candidates_of(board, first) ^ 1u << x);
    eliminate_from_cells(solver, both(fs_peers[first], fs_peers[second]), step->digits);
    for (int house = 0; house < HOUSES && step->elimination_count; house++) {
        if ((fs_cell_houses[first] | fs_cell_houses[second]) >> house & 1) continue;
        EACH_CELL(near, both(holders_in(board, house, x), fs_peers[first])) {
            int far = conjugate_of(board, near, house, x);
            if (far == FS_NONE || !sees(far, second)) continue;
            step->link_count = step->cell_count = 0;
            assume(step, 9 * first + fs_lowest_index(step->digits), false);
            infer_other_digit(solver);
            infer_false(step, near);
            infer_true(step, 9 * far + x, 9 * house + x);
            infer_false(step, second);
            infer_other_digit(solver);
            add_linked_cells(step);
            if (report(solver)) return true;
        }
    }
    return false;
}

static Cells twins_of(const FsBoard *board, int cell, Cells among) {
    EACH_CELL(other, among)
        if (candidates_of(board, other) != candidates_of(board, cell)) among = except(among, only(other));
    return among;
}

bool fs_find_w_wing(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    for (Cells later = fs_cells_of_size(board, 2); !is_empty(later);) {
        int first = take_cell(&later);
        EACH_CELL(second, twins_of(board, first, except(later, fs_peers[first])))
            EACH_BIT(x, candidates_of(board, first))
                if (try_w_wing(solver, first, second, (int)x)) return true;
    }
    return false;
}

/* A path of cells with the same two digits, which alternate along it. No house has more than two such cells. */
typedef struct {
    FsSolver *solver;
    unsigned pair;
    int length, best_length;
    uint8_t cells[18];
} RemotePair;

static void offer_remote_pair(RemotePair *path) {
    FsSolver *solver = path->solver;
    Cells seeing[2] = {{0, 0}, {0, 0}}, targets = {0, 0};
    for (int i = 0; i < path->length; i++) seeing[i % 2] = either(seeing[i % 2], fs_peers[path->cells[i]]);
    EACH_CELL(cell, both(seeing[0], seeing[1]))
        if (candidates_of(&solver->board, cell) & path->pair) targets = either(targets, only(cell));
    if (is_empty(targets)) return;

    FsStep *step = begin_pattern(solver, FS_REMOTE_PAIR, path->pair);
    for (int i = 0; i < path->length; i++) {
        if (i) infer_false(step, path->cells[i]);
        else assume(step, 9 * path->cells[0] + fs_lowest_index(path->pair), false);
        infer_other_digit(solver);
    }
    add_linked_cells(step);
    eliminate_from_cells(solver, targets, path->pair);
    report_best(solver, &path->best_length, path->length);
}

static void grow_remote_pair(RemotePair *path, int cell, Cells unused) {
    path->cells[path->length++] = (uint8_t)cell;
    if (path->length >= 4 && path->length < path->best_length && cell > path->cells[0]) offer_remote_pair(path);
    EACH_CELL(next, both(unused, fs_peers[cell]))
        if (path->length + 1 < path->best_length) grow_remote_pair(path, next, except(unused, only(next)));
    path->length--;
}

bool fs_find_remote_pair(FsSolver *solver, int size FS_UNUSED) {
    RemotePair path = {.solver = solver, .best_length = INT_MAX};
    Cells pairs = fs_cells_of_size(&solver->board, 2);
    EACH_CELL(start, pairs) {
        path.pair = candidates_of(&solver->board, start);
        grow_remote_pair(&path, start, twins_of(&solver->board, start, except(pairs, only(start))));
    }
    return path.best_length != INT_MAX;
}

static bool repeats_a_cell(const Walk *walk, int last) {
    Cells seen = only(walk->nodes[0].candidate / 9);
    for (; last; last = walk->nodes[last].from) {
        int cell = walk->nodes[last].candidate / 9;
        if (contains(seen, cell)) return true;
        seen = either(seen, only(cell));
    }
    return false;
}

/* Assumes that the bivalue cell `start` is not `z`, and finds the shortest chain to each cell that then is `z`. */
static void search_xy_chains(FsSolver *solver, Walk *walk, int start, int z, int *best_length) {
    Cells near = both(holders_of(&solver->board, z), fs_peers[start]);
    begin_walk(walk, 9 * start + fs_lowest_index(candidates_of(&solver->board, start) ^ 1u << z));
    for (int length = 2, first = 0, end = 1; first < end && length < *best_length; length++) {
        int wider = expand(walk, first, end);
        for (first = end; end < wider; end++) {
            int last = walk->nodes[end].candidate;
            Cells targets = both(near, fs_peers[last / 9]);
            if (length == 2 || last % 9 != z || is_empty(targets) || repeats_a_cell(walk, end)) continue;
            FsStep *step = begin_pattern(solver, FS_XY_CHAIN, 1u << z);
            assume(step, 9 * start + z, false);
            int count = fs_write_path(walk, end, step->links + 1);
            infer_other_digit(solver); /* in place of the path's own assumption */
            step->link_count = 1 + count;
            add_linked_cells(step);
            eliminate_from_cells(solver, targets, step->digits);
            report_best(solver, best_length, length);
        }
    }
}

bool fs_find_xy_chain(FsSolver *solver, int size FS_UNUSED) {
    Walk walk = {.graph = &solver->scratch->graph};
    int best_length = INT_MAX;
    fs_graph_build(&solver->scratch->graph, solver->board.options, &fs_families[Y_FAMILY]);
    EACH_CELL(start, fs_cells_of_size(&solver->board, 2))
        EACH_BIT(z, candidates_of(&solver->board, start)) search_xy_chains(solver, &walk, start, (int)z, &best_length);
    return best_length != INT_MAX;
}
