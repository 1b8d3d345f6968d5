// Details on the top layer. Each cell of a grid that is fixed to the shape offers one place, and all its choices come
// from a hash of the cell. So details keep their distance, and moving a node changes only those at the rim.
#include "shape/model/mesher.h"

#include <stdlib.h>

// Past these the grid is made coarser.
#define SCATTER_LIMIT 100000.0
#define CELL_LIMIT 2000000.0
// The part of its cell that a detail may stand in.
#define JITTER 0.8

typedef struct scatterer {
    mesher *mesh;
    const tsz_shape_detail *details;
    const segment_bvh *bvh;
    contours obstacles; // as rings: each open path there and back, and each prop
    segment_bvh obstacle_bvh;
    xy_basis axes; // of the grid: unit vectors, in the upright plane
    xy origin;     // the shape's own, in the upright plane
    double cell;
    double total_weight;
    ARRAY(sprite) sprites;
} scatterer;

// SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators" (2014).
static uint64_t next_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

// From 0 to 1.
static double next_share(uint64_t *state)
{
    return (double)(next_bits(state) >> 11) / (double)(UINT64_C(1) << 53);
}

static double next_swing(uint64_t *state)
{
    return 2 * next_share(state) - 1;
}

static uint64_t cell_stream(uint64_t seed, double column, double row)
{
    const double wrap = 1e15;
    uint64_t state = next_bits(&seed) ^ (uint64_t)(int64_t)fmod(column, wrap);
    return next_bits(&state) ^ (uint64_t)(int64_t)fmod(row, wrap);
}

// Value noise with sharpened borders: 1 in patches, 0 between them, and a half on average.
static double patch_cover(uint64_t seed, xy at)
{
    const double sharpness = 6;
    xy corner = {floor(at.x), floor(at.y)};
    xy within = xy_subtract(at, corner);
    xy eased = {within.x * within.x * (3 - 2 * within.x), within.y * within.y * (3 - 2 * within.y)};
    double value = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t state = cell_stream(seed, corner.x + (i & 1), corner.y + (i >> 1));
        value += next_swing(&state) * (i & 1 ? eased.x : 1 - eased.x) * (i & 2 ? eased.y : 1 - eased.y);
    }
    return fmin(1, fmax(0, 0.5 + value * sharpness / 2));
}

static bool has_patches(const tsz_shape_detail *detail)
{
    const float least_size = 1e-6F;
    return detail->patch_size > least_size;
}

// Patches cover half of the ground, so they are twice as dense.
static double weight_of(const tsz_shape_detail *detail)
{
    return detail->density * (has_patches(detail) ? 2.0 : 1.0);
}

static tsz_status scatter_cell(scatterer *work, double column, double row)
{
    const design_data *design = work->mesh->design;
    uint64_t seed = work->mesh->shape->desc.seed;
    uint64_t state = cell_stream(seed, column, row);
    xy place = {column + 0.5, row + 0.5};
    place.x = (place.x + JITTER / 2 * next_swing(&state)) * work->cell;
    place.y = (place.y + JITTER / 2 * next_swing(&state)) * work->cell;
    xy at = xy_add(work->origin, xy_apply(work->axes, place));
    if (segment_bvh_winding(work->bvh, at, NULL, NULL) <= 0) {
        return TSZ_OK;
    }
    double choice = next_share(&state) * work->total_weight;
    uint32_t index = 0;
    for (; index + 1 < design->counts[DESIGN_DETAILS] && choice >= weight_of(&work->details[index]); index++) {
        choice -= weight_of(&work->details[index]);
    }
    const tsz_shape_detail *detail = &work->details[index];
    double chance = next_share(&state);
    uint64_t patch_seed = seed + ((uint64_t)(index + 1) << 32);
    if ((has_patches(detail) && chance >= patch_cover(patch_seed, xy_scale(place, 1.0 / detail->patch_size))) ||
        segment_bvh_is_near(work->bvh, at, detail->margin, ANY_RING) ||
        segment_bvh_is_near(&work->obstacle_bvh, at, detail->margin, ANY_RING)) {
        return TSZ_OK;
    }
    sprite added = {.at = at, .pivot = detail->pivot, .picture = design->first_picture[DESIGN_DETAILS] + index};
    added.up = xy_rotate((xy){0, 1}, next_swing(&state) * detail->rotation_variation * RADIANS_PER_DEGREE);
    added.width = detail->width * (1 + next_swing(&state) * detail->size_variation);
    added.width *= detail->mirror && next_swing(&state) < 0 ? -1 : 1;
    return ARRAY_PUSH(work->mesh->owner, &work->sprites, added);
}

