// The fleet that we hide.
//
// A fleet has a weight for each of its berths, and for some terms that count
// how the ships lie together. The draw starts from a uniform fleet and moves
// one ship at a time, by the rule of Metropolis.

#pragma once

#include <stdlib.h>

#include "board.h"
#include "random.h"

enum {
    // What is counted over pairs of ships.
    SIDE_BY_SIDE = 0,
    MEETING, // if only at a corner
    PARALLEL,
    DISTANCE, // the rows and columns between their middles, in tens
    PAIR_TERMS,

    // The pairs with the first ship count apart: it is the shortest, and mostly the last to be found.
    OTHER_PAIRS = 0,
    FIRST_PAIRS = PAIR_TERMS,
    SPACE = 2 * PAIR_TERMS, // the cells that are a ship's or next to one, in tens
    TERMS
};

static const Berth *fleet[SHIPS];

// Of two ships that meet, those that do so only at a corner share no row and no column.
static int side_by_side(const Berth *a, const Berth *b) {
    const Rectangle *r = &a->zones[0], *s = &b->zones[0];
    return clash(a, b, 1) && ((r->top < s->bottom && s->top < r->bottom) || (r->left < s->right && s->left < r->right));
}

static void count_pair(double *terms, const Berth *a, const Berth *b) {
    const Rectangle *r = &a->zones[0], *s = &b->zones[0];
    terms[SIDE_BY_SIDE] += side_by_side(a, b);
    terms[MEETING] += clash(a, b, 1);
    terms[PARALLEL] += a->vertical == b->vertical && a->length > 1 && b->length > 1;
    terms[DISTANCE] += abs(r->top + r->bottom - s->top - s->bottom) / 20.0;
    terms[DISTANCE] += abs(r->left + r->right - s->left - s->right) / 20.0;
}

static int count_space(void) {
    unsigned rows[ROWS] = {0}; // a bit for each column
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
        const Rectangle *r = &fleet[ship]->zones[1];
        for (int row = r->top; row < r->bottom; row++) rows[row] |= (1u << r->right) - (1u << r->left);
    }
    for (int row = 0; row < ROWS; row++)
        for (; rows[row]; rows[row] &= rows[row] - 1) count++;
    return count;
}

static double fleet_log_weight(void) {
    double terms[TERMS] = {0}, sum = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
        sum += hiding.log_weights[fleet[ship]->kind];
        for (int other = 0; other < ship; other++)
            count_pair(terms + (other == 0 ? FIRST_PAIRS : OTHER_PAIRS), fleet[ship], fleet[other]);
    }
    terms[SPACE] = count_space() / 10.0;
    for (int term = 0; term < TERMS; term++) sum += terms[term] * fleet_log_weights[term];
    return sum;
}

// A fleet must have no clash, and may have to huddle: to have some pairs side by side.
static int fleet_is_allowed(void) {
    int pairs = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        for (int other = 0; other < ship; other++) {
            if (clash(fleet[ship], fleet[other], hiding.apart)) return 0;
            if (pairs < LEAST_PAIRS) pairs += side_by_side(fleet[ship], fleet[other]);
        }
    return pairs >= LEAST_PAIRS;
}

static const Berth *random_berth(int ship) {
    return first_berth[ship] + (int)(random_share() * (double)(first_berth[ship + 1] - first_berth[ship]));
}

// Draws a uniform fleet or, where the ships hardly ever fit by chance, takes the one that export found.
static void start_fleet(void) {
    for (int attempt = 0; attempt < 20000; attempt++) {
        for (int ship = 0; ship < SHIPS; ship++) fleet[ship] = random_berth(ship);
        if (fleet_is_allowed()) return;
    }
    for (int ship = 0; ship < SHIPS; ship++) fleet[ship] = first_berth[ship] + spare_fleet[ship];
}

static void draw_fleet(void) {
    start_fleet();
    double before = fleet_log_weight();
    for (int step = 0; step < HIDING_SWEEPS * SHIPS; step++) {
        int ship = step % SHIPS;
        const Berth *from = fleet[ship];
        fleet[ship] = random_berth(ship);
        if (fleet_is_allowed()) {
            double after = fleet_log_weight();
            if (random_share() < exponential(after - before)) {
                before = after;
                continue;
            }
        }
        fleet[ship] = from;
    }
}

static void hide(void) {
    start_random(FOR_FLEET);
    draw_fleet();
}
