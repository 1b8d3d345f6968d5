// Details on the top layer. Each cell of a grid that is fixed to the shape offers one place, and all its choices come
// from a hash of the cell. So details keep their distance, and moving a node changes only those at the rim.
// For the same reason, any window of a large shape can be scattered without the rest, and a crater takes away
// only the details at its place.
#include "shape/model/mesher.h"

#include <stdlib.h>

// Past these the grid is made coarser.
#define SCATTER_LIMIT 100000.0
#define CELL_LIMIT 2000000.0
#define ADDED_ROOM 2.0
// The part of its cell that a detail may stand in.
#define JITTER 0.8
// A shape with no more cells is scattered whole, whatever the window.
#define FEW_CELLS 2048.0

typedef struct scatterer {
    mesher *mesh;
    const tsz_shape_detail *details;
    shape_geometry *land;   // the shape's, or that of the chunk which held the last place
    const segment_bvh *bvh; // of its top layer
    contours obstacles;     // as rings: each open path there and back, and each prop
    segment_bvh obstacle_bvh;
    xy_basis axes; // of the grid: unit vectors, in the upright plane
    xy origin;     // the shape's own, in the upright plane
    double cell;
    double total_weight;
    sprite_array sprites;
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

static tsz_status find_land(scatterer *work, xy at)
{
    shape_geometry *land = carving_find(work->mesh->geometry, at);
    if (land == work->land) {
        return TSZ_OK;
    }
    built_layer *top;
    work->land = land;
    TRY(geometry_get_layer(work->mesh->owner, land, 0, &top));
    return geometry_get_bvh(work->mesh->owner, land, top, &work->bvh);
}

static tsz_status scatter_cell(scatterer *work, double column, double row)
{
    const design_data *design = work->mesh->design;
    uint64_t seed = work->mesh->geometry->from.desc.seed;
    uint64_t state = cell_stream(seed, column, row);
    xy place = {column + 0.5, row + 0.5};
    place.x = (place.x + JITTER / 2 * next_swing(&state)) * work->cell;
    place.y = (place.y + JITTER / 2 * next_swing(&state)) * work->cell;
    xy at = xy_add(work->origin, xy_apply(work->axes, place));
    TRY(find_land(work, at));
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
    sprite added = {
        .at = at, .pivot = detail->pivot, .picture = design->first_picture[DESIGN_DETAILS] + index, .scattered = true};
    added.up = xy_rotate((xy){0, 1}, next_swing(&state) * detail->rotation_variation * RADIANS_PER_DEGREE);
    added.width = detail->width * (1 + next_swing(&state) * detail->size_variation);
    added.width *= detail->mirror && next_swing(&state) < 0 ? -1 : 1;
    return ARRAY_PUSH(work->mesh->owner, &work->sprites, added);
}

static tsz_status index_obstacles(scatterer *work, xy shift)
{
    const contours *paths = &work->mesh->geometry->paths;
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

bool shape_scatters(const shape_snapshot *snapshot)
{
    return snapshot->desc.detail_density > 0 && design_scatter_size(snapshot->design) > 0;
}

// The box that a scattered detail stays within, around its pivot.
static xy_box detail_extent(const scatterer *work, uint32_t index)
{
    const design_data *design = work->mesh->design;
    const tsz_shape_detail *detail = &work->details[index];
    sprite largest = {.up = {0, 1},
                      .width = detail->width * (1.0 + detail->size_variation),
                      .pivot = detail->pivot,
                      .picture = design->first_picture[DESIGN_DETAILS] + index};
    xy_box box = {{0, 0}, {0, 0}};
    double radius = 0;
    for (int corner = 0; corner < 4; corner++) {
        xy at = sprite_corner(design, &largest, corner);
        box = xy_box_add(xy_box_add(box, at), (xy){detail->mirror ? -at.x : at.x, at.y});
        radius = fmax(radius, xy_length(at));
    }
    box = xy_box_grow(box, radius * detail->rotation_variation * RADIANS_PER_DEGREE);
    return xy_box_intersect(box, (xy_box){{-radius, -radius}, {radius, radius}});
}

// The box, in the grid's axes, around the places whose details may reach into the mesher's window.
static xy_box places_for_window(const scatterer *work, xy_basis back)
{
    xy_box window = work->mesh->window;
    xy_box places = xy_box_empty();
    for (uint32_t i = 0; i < work->mesh->design->counts[DESIGN_DETAILS]; i++) {
        xy_box extent = detail_extent(work, i);
        xy_box reach = {xy_subtract(window.low, extent.high), xy_subtract(window.high, extent.low)};
        for (int corner = 0; work->details[i].density > 0 && corner < 4; corner++) {
            xy at = {corner & 1 ? reach.high.x : reach.low.x, corner & 2 ? reach.high.y : reach.low.y};
            places = xy_box_add(places, xy_apply(back, xy_subtract(at, work->origin)));
        }
    }
    return places;
}

static double box_area(xy_box box)
{
    return xy_box_is_empty(box) ? 0 : (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

// Chooses the size of a cell, and gives the part of the grid to scatter.
static xy_box lay_grid(scatterer *work, const region *top, double density)
{
    const shape_snapshot *from = &work->mesh->geometry->from;
    work->axes = (xy_basis){xy_unit(from->basis.x), xy_unit(from->basis.y)};
    xy_basis back = xy_invert(work->axes);
    xy_box box = xy_box_empty();
    for (size_t i = 0; i < top->rim.points.count; i++) {
        box = xy_box_add(box, xy_apply(back, xy_subtract(top->rim.points.items[i].at, work->origin)));
    }
    double least_cell_area = fmax(top->area / SCATTER_LIMIT, box_area(box) / CELL_LIMIT);
    work->cell = fmax(sqrt(fmax(1 / density, least_cell_area)), xy_box_size(box) / SCATTER_LIMIT);
    const carving *carved = work->mesh->geometry->carving;
    const xy_box added = carved ? xy_box_grow(carved->added, carved->reach.offset) : xy_box_empty();
    for (int corner = 0; !xy_box_is_empty(added) && corner < 4; corner++) {
        const xy at = {corner & 1 ? added.high.x : added.low.x, corner & 2 ? added.high.y : added.low.y};
        box = xy_box_add(box, xy_apply(back, xy_subtract(at, work->origin)));
    }
    // Added land changes the grid only once it is far past the limits, since that moves every detail.
    while (box_area(box) > ADDED_ROOM * CELL_LIMIT * work->cell * work->cell ||
           xy_box_size(box) > ADDED_ROOM * SCATTER_LIMIT * work->cell) {
        work->cell *= 2;
    }
    xy_box wanted = xy_box_intersect(box, places_for_window(work, back));
    if (box_area(box) > FEW_CELLS * work->cell * work->cell && 2 * box_area(wanted) < box_area(box)) {
        return wanted;
    }
    work->mesh->window = (xy_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return box;
}

static tsz_status scatter(scatterer *work, built_layer *top)
{
    shape_geometry *geometry = work->mesh->geometry;
    for (uint32_t i = 0; i < work->mesh->design->counts[DESIGN_DETAILS]; i++) {
        work->total_weight += weight_of(&work->details[i]);
    }
    double density = work->total_weight * geometry->from.desc.detail_density;
    if (density <= 0 || (top->region.rim.list.count == 0 && !geometry->carving) ||
        xy_box_is_empty(work->mesh->window)) {
        return TSZ_OK;
    }
    TRY(index_obstacles(work, layer_path_shift(top)));
    xy_box box = lay_grid(work, &top->region, density);
    if (xy_box_is_empty(box)) {
        return TSZ_OK;
    }
    xy sides = xy_subtract(box.high, box.low);
    xy first = {floor(box.low.x / work->cell), floor(box.low.y / work->cell)};
    for (int row = 0; row <= (int)(sides.y / work->cell) + 1; row++) {
        for (int column = 0; column <= (int)(sides.x / work->cell) + 1; column++) {
            TRY(scatter_cell(work, first.x + column, first.y + row));
        }
    }
    return TSZ_OK;
}

// False if the design has no such detail.
static bool place_prop(const scatterer *work, size_t index, sprite *placed)
{
    const shape_snapshot *from = &work->mesh->geometry->from;
    const tsz_shape_prop *prop = &from->props.items[index];
    if (prop->detail >= from->design->counts[DESIGN_DETAILS]) {
        return false;
    }
    const tsz_shape_detail *detail = &work->details[prop->detail];
    *placed = (sprite){.at = xy_add(work->origin, xy_apply(from->basis, xy_from_floats(prop->at))),
                       .up = xy_rotate((xy){0, 1}, prop->rotation * RADIANS_PER_DEGREE),
                       .width = (double)detail->width * prop->scale,
                       .pivot = detail->pivot,
                       .picture = from->design->first_picture[DESIGN_DETAILS] + prop->detail};
    return true;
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

static tsz_status gather_details(scatterer *work, built_layer *top)
{
    for (size_t i = 0; i < work->mesh->geometry->from.props.count; i++) {
        sprite placed;
        if (place_prop(work, i, &placed)) {
            TRY(ARRAY_PUSH(work->mesh->owner, &work->sprites, placed));
        }
    }
    TRY(scatter(work, top));
    if (work->sprites.count > 1) {
        qsort(work->sprites.items, work->sprites.count, sizeof(sprite), compare_sprites);
    }
    return TSZ_OK;
}

static scatterer start_scatterer(mesher *mesh)
{
    return (scatterer){.mesh = mesh,
                       .details = design_items(mesh->design, DESIGN_DETAILS),
                       .origin = xy_apply(mesh->geometry->from.basis, xy_scale(mesh->geometry->space.center, -1))};
}

xy_box shape_props_box(owner *owner, shape_geometry *geometry)
{
    mesher mesh = mesher_start(owner, geometry);
    scatterer work = start_scatterer(&mesh);
    for (size_t i = 0; i < geometry->from.props.count; i++) {
        sprite placed;
        for (int corner = place_prop(&work, i, &placed) ? 0 : 4; corner < 4; corner++) {
            mesh.box = xy_box_add(mesh.box, sprite_corner(mesh.design, &placed, corner));
        }
    }
    return mesh.box;
}

void measure_details(mesher *mesh, const built_layer *top)
{
    scatterer work = start_scatterer(mesh);
    mesh->box = xy_box_unite(mesh->box, shape_props_box(mesh->owner, mesh->geometry));
    if (!shape_scatters(&mesh->geometry->from)) {
        return;
    }
    xy_box land = contour_box(top->region.rim.points.items, top->region.rim.points.count);
    for (uint32_t i = 0; i < mesh->design->counts[DESIGN_DETAILS]; i++) {
        xy_box places = xy_box_grow(land, -work.details[i].margin);
        xy_box extent = detail_extent(&work, i);
        if (work.details[i].density > 0 && !xy_box_is_empty(places)) {
            mesh->box =
                xy_box_unite(mesh->box, (xy_box){xy_add(places.low, extent.low), xy_add(places.high, extent.high)});
        }
    }
}

tsz_status list_details(mesher *mesh, built_layer *top, sprite_array *sprites)
{
    scatterer work = start_scatterer(mesh);
    tsz_status status = gather_details(&work, top);
    segment_bvh_free(&work.obstacle_bvh);
    contours_free(&work.obstacles);
    *sprites = work.sprites;
    return status;
}

tsz_status mesh_details(mesher *mesh, built_layer *top)
{
    sprite_array sprites;
    tsz_status status = list_details(mesh, top, &sprites);
    for (size_t i = 0; status == TSZ_OK && i < sprites.count; i++) {
        status = mesh_sprite(mesh, STAGE_DETAILS, &sprites.items[i]);
    }
    ARRAY_FREE(&sprites);
    return status;
}