static tsz_status index_obstacles(scatterer *work, xy shift)
{
    const contours *paths = &work->mesh->shape->geometry.paths;
    for (size_t index = 0; index < paths->list.count; index++) {
        contour path = paths->list.items[index];
        for (uint32_t i = 0; i < 2 * path.count; i++) {
            xy at = paths->points.items[path.first + (i < path.count ? i : 2 * path.count - 1 - i)].at;
            TRY(ARRAY_PUSH(work->mesh->owner, &work->obstacles.points, (contour_point){.at = xy_add(at, shift)}));
        }
        TRY(ARRAY_PUSH(work->mesh->owner, &work->obstacles.list, (contour){2 * path.first, 2 * path.count}));
    }
    for (size_t i = 0; i < work->sprites.count; i++) {
        TRY(ARRAY_PUSH(work->mesh->owner, &work->obstacles.list, (contour){(uint32_t)work->obstacles.points.count, 1}));
        TRY(ARRAY_PUSH(work->mesh->owner, &work->obstacles.points, (contour_point){.at = work->sprites.items[i].at}));
    }
    return segment_bvh_build(work->mesh->owner, &work->obstacles, 0, &work->obstacle_bvh);
}

static tsz_status scatter(scatterer *work, built_layer *top)
{
    const shape *of = work->mesh->shape;
    for (uint32_t i = 0; i < of->data->counts[DESIGN_DETAILS]; i++) {
        work->total_weight += weight_of(&work->details[i]);
    }
    double density = work->total_weight * of->desc.detail_density;
    const contours *rim = &top->region.rim;
    if (density <= 0 || rim->list.count == 0) {
        return TSZ_OK;
    }
    TRY(shape_layer_bvh(work->mesh->owner, of, top, &work->bvh));
    TRY(index_obstacles(work, shape_path_shift(top)));
    work->axes = (xy_basis){xy_unit(of->geometry.basis.x), xy_unit(of->geometry.basis.y)};
    xy_basis back = xy_invert(work->axes);
    xy_box box = xy_box_empty();
    for (size_t i = 0; i < rim->points.count; i++) {
        box = xy_box_add(box, xy_apply(back, xy_subtract(rim->points.items[i].at, work->origin)));
    }
    xy sides = xy_subtract(box.high, box.low);
    double least_cell_area = fmax(top->region.area / SCATTER_LIMIT, sides.x * sides.y / CELL_LIMIT);
    work->cell = fmax(sqrt(fmax(1 / density, least_cell_area)), xy_box_size(box) / SCATTER_LIMIT);
    xy first = {floor(box.low.x / work->cell), floor(box.low.y / work->cell)};
    for (int row = 0; row <= (int)(sides.y / work->cell) + 1; row++) {
        for (int column = 0; column <= (int)(sides.x / work->cell) + 1; column++) {
            TRY(scatter_cell(work, first.x + column, first.y + row));
        }
    }
    return TSZ_OK;
}

static tsz_status place_props(scatterer *work)
{
    const shape *of = work->mesh->shape;
    for (size_t i = 0; i < of->props.count; i++) {
        const tsz_shape_prop *prop = &of->props.items[i];
        if (prop->detail < of->data->counts[DESIGN_DETAILS]) {
            const tsz_shape_detail *detail = &work->details[prop->detail];
            sprite added = {xy_add(work->origin, xy_apply(of->geometry.basis, xy_from_floats(prop->at))),
                            xy_rotate((xy){0, 1}, prop->rotation * RADIANS_PER_DEGREE),
                            (double)detail->width * prop->scale, detail->pivot,
                            of->data->first_picture[DESIGN_DETAILS] + prop->detail};
            TRY(ARRAY_PUSH(work->mesh->owner, &work->sprites, added));
        }
    }
    return TSZ_OK;
}

// What is lower on the screen stands in front.
static int compare_sprites(const void *left, const void *right)
{
    const sprite *a = left;
    const sprite *b = right;
    if (a->at.y != b->at.y) {
        return a->at.y > b->at.y ? -1 : 1;
    }
    if (a->at.x != b->at.x) {
        return a->at.x < b->at.x ? -1 : 1;
    }
    return (int)a->picture - (int)b->picture;
}

static tsz_status add_details(scatterer *work, built_layer *top)
{
    TRY(place_props(work));
    TRY(scatter(work, top));
    if (work->sprites.count > 1) {
        qsort(work->sprites.items, work->sprites.count, sizeof(sprite), compare_sprites);
    }
    for (size_t i = 0; i < work->sprites.count; i++) {
        TRY(mesh_sprite(work->mesh, STAGE_DETAILS, &work->sprites.items[i]));
    }
    return TSZ_OK;
}

tsz_status mesh_details(mesher *mesh, built_layer *top)
{
    const shape_geometry *geometry = &mesh->shape->geometry;
    scatterer work = {.mesh = mesh,
                      .details = design_items(mesh->design, DESIGN_DETAILS),
                      .origin = xy_apply(geometry->basis, xy_scale(geometry->center, -1))};
    tsz_status status = add_details(&work, top);
    segment_bvh_free(&work.obstacle_bvh);
    contours_free(&work.obstacles);
    ARRAY_FREE(&work.sprites);
    return status;
}
