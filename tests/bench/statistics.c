#include "support/check.h"

#include "bench/statistics.h"

static timing summarise(const double *host_ms, size_t count, double repeats)
{
    samples taken = {0};
    for (size_t i = 0; i < count; i++) {
        assert_true(samples_add(&taken, &(step_times){.frame_ms = -1, .host_ms = host_ms[i]}, 1));
    }
    timing summary = samples_summarise(&taken, offsetof(step_times, host_ms), repeats);
    samples_free(&taken);
    return summary;
}

static void one_stall_moves_only_the_worst_time(void **state)
{
    (void)state;
    timing summary = summarise((const double[]){5, 1000, 3, 4, 2}, 5, 1);
    assert_true(summary.median_ms == 4);
    assert_true(summary.spread == (5.0 - 3.0) / 2 / 4);
    assert_true(summary.worst_ms == 1000);
}

static void an_even_count_has_its_median_between_the_middle_two(void **state)
{
    (void)state;
    assert_true(summarise((const double[]){8, 1, 2, 4}, 4, 1).median_ms == 3);
}

static void repeats_divide_times_and_not_the_spread(void **state)
{
    (void)state;
    timing summary = summarise((const double[]){100, 200, 300}, 3, 100);
    assert_true(summary.median_ms == 2 && summary.worst_ms == 3 && summary.spread == 0.25);
}

static void a_single_step_has_no_spread(void **state)
{
    (void)state;
    timing summary = summarise((const double[]){7}, 1, 1);
    assert_true(summary.median_ms == 7 && summary.spread == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_stall_moves_only_the_worst_time),
        cmocka_unit_test(an_even_count_has_its_median_between_the_middle_two),
        cmocka_unit_test(repeats_divide_times_and_not_the_spread),
        cmocka_unit_test(a_single_step_has_no_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
