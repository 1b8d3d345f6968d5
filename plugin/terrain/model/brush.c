// A stroke changes each vertex once, by its distance from the nearest point of the path, so neither the spacing of the
// path's points nor a crossing shows. The path's legs are first sorted into the tiles that they reach. The cost then
// goes by the area that the stroke covers, and not by the box around it.
#include "terrain/model/brush.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STROKE_TILE_LIMIT = 1 << 18, STROKE_VISIT_LIMIT = 1 << 20 };
// In cells. Smoothing averages over a quarter of the radius, up to this.
enum { SMOOTHING_REACH_LIMIT = 16, SMOOTHING_SIDE = EDIT_TILE + 2 * SMOOTHING_REACH_LIMIT };
// A leg counts toward the level of a flattened vertex while it is less than this much farther off than the nearest.
#define LEG_BLEND 0.5

typedef struct leg_visit {
    chunk_key tile;
    size_t leg;
} leg_visit;

typedef ARRAY(leg_visit) leg_visit_array;

typedef struct stroke {
    const height_field *field;
    const tsz_terrain_brush *brush;
    const double *path;
    size_t count;
    double cells_per_unit;
    double radius;           // in cells, as every length here is
    const leg_visit *visits; // of the tile in hand
    size_t visit_count;
} stroke;

typedef struct leg {
    double from[2];
    double step[2];
    double length;
    double heights[2];
} leg;

// A path of one point has one leg, of no length.
static leg leg_of(const stroke *stroke, size_t index, const int64_t origin[2])
{
    const double *from = stroke->path + 3 * index;
    const double *to = from + (stroke->count > 1 ? 3 : 0);
    const double scale = stroke->cells_per_unit;
    const double step[2] = {(to[0] - from[0]) * scale, (to[2] - from[2]) * scale};
    return (leg){{from[0] * scale - (double)origin[0], from[2] * scale - (double)origin[1]},
                 {step[0], step[1]},
                 sqrt(step[0] * step[0] + step[1] * step[1]),
                 {from[1], to[1]}};
}

static size_t leg_count(const stroke *stroke)
{
    return stroke->count > 1 ? stroke->count - 1 : 1;
}

static inline double clamp(double value, double least, double most)
{
    return value < least ? least : value > most ? most : value;
}

// The squared distance of a place from a leg, and from 0 to 1 where the leg's nearest point lies.
static inline double project(const leg *leg, double x, double z, double *along)
{
    x -= leg->from[0];
    z -= leg->from[1];
    *along = leg->length > 0 ? clamp((x * leg->step[0] + z * leg->step[1]) / (leg->length * leg->length), 0, 1) : 0;
    x -= *along * leg->step[0];
    z -= *along * leg->step[1];
    return x * x + z * z;
}

// ---- A tile ----

// What the stroke is to each point of a tile.
typedef struct footprint {
    double distances[EDIT_TILE_POINTS];
    double insets[EDIT_TILE_POINTS]; // how far the nearest point of the path is from the ends of its leg
    double weights[EDIT_TILE_POINTS];
} footprint;

static inline double inset_of(const leg *leg, double along)
{
    return (along < 0.5 ? along : 1 - along) * leg->length;
}

// With an `offset` of a half, the points are the middles of the cells.
static void find_footprint(const stroke *stroke, const noise_grid *tile, double offset, footprint *found)
{
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        found->distances[i] = INFINITY;
        found->insets[i] = 0;
    }
    for (size_t visit = 0; visit < stroke->visit_count; visit++) {
        const leg leg = leg_of(stroke, stroke->visits[visit].leg, tile->first);
        for (int i = 0; i < EDIT_TILE_POINTS; i++) {
            const int row = i / EDIT_TILE;
            double along;
            double squared = project(&leg, i % EDIT_TILE + offset, row + offset, &along);
            if (squared < found->distances[i]) {
                found->distances[i] = squared;
                found->insets[i] = inset_of(&leg, along);
            }
        }
    }
    const double fade = stroke->radius * stroke->brush->softness;
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        found->distances[i] = sqrt(found->distances[i]);
        double inside = stroke->radius - found->distances[i];
        double share = inside < 0 ? 0 : inside >= fade ? 1 : inside / fade;
        found->weights[i] = stroke->brush->strength * share * share * (3 - 2 * share);
    }
}

