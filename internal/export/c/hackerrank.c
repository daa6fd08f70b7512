// The fast engine as a player of HackerRank's Battleship and battleship1p: one
// move a process. The board tells all that it needs, so it keeps no file.

#include <stdio.h>

#include "aim.h"
#include "drawn.h"
#include "hide.h"

static void print_cell(int cell, const char *rest) { printf("%d %d%s", cell / COLUMNS, cell % COLUMNS, rest); }

static void lay_fleet(void) {
    hide();
    for (int ship = 0; ship < SHIPS; ship++) {
        const Berth *b = fleet[ship];
        if (b->length > 1) print_cell(b->cells[0], ":");
        print_cell(b->cells[b->length - 1], "\n");
    }
}

int main(void) {
    list_all_berths();
    start_firing();
    if (read_board())
        print_cell(aim(), "\n");
    else
        lay_fleet();
    return 0;
}
