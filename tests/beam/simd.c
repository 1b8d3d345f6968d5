// Every SIMD width gives the same bits, so a picture does not depend on the processor or on a beam's neighbours.
#define SIMD_PLAIN
#include "beam/model/line_kernel.h"
#include "helpers.h"

enum { MAX_POINTS = 9 };

typedef struct solved_paths {
    line_batch batch;
    line_corner corners[LINE_BATCH][MAX_POINTS];
    int repeating;
} solved_paths;

static void every_simd_width_gives_the_same_bits(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (uint32_t points = 2; points <= MAX_POINTS; points++) {
        // Whole coordinates in a small cube bring repeats, straight corners and hairpins.
        float xyz[LINE_BATCH][3 * MAX_POINTS];
        for (size_t i = 0; i < LINE_BATCH * COUNT_OF(xyz[0]); i++) {
            xyz[i % LINE_BATCH][i / LINE_BATCH] = (float)(random_next(&seed) % 3);
        }
        solved_paths ways[3] = {0};
        for (solved_paths *way = ways; way < ways + COUNT_OF(ways); way++) {
            way->batch.point_count = points;
            for (int lane = 0; lane < LINE_BATCH; lane++) {
                line_batch_add(&way->batch, xyz[lane], (line_rounding){0.2f * (float)lane, 0.3f}, way->corners[lane]);
            }
        }
        for (int from = 0; from < LINE_BATCH; from += SIMD_WIDTH) {
            ways[0].repeating |= solve_paths(&ways[0].batch, from);
        }
        ways[1].repeating = line_solve(&ways[1].batch, false);
        ways[2].repeating = line_solve(&ways[2].batch, processor_has_avx2());
        for (size_t way = 1; way < COUNT_OF(ways); way++) {
            assert_int_equal(ways[way].repeating, ways[0].repeating);
            assert_memory_equal(ways[way].corners, ways[0].corners, sizeof ways[0].corners);
            assert_memory_equal(ways[way].batch.length, ways[0].batch.length, sizeof ways[0].batch.length);
        }
        for (int lane = 0; lane < LINE_BATCH; lane++) {
            uint32_t kept = points;
            line_clean_points(xyz[lane], &kept, NULL, ways[0].corners[lane]);
            assert_int_equal(ways[0].repeating >> lane & 1, kept < points);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_simd_width_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
