/* Berthier's depth of trial and error, T&E(n).
 *
 * T&E(0) is singles. T&E(n) removes each candidate that T&E(n - 1) takes to a contradiction, until it solves the
 * puzzle or removes no more. The order of the trials makes no difference to where that ends.
 */
#include <string.h>

#include "chains.h"

typedef struct {
    uint16_t options[FS_GROUPS]; /* as in FsBoard */
    int blanks;
    Set placed;
} Position;

/* The groups that have come down to one option. */
typedef struct {
    int count;
    uint16_t groups[FS_GROUPS + 1];
} Singles;

/* The next four functions return false on a contradiction. */

static inline bool remove_candidate(Position *position, int candidate, Singles *singles) {
    bool is_empty = false;
    FS_UNROLLED(i, 4) {
        Seat seat = fs_seats[candidate][i];
        unsigned before = position->options[seat.group], after = before & ~seat.bit;
        position->options[seat.group] = (uint16_t)after;
        is_empty |= before == seat.bit;
        singles->groups[singles->count] = seat.group;
        singles->count += (before != after) & (size_of(after) == 1);
    }
    return !is_empty;
}

static bool place(Position *position, int candidate, Singles *singles) {
    position->blanks--;
    set_bit(position->placed.words, (unsigned)candidate);
    unsigned rivals[4];
    FS_UNROLLED(i, 4) {
        Seat seat = fs_seats[candidate][i];
        rivals[i] = position->options[seat.group] & ~seat.bit;
        position->options[seat.group] = 0;
    }
    for (int i = 0; i < 4; i++)
        EACH_BIT(option, rivals[i])
            if (!remove_candidate(position, fs_members[fs_seats[candidate][i].group][option], singles)) return false;
    return true;
}

static bool propagate(Position *position, Singles *singles) {
    while (singles->count) {
        int group = singles->groups[--singles->count];
        unsigned options = position->options[group];
        if (options && !place(position, fs_members[group][fs_lowest_index(options)], singles)) return false;
    }
    return true;
}

/* Applies T&E(depth) to a position without singles. `solution` is NULL under an assumption. */
static bool try_all(const FsSolver *solver, Position *position, int depth, const uint8_t *solution) {
    Singles singles;
    for (bool has_removed = depth > 0; has_removed;) {
        has_removed = false;
        Set survivors = {{0}}; /* placed by a trial that met no contradiction, so not worth a trial of their own */
        EACH_CANDIDATE(candidate, position->options) {
            if (has_bit(survivors.words, (unsigned)candidate)) continue;
            if (solution && solution[candidate / 9] == candidate % 9 + 1) continue;
            if (depth > 1 && is_stopped(solver)) return true;
            Position trial = *position;
            singles.count = 0;
            if (place(&trial, candidate, &singles) && propagate(&trial, &singles) &&
                try_all(solver, &trial, depth - 1, NULL)) {
                unite(&survivors, &trial.placed);
                continue;
            }
            singles.count = 0;
            if (!remove_candidate(position, candidate, &singles) || !propagate(position, &singles)) return false;
            has_removed = true;
        }
    }
    return true;
}

static Position after_singles(const FsBoard *board) {
    Position position = {.blanks = board->blanks};
    memcpy(position.options, board->options, sizeof position.options);
    Singles singles;
    singles.count = 0;
    for (int group = 0; group < FS_GROUPS; group++)
        if (has_one(position.options[group])) singles.groups[singles.count++] = (uint16_t)group;
    propagate(&position, &singles);
    return position;
}

int fs_trial_depth(const FsSolver *solver) {
    const FsBoard *board = &solver->board;
    Position position = after_singles(board);
    int depth = 0;
    while (position.blanks) {
        if (depth > 1 && is_stopped(solver)) return FS_NONE;
        try_all(solver, &position, ++depth, board->solution);
    }
    return depth;
}

/* Tries every false candidate on the same position, so that their order does not matter, and then eliminates those
 * that were refuted. Returns how many were not. */
static int try_at_once(Position *position, const uint8_t *solution) {
    const Position before = *position;
    Singles singles, left;
    Set survivors = {{0}};
    int count = left.count = 0;
    EACH_CANDIDATE(candidate, before.options) {
        if (solution[candidate / 9] == candidate % 9 + 1) continue;
        if (!has_bit(survivors.words, (unsigned)candidate)) {
            Position trial = before;
            singles.count = 0;
            if (place(&trial, candidate, &singles) && propagate(&trial, &singles)) unite(&survivors, &trial.placed);
        }
        if (has_bit(survivors.words, (unsigned)candidate)) count++;
        else remove_candidate(position, candidate, &left);
    }
    propagate(position, &left);
    return count;
}

int fs_trial_survivors(const FsSolver *solver, int rounds) {
    Position position = after_singles(&solver->board);
    int total = 0;
    while (rounds-- > 0 && position.blanks) total += try_at_once(&position, solver->board.solution);
    return total;
}
