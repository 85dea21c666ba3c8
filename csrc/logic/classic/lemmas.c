/* Chooses the technique that extends a stalled trail, and records the lemmas that it finds. */
#include "scratch.h"

bool fs_adds_elimination(const Prover *prover, const Trail *trail, const int16_t *eliminations, int count) {
    const Lemmas *lemmas = prover->lemmas;
    int room = 10 * FS_LONGEST_CHAIN; /* for a chain, and a copy of its own lemmas for each of nine cases */
    if (lemmas->count + room > MAX_LEMMAS || lemmas->link_count + room > MAX_LEMMA_LINKS ||
        lemmas->premise_count + FS_CANDIDATES > MAX_PREMISES)
        return false;
    for (int i = 0; i < count; i++)
        if (!has_bit(trail->literals, (unsigned)literal_of(eliminations[i], false))) return true;
    return false;
}

static void add_eliminated(const Prover *prover, int group, unsigned kept, Set *eliminated) {
    EACH_BIT(option, prover->options[group] & ~prover->working[group] & ~kept)
        set_bit(eliminated->words, fs_members[group][option]);
}

static bool is_cycle(FsTechnique technique) {
    return technique == FS_X_CYCLE || technique == FS_Y_CYCLE || technique == FS_CYCLE;
}

/* Collects the trail's eliminations that a lemma depends on. For a chain, they are those in the group of its cases,
 * and in each group that makes a candidate true. A cycle runs both ways, so it depends on those of all its groups. */
static void find_premises(const Prover *prover, const Lemma *lemma, Set *eliminated) {
    const FsLemma *shown = &lemma->shown;
    for (int i = 0; i < 2 && !shown->link_count; i++) add_eliminated(prover, lemma->groups[i], lemma->kept, eliminated);
    if (shown->group != FS_NONE) add_eliminated(prover, shown->group, 0, eliminated);
    bool both_ways = is_cycle(shown->technique);
    for (int i = 0; i < shown->link_count; i++) {
        const FsLink *link = &shown->links[i];
        if (link->group == FS_BY_LEMMA) find_premises(prover, &prover->lemmas->list[link->cause], eliminated);
        else if (link->group != FS_NONE && (link->holds || both_ways))
            add_eliminated(prover, link->group, 0, eliminated);
    }
}

/* Returns a hash that is equal for chains with the same statements, in any order. */
static uint64_t key_of(const FsLemma *chain) {
    uint64_t key = 0;
    for (int i = 0; i < chain->link_count; i++) {
        FsLink link = chain->links[i];
        int statement = 2 * literal_of(link.candidate, link.holds) + (link.group == FS_NONE);
        uint64_t mixed = (uint64_t)(statement + 1) * 0x9e3779b97f4a7c15u; /* SplitMix64's constants */
        key += (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9u;
    }
    return key;
}

void fs_add_lemma(Prover *prover, Trail *trail, const Lemma *found, const int16_t *eliminations, int count) {
    Lemmas *lemmas = prover->lemmas;
    Lemma *lemma = &lemmas->list[lemmas->count];
    *lemma = *found;
    Set eliminated = {{0}};
    find_premises(prover, lemma, &eliminated);
    lemma->premises = &lemmas->premises[lemmas->premise_count];
    EACH_MEMBER(candidate, &eliminated) {
        lemmas->premises[lemmas->premise_count++] = prover->index_of[literal_of(candidate, false)];
        lemma->premise_count++;
    }
    lemma->key = key_of(&lemma->shown);
    if (lemmas->keeps_links && lemma->shown.links == free_links(lemmas)) lemmas->link_count += lemma->shown.link_count;
    for (int i = 0; i < count; i++)
        if (!has_bit(trail->literals, (unsigned)literal_of(eliminations[i], false)))
            fs_trail_eliminate(prover, trail, eliminations[i], lemmas->count);
    lemmas->count++;
}

/* The inner prover's store is about to be used again, so this copies a chain's own lemmas out of it. */
static void adopt_lemmas(Lemmas *lemmas, const Lemmas *inner, FsLink *links, int count) {
    for (int i = 0, last = FS_NONE; i < count; i++) {
        if (links[i].group != FS_BY_LEMMA) continue;
        if (links[i].cause != last) {
            Lemma *copy = &lemmas->list[lemmas->count++];
            *copy = inner->list[last = links[i].cause];
            FsLink *copied = free_links(lemmas);
            for (int j = 0; j < copy->shown.link_count; j++) copied[j] = copy->shown.links[j];
            copy->shown.links = copied;
            lemmas->link_count += copy->shown.link_count;
        }
        links[i].cause = lemmas->count - 1;
    }
}

static void add_proof(Prover *prover, Trail *trail, Prover *inner, const Proof *proof) {
    int16_t eliminations[9];
    int count = eliminations_of(prover->working, proof->conclusion, eliminations);
    if (!fs_adds_elimination(prover, trail, eliminations, count)) return;

    Lemmas *lemmas = prover->lemmas;
    int links_before = lemmas->link_count;
    FsLink *links = free_links(lemmas);
    bool is_static = inner->reach == STATIC;
    FsTechnique static_technique = proof->plan.kind == CELL_CASES ? FS_CELL_FORCING : FS_REGION_FORCING;
    Lemma lemma = {
        .shown = {.technique = is_static ? static_technique : technique_of(inner->level),
                  .score = chain_score(is_static ? 80 : base_score(inner->level), proof->length),
                  .placement = proof->conclusion & 1 ? proof->conclusion / 2 : FS_NONE,
                  .group = has_cases(proof->plan) ? proof->plan.subject : FS_NONE,
                  .link_count = fs_proof_write(inner, proof, links),
                  .links = links},
        .length = proof->length,
    };
    if (inner->level) {
        lemmas->link_count += lemma.shown.link_count;
        adopt_lemmas(lemmas, inner->lemmas, links, lemma.shown.link_count);
    }
    fs_add_lemma(prover, trail, &lemma, eliminations, count);
    if (!lemmas->keeps_links) lemmas->link_count = links_before;
}

static void add_proofs(Prover *prover, Trail *trail, Prover *inner) {
    fs_prover_sort(inner);
    for (int i = 0; i < inner->proof_count; i++) add_proof(prover, trail, inner, &inner->proofs[i]);
}

bool fs_add_lemmas(Prover *prover, Trail *trail) {
    FsSolver *solver = prover->solver;
    if (is_stopped(solver) || fs_add_inner_patterns(prover, trail) || prover->level == 1) return false;
    Nesting *nesting = solver->scratch->nesting;
    Prover *inner = &nesting->inner;
    if (prover->level >= 4) {
        fs_prover_start(inner, prover->working, DYNAMIC, prover->level - 4);
        fs_prover_scan(inner);
        add_proofs(prover, trail, inner);
        return true;
    }

    fs_implications_find(&nesting->implications, prover->working);
    if (fs_add_inner_chains(prover, trail) || prover->level == 2) return prover->level == 2;
    int16_t groups[FS_GROUPS];
    int count = fs_forcing_groups(&nesting->implications, groups);
    if (!count) return true;
    fs_prover_start(inner, prover->working, STATIC, 0);
    for (int i = 0; i < count; i++) fs_prover_try(inner, cases_of(groups[i]));
    add_proofs(prover, trail, inner);
    return true;
}
