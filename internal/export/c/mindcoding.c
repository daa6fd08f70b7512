// The fast engine as a player of MindCoding's judge: one game a process.

#include <signal.h>

#include "aim.h"
#include "hide.h"
#include "listen.h"

static char afloat[CELLS]; // our cells that are not yet hit

// Prints a cell and the rest of its line, or ends the program if nobody listens.
static void print_move(int cell, const char *rest) {
    printf("%d %d%s\n", cell / COLUMNS + 1, cell % COLUMNS + 1, rest);
    if (fflush(stdout) != 0) exit(0);
}

static void lay_fleet(void) {
    hide();
    for (int ship = 0; ship < SHIPS; ship++) {
        const Berth *b = fleet[ship];
        print_move(b->cells[0], b->vertical ? " 1" : " 0");
        for (int i = 0; i < b->length; i++) afloat[b->cells[i]] = 1;
    }
}

// Fires until WINNER. Where the game seems to be over, the judge gets a moment to say so.
static void fight(void) {
    int sought = FLEET_CELLS, waited = 0;
    start_firing();
    while (shot_count < CELLS) {
        if (!waited && (sought == 0 || !memchr(afloat, 1, CELLS))) {
            await_word(0);
            waited = 1;
        }
        long theirs[2];
        int target = aim();
        print_move(target, "");
        int answer = hear_round(theirs);
        observe(target, answer);
        sought -= answer != MISS;
        if (theirs[0] >= 1 && theirs[0] <= ROWS && theirs[1] >= 1 && theirs[1] <= COLUMNS)
            afloat[(theirs[0] - 1) * COLUMNS + theirs[1] - 1] = 0;
    }
    await_word(0); // leaving before WINNER could break the judge's pipe
}

int main(void) {
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN);
#endif
    setvbuf(stdin, 0, _IONBF, 0); // or poll would not see what a buffer holds
    list_all_berths();
    lay_fleet();
    fight();
    return 0;
}
