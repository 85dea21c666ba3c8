/* Combines trails into proofs. */
#include <stdlib.h>
#include <string.h>

#include "lemmas.h"

void fs_prover_start(Prover *prover, const uint16_t *options, Reach reach, int level) {
    prover->options = options;
    prover->reach = reach;
    prover->level = level;
    prover->limit = FS_LONGEST_CHAIN;
    prover->proof_count = prover->trail_count = 0;
    memset(prover->proof_of, 0xff, sizeof prover->proof_of); /* FS_NONE */
    memset(prover->trail_of, 0xff, sizeof prover->trail_of);
    prover->indexed = NULL;
    prover->free_links = prover->links;
    if (level) clear_lemmas(prover->lemmas);
}

/* Returns where a plan comes in Explainer's order of search, among the plans of its kind. This breaks ties. */
static int turn_of(const Prover *prover, Plan plan) {
    if (plan.kind != HOUSE_CASES) return plan.kind == CONTRADICTION ? plan.subject ^ 1 : plan.subject;
    int first = fs_members[plan.subject][fs_lowest_index(prover->options[plan.subject])], seat = 1;
    while (fs_seats[first][seat].group != plan.subject) seat++;
    return 4 * first + seat;
}

static int longest_useful(const Prover *prover, int conclusion) {
    int known = prover->proof_of[conclusion];
    return known == FS_NONE || prover->proofs[known].length > prover->limit ? prover->limit
                                                                            : prover->proofs[known].length;
}

/* Keeps a proof if it is the easiest so far of its conclusion. `order` breaks ties among one plan's conclusions. */
static void offer(Prover *prover, Plan plan, int conclusion, int length, int order) {
    if (length > longest_useful(prover, conclusion)) return;
    uint64_t rank = (uint64_t)(length << 8 | (int)plan.kind) << 32 | (uint64_t)(turn_of(prover, plan) << 16 | order);
    int16_t *slot = &prover->proof_of[conclusion];
    if (*slot == FS_NONE) *slot = (int16_t)prover->proof_count++;
    else if (prover->proofs[*slot].rank < rank) return;
    prover->proofs[*slot] = (Proof){rank, plan, conclusion, length};
    if (!prover->is_inner) prover->limit = length;
}

static int assumptions_of(const Prover *prover, Plan plan, int cases[9]) {
    int count = 0;
    if (plan.kind == CONTRADICTION) {
        cases[count++] = plan.subject;
    } else if (plan.kind == BOTH_WAYS) {
        cases[count++] = literal_of(plan.subject, true);
        cases[count++] = literal_of(plan.subject, false);
    } else {
        EACH_BIT(option, prover->options[plan.subject])
            cases[count++] = literal_of(fs_members[plan.subject][option], true);
    }
    return count;
}

static End end_at(Prover *prover, const Trail *trail, int literal) {
    fs_trail_index(prover, trail);
    return (End){trail, prover->index_of[literal]};
}

static void find_clash(Prover *prover, const Trail *trail, End ends[2]) {
    ends[0] = (End){trail, trail->length - 1};
    ends[1] = end_at(prover, trail, trail->links[trail->length - 1].literal ^ 1);
}

static void try_contradiction(Prover *prover, Plan plan) {
    const Trail *trail = fs_trail_of(prover, plan.subject);
    if (!trail->broken) return;
    End ends[2];
    find_clash(prover, trail, ends);
    if (trail->links[ends[0].index].flat + trail->links[ends[1].index].flat > prover->limit) return;
    offer(prover, plan, plan.subject ^ 1, fs_proof_length(prover, ends, 2), 0);
}

static bool is_right(const FsBoard *board, int literal) { return is_true(board, literal / 2) == (literal & 1); }

/* Keeps in `shared` only what this trail concludes too, and returns whether anything is left. As in Explainer, the
 * link that contradicts a trail does not count. */
static bool keep_shared(const Prover *prover, const Trail *trail, uint64_t *shared) {
    if (trail->broken && !prover->solver->frozen) {
        unsigned last = (unsigned)trail->links[trail->length - 1].literal;
        shared[last / 64] &= ~((uint64_t)1 << last % 64);
    }
    uint64_t left = 0;
    for (int word = 0; word < LITERAL_WORDS; word++) left |= shared[word] &= trail->literals[word];
    return left != 0;
}

/* The lengths of one conclusion's branches, summed over the cases, and the longest nested part among them. */
typedef struct { int flat, nested, most_nested; } Total;

static int length_of_cases(Prover *prover, Trail **trails, int count, int literal, Total total) {
    /* A lemma that several branches share counts once. Finding those is slow, so a lower bound is tried first. */
    int least = total.flat + total.most_nested;
    if (total.nested == total.most_nested || least > longest_useful(prover, literal)) return least;
    End ends[9];
    for (int i = 0; i < count; i++) ends[i] = end_at(prover, trails[i], literal);
    return fs_proof_length(prover, ends, count);
}

