/* Following an assumption by singles, and keeping the reason for each consequence. */
#include <string.h>

#include "chains.h"

void fs_trail_init(Trail *trail) {
    trail->length = 0;
    memset(trail->index_of, 0xff, sizeof trail->index_of); /* FS_NONE */
}

static inline void add(Trail *trail, int candidate, bool holds, int group, int cause, int depth) {
    int claim = claim_that(candidate, holds);
    if (trail->index_of[claim] != FS_NONE || trail->broken) return;
    trail->broken = trail->index_of[claim ^ 1] != FS_NONE;
    trail->index_of[claim] = (int16_t)trail->length;
    trail->depth[trail->length] = (uint16_t)depth;
    trail->links[trail->length++] = (FsLink){(int16_t)candidate, (int16_t)group, (int16_t)cause, holds};
}

/* The index of the first link from `start` on that says true, or false. */
static inline int next_saying(const Trail *trail, int start, bool holds) {
    while (start < trail->length && trail->links[start].holds != holds) start++;
    return start;
}

void fs_trail_follow(Trail *trail, const FsBoard *board, int assumption, Reach reach, int max_depth) {
    for (int i = 0; i < trail->length; i++)
        trail->index_of[claim_that(trail->links[i].candidate, trail->links[i].holds)] = FS_NONE;
    trail->length = 0;
    trail->broken = false;
    add(trail, assumption / 2, assumption & 1, FS_NONE, FS_NONE, 1);

    uint16_t options[FS_GROUPS];
    memcpy(options, board->options, sizeof options);
    for (int next_true = 0, next_false = 0; !trail->broken;) {
        /* True candidates go first. Which proof is found, and so the score, depends on this order. */
        next_true = next_saying(trail, next_true, true);
        next_false = next_saying(trail, next_false, false);
        int index = next_true < trail->length ? next_true++ : next_false++;
        if (index >= trail->length) return;
        FsLink link = trail->links[index];
        int depth = trail->depth[index] + 1;
        if (depth > max_depth) continue;
        for (int i = reach == ONE_DIGIT; i < 4; i++) {
            Seat seat = fs_seats[link.candidate][i];
            unsigned others = options[seat.group] & ~seat.bit;
            if (!link.holds && reach != STATIC) options[seat.group] = (uint16_t)others;
            if (!link.holds && size_of(others) != 1) continue;
            EACH_BIT(option, others)
                add(trail, fs_members[seat.group][option], !link.holds, seat.group, link.candidate, depth);
        }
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
