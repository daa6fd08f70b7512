// The learned score of each cell worth a thought.
//
// The likeliest cell is not the best: the last ship found sets the length of a
// game, so a shot should also leave few others needed to find it. A cell scores
// a weighted sum of its traits, and a small network sets the weights from the
// stage of the game.

#pragma once

#include "traits.h"

typedef struct {
    int cell;
    double score;
} Candidate;

static Candidate candidates[CELLS];
static int candidate_count;

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

// The network holds each hidden unit and then each output, as a bias followed
// by a weight for each unit of the layer before.
static void weigh_traits(const double *stage, double *weights) {
    const double *unit = network;
    double hidden[HIDDEN_UNITS];
    for (int i = 0; i < HIDDEN_UNITS; i++, unit += 1 + STAGE_SIZE) {
        double sum = *unit + dot(stage, unit + 1, STAGE_SIZE);
        hidden[i] = sum / square_root(1 + sum * sum);
    }
    for (int i = 0; i < TRAITS; i++, unit += 1 + HIDDEN_UNITS) weights[i] = *unit + dot(hidden, unit + 1, HIDDEN_UNITS);
}

static void score_by_network(void) {
    double stage[STAGE_SIZE], weights[TRAITS], traits[TRAITS];
    read_stage(stage);
    prepare_traits();
    weigh_traits(stage, weights);
    for (Candidate *c = candidates; c < candidates + candidate_count; c++) {
        describe_odds(traits, c->cell);
        describe_hunt(traits, c->cell);
        describe_place(traits, c->cell);
        c->score = dot(weights, traits, TRAITS);
    }
}

// Lists the candidates in reading order, none if no layout seems to fit. A
// certain hit stands alone: it must be fired anyway, and may tell something.
static void score_candidates(void) {
    estimate();
    int by_network = HAS_NETWORK && (SHORTEST > 1 || leave_singles());
    likeliest = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (is_open(cell)) likeliest = at_least(likeliest, cell_chance[cell]);
    candidate_count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!is_open(cell) || cell_chance[cell] < LEAST_SHARE * likeliest) continue;
        // At this scale a unit of score is a hundredth of the best chance.
        Candidate candidate = {cell, 100 * cell_chance[cell] / likeliest};
        if (cell_chance[cell] > CERTAIN) {
            candidate.score = 0;
            candidates[0] = candidate;
            candidate_count = 1;
            return;
        }
        candidates[candidate_count++] = candidate;
    }
    if (by_network) score_by_network();
}
