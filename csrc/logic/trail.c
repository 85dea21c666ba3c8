/* Following an assumption by singles, and keeping the reason for each consequence. */
#include <string.h>

#include "chains.h"

void fs_trail_init(Trail *trail) {
    trail->length = 0;
    memset(trail->index_of, 0xff, sizeof trail->index_of); /* FS_NONE */
}

static inline void append(Trail *trail, FsLink link, int depth) {
    int claim = claim_that(link.candidate, link.holds);
    trail->broken = trail->index_of[claim ^ 1] != FS_NONE;
    trail->index_of[claim] = (int16_t)trail->length;
    trail->depth[trail->length] = (uint16_t)depth;
    trail->links[trail->length++] = link;
}

/* Appends what follows at once from the link at `index`. `options` loses false candidates, if the reach allows. */
FS_INLINE void spread(Trail *trail, uint16_t *options, int index, bool holds, Reach reach) {
    int16_t cause = trail->links[index].candidate;
    int depth = trail->depth[index] + 1;
    FS_UNROLLED(i, 4) {
        if (i == 0 && reach == ONE_DIGIT) continue;
        Seat seat = fs_seats[cause][i];
        unsigned others = options[seat.group] & ~seat.bit;
        if (!holds && reach != STATIC) options[seat.group] = (uint16_t)others;
        if (!holds && size_of(others) != 1) continue;
        EACH_BIT(option, others) {
            int16_t candidate = (int16_t)fs_members[seat.group][option];
            if (trail->index_of[claim_that(candidate, !holds)] != FS_NONE) continue;
            append(trail, (FsLink){candidate, (int16_t)seat.group, cause, !holds}, depth);
            if (trail->broken) return;
        }
    }
}

void fs_trail_follow(Trail *trail, const FsBoard *board, int assumption, Reach reach, int max_depth) {
    for (int i = 0; i < trail->length; i++)
        trail->index_of[claim_that(trail->links[i].candidate, trail->links[i].holds)] = FS_NONE;
    trail->length = 0;
    append(trail, (FsLink){(int16_t)(assumption / 2), FS_NONE, FS_NONE, assumption & 1}, 1);

    uint16_t options[FS_GROUPS];
    memcpy(options, board->options, sizeof options);
    if (assumption & 1) spread(trail, options, 0, true, reach);
    /* A true candidate is spread as soon as it is found. Which proof comes out, and so the score, depends
     * on this order. Depths never fall from one false candidate to the next. */
    for (int next = 0; next < trail->length && !trail->broken; next++) {
        if (trail->links[next].holds) continue;
        if (trail->depth[next] >= max_depth) return;
        int first_new = trail->length;
        spread(trail, options, next, false, reach);
        for (int index = first_new, end = trail->length; index < end && !trail->broken; index++)
            spread(trail, options, index, true, reach);
    }
}

int fs_trail_support(const Trail *trail, const FsBoard *board, int index, uint8_t *needed) {
    if (needed[index]) return 0;
    needed[index] = true;
    FsLink link = trail->links[index];
    if (link.group == FS_NONE) return 1;
    if (!link.holds) return 1 + fs_trail_support(trail, board, trail->index_of[claim_that(link.cause, true)], needed);
    int count = 1;
    EACH_BIT(option, board->options[link.group]) {
        int rival = fs_members[link.group][option];
        if (rival != link.candidate)
            count += fs_trail_support(trail, board, trail->index_of[claim_that(rival, false)], needed);
    }
    return count;
}
