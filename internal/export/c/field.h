// Weighted berths, held so that four look-ups give the weight of those that
// meet any rectangle.
//
// A berth meets a rectangle when it starts before the rectangle's end and does
// not end before its start, in rows and in columns. So a grid point has four
// sums: of the berths whose top-left, top-right, bottom-left and bottom-right
// cells lie above it and to its left.

#pragma once

#include "board.h"

typedef struct {
    double sums[ROWS + 1][COLUMNS + 1][4]; // by the grid points, which lie at the cells' corners
} Field;

static void clear_field(Field *f) { memset(f, 0, sizeof *f); }

static void add_to_field(Field *f, const Berth *b, double weight) {
    const Rectangle *r = &b->zones[0];
    f->sums[r->top + 1][r->left + 1][0] += weight;
    f->sums[r->top + 1][r->right][1] += weight;
    f->sums[r->bottom][r->left + 1][2] += weight;
    f->sums[r->bottom][r->right][3] += weight;
}

// Readies the field for look-ups, once every berth is added.
static void sum_field(Field *f) {
    for (int row = 1; row <= ROWS; row++) {
        double line[4] = {0};
        for (int column = 1; column <= COLUMNS; column++)
            for (int i = 0; i < 4; i++) {
                line[i] += f->sums[row][column][i];
                f->sums[row][column][i] = line[i] + f->sums[row - 1][column][i];
            }
    }
}

static double weight_meeting(const Field *f, const Rectangle *r) {
    return f->sums[r->bottom][r->right][0] - f->sums[r->bottom][r->left][1] - f->sums[r->top][r->right][2] +
           f->sums[r->top][r->left][3];
}

// Returns the chance of escaping a clash, without the residue that rounding leaves of a certain one.
static double spared(double clash_chance) { return clash_chance > 1 - 1e-12 ? 0 : 1 - clash_chance; }
