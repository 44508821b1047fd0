/* Prints the mean seconds of a call, given N and the calls. bindings/python/benches/speed.py builds and runs it. */
#include <nqueens.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_ROWS = 1000000 };
static uint32_t columns[MOST_ROWS];

int main(int count, char **arguments) {
    if (count != 3) return 2;
    int n = atoi(arguments[1]), calls = atoi(arguments[2]);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int call = 0; call < calls; call++)
        if (nq_solve(n, NULL, columns, MOST_ROWS) != NQ_OK) return 1;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%e\n", (end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9) / calls);
}
