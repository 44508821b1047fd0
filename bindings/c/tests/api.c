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

/* The solutions that a visitor has seen, up to the number at which it stops. */
typedef struct {
    int count, most;
    uint32_t columns[100][40];
} Seen;

static int keep(const uint32_t *columns, uint32_t n, void *context) {
    Seen *seen = context;
    assert(!attack_each_other(columns, (int)n));
    memcpy(seen->columns[seen->count++], columns, n * sizeof *columns);
    return seen->count == seen->most;
}

static int all_differ(const Seen *seen) {
    for (int a = 0; a < seen->count; a++)
        for (int b = 0; b < a; b++)
            if (!memcmp(seen->columns[a], seen->columns[b], sizeof seen->columns[a])) return 0;
    return 1;
}

static void lists_and_counts_up_to_a_limit(void) {
    NqOptions *options = nq_options_new();
    NqCount total;
    Seen all = {.most = 100}, some = {.most = 5}, none = {.most = 1};
    uint32_t first[8] = {0, 4, 7, 5, 2, 6, 1, 3};
    assert(nq_list(8, NULL, keep, &all) == NQ_OK && all.count == 92 && all_differ(&all));
    assert(!memcmp(all.columns[0], first, sizeof first));
    assert(nq_list(3, NULL, keep, &none) == NQ_NO_SOLUTION && none.count == 0);
    assert(nq_options_set_order(options, "any") == NQ_OK && nq_options_add_queen(options, 0, 0) == NQ_OK);
    assert(nq_list(40, options, keep, &some) == NQ_OK && some.count == 5 && all_differ(&some));
    assert(some.columns[4][0] == 0);
    assert(nq_count_up_to(100, options, 2, &total) == NQ_OK && total.low == 2 && total.high == 0);
    assert(nq_count_up_to(8, options, 50, &total) == NQ_OK && total.low == 4);
    nq_options_free(options);
}

static void samples(void) {
    NqOptions *options = nq_options_new();
    Seen once = {.most = 100}, again = {.most = 100}, none = {.most = 1};
    int is_exact = 7;
    assert(nq_sample(3, NULL, 1, keep, &none, &is_exact) == NQ_NO_SOLUTION && is_exact == 7);
    assert(nq_options_set_seed(options, 5) == NQ_OK && nq_options_set_threads(options, 1) == NQ_OK);
    assert(nq_sample(14, options, 20, keep, &once, &is_exact) == NQ_OK && is_exact == 1);
    assert(once.count == 20 && all_differ(&once) && nq_options_set_threads(options, 3) == NQ_OK);
    assert(nq_sample(14, options, 20, keep, &again, NULL) == NQ_OK && !memcmp(&once, &again, sizeof once));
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
    Seen seen = {.most = 100};
    assert(nq_list(30, options, keep, &seen) == NQ_CANCELLED);
    assert(nq_sample(30, options, 1, keep, &seen, NULL) == NQ_CANCELLED && seen.count == 0);
    nq_options_free(options);
}

static void refuses_bad_arguments(void) {
    NqOptions *options = nq_options_new();
    NqCount total;
    uint32_t columns[8];
    assert(nq_solve(0, NULL, columns, 8) == NQ_BAD_ARGUMENT && nq_solve(9, NULL, columns, 8) == NQ_BAD_ARGUMENT);
    assert(nq_solve(8, NULL, NULL, 8) == NQ_BAD_ARGUMENT && nq_verify(8, NULL, NULL) == NQ_BAD_ARGUMENT);
    assert(nq_count(33, NULL, &total) == NQ_BAD_ARGUMENT && nq_count(8, NULL, NULL) == NQ_BAD_ARGUMENT);
    assert(nq_list(8, NULL, NULL, NULL) == NQ_BAD_ARGUMENT && nq_sample(8, NULL, 0, keep, NULL, NULL) == NQ_BAD_ARGUMENT);
    assert(nq_options_set_order(options, "best") == NQ_BAD_ARGUMENT && nq_count_up_to(8, NULL, 2, NULL) == NQ_BAD_ARGUMENT);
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
    lists_and_counts_up_to_a_limit();
    samples();
    stops_and_leaves_the_buffer_alone();
    refuses_bad_arguments();
    printf("the C interface of n-queens %s passes\n", nq_version());
}
