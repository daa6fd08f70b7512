// One shot, from the position to a cell.

#pragma once

#include "random.h"
#include "score.h"
#include "witness.h"

// Gives the prior a random liking for each cell, before the first shot. Noise in
// the scores only swaps near ties, but this moves the whole order of the hunt.
static void vary_prior(void) {
    double likings[CELLS];
    for (int cell = 0; cell < CELLS; cell++) likings[cell] = VARIATION * (2 * random_share() - 1);
    for (Berth *b = all_berths; b < all_berths + BERTHS; b++) {
        double sum = 0;
        for (int i = 0; i < b->length; i++) sum += likings[b->cells[i]];
        b->liking = sum / square_root(b->length);
    }
}

static void start_firing(void) {
    start_random(FOR_SHOTS);
    start_prior();
    if (VARIATION > 0) vary_prior();
    start_position();
}

// Picks a shot without odds: on a layout that fits if one is found, and then
// beside hits, or else on one colour of a checkerboard.
static int guess(void) {
    int choice = 0, best = -1;
    find_witness(NONE, 50 * PROOF_STEPS);
    for (int cell = 0; cell < CELLS; cell++) {
        int worth = 2 * count_neighbours(cell, BESIDE, is_hit, 1) + (cell / COLUMNS + cell % COLUMNS) % 2;
        for (int ship = 0; ship < SHIPS; ship++)
            if (witness[ship] && holds(&witness[ship]->zones[0], cell)) worth += CELLS;
        if (!tried[cell] && worth > best) {
            best = worth;
            choice = cell;
        }
    }
    return choice;
}

// Returns the best candidate that some layout covers. Noise settles near ties,
// so that no fixed layout can exploit one order of shots. Whatever the answers
// were, the result is an untried cell, as long as one is left.
static int aim(void) {
    score_candidates();
    for (int i = 0; i < candidate_count; i++) candidates[i].score += JITTER * random_share();
    while (candidate_count > 0) {
        Candidate *best = candidates;
        for (Candidate *c = candidates; c < candidates + candidate_count; c++)
            if (c->score > best->score) best = c;
        if (find_witness(best->cell, PROOF_STEPS)) return best->cell;
        *best = candidates[--candidate_count];
    }
    return guess();
}
