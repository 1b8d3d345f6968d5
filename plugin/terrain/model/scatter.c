// Seeded points on a jittered grid (Cook, "Stochastic Sampling in Computer Graphics", 1986). Each square hashes its
// own coordinates, so its point does not depend on the chunks.
//
// Games save their ids and places, so these are as fixed as the noise.
#include "terrain/model/scatter.h"

#include <math.h>

#include "base/placement.h"
#include "terrain/model/climate.h"

// Squares this near to an area are tried too, lest rounding lose a point on its border.
#define BORDER_SQUARES 0.05
// The greatest width of a clump's edge, in the values of its noise.
#define CLUMP_EDGE 0.25
#define USUAL_DISTANCE_IN_SIZES 150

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

static uint64_t scatter_key(uint32_t terrain_seed, const tsz_terrain_scatter_desc *desc)
{
    return noise_hash(noise_hash(1, terrain_seed), desc->seed);
}

// What stays the same for all squares of an area.
typedef struct scatter_search {
    const scatter_query *query;
    scatter_area area;
    uint64_t key;
    double most_up;
    double least_up;
    double lowest;
    bool follows_climate;
    bool has_paint;
    bool has_holes;
    clearing_array clearings; // those that touch the area
} scatter_search;

static bool is_in_area(const height_field *field, const scatter_area *area, double x, double z)
{
    if (!chunk_key_equal(height_field_find_chunk(field, x, z), area->chunk)) {
        return false;
    }
    const double within[2] = {x / field->chunk_size - (double)area->chunk.x,
                              z / field->chunk_size - (double)area->chunk.z};
    for (int axis = 0; axis < 2; axis++) {
        uint32_t part = (uint32_t)(within[axis] * area->parts);
        if ((part < area->parts ? part : area->parts - 1) != area->part[axis]) {
            return false;
        }
    }
    return true;
}

static double smooth_step(double t)
{
    return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

// Value noise from 0 to 1.
static double lattice_noise(uint64_t key, double x, double z)
{
    int64_t column = floor_to_integer(x);
    int64_t row = floor_to_integer(z);
    double along = smooth_step(x - (double)column);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        uint64_t row_key = noise_hash(key, row + i);
        double first = noise_fraction(noise_hash(row_key, column));
        rows[i] = first + (noise_fraction(noise_hash(row_key, column + 1)) - first) * along;
    }
    return rows[0] + (rows[1] - rows[0]) * smooth_step(z - (double)row);
}

static double clump_share(const scatter_search *search, double x, double z)
{
    const tsz_terrain_scatter_desc *desc = search->query->desc;
    double edge = desc->clump_size > desc->spacing ? 4 * CLUMP_EDGE * desc->clump_cover * (1 - desc->clump_cover) : 0;
    if (edge == 0) {
        return desc->clump_size > 0 ? desc->clump_cover : 1;
    }
    // The lattice is turned, so that clumps do not line up with the squares. Smoothing spreads its values evenly.
    double value = smooth_step(
        lattice_noise(~search->key, (0.8 * x + 0.6 * z) / desc->clump_size, (0.8 * z - 0.6 * x) / desc->clump_size));
    return smooth_step(0.5 + (desc->clump_cover - value) / edge);
}

static double paint_share(const scatter_search *search, cell_position at)
{
    const tsz_terrain_scatter_desc *desc = search->query->desc;
    double share = desc->off_paint;
    if (search->has_paint) {
        float weights[TSZ_TERRAIN_LAYER_LIMIT];
        sampler_paint(search->query->sampler, at, weights);
        for (int i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
            share += weights[i] * ((double)desc->on_paint[i] - desc->off_paint);
        }
    }
    return share;
}

static bool is_removed(const scatter_search *search, const tsz_terrain_point *point)
{
    for (size_t i = 0; i < search->clearings.count; i++) {
        const clearing *circle = &search->clearings.items[i];
        double x = point->position[0] - circle->x;
        double z = point->position[2] - circle->z;
        if (x * x + z * z <= circle->radius * circle->radius) {
            return true;
        }
    }
    return hash_map_find(&search->query->removals->ids, &point->id, sizeof point->id) != NULL;
}

// The cheap tests come first. `luck` must stay under the chance, which each rule lowers.
static void try_square(const scatter_search *search, uint64_t square_key, int64_t x, int64_t z, double luck)
{
    const scatter_query *query = search->query;
    const tsz_terrain_scatter_desc *desc = query->desc;
    const height_field *field = query->sampler->field;
    tsz_terrain_point point;
    double *at = point.position;
    at[0] = ((double)x + (0.5 + desc->jitter * (draw(square_key, DRAW_X) - 0.5))) * desc->spacing;
    at[2] = ((double)z + (0.5 + desc->jitter * (draw(square_key, DRAW_Z) - 0.5))) * desc->spacing;
    if (!is_in_area(field, &search->area, at[0], at[2])) {
        return;
    }
    cell_position cell = sampler_locate(field, at[0], at[2]);
    double chance = desc->chance * paint_share(search, cell) * clump_share(search, at[0], at[2]);
    if (luck >= chance) {
        return;
    }
    at[1] = sampler_height(query->sampler, cell, point.normal);
    if (at[1] < search->lowest || at[1] > desc->heights[1] || point.normal[1] > search->most_up ||
        point.normal[1] < search->least_up) {
        return;
    }
    if (search->follows_climate &&
        luck >= chance * climate_coverage(climate_at(query->terrain, at[0], at[2]), desc->moisture, desc->temperature,
                                          desc->climate_blend)) {
        return;
    }
    point.id = noise_mix(search->key ^ ((uint64_t)z << 32 | (uint32_t)x));
    point.random = draw(square_key, DRAW_RANDOM);
    if (!is_removed(search, &point) && !(search->has_holes && sampler_is_hole(query->sampler, cell))) {
        query->give(query->user, &point);
    }
}

