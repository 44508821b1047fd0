/* Prints the mean seconds of solving a million rows. bindings/python/benches/speed.py builds and runs it. */
#include <nqueens.h>
#include <stdio.h>
#include <time.h>

enum { N = 1000000, CALLS = 20 };
static uint32_t columns[N];

int main(void) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int call = 0; call < CALLS; call++)
        if (nq_solve(N, NULL, columns, N) != NQ_OK) return 1;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n", (end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9) / CALLS);
}