static void try_cases(Prover *prover, Plan plan) {
    int cases[9], count = assumptions_of(prover, plan, cases), right = 0;
    bool frozen = prover->solver->frozen; /* version 0.1 broke ties by the true case's order, not the first's */
    /* The true case goes first. It meets no contradiction and concludes little, so it often ends the attempt. */
    while (!prover->is_inner && !is_right(&prover->solver->board, cases[right])) right++;
    Trail *trails[9] = {NULL};
    uint64_t shared[LITERAL_WORDS];
    memset(shared, 0xff, sizeof shared);
    for (int turn = 0; turn < count; turn++) {
        int i = (right + turn) % count;
        if (!keep_shared(prover, trails[i] = fs_trail_of(prover, cases[i]), shared)) return;
    }

    Total totals[LITERALS];
    int16_t conclusions[MAX_TRAIL + 1];
    int conclusion_count = 0;
    const Trail *leading = trails[frozen ? right : 0];
    for (int i = 0; i < leading->length; i++) {
        int literal = conclusions[conclusion_count] = leading->links[i].literal;
        totals[literal] = (Total){0, 0, 0};
        conclusion_count += has_bit(shared, (unsigned)literal);
    }
    for (int i = 0; i < count; i++) {
        fs_trail_measure(prover, trails[i]);
        for (const Link *link = trails[i]->links, *end = link + trails[i]->length; link < end; link++) {
            if (!has_bit(shared, (unsigned)link->literal)) continue;
            Total *total = &totals[link->literal];
            total->flat += link->flat;
            total->nested += link->nested;
            if (link->nested > total->most_nested) total->most_nested = link->nested;
        }
    }
    for (int i = 0; i < conclusion_count; i++) {
        int literal = conclusions[i], order = frozen || literal & 1 ? i : MAX_TRAIL + i; /* placements first */
        offer(prover, plan, literal, length_of_cases(prover, trails, count, literal, totals[literal]), order);
    }
}

void fs_prover_try(Prover *prover, Plan plan) {
    if (plan.kind == CONTRADICTION) try_contradiction(prover, plan);
    else try_cases(prover, plan);
}

/* Returns whether anything can follow from a candidate being false. */
static bool can_spread(const Prover *prover, int candidate) {
    bool has_partner = false;
    for (int i = 0; i < 4; i++) has_partner |= size_of(prover->options[fs_seats[candidate][i].group]) == 2;
    return has_partner || prover->level;
}

static void scan_contradictions(Prover *prover) {
    EACH_CANDIDATE(candidate, prover->options) {
        for (int holds = 1; holds >= 0; holds--) {
            int literal = literal_of(candidate, holds);
            if (!prover->is_inner && is_right(&prover->solver->board, literal)) continue;
            if (holds || can_spread(prover, candidate)) try_contradiction(prover, (Plan){CONTRADICTION, literal});
        }
    }
}

void fs_prover_scan(Prover *prover) {
    const uint16_t *options = prover->options;
    bool frozen = prover->solver->frozen;
    if (prover->reach != STATIC) scan_contradictions(prover);
    if (prover->reach == ONE_DIGIT) return;
    for (int group = 0; group < FS_GROUPS; group++) {
        int size = size_of(options[group]); /* two static cases are a plain chain */
        if (prover->reach == STATIC ? size > 2 && (frozen || !is_overlooked(options, group)) : size > 1)
            try_cases(prover, cases_of(group));
    }
    if (prover->reach == STATIC) return;
    EACH_CANDIDATE(candidate, options)
        if (size_of(options[FS_CELL_GROUPS + candidate / 9]) > 2 && (frozen || can_spread(prover, candidate)))
            try_cases(prover, (Plan){BOTH_WAYS, candidate});
}

static int by_rank(const void *a, const void *b) {
    uint64_t first = ((const Proof *)a)->rank, second = ((const Proof *)b)->rank;
    return (first > second) - (first < second);
}

void fs_prover_sort(Prover *prover) { qsort(prover->proofs, (size_t)prover->proof_count, sizeof(Proof), by_rank); }

int fs_proof_write(Prover *prover, const Proof *proof, FsLink *links) {
    int cases[9], case_count = assumptions_of(prover, proof->plan, cases), count = 0;
    for (int i = 0; i < case_count; i++) {
        const Trail *trail = fs_trail_of(prover, cases[i]);
        Set needed = {{1}}; /* a branch starts with its assumption */
        if (proof->plan.kind == CONTRADICTION) {
            End ends[2];
            find_clash(prover, trail, ends);
            fs_trail_support(prover, ends[0], &needed);
            fs_trail_support(prover, ends[1], &needed);
        } else {
            fs_trail_support(prover, end_at(prover, trail, proof->conclusion), &needed);
        }
        EACH_MEMBER(index, &needed) {
            Link link = trail->links[index];
            int cause = link.group < 0 ? link.cause : trail->links[link.cause].literal / 2;
            links[count++] = (FsLink){(int16_t)(link.literal / 2), link.group, cause, link.literal & 1};
        }
    }
    return count;
}
