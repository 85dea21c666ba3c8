/* Chains with branches: an assumption that ends in a contradiction, or a set of cases that all agree.
 *
 * Nishio is the first within one digit. Cell and region forcing chains are the second, a case for each
 * option of a group. Dynamic chains are either, with eliminations adding up along the way.
 */
#include <limits.h>
#include <string.h>

#include "chains.h"

/* Of two proofs of one length, the earlier kind wins. */
typedef enum { BOTH_WAYS, CELL_CASES, UNIT_CASES, CONTRADICTION } Kind;

typedef struct {
    Kind kind;
    int length;
    int group; /* that the cases come from, or FS_NONE */
    int case_count, cases[9];
    int conclusion;
} Proof;

typedef struct {
    const FsBoard *board;
    Trail *trail;
    Reach reach;
    Proof best;
} Search;

static void offer(Search *search, const Proof *proof) {
    const Proof *best = &search->best;
    if (proof->length < best->length || (proof->length == best->length && proof->kind < best->kind))
        search->best = *proof;
}

static int support_size(const Search *search, int index) {
    if (search->reach == STATIC) return search->trail->depth[index];
    uint8_t needed[FS_CANDIDATES + 1];
    memset(needed, 0, (size_t)search->trail->length);
    return fs_trail_support(search->trail, search->board, index, needed);
}

/* Where a broken trail made the claim that its last link contradicts. */
static int contradicted_index(const Trail *trail) {
    FsLink last = trail->links[trail->length - 1];
    return trail->index_of[claim_that(last.candidate, !last.holds)];
}

static void try_contradiction(Search *search, int candidate) {
    Trail *trail = search->trail;
    int wrong = claim_that(candidate, !is_true(search->board, candidate));
    fs_trail_follow(trail, search->board, wrong, search->reach, INT_MAX);
    if (!trail->broken) return;
    int length = support_size(search, trail->length - 1) + support_size(search, contradicted_index(trail));
    offer(search, &(Proof){CONTRADICTION, length, FS_NONE, 1, {wrong}, wrong ^ 1});
}

/* A static trail's order does not depend on its depth, so it can stop where no proof could win. */
static void follow_case(const Search *search, int assumption, int room) {
    fs_trail_follow(search->trail, search->board, assumption, search->reach, search->reach == STATIC ? room : INT_MAX);
}

static bool is_right(const FsBoard *board, int claim) { return is_true(board, claim / 2) == (claim & 1); }

/* Offers the claim that all the cases of `proof` reach soonest, if they share any. */
static void try_cases(Search *search, Proof proof) {
    const Trail *trail = search->trail;
    struct { int16_t claim, length; } shared[FS_CANDIDATES + 1];
    int count = 0, shortest = 0;

    /* The right case goes first: it cannot blow up, so it leaves the fewest claims to track. */
    int first = 0;
    while (!is_right(search->board, proof.cases[first])) first++;
    for (int turn = 0; turn < proof.case_count; turn++) {
        int room = search->best.length - (proof.case_count - 1 - turn);
        follow_case(search, proof.cases[(first + turn) % proof.case_count], room - shortest);
        if (turn == 0) {
            for (; count < trail->length; count++) {
                shared[count].claim = (int16_t)claim_that(trail->links[count].candidate, trail->links[count].holds);
                shared[count].length = 0;
            }
        }
        int kept = 0;
        shortest = INT_MAX;
        for (int i = 0; i < count; i++) {
            int index = trail->index_of[shared[i].claim];
            if (index == FS_NONE || shared[i].length + trail->depth[index] > room) continue;
            int length = shared[i].length + support_size(search, index);
            if (length > room) continue;
            if (length < shortest) shortest = length, proof.conclusion = shared[i].claim;
            shared[kept].claim = shared[i].claim;
            shared[kept++].length = (int16_t)length;
        }
        if (!(count = kept)) return;
    }
    proof.length = shortest;
    offer(search, &proof);
}

static void try_group(Search *search, int group) {
    unsigned options = search->board->options[group];
    if (size_of(options) < (search->reach == STATIC ? 3 : 2)) return; /* two static cases are a plain chain */
    Proof proof = {.kind = group < FS_CELL_GROUPS ? UNIT_CASES : CELL_CASES, .group = group};
    EACH_BIT(option, options) proof.cases[proof.case_count++] = claim_that(fs_members[group][option], true);
    try_cases(search, proof);
}

static void try_candidate(Search *search, int candidate) {
    const FsBoard *board = search->board;
    if (search->reach != STATIC) try_contradiction(search, candidate);
    if (search->reach == ONE_DIGIT) return;
    if (search->reach == DYNAMIC && size_of(marks_of(board, candidate / 9)) > 2) {
        int cases[] = {claim_that(candidate, true), claim_that(candidate, false)};
        try_cases(search, (Proof){BOTH_WAYS, 0, FS_NONE, 2, {cases[0], cases[1]}, 0});
    }
    for (int i = 0; i < 4; i++) {
        Seat seat = fs_seats[candidate][i];
        if (fs_lowest_bit(board->options[seat.group]) == seat.bit) try_group(search, seat.group);
    }
}

static void add_branch(const Search *search, FsStep *step, int assumption) {
    Trail *trail = search->trail;
    uint8_t needed[FS_CANDIDATES + 1] = {0};
    follow_case(search, assumption, search->best.length);
    if (search->best.kind == CONTRADICTION) {
        fs_trail_support(trail, search->board, trail->length - 1, needed);
        fs_trail_support(trail, search->board, contradicted_index(trail), needed);
    } else {
        fs_trail_support(trail, search->board, trail->index_of[search->best.conclusion], needed);
    }
    for (int i = 0; i < trail->length; i++)
        if (needed[i]) step->links[step->link_count++] = trail->links[i];
}

static bool find(FsSolver *solver, Reach reach, int base, FsTechnique technique) {
    Search search = {&solver->board, &solver->scratch->trail, reach, {.length = INT16_MAX}};
    EACH_CANDIDATE(candidate, search.board) try_candidate(&search, candidate);
    const Proof *best = &search.best;
    if (!best->case_count) return false;

    if (technique == FS_CELL_FORCING && best->kind == UNIT_CASES) technique = FS_REGION_FORCING;
    FsStep *step = begin_step(solver, technique, chain_score(base, best->length));
    step->group = best->group;
    for (int i = 0; i < best->case_count; i++) add_branch(&search, step, best->cases[i]);
    add_linked_cells(step);
    conclude(step, best->conclusion);
    return true;
}

bool fs_find_nishio(FsSolver *solver, int size) {
    (void)size;
    return find(solver, ONE_DIGIT, 75, FS_NISHIO);
}

bool fs_find_forcing_chain(FsSolver *solver, int size) {
    (void)size;
    return find(solver, STATIC, 80, FS_CELL_FORCING);
}

bool fs_find_dynamic_chain(FsSolver *solver, int size) {
    (void)size;
    return find(solver, DYNAMIC, 85, FS_DYNAMIC_FORCING);
}
