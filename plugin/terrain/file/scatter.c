#include "terrain/file/scatter.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene/mesh.h"

const record terrain_scatter_record = {.name = "terrain_scatter", .tables = {&terrain_scatter_fields}};

static tsz_status count_elements(const node *list, const char *what, int limit, size_t *count)
{
    TRY(node_array(list, count));
    if (*count > (size_t)limit) {
        return node_locate_error(list, FAIL(list->loader->owner, TSZ_OVER_LIMIT, "%zu %s are more than the limit of %d",
                                            *count, what, limit));
    }
    return TSZ_OK;
}

// Renderers make the instances later, but a file of a few bytes must not be able to ask for any number.
static tsz_status promise_instances(const node *at, const tsz_terrain_scatter_desc *desc, double view_distance)
{
    // In its tile, in the list of a frame and in GL, where the last two hold only those in sight; and an impostor.
    enum { INSTANCE_BYTES = 48, IMPOSTOR_BYTES_PER_PIXEL = 4 * 64 * 3 };
    object *found;
    TRY(scene_lookup_optional(at->loader->scene, desc->mesh, TSZ_KIND_MESH, &found));
    if (!found) {
        return TSZ_OK;
    }
    double squares = fmin(scatter_distance(desc, &((const mesh *)found)->geometry->box), view_distance) / desc->spacing;
    double bytes = PI * squares * squares * desc->chance * INSTANCE_BYTES +
                   (double)desc->impostor_pixels * desc->impostor_pixels * IMPOSTOR_BYTES_PER_PIXEL;
    tsz_status status = memory_promise(at->loader->owner, (uint64_t)bytes);
    if (status != TSZ_OK) {
        owner_prefix(at->loader->owner, "for the meshes within this entry's distance, ");
    }
    return node_locate_error(at, status);
}

tsz_status terrain_read_scatter(const node *list, tsz_terrain terrain)
{
    size_t count;
    TRY(count_elements(list, "scatter entries", TSZ_TERRAIN_SCATTER_LIMIT, &count));
    tsz_terrain_desc land = {.struct_size = sizeof land};
    TRY(tsz_terrain_get_desc(list->loader->scene, terrain, &land));
    tsz_terrain_scatter_desc entries[TSZ_TERRAIN_SCATTER_LIMIT];
    for (size_t i = 0; i < count; i++) {
        node at = node_element(list, i);
        tsz_terrain_scatter_desc_init(&entries[i], sizeof entries[i]);
        TRY(record_check(&at, &terrain_scatter_record));
        TRY(read_fields(&at, &terrain_scatter_fields, &entries[i]));
        TRY(node_locate_error(&at, terrain_check_scatter(list->loader->owner, &entries[i])));
        TRY(promise_instances(&at, &entries[i], terrain_chunk_reach(&land)));
    }
    return node_locate_error(list, tsz_terrain_set_scatter(list->loader->scene, terrain, entries, (uint32_t)count));
}

// As text, since the numbers of JSON do not hold 64 bits everywhere.
static tsz_status read_id(const node *at, uint64_t *id)
{
    const char *text = "";
    if (node_is(at, json_type_string)) {
        TRY(node_string(at, &text));
    }
    char *end;
    errno = 0;
    *id = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno) {
        return NODE_FAIL(at, "expected a point's id, as decimal digits in quotes");
    }
    return TSZ_OK;
}

tsz_status terrain_read_removed(const node *list, tsz_terrain terrain)
{
    size_t count;
    TRY(count_elements(list, "removed points", TSZ_TERRAIN_REMOVED_LIMIT, &count));
    uint64_t *ids = memory_uninitialized(list->loader->owner, count, sizeof *ids);
    tsz_status status = ids ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == TSZ_OK; i++) {
        node at = node_element(list, i);
        status = read_id(&at, &ids[i]);
    }
    if (status == TSZ_OK) {
        status = node_locate_error(list, tsz_terrain_set_removed(list->loader->scene, terrain, ids, (uint32_t)count));
    }
    memory_release(ids);
    return status;
}

tsz_status terrain_read_clearings(const node *list, tsz_terrain terrain)
{
    size_t count;
    TRY(count_elements(list, "clearings", TSZ_TERRAIN_CLEARING_LIMIT, &count));
    double *circles = memory_uninitialized(list->loader->owner, count, 3 * sizeof *circles);
    tsz_status status = circles ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == TSZ_OK; i++) {
        node at = node_element(list, i);
        status = node_numbers(&at, 3, 3, circles + 3 * i);
    }
    if (status == TSZ_OK) {
        status =
            node_locate_error(list, tsz_terrain_set_clearings(list->loader->scene, terrain, circles, (uint32_t)count));
    }
    memory_release(circles);
    return status;
}

void terrain_write_scatter(writer *writer, const terrain_item *terrain, json_object *target)
{
    json_object *entries = terrain->scatter_count > 0 ? write_array(writer, target, "scatter") : NULL;
    for (uint32_t i = 0; i < terrain->scatter_count; i++) {
        write_fields(writer, write_object(writer, entries, NULL), &terrain_scatter_fields, &terrain->scatter[i]);
    }
    const scatter_removals *removals = &terrain->removals;
    json_object *ids = removals->ids.entries.count > 0 ? write_array(writer, target, "removed") : NULL;
    for (size_t i = 0; i < removals->ids.entries.count; i++) {
        char text[sizeof "18446744073709551615"];
        (void)snprintf(text, sizeof text, "%" PRIu64, removals_id(removals, i));
        write_string(writer, ids, NULL, text);
    }
    json_object *circles = removals->clearings.count > 0 ? write_array(writer, target, "clearings") : NULL;
    for (size_t i = 0; i < removals->clearings.count; i++) {
        json_object *circle = write_array(writer, circles, NULL);
        write_double(writer, circle, NULL, removals->clearings.items[i].x);
        write_double(writer, circle, NULL, removals->clearings.items[i].z);
        write_double(writer, circle, NULL, removals->clearings.items[i].radius);
    }
}