static tsz_status find_clearings(owner *owner, scatter_search *search, const double corner[2], double side)
{
    const clearing_array *all = &search->query->removals->clearings;
    for (size_t i = 0; i < all->count; i++) {
        const clearing *circle = &all->items[i];
        double reach = circle->radius + (0.5 + BORDER_SQUARES) * side;
        if (fabs(circle->x - (corner[0] + 0.5 * side)) <= reach &&
            fabs(circle->z - (corner[1] + 0.5 * side)) <= reach) {
            TRY(ARRAY_PUSH(owner, &search->clearings, *circle));
        }
    }
    return TSZ_OK;
}

static void try_squares(const scatter_search *search, const double corner[2], double side)
{
    const tsz_terrain_scatter_desc *desc = search->query->desc;
    int64_t first[2];
    int64_t last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = floor_to_integer(corner[axis] / desc->spacing - BORDER_SQUARES);
        last[axis] = floor_to_integer((corner[axis] + side) / desc->spacing + BORDER_SQUARES);
    }
    for (int64_t z = first[1]; z <= last[1]; z++) {
        uint64_t row_key = noise_hash(search->key, z);
        for (int64_t x = first[0]; x <= last[0]; x++) {
            uint64_t square_key = noise_hash(row_key, x);
            double luck = draw(square_key, DRAW_CHANCE);
            if (luck < desc->chance) {
                try_square(search, square_key, x, z, luck);
            }
        }
    }
}

tsz_status scatter_find_points(owner *owner, const scatter_query *query, scatter_area area)
{
    const tsz_terrain_scatter_desc *desc = query->desc;
    const height_field *field = query->sampler->field;
    noise_grid grid = height_field_chunk_grid(field, area.chunk);
    double shore = query->terrain->sea ? (double)query->terrain->sea_level + desc->above_sea : -INFINITY;
    scatter_search search = {
        .query = query,
        .area = area,
        .key = scatter_key(field->seed, desc),
        .most_up = exact_cosine(desc->slopes[0]),
        .least_up = exact_cosine(desc->slopes[1]),
        .lowest = fmax(desc->heights[0], shore),
        .follows_climate =
            desc->moisture[0] > 0 || desc->moisture[1] < 1 || desc->temperature[0] > 0 || desc->temperature[1] < 1,
        .has_paint = height_field_has_paint(field, &grid),
        .has_holes = height_field_has_holes(field, &grid),
    };
    double side = field->chunk_size / area.parts;
    const double corner[2] = {(double)area.chunk.x * field->chunk_size + area.part[0] * side,
                              (double)area.chunk.z * field->chunk_size + area.part[1] * side};
    tsz_status status = find_clearings(owner, &search, corner, side);
    if (status == TSZ_OK) {
        try_squares(&search, corner, side);
    }
    ARRAY_FREE(&search.clearings);
    return status;
}

// The inverse of noise_mix.
static uint64_t unmix(uint64_t bits)
{
    bits = (bits ^ bits >> 31 ^ bits >> 62) * 0x319642b2d24d8ec3u;
    bits = (bits ^ bits >> 27 ^ bits >> 54) * 0x96de1b173f119089u;
    return bits ^ bits >> 30 ^ bits >> 60;
}

void scatter_locate_id(uint32_t terrain_seed, const tsz_terrain_scatter_desc *desc, uint64_t id, const double near[2],
                       double at[2])
{
    uint64_t square = unmix(id) ^ scatter_key(terrain_seed, desc);
    for (int axis = 0; axis < 2; axis++) {
        int64_t from = floor_to_integer(near[axis] / desc->spacing);
        int32_t steps = (int32_t)((uint32_t)(square >> 32 * axis) - (uint32_t)from);
        at[axis] = ((double)(from + steps) + 0.5) * desc->spacing;
    }
}

void removals_free(scatter_removals *removals)
{
    hash_map_free(&removals->ids);
    ARRAY_FREE(&removals->clearings);
}

double scatter_usual_size(const tsz_terrain_scatter_desc *desc, const bounds *mesh_box)
{
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmax(size, mesh_box->maximum[axis] - mesh_box->minimum[axis]);
    }
    return size * 0.5 * (desc->sizes[0] + desc->sizes[1]);
}

double scatter_distance(const tsz_terrain_scatter_desc *desc, const bounds *mesh_box)
{
    double wanted = desc->distance > 0 ? desc->distance : USUAL_DISTANCE_IN_SIZES * scatter_usual_size(desc, mesh_box);
    return fmin(wanted, SCATTER_SPACINGS_IN_SIGHT * desc->spacing);
}