// The path's height beside each vertex. On the inside of a bend the nearest point jumps from one leg to the next, so
// legs that are nearly as near are blended in. One that only comes near with its end is not, which keeps a ramp even.
static void find_levels(const stroke *stroke, const noise_grid *tile, const footprint *nearest, double *levels)
{
    double totals[EDIT_TILE_POINTS] = {0};
    memset(levels, 0, EDIT_TILE_POINTS * sizeof *levels);
    for (size_t visit = 0; visit < stroke->visit_count; visit++) {
        const leg leg = leg_of(stroke, stroke->visits[visit].leg, tile->first);
        for (int i = 0; i < EDIT_TILE_POINTS; i++) {
            const int row = i / EDIT_TILE;
            double along;
            double excess = sqrt(project(&leg, i % EDIT_TILE, row, &along)) - nearest->distances[i];
            double reach = LEG_BLEND * nearest->distances[i];
            double inset = inset_of(&leg, along);
            double weight = excess <= 0 ? 1 : excess >= reach || inset == 0 ? 0 : 1 - excess / reach;
            weight *= excess > 0 && inset < nearest->insets[i] ? inset / nearest->insets[i] : 1;
            levels[i] += weight * (leg.heights[0] + along * (leg.heights[1] - leg.heights[0]));
            totals[i] += weight;
        }
    }
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        levels[i] /= totals[i];
    }
}

// A tent filter along each axis, which leaves an even slope as it is.
static void find_smoothed(const stroke *stroke, const noise_grid *tile, double *smoothed)
{
    const int reach = (int)clamp(0.25 * stroke->radius, 1, SMOOTHING_REACH_LIMIT);
    const int side = EDIT_TILE + 2 * reach;
    noise_grid around = *tile;
    for (int axis = 0; axis < 2; axis++) {
        around.first[axis] -= reach;
        around.count[axis] = (uint32_t)side;
    }
    float heights[SMOOTHING_SIDE][SMOOTHING_SIDE];
    height_field_fill(stroke->field, &around, heights[0], SMOOTHING_SIDE);
    double across[SMOOTHING_SIDE][EDIT_TILE] = {{0}};
    double down[EDIT_TILE][EDIT_TILE] = {{0}};
    for (int z = 0; z < side; z++) {
        for (int tap = 0; tap <= 2 * reach; tap++) {
            for (int x = 0; x < EDIT_TILE; x++) {
                across[z][x] += (double)(reach + 1 - abs(tap - reach)) * heights[z][x + tap];
            }
        }
    }
    for (int z = 0; z < EDIT_TILE; z++) {
        for (int tap = 0; tap <= 2 * reach; tap++) {
            for (int x = 0; x < EDIT_TILE; x++) {
                down[z][x] += (reach + 1 - abs(tap - reach)) * across[z + tap][x];
            }
        }
    }
    const double sum = (reach + 1) * (reach + 1);
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        smoothed[i] = down[i / EDIT_TILE][i % EDIT_TILE] / (sum * sum);
    }
}

static void sculpt(const void *user, const noise_grid *tile, const void *unedited, void *points)
{
    const stroke *stroke = user;
    const uint32_t action = stroke->brush->action;
    float *heights = points;
    footprint covered;
    double targets[EDIT_TILE_POINTS];
    find_footprint(stroke, tile, 0, &covered);
    if (action == TSZ_TERRAIN_BRUSH_FLATTEN) {
        find_levels(stroke, tile, &covered, targets);
    } else if (action == TSZ_TERRAIN_BRUSH_SMOOTH) {
        find_smoothed(stroke, tile, targets);
    } else {
        const double rise = action == TSZ_TERRAIN_BRUSH_RAISE ? stroke->brush->height : -stroke->brush->height;
        for (int i = 0; i < EDIT_TILE_POINTS; i++) {
            targets[i] = action == TSZ_TERRAIN_BRUSH_RESTORE ? ((const float *)unedited)[i] : heights[i] + rise;
        }
    }
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        const double weight = covered.weights[i];
        if (weight > 0) {
            heights[i] = (float)clamp((1 - weight) * heights[i] + weight * targets[i], -TERRAIN_HEIGHT_LIMIT,
                                      TERRAIN_HEIGHT_LIMIT);
        }
    }
}

// It rounds toward the brush, so that many faint strokes still reach full cover.
static void paint(const void *user, const noise_grid *tile, const void *unedited, void *points)
{
    (void)unedited;
    const stroke *stroke = user;
    const uint32_t painted =
        stroke->brush->action == TSZ_TERRAIN_BRUSH_PAINT ? stroke->brush->layer : TSZ_TERRAIN_LAYER_LIMIT;
    footprint covered;
    find_footprint(stroke, tile, 0, &covered);
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        uint8_t *weights = ((paint_texel *)points)[i].weights;
        const uint32_t left = UINT8_MAX - (uint32_t)(covered.weights[i] * UINT8_MAX + 0.5);
        uint32_t others = UINT8_MAX;
        if (painted < TSZ_TERRAIN_LAYER_LIMIT) {
            others -= weights[painted];
        }
        for (uint32_t layer = 0; layer < TSZ_TERRAIN_LAYER_LIMIT; layer++) {
            weights[layer] =
                (uint8_t)(layer == painted ? UINT8_MAX - others * left / UINT8_MAX : weights[layer] * left / UINT8_MAX);
        }
    }
}

