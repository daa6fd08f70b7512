// Follows the joined bot, in place of its main, and prints what it thinks.
//
//     new              starts a game
//     shot CELL ROUND  takes in a shot, with the words of MindCoding's judge
//     board BOARD      takes in HackerRank's board, if DRAWN
//     aim              prints its shot at once
//     scores           prints a line of the candidates: cell, score, cell, score...
//     fleets N         prints N lines, each a fleet that it hides: its places in all_berths, and its log-weight
//     numbers          prints lines of x, its root, its logarithm, and the exponentials of x and -x up to 30

int main(void) {
    char request[16];
    int count;
    list_all_berths();
    start_random(FOR_FLEET);
    while (scanf("%15s", request) == 1) {
        if (strcmp(request, "new") == 0) start_firing();
#if DRAWN
        if (strcmp(request, "board") == 0) read_board();
#else
        int cell;
        long theirs[2];
        if (strcmp(request, "shot") == 0 && scanf("%d", &cell) == 1) observe(cell, hear_round(theirs));
#endif
        if (strcmp(request, "aim") == 0) {
            printf("%d\n", aim());
            fflush(stdout);
        }
        if (strcmp(request, "scores") == 0) {
            score_candidates();
            for (int i = 0; i < candidate_count; i++) printf("%d %.17g ", candidates[i].cell, candidates[i].score);
            printf("\n");
        }
        if (strcmp(request, "fleets") == 0 && scanf("%d", &count) == 1)
            while (count-- > 0) {
                draw_fleet();
                for (int ship = 0; ship < SHIPS; ship++) printf("%d ", (int)(fleet[ship] - all_berths));
                printf("%.17g\n", fleet_log_weight());
            }
        if (strcmp(request, "numbers") == 0)
            for (double x = 1e-30; x < 1e30; x *= 1.37)
                printf("%.17g %.17g %.17g %.17g %.17g\n", x, square_root(x), logarithm(x), exponential(at_most(x, 30)), exponential(-at_most(x, 30)));
    }
}
