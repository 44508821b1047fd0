#ifndef NQUEENS_H
#define NQUEENS_H

/* Made by cbindgen from bindings/c/src. To update it: UPDATE_HEADER=1 cargo test -p n-queens-c */

#include <stddef.h>
#include <stdint.h>

/**
 * How a call ended. Negative values are errors. Later releases may add values.
 */
typedef enum NqStatus {
  /**
   * Solved, counted, listed, sampled or valid.
   */
  NQ_OK = 0,
  /**
   * It is proven that the board has no solution.
   */
  NQ_NO_SOLUTION = 1,
  /**
   * The columns are not a solution.
   */
  NQ_INVALID = 2,
  /**
   * The time or the budget of work ran out. The board may or may not have a solution.
   */
  NQ_GAVE_UP = 3,
  /**
   * The token was cancelled.
   */
  NQ_CANCELLED = 4,
  /**
   * An argument is out of range, or NULL where it may not be.
   */
  NQ_BAD_ARGUMENT = -1,
  /**
   * The work needs more memory than the process can have.
   */
  NQ_NO_MEMORY = -2,
  /**
   * The system refused something else, such as a thread.
   */
  NQ_SYSTEM_ERROR = -3,
  /**
   * A fault in the library.
   */
  NQ_INTERNAL_ERROR = -4,
} NqStatus;

/**
 * The settings of a call, and its board's given queens and blocked squares. NULL stands for the defaults. Calls on
 * several threads may share one, while nothing changes it.
 */
typedef struct NqOptions NqOptions;

/**
 * A flag that stops the calls whose options hold it.
 */
typedef struct NqToken NqToken;

/**
 * A count of 128 bits: `high` times 2^64, plus `low`. `high` is 0 for every N up to 28.
 */
typedef struct NqCount {
  /**
   * The lower 64 bits.
   */
  uint64_t low;
  /**
   * The upper 64 bits.
   */
  uint64_t high;
} NqCount;

/**
 * Receives a solution's `n` columns, which last until it returns, and the caller's `context`. It runs on the calling
 * thread, and returns 0 to go on or anything else to stop. It must not throw or `longjmp`.
 */
typedef int (*NqVisitor)(const uint32_t *columns, uint32_t n, void *context);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The version of the library, as static text.
 */
const char *nq_version(void);

/**
 * Finds a solution of `n` rows, and writes each row's column, from 0, to `columns`. That is left as it was unless the
 * status is `NQ_OK`. The search never falls back on the construction: for that, set the strategy "construct".
 *
 * # Safety
 * `options` is NULL or live, and `columns` has room for `capacity` values.
 */
enum NqStatus nq_solve(uint32_t n, const struct NqOptions *options, uint32_t *columns, size_t capacity);

/**
 * Counts the solutions of `n` rows. `total` is left as it was unless the status is `NQ_OK`.
 *
 * # Safety
 * `options` is NULL or live, and `total` can be written.
 */
enum NqStatus nq_count(uint32_t n, const struct NqOptions *options, struct NqCount *total);

/**
 * Counts until `limit` solutions are found, and writes the smaller of `limit` and the count to `total`. The board may
 * have any size. A limit of 2 tells whether a puzzle has exactly one solution.
 *
 * # Safety
 * As for `nq_count`.
 */
enum NqStatus nq_count_up_to(uint32_t n, const struct NqOptions *options, uint64_t limit, struct NqCount *total);

/**
 * Checks `n` columns against the rules, and against the given queens and blocked squares of `options`. After
 * `NQ_INVALID`, `nq_last_error` names the queens at fault.
 *
 * # Safety
 * `options` is NULL or live, and `columns` holds `n` values.
 */
enum NqStatus nq_verify(uint32_t n, const struct NqOptions *options, const uint32_t *columns);

/**
 * Passes each solution of `n` rows to `visit`, in the order of `nq_options_set_order`. It searches only a little ahead.
 *
 * Returns `NQ_OK` after the last one or when `visit` stops, and `NQ_NO_SOLUTION` if there is none. After any other
 * status, the solutions so far are right, but there may be more.
 *
 * # Safety
 * `options` is NULL or live, and `visit` may be called with `context`.
 */
enum NqStatus nq_list(uint32_t n, const struct NqOptions *options, NqVisitor visit, void *context);

/**
 * Draws `count` independent solutions of `n` rows, with replacement, each as likely as any other, and passes them to
 * `visit`. The same seed gives the same ones on any number of threads. `count` is at least 1.
 *
 * The status is as for `nq_list`, and is also `NQ_GAVE_UP` on a board on which the samples cannot get near uniform.
 * With `NQ_OK`, `is_exact` gets 1 if they are exactly uniform, and 0 if they are nearly so.
 *
 * # Safety
 * As for `nq_list`, and `is_exact` is NULL or can be written.
 */
enum NqStatus nq_sample(uint32_t n,
                        const struct NqOptions *options,
                        uint64_t count,
                        NqVisitor visit,
                        void *context,
                        int *is_exact);

/**
 * New options: an empty board, the race, all cores, no limit. Free them with `nq_options_free`.
 */
struct NqOptions *nq_options_new(void);

/**
 * Frees options. NULL is allowed.
 */
void nq_options_free(struct NqOptions *options);

/**
 * Gives a queen. Rows and columns count from 0. A square off the board is refused by the call that uses it.
 */
enum NqStatus nq_options_add_queen(struct NqOptions *options, uint32_t row, uint32_t column);

/**
 * Blocks a square.
 */
enum NqStatus nq_options_add_blocked(struct NqOptions *options, uint32_t row, uint32_t column);

/**
 * Sets the strategy: "race", "restarts", "belief", "local", "domain", "bounded", "dfs", "genetic", "naive" or
 * "construct".
 *
 * # Safety
 * `name` is NULL or a C string.
 */
enum NqStatus nq_options_set_strategy(struct NqOptions *options, const char *name);

/**
 * Sets the order of `nq_list`: "lexicographic", which is the default, or "any", which is far quicker on a large or
 * tight board.
 *
 * # Safety
 * `name` is NULL or a C string.
 */
enum NqStatus nq_options_set_order(struct NqOptions *options, const char *name);

/**
 * Seeds the random choices. On one thread, the same seed gives the same answer.
 */
enum NqStatus nq_options_set_seed(struct NqOptions *options, uint64_t seed);

/**
 * Sets the threads. A number outside 1 to 4,096 is refused by the call that uses it.
 */
enum NqStatus nq_options_set_threads(struct NqOptions *options, size_t threads);

/**
 * Makes each call give up after this many seconds.
 */
enum NqStatus nq_options_set_timeout(struct NqOptions *options, double seconds);

/**
 * Makes calls stop when `token` is cancelled. The options keep what they need, so either may be freed first.
 */
enum NqStatus nq_options_set_token(struct NqOptions *options, const struct NqToken *token);

/**
 * A new token. Free it with `nq_token_free`.
 */
struct NqToken *nq_token_new(void);

/**
 * Cancels a token for good. It is one atomic store, so any thread or signal handler may call it. NULL is allowed.
 */
void nq_token_cancel(const struct NqToken *token);

/**
 * Frees a token. NULL is allowed.
 */
void nq_token_free(struct NqToken *token);

/**
 * Why this thread's latest call ended in an error or in `NQ_INVALID`. The text lasts until its next such call.
 */
const char *nq_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NQUEENS_H */