static void cut(const void *user, const noise_grid *tile, const void *unedited, void *points)
{
    (void)unedited;
    const stroke *stroke = user;
    footprint covered;
    find_footprint(stroke, tile, 0.5, &covered);
    for (int i = 0; i < EDIT_TILE_POINTS; i++) {
        if (covered.distances[i] <= stroke->radius) {
            ((uint8_t *)points)[i] = stroke->brush->action == TSZ_TERRAIN_BRUSH_CUT;
        }
    }
}

// ---- The stroke ----

static tsz_status refuse_size(owner *owner)
{
    return FAIL(owner, TSZ_OVER_LIMIT,
                "the stroke covers more than the limit of %d vertices, or %d with each leg counted alone; lower the "
                "radius, or split the path",
                STROKE_TILE_LIMIT * EDIT_TILE_POINTS, STROKE_VISIT_LIMIT * EDIT_TILE_POINTS);
}

// Row by row, the tiles within `reach` of the part of the leg that is within `reach` of the row.
static tsz_status visit_tiles(owner *owner, const stroke *stroke, size_t index, double reach, leg_visit_array *visits)
{
    const leg leg = leg_of(stroke, index, (const int64_t[]){0, 0});
    const double top = leg.from[1] + fmin(leg.step[1], 0) - reach;
    const double bottom = leg.from[1] + fmax(leg.step[1], 0) + reach;
    for (int64_t z = floor_to_integer(top / EDIT_TILE); z <= floor_to_integer(bottom / EDIT_TILE); z++) {
        double ends[2];
        for (int end = 0; end < 2; end++) {
            double edge = (double)(z + end) * EDIT_TILE + (end ? reach : -reach);
            double along = leg.step[1] != 0 ? clamp((edge - leg.from[1]) / leg.step[1], 0, 1) : end;
            ends[end] = leg.from[0] + along * leg.step[0];
        }
        const int64_t first = floor_to_integer((fmin(ends[0], ends[1]) - reach) / EDIT_TILE);
        const int64_t last = floor_to_integer((fmax(ends[0], ends[1]) + reach) / EDIT_TILE);
        if (last - first + 1 > STROKE_VISIT_LIMIT - (int64_t)visits->count) {
            return refuse_size(owner);
        }
        for (int64_t x = first; x <= last; x++) {
            TRY(ARRAY_PUSH(owner, visits, (leg_visit){{x, z}, index}));
        }
    }
    return TSZ_OK;
}

static int compare_visits(const void *a, const void *b)
{
    const leg_visit *first = a;
    const leg_visit *second = b;
    int order = chunk_key_compare(&first->tile, &second->tile);
    return order != 0 ? order : (first->leg > second->leg) - (first->leg < second->leg);
}

static tsz_status list_visits(owner *owner, const stroke *stroke, leg_visit_array *visits)
{
    const bool blends_legs = stroke->brush->action == TSZ_TERRAIN_BRUSH_FLATTEN && stroke->count > 2;
    for (size_t i = 0; i < leg_count(stroke); i++) {
        TRY(visit_tiles(owner, stroke, i, stroke->radius * (blends_legs ? 1 + LEG_BLEND : 1), visits));
    }
    size_t tiles = 1;
    if (visits->count > 1) {
        qsort(visits->items, visits->count, sizeof *visits->items, compare_visits);
    }
    for (size_t i = 1; i < visits->count; i++) {
        tiles += !chunk_key_equal(visits->items[i - 1].tile, visits->items[i].tile);
    }
    return tiles > STROKE_TILE_LIMIT ? refuse_size(owner) : TSZ_OK;
}

tsz_status brush_list_edits(owner *owner, const height_field *field, const tsz_terrain_brush *brush, const double *path,
                            size_t count, edit_list *edits)
{
    static const tile_editor editors[PLANE_COUNT] = {
        [PLANE_HEIGHTS] = sculpt, [PLANE_PAINT] = paint, [PLANE_HOLES] = cut};
    const edit_plane plane = brush->action >= TSZ_TERRAIN_BRUSH_CUT     ? PLANE_HOLES
                             : brush->action >= TSZ_TERRAIN_BRUSH_PAINT ? PLANE_PAINT
                                                                        : PLANE_HEIGHTS;
    const double cells_per_unit = field->resolution / field->chunk_size;
    stroke stroke = {field, brush, path, count, cells_per_unit, brush->radius * cells_per_unit, NULL, 0};
    leg_visit_array visits = {0};
    tsz_status status = list_visits(owner, &stroke, &visits);
    for (size_t first = 0; first < visits.count && status == TSZ_OK; first += stroke.visit_count) {
        const chunk_key tile = visits.items[first].tile;
        stroke.visits = visits.items + first;
        stroke.visit_count = 1;
        while (first + stroke.visit_count < visits.count &&
               chunk_key_equal(stroke.visits[stroke.visit_count].tile, tile)) {
            stroke.visit_count++;
        }
        status = edits_add_tile(owner, field, plane, tile, editors[plane], &stroke, edits);
    }
    ARRAY_FREE(&visits);
    return status;
}
