/* The C interface, used as a C program uses it. */
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <nqueens.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int attack_each_other(const uint32_t *columns, int n) {
    for (int a = 0; a < n; a++)
        for (int b = 0; b < a; b++)
            if (columns[a] == columns[b] || abs((int)columns[a] - (int)columns[b]) == a - b) return 1;
    return 0;
}

static void solves_and_verifies(void) {
    uint32_t *columns = malloc(1000000 * sizeof *columns);
    assert(nq_solve(500, NULL, columns, 500) == NQ_OK && !attack_each_other(columns, 500));
    assert(nq_solve(1000000, NULL, columns, 1000000) == NQ_OK && nq_verify(1000000, NULL, columns) == NQ_OK);
    columns[7] = columns[3];
    assert(nq_verify(1000000, NULL, columns) == NQ_INVALID && strstr(nq_last_error(), "attack"));
    assert(nq_solve(3, NULL, columns, 3) == NQ_NO_SOLUTION);
    free(columns);
}

static void honours_the_board(void) {
    NqOptions *options = nq_options_new();
    NqCount total;
    uint32_t columns[8], other[8] = {0, 4, 7, 5, 2, 6, 1, 3};
    assert(nq_count(12, NULL, &total) == NQ_OK && total.low == 14200 && total.high == 0);
    assert(nq_options_add_queen(options, 4, 1) == NQ_OK && nq_options_add_queen(options, 3, 3) == NQ_OK);
    assert(nq_options_set_seed(options, 7) == NQ_OK && nq_options_set_threads(options, 2) == NQ_OK);
    assert(nq_count(8, options, &total) == NQ_OK && total.low == 2);
    assert(nq_solve(8, options, columns, 8) == NQ_OK && columns[4] == 1 && columns[3] == 3);
    assert(nq_verify(8, options, other) == NQ_INVALID);
    assert(nq_options_add_blocked(options, 0, columns[0]) == NQ_OK);
    assert(nq_verify(8, options, columns) == NQ_INVALID);
    assert(nq_solve(4, options, columns, 8) == NQ_BAD_ARGUMENT && strstr(nq_last_error(), "off the"));
    nq_options_free(options);
}

static void *cancel_soon(void *token) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    nq_token_cancel(token);
    return NULL;
}

static void stops_and_leaves_the_buffer_alone(void) {
    NqOptions *options = nq_options_new();
    NqToken *token = nq_token_new();
    NqCount total = {7, 7};
    uint32_t columns[200] = {7};
    pthread_t canceller;
    assert(nq_options_set_strategy(options, "dfs") == NQ_OK && nq_options_set_timeout(options, 0.05) == NQ_OK);
    assert(nq_solve(200, options, columns, 200) == NQ_GAVE_UP && nq_count(30, options, &total) == NQ_GAVE_UP);
    assert(nq_options_set_timeout(options, 3600) == NQ_OK && nq_options_set_token(options, token) == NQ_OK);
    assert(pthread_create(&canceller, NULL, cancel_soon, token) == 0);
    assert(nq_solve(200, options, columns, 200) == NQ_CANCELLED);
    pthread_join(canceller, NULL);
    nq_token_free(token);
    assert(nq_count(30, options, &total) == NQ_CANCELLED && total.low == 7 && columns[0] == 7);
    nq_options_free(options);
}

static void refuses_bad_arguments(void) {
    NqOptions *options = nq_options_new();
    NqCount total;
    uint32_t columns[8];
    assert(nq_solve(0, NULL, columns, 8) == NQ_BAD_ARGUMENT && nq_solve(9, NULL, columns, 8) == NQ_BAD_ARGUMENT);
    assert(nq_solve(8, NULL, NULL, 8) == NQ_BAD_ARGUMENT && nq_verify(8, NULL, NULL) == NQ_BAD_ARGUMENT);
    assert(nq_count(33, NULL, &total) == NQ_BAD_ARGUMENT && nq_count(8, NULL, NULL) == NQ_BAD_ARGUMENT);
    assert(nq_options_set_strategy(options, "guess") == NQ_BAD_ARGUMENT && strstr(nq_last_error(), "restarts"));
    assert(nq_options_set_strategy(options, NULL) == NQ_BAD_ARGUMENT && nq_options_set_seed(NULL, 1) == NQ_BAD_ARGUMENT);
    assert(nq_options_set_timeout(options, -1) == NQ_BAD_ARGUMENT && nq_options_set_token(options, NULL) == NQ_BAD_ARGUMENT);
    nq_options_free(options);
    nq_options_free(NULL);
    nq_token_free(NULL);
}

int main(void) {
    solves_and_verifies();
    honours_the_board();
    stops_and_leaves_the_buffer_alone();
    refuses_bad_arguments();
    printf("the C interface of n-queens %s passes\n", nq_version());
}
