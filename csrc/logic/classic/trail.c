/* Follows an assumption, and keeps the reason for each consequence. */
#include <string.h>

#include "lemmas.h"

static inline void append(Prover *prover, Trail *trail, int literal, int group, int cause, int depth) {
    trail->broken = has_bit(trail->literals, (unsigned)literal ^ 1);
    set_bit(trail->literals, (unsigned)literal);
    prover->index_of[literal] = (int16_t)trail->length;
    trail->links[trail->length++] = (Link){(int16_t)literal, (int16_t)group, cause, (uint16_t)depth, 0};
}

void fs_trail_eliminate(Prover *prover, Trail *trail, int candidate, int lemma) {
    append(prover, trail, literal_of(candidate, false), FS_BY_LEMMA, lemma, 1);
}

/* Appends the direct consequences of the link at `index`. Unless the reach is STATIC, a false candidate also leaves
 * the working position. */
FS_INLINE void spread(Prover *prover, Trail *trail, int index, bool holds, Reach reach) {
    int cause = trail->links[index].literal / 2, depth = trail->links[index].flat + 1;
    FS_UNROLLED(i, 4) {
        if (i == 0 && reach == ONE_DIGIT) continue;
        Seat seat = fs_seats[cause][i];
        unsigned others = prover->working[seat.group] & ~seat.bit;
        if (!holds && reach != STATIC) prover->working[seat.group] = (uint16_t)others;
        if (!holds && size_of(others) != 1) continue;
        EACH_BIT(option, others) {
            int literal = literal_of(fs_members[seat.group][option], !holds);
            if (has_bit(trail->literals, (unsigned)literal)) continue;
            append(prover, trail, literal, seat.group, index, depth);
            if (trail->broken) return;
        }
    }
}

/* Follows singles from the link `next` on. A true candidate is spread as soon as it is found. */
FS_INLINE void propagate(Prover *prover, Trail *trail, int next, Reach reach) {
    for (; next < trail->length && !trail->broken; next++) {
        if (trail->links[next].literal & 1) continue;
        /* Later links are at least this deep, and a static proof has two more branches, so it would be too long. */
        if (reach == STATIC && trail->links[next].flat + 2 >= prover->limit) return;
        int first_new = trail->length;
        spread(prover, trail, next, false, reach);
        for (int index = first_new, end = trail->length; index < end && !trail->broken; index++)
            spread(prover, trail, index, true, reach);
    }
}

FS_INLINE void follow_singles(Prover *prover, Trail *trail, Reach reach) {
    if (trail->links[0].literal & 1) spread(prover, trail, 0, true, reach);
    propagate(prover, trail, 0, reach);
}

static bool has_short_link(const Prover *prover, const Trail *trail, int start) {
    for (int i = start; i < trail->length; i++)
        if (trail->links[i].flat + trail->links[i].nested < prover->limit) return true;
    return false;
}

static void follow_lemmas(Prover *prover, Trail *trail) {
    for (;;) {
        int start = trail->length;
        if (trail->broken) return;
        bool was_last_resort = fs_add_lemmas(prover, trail);
        if (trail->length == start) return;
        propagate(prover, trail, start, DYNAMIC);
        /* Every technique has seen the older links, so later lemmas depend on new ones. Stop if those are too long. */
        if (!was_last_resort || prover->level == 1) continue;
        fs_trail_measure(prover, trail);
        if (!has_short_link(prover, trail, start)) return;
    }
}

Trail *fs_trail_of(Prover *prover, int assumption) {
    if (prover->trail_of[assumption] != FS_NONE) return &prover->trails[prover->trail_of[assumption]];
    prover->trail_of[assumption] = (int16_t)prover->trail_count;
    Trail *trail = &prover->trails[prover->trail_count++];
    *trail = (Trail){.links = prover->free_links};
    prover->indexed = trail;
    memcpy(prover->working, prover->options, sizeof prover->working);
    append(prover, trail, assumption, FS_NONE, FS_NONE, 1);
    switch (prover->reach) {
    case STATIC: follow_singles(prover, trail, STATIC); break;
    case ONE_DIGIT: follow_singles(prover, trail, ONE_DIGIT); break;
    case DYNAMIC: follow_singles(prover, trail, DYNAMIC); break;
    }
    if (prover->reach == STATIC) trail->measured = trail->length; /* a link has one parent, so its depth is all */
    if (prover->level) follow_lemmas(prover, trail);
    if (prover->level > 1) fs_trail_measure(prover, trail);
    prover->free_links += trail->length;
    return trail;
}

void fs_trail_index(Prover *prover, const Trail *trail) {
    if (prover->indexed == trail) return;
    prover->indexed = trail;
    for (int i = 0; i < trail->length; i++) prover->index_of[trail->links[i].literal] = (int16_t)i;
}
