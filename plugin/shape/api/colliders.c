// The public calls that give a shape to a physics engine. Chunk 0 holds the paths, and the others the land.
#include "shape/api/query.h"

#include "shape/model/clip.h"
#include "shape/model/colliders.h"

void tsz_shape_collider_desc_init(tsz_shape_collider_desc *desc, size_t size)
{
    fields_init(&shape_collider_fields, desc, size);
}

// A chunk that has gone since the shape was last built anew counts as changed then.
static uint32_t revision_of(const query *asked, uint32_t chunk)
{
    const carving *carved = asked->geometry->carving;
    if (!carved || chunk > carved->chunks.count) {
        return asked->shape->collider_revision;
    }
    const uint32_t ring = chunk == 0 ? carved->roads_revision : carved->chunks.items[chunk - 1]->revision;
    return asked->shape->collider_revision + ring;
}

tsz_status tsz_shape_get_collider_changes(tsz_scene *scene, tsz_shape shape, uint32_t since,
                                          tsz_shape_collider_change *changes, uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, TSZ_SHAPE_COLLIDER, QUERY_LOCAL, changes, capacity, count, &asked));
    const uint32_t present = 1 + (asked.geometry->carving ? (uint32_t)asked.geometry->carving->chunks.count : 1);
    uint32_t *most = &asked.shape->collider_chunks;
    *most = present > *most ? present : *most;
    *count = 0;
    for (uint32_t chunk = 0; chunk < *most; chunk++) {
        const uint32_t revision = revision_of(&asked, chunk);
        if (revision > since && (*count)++ < capacity) {
            changes[*count - 1] = (tsz_shape_collider_change){chunk, revision};
        }
    }
    return scene_leave(scene, TSZ_OK);
}

// Free the collider after a failure too.
static tsz_status build(const query *asked, uint32_t chunk, const tsz_shape_collider_desc *desc, collider *made)
{
    *made = (collider){.owner = asked->owner, .precision = asked->geometry->space.precision};
    TRY(fields_accept(asked->owner, &shape_collider_fields, desc, &made->desc));
    const carving *carved = asked->geometry->carving;
    if (chunk == 0) {
        return collider_add_paths(made, &asked->geometry->roads.lines, layer_path_shift(asked->layer));
    }
    if (chunk > (carved ? carved->chunks.count : 1)) {
        return TSZ_OK;
    }
    if (!carved) {
        return collider_add_land(made, &asked->layer->region, EVERYWHERE);
    }
    land_chunk *land = carved->chunks.items[chunk - 1];
    built_layer *layer;
    TRY(geometry_get_layer(asked->owner, &land->geometry, asked->index, &layer));
    return collider_add_land(made, &layer->region, land->box);
}

tsz_status tsz_shape_get_collider_fixtures(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t chunk,
                                           const tsz_shape_collider_desc *desc, tsz_shape_fixture *fixtures,
                                           uint32_t capacity, uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, layer, QUERY_LOCAL, fixtures, capacity, count, &asked));
    collider made;
    tsz_status status = build(&asked, chunk, desc, &made);
    if (status == TSZ_OK) {
        status = array_give(asked.owner, made.fixtures.items, made.fixtures.count, sizeof *fixtures, fixtures, capacity,
                            count);
    }
    collider_free(&made);
    return scene_leave(scene, status);
}

static void give_points(const query *asked, const collider *made, double *xyz, uint32_t capacity)
{
    size_t first = 0;
    for (size_t index = 0; index < made->fixtures.count; index++) {
        const tsz_shape_fixture fixture = made->fixtures.items[index];
        const bool backwards = asked->flipped && fixture.type != TSZ_SHAPE_FIXTURE_PATH;
        for (uint32_t i = 0; i < fixture.count; i++) {
            const xy at = made->points.items[first + (backwards ? fixture.count - 1 - i : i)];
            query_give_point(asked, at, xyz, first + i, capacity);
        }
        first += fixture.count;
    }
}

tsz_status tsz_shape_get_collider_points(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t chunk,
                                         const tsz_shape_collider_desc *desc, double *xyz, uint32_t capacity,
                                         uint32_t *count)
{
    query asked;
    TRY(query_enter_list(scene, shape, layer, QUERY_LOCAL, xyz, capacity, count, &asked));
    collider made;
    const tsz_status status = build(&asked, chunk, desc, &made);
    if (status == TSZ_OK) {
        give_points(&asked, &made, xyz, capacity);
        *count = (uint32_t)made.points.count;
    }
    collider_free(&made);
    return scene_leave(scene, status);
}
