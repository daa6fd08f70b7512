// The chance of each berth and each cell.
//
// Ships are laid over the hits exactly. The rest are free, and their clashes
// are corrected for pair by pair. The prior is a mixture of ways to hide, and
// each part counts by the weight of its layouts that still fit, so the answers
// shift the balance within one game.

#pragma once

#include "cover.h"
#include "field.h"

// Favours a partial cover for each hit that it has explained, so that thinning
// compares like with like. Whole covers all get the same.
static const double HIT_BONUS = 5;

// One ship under the part of the prior at hand.
typedef struct {
    Berth *free_berths[BERTHS]; // those that cover no hit
    int free_count;
    double apart_from[SHIPS]; // the chance that it clears each other ship, both free
    double free_with[SHIPS];  // the weight of the layouts that leave both free
} Ship;

// One berth against each ship, under the part at hand.
typedef struct {
    double clashes[SHIPS];   // the chance of a clash, were that ship free and alone on the board
    double free_with[SHIPS]; // the weight of the layouts that use the berth and leave that ship free
} Pairing;

static double cell_chance[CELLS];
static double part_weights[PARTS][KINDS];
static Ship ships[SHIPS];
static Pairing pairings[BERTHS];
static Berth *laid_berths[BERTHS]; // those that cover a hit
static int laid_count;
static Field field;
static char near_hit[CELLS]; // hit, or next to a hit

static Pairing *pairing(const Berth *b) { return &pairings[b - berths]; }

static void start_prior(void) {
    for (int part = 0; part < PARTS; part++)
        for (int kind = 0; kind < KINDS; kind++) part_weights[part][kind] = exponential(prior[part].log_weights[kind]);
}

// Against one who has studied us, a berth without hits gains by this game's luck, and by lying near
// hits: few berths are left beside a wreck, so a ship there would be found last.
static double bias(const Berth *b) {
    return exponential(b->liking + PACKING * count_in(&b->zones[1], near_hit) / (b->length * b->length));
}

static void mark_near_hits(void) {
    for (int cell = 0; cell < CELLS; cell++)
        near_hit[cell] = is_hit[cell] || count_neighbours(cell, BESIDE, is_hit, 1) || count_neighbours(cell, DIAGONAL, is_hit, 1);
}

// Sorts the berths into laid and free ones and sets their shares. Returns the
// product of the weights that the shares are relative to.
static double split_berths(const double *weights, int apart) {
    double sums[SHIPS] = {0}, twins[SHIPS] = {0}, product = 1;
    laid_count = 0;
    for (int ship = 0; ship < SHIPS; ship++) ships[ship].free_count = 0;
    for (Berth *b = berths; b < berths + berth_count; b++) {
        Ship *s = &ships[b->ship];
        b->share = weights[b->kind];
        if (apart && count_in(&b->zones[1], is_hit) > b->hits) continue;
        if (b->hits > 0) {
            laid_berths[laid_count++] = b;
            memset(pairing(b), 0, sizeof(Pairing));
        } else {
            if (VARIATION > 0) b->share *= bias(b);
            s->free_berths[s->free_count++] = b;
            sums[b->ship] += b->share;
        }
    }
    for (int ship = SHIPS - 1; ship >= 0; ship--) {
        Ship *s = &ships[ship];
        twins[ship]++; // itself, and the later ships of its name
        if (earlier_twins[ship] != NONE) twins[earlier_twins[ship]] = twins[ship];
        if (s->free_count == 0) sums[ship] = 1;
        product *= sums[ship];
        for (int i = 0; i < s->free_count; i++) s->free_berths[i]->share *= 1 / sums[ship];
    }
    for (int i = 0; i < laid_count; i++) {
        Berth *b = laid_berths[i];
        b->share *= twins[b->ship] / sums[b->ship];
        for (int hit = 0; hit < b->hits; hit++) b->share *= HIT_BONUS;
    }
    return product;
}

// Notes each berth's chance of a clash with the ship in the field, and returns their mean.
static double note_clashes(Berth **list, int count, int other, int apart) {
    double mean = 0;
    for (int i = 0; i < count; i++) {
        double chance = weight_meeting(&field, &list[i]->zones[apart]);
        pairing(list[i])->clashes[other] = chance;
        mean += list[i]->share * chance;
    }
    return mean;
}

// Finds the ships that every cover lays, as wrecks are, and takes away their free berths, which no layout uses.
static void settle_ships(void) {
    int covers[SHIPS] = {0};
    for (const Cover *c = beam; c < beam + beam_size; c++)
        for (int i = 0; i < c->size; i++) covers[c->laid[i]->ship]++;
    for (int ship = 0; ship < SHIPS; ship++)
        if (covers[ship] == beam_size) ships[ship].free_count = 0;
}

