/* Finds the links that a statement depends on. Their number is the length of its proof. */
#include "lemmas.h"

enum { TOO_LONG = FS_LONGEST_CHAIN + 1 };

/* Lists the links that `link` depends on directly: a lemma's premises, the cause of a false candidate, or all the
 * rivals of a true one in its group. Returns how many. Call `fs_trail_index` first. */
static inline int parents_of(const Prover *prover, Link link, int16_t own[8], const int16_t **parents) {
    if (link.group == FS_BY_LEMMA) {
        const Lemma *lemma = &prover->lemmas->list[link.cause];
        *parents = lemma->premises;
        return lemma->premise_count;
    }
    *parents = own;
    if (link.group == FS_NONE) return 0;
    if (!(link.literal & 1)) return own[0] = (int16_t)link.cause, 1;
    int count = 0;
    EACH_BIT(option, prover->options[link.group]) {
        int rival = fs_members[link.group][option];
        if (rival != link.literal / 2) own[count++] = prover->index_of[literal_of(rival, false)];
    }
    return count;
}

/* Most links make a candidate false because another is true. They share its dependencies, so need no set for them. */
static inline bool follows_cause(Link link) { return link.group >= 0 && !(link.literal & 1); }

static int nested_length(const Prover *prover, const Trail *trail, Set support, const Set *by_lemma) {
    int length = 0, last = FS_NONE;
    intersect(&support, by_lemma);
    EACH_MEMBER(index, &support) {
        int lemma = trail->links[index].cause; /* the links of one lemma are consecutive */
        if (lemma != last) length += prover->lemmas->list[lemma].length;
        last = lemma;
    }
    return length < TOO_LONG ? length : TOO_LONG;
}

static void measure_link(Prover *prover, Trail *trail, int index, const Set *by_lemma) {
    Link *link = &trail->links[index];
    int16_t own[8];
    const int16_t *parents;
    int count = parents_of(prover, *link, own, &parents);
    Set *support = &prover->supports[index];
    *support = (Set){{0}};
    for (int i = 0; i < count; i++) {
        Link parent = trail->links[parents[i]];
        if (parent.flat + parent.nested > prover->limit) {
            link->flat = TOO_LONG;
            return;
        }
        unite(support, &prover->supports[follows_cause(parent) ? parent.cause : parents[i]]);
        set_bit(support->words, (unsigned)parents[i]);
    }
    set_bit(support->words, (unsigned)index);
    int flat = 0;
    for (int word = 0; word <= index / 64; word++) flat += fs_count_bits(support->words[word]);
    link->flat = (uint16_t)flat;
    if (prover->level > 1) link->nested = (uint16_t)nested_length(prover, trail, *support, by_lemma);
}

/* A trail may be measured in parts as it grows, if no other is measured in between. */
void fs_trail_measure(Prover *prover, Trail *trail) {
    if (trail->measured == trail->length) return;
    fs_trail_index(prover, trail);
    Set by_lemma = {{0}};
    for (int i = 0; prover->level > 1 && i < trail->length; i++)
        if (trail->links[i].group == FS_BY_LEMMA) set_bit(by_lemma.words, (unsigned)i);
    for (int i = trail->measured; i < trail->length; i++) {
        Link *link = &trail->links[i];
        if (!follows_cause(*link)) {
            measure_link(prover, trail, i, &by_lemma);
        } else {
            link->flat = (uint16_t)(trail->links[link->cause].flat + 1);
            link->nested = trail->links[link->cause].nested;
        }
    }
    trail->measured = trail->length;
}

int fs_trail_support(Prover *prover, End end, Set *needed) {
    if (has_bit(needed->words, (unsigned)end.index)) return 0;
    fs_trail_index(prover, end.trail);
    int16_t queue[MAX_TRAIL + 1], own[8];
    int count = 1;
    queue[0] = (int16_t)end.index;
    set_bit(needed->words, (unsigned)end.index);
    for (int next = 0; next < count; next++) {
        const int16_t *parents;
        for (int i = parents_of(prover, end.trail->links[queue[next]], own, &parents); i--;) {
            queue[count] = parents[i];
            count += !has_bit(needed->words, (unsigned)parents[i]);
            set_bit(needed->words, (unsigned)parents[i]);
        }
    }
    return count;
}

int fs_proof_length(Prover *prover, const End *ends, int count) {
    uint64_t keys[FS_LONGEST_CHAIN / 2]; /* of the chains counted, which are at least four links each */
    int length = 0, key_count = 0;
    for (int i = 0; i < count; i++) {
        Set needed = {{0}};
        length += fs_trail_support(prover, ends[i], &needed);
        if (prover->level < 2) continue;
        EACH_MEMBER(index, &needed) {
            Link link = ends[i].trail->links[index];
            if (link.group != FS_BY_LEMMA) continue;
            const Lemma *lemma = &prover->lemmas->list[link.cause];
            int known = 0;
            while (known < key_count && keys[known] != lemma->key) known++;
            if (!lemma->length || known < key_count) continue;
            if ((length += lemma->length) > prover->limit) return TOO_LONG;
            keys[key_count++] = lemma->key;
        }
    }
    return length;
}
