// Seeded points on a jittered grid (Cook, "Stochastic Sampling in Computer Graphics", 1986). Each square hashes its
// own coordinates, so its point does not depend on the chunks.
//
// Games save their ids and places, so these are as fixed as the noise.
#include <math.h>

#include "base/placement.h"
#include "terrain/model/sampler.h"

enum { SCATTER_SQUARE_LIMIT = 1024 };
// The random numbers of a square.
enum { DRAW_CHANCE, DRAW_X, DRAW_Z, DRAW_RANDOM };

// A Taylor series, for 0 to 90 degrees: C libraries differ in the last bit, and a tree must stand on every machine.
static double exact_cosine(double degrees)
{
    double square = degrees * RADIANS_PER_DEGREE * degrees * RADIANS_PER_DEGREE;
    double sum = 1;
    for (int power = 22; power > 0; power -= 2) {
        sum = 1 - sum * square / (power * (power - 1));
    }
    return sum;
}

static double draw(uint64_t square_key, int which)
{
    return noise_fraction(noise_hash(square_key, which));
}

// Gives the square's point but for its height and normal. False if it has none.
static bool place_point(const tsz_terrain_scatter_desc *desc, uint64_t key, int64_t x, int64_t z,
                        tsz_terrain_point *point)
{
    uint64_t square_key = noise_hash(noise_hash(key, z), x);
    point->id = noise_mix(key ^ ((uint64_t)z << 32 | (uint32_t)x));
    point->position[0] = ((double)x + (0.5 + desc->jitter * (draw(square_key, DRAW_X) - 0.5))) * desc->spacing;
    point->position[2] = ((double)z + (0.5 + desc->jitter * (draw(square_key, DRAW_Z) - 0.5))) * desc->spacing;
    point->random = draw(square_key, DRAW_RANDOM);
    return draw(square_key, DRAW_CHANCE) < desc->chance;
}

tsz_status sampler_scatter(owner *owner, height_sampler *sampler, chunk_key key, const tsz_terrain_scatter_desc *desc,
                           tsz_terrain_point *points, uint32_t capacity, uint32_t *count)
{
    const height_field *field = sampler->field;
    double squares = field->chunk_size / desc->spacing;
    if (squares > SCATTER_SQUARE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "a chunk is wider than the limit of %d scatter squares; raise spacing",
                    SCATTER_SQUARE_LIMIT);
    }
    uint64_t scatter_key = noise_hash(noise_hash(1, field->seed), desc->seed);
    double most_up = exact_cosine(desc->slopes[0]);
    double least_up = exact_cosine(desc->slopes[1]);
    // One square more on each side, lest rounding lose a point on the border.
    int64_t first[2] = {floor_to_integer((double)key.x * squares) - 1, floor_to_integer((double)key.z * squares) - 1};
    int64_t side = (int64_t)squares + 4;

    uint32_t found = 0;
    for (int64_t z = first[1]; z < first[1] + side; z++) {
        for (int64_t x = first[0]; x < first[0] + side; x++) {
            tsz_terrain_point point;
            double *at = point.position;
            if (!place_point(desc, scatter_key, x, z, &point) ||
                !chunk_key_equal(height_field_find_chunk(field, at[0], at[2]), key)) {
                continue;
            }
            at[1] = sampler_height(sampler, sampler_locate(field, at[0], at[2]), point.normal);
            if (at[1] < desc->heights[0] || at[1] > desc->heights[1] || point.normal[1] > most_up ||
                point.normal[1] < least_up) {
                continue;
            }
            if (found < capacity) {
                points[found] = point;
            }
            found++;
        }
    }
    *count = found;
    return TSZ_OK;
}