static void weigh_clashes(int apart) {
    for (int other = 0; other < SHIPS; other++) {
        const Ship *o = &ships[other];
        if (o->free_count == 0) continue;
        clear_field(&field);
        for (int i = 0; i < o->free_count; i++) add_to_field(&field, o->free_berths[i], o->free_berths[i]->share);
        sum_field(&field);
        note_clashes(laid_berths, laid_count, other, apart);
        for (Ship *s = ships; s < ships + SHIPS; s++)
            if (s != o) s->apart_from[other] = spared(note_clashes(s->free_berths, s->free_count, other, apart));
    }
}

// Completes a cover with the ships that it leaves free, and credits its berths
// and those ships with the weight of the layouts, which it returns.
static double weigh_cover(const Cover *c, double scale) {
    int is_laid[SHIPS] = {0}, loose[SHIPS], loose_count = 0;
    double weight = c->weight * scale;
    for (int i = 0; i < c->size; i++) is_laid[c->laid[i]->ship] = 1;
    for (int ship = 0; ship < SHIPS; ship++) {
        if (is_laid[ship]) continue;
        if (ships[ship].free_count == 0) return 0;
        for (int i = 0; i < loose_count; i++) weight *= ships[ship].apart_from[loose[i]];
        for (int i = 0; i < c->size; i++) weight *= spared(pairing(c->laid[i])->clashes[ship]);
        loose[loose_count++] = ship;
    }
    for (int i = 0; i < c->size; i++) c->laid[i]->chance += weight;
    for (int j = 0; j < loose_count; j++) {
        for (int i = 0; i < c->size; i++) pairing(c->laid[i])->free_with[loose[j]] += weight;
        for (int i = 0; i < loose_count; i++) ships[loose[i]].free_with[loose[j]] += weight;
    }
    return weight;
}

// Shares the weight of the layouts that leave a ship free among its free
// berths, each by its chance of clashing with no other ship.
static void spread(int ship, int apart) {
    const Ship *s = &ships[ship];
    double weight = s->free_with[ship], also_free[SHIPS], sum = 0;
    if (weight == 0) return;
    for (int other = 0; other < SHIPS; other++) also_free[other] = other == ship ? 0 : s->free_with[other] / weight;
    clear_field(&field);
    for (int i = 0; i < laid_count; i++) {
        const Berth *b = laid_berths[i];
        if (b->hits < b->length) add_to_field(&field, b, pairing(b)->free_with[ship] / weight);
    }
    sum_field(&field);
    for (int i = 0; i < s->free_count; i++) {
        Berth *b = s->free_berths[i];
        double clear = spared(weight_meeting(&field, &b->zones[apart]));
        for (int other = 0; other < SHIPS; other++) clear *= 1 - also_free[other] * pairing(b)->clashes[other];
        // The floor keeps the weight somewhere when every berth seems blocked.
        b->share *= at_least(clear, 1e-9);
        sum += b->share;
    }
    for (int i = 0; i < s->free_count; i++) s->free_berths[i]->chance += s->free_berths[i]->share * (weight / sum);
}

// Adds to each berth the weight of a part's layouts that use it, and returns the weight of them all.
static double add_part(int part) {
    int apart = prior[part].apart;
    double scale = prior[part].scale * split_berths(part_weights[part], apart), total = 0;
    lay_covers(laid_berths, laid_count, apart);
    if (beam_size == 0) return 0;
    settle_ships();
    weigh_clashes(apart);
    for (Ship *s = ships; s < ships + SHIPS; s++) memset(s->free_with, 0, sizeof s->free_with);
    for (int i = 0; i < beam_size; i++) total += weigh_cover(&beam[i], scale);
    for (int ship = 0; ship < SHIPS; ship++) spread(ship, apart);
    return total;
}

// Sets the chance of every berth and cell. All are 0 if no layout seems to fit.
static void estimate(void) {
    double total = 0;
    if (VARIATION > 0) mark_near_hits();
    memset(cell_chance, 0, sizeof cell_chance);
    for (int i = 0; i < berth_count; i++) berths[i].chance = 0;
    for (int part = 0; part < PARTS; part++) total += add_part(part);
    for (Berth *b = berths; b < berths + berth_count && total > 0; b++) {
        b->chance /= total;
        for (int i = 0; i < b->length; i++) cell_chance[b->cells[i]] += b->chance;
    }
}
