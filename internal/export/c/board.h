// The cells of the board, and the ways to lay the ships on it.

#pragma once

#include "numbers.h"
#include "settings.h"

enum { NONE = -1 };

// A rectangle of cells. Its bottom row and right column are the first outside it.
typedef struct {
    int top, left, bottom, right;
} Rectangle;

// A berth is one way to lay one ship.
typedef struct {
    int ship, length, vertical;
    int cells[LONGEST];
    Rectangle zones[2]; // its own cells, and those with every cell that touches them
    int kind;           // its place in a table of weights
    int hits;           // how many of its cells are hit
    double liking;      // what this game's luck adds to the logarithm of its weight
    double chance;      // that the ship lies here, by the latest estimate
    double share;       // its weight under one part of the prior, relative to its ship's free berths
} Berth;

// Every berth: ship by ship, horizontal before vertical, and then in reading order.
static Berth all_berths[BERTHS];
static const Berth *first_berth[SHIPS + 1]; // of each ship, and then the end of them all

// Counts the cells between a span of a row or column and the nearer edge.
static int from_edge(int start, int length, int extent) { return smaller(start, extent - length - start); }

static int overlap(const Rectangle *a, const Rectangle *b) {
    return a->top < b->bottom && b->top < a->bottom && a->left < b->right && b->left < a->right;
}

static int holds(const Rectangle *r, int cell) {
    int row = cell / COLUMNS, column = cell % COLUMNS;
    return row >= r->top && row < r->bottom && column >= r->left && column < r->right;
}

// Tells whether two ships may not lie together. With apart set they may not even touch.
static int clash(const Berth *a, const Berth *b, int apart) { return overlap(&a->zones[apart], &b->zones[0]); }

// Berths are of one kind if they are as long, and their sides and their ends as far from
// an edge, up to DEEPEST cells. Kinds are numbered as they are first met.
static int kind_of(const Berth *b) {
    static int keys[KINDS];
    const Rectangle *r = &b->zones[0];
    int side = from_edge(r->top, r->bottom - r->top, ROWS), end = from_edge(r->left, r->right - r->left, COLUMNS);
    if (b->vertical || (b->length == 1 && end < side)) {
        int other = side;
        side = end;
        end = other;
    }
    int spans_board = b->length == (b->vertical ? ROWS : COLUMNS), kind = 0;
    int key = ((b->length * 2 + spans_board) * (DEEPEST + 1) + smaller(side, DEEPEST)) * (DEEPEST + 1) + smaller(end, DEEPEST);
    while (keys[kind] != 0 && keys[kind] != key) kind++;
    keys[kind] = key;
    return kind;
}

static void shape_berth(Berth *b, int row, int column) {
    int rows = b->vertical ? b->length : 1, columns = b->vertical ? 1 : b->length;
    for (int i = 0; i < b->length; i++) b->cells[i] = row * COLUMNS + column + i * (b->vertical ? (int)COLUMNS : 1);
    for (int margin = 0; margin < 2; margin++) {
        Rectangle *zone = &b->zones[margin];
        zone->top = larger(row - margin, 0);
        zone->left = larger(column - margin, 0);
        zone->bottom = smaller(row + rows + margin, ROWS);
        zone->right = smaller(column + columns + margin, COLUMNS);
    }
    b->kind = kind_of(b);
}

static void list_all_berths(void) {
    Berth *b = all_berths;
    first_berth[0] = b;
    for (int ship = 0; ship < SHIPS; ship++) {
        int length = ship_lengths[ship];
        // A ship of one cell counts once, as horizontal.
        for (int vertical = 0; vertical < smaller(length, 2); vertical++)
            for (int cell = 0; cell < CELLS; cell++) {
                int row = cell / COLUMNS, column = cell % COLUMNS;
                if (vertical ? row + length > ROWS : column + length > COLUMNS) continue;
                b->ship = ship;
                b->length = length;
                b->vertical = vertical;
                shape_berth(b++, row, column);
            }
        first_berth[ship + 1] = b;
    }
}

// Counts the marked cells in a rectangle.
static int count_in(const Rectangle *r, const char *marks) {
    int count = 0;
    for (int row = r->top; row < r->bottom; row++)
        for (int column = r->left; column < r->right; column++) count += marks[row * COLUMNS + column];
    return count;
}

// The steps from a cell to its neighbours.
enum { BESIDE = 1, DIAGONAL = 2 };

// Counts the neighbours of one sort whose mark has the value.
static int count_neighbours(int cell, int steps, const char *marks, int value) {
    int count = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++) {
            int row = cell / COLUMNS + down, column = cell % COLUMNS + across;
            if (down * down + across * across == steps && from_edge(row, 1, ROWS) >= 0 && from_edge(column, 1, COLUMNS) >= 0)
                count += marks[row * COLUMNS + column] == value;
        }
    return count;
}
