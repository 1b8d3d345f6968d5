#include "tilemap/model/map_data.h"

#include <math.h>
#include <string.h>

#include "tilemap/model/packing.h"

static tsz_status check_points(owner *owner, const tsz_map_object *desc)
{
    if (desc->point_count > TSZ_MAP_OBJECT_POINT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "an object may have at most %d points (TSZ_MAP_OBJECT_POINT_LIMIT)",
                    TSZ_MAP_OBJECT_POINT_LIMIT);
    }
    if (desc->point_count > 0) {
        TRY(REQUIRE(owner, desc->points));
    }
    for (uint32_t i = 0; i < 2 * desc->point_count; i++) {
        if (!isfinite(desc->points[i])) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "point %u is not finite", i / 2);
        }
    }
    return TSZ_OK;
}

static void close_gap(map_data *data)
{
    if (data->objects_gap > 0) {
        map_object *start = data->objects.items - data->objects_gap;
        data->objects.items = memmove(start, data->objects.items, data->objects.count * sizeof *start);
        data->objects.capacity += data->objects_gap;
        data->objects_gap = 0;
    }
}

tsz_status map_data_put_object(owner *owner, map_data *data, uint32_t index, const tsz_map_object *desc)
{
    if (index >= TSZ_MAP_OBJECT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "there may be at most %d objects (TSZ_MAP_OBJECT_LIMIT)",
                    TSZ_MAP_OBJECT_LIMIT);
    }
    TRY(check_points(owner, desc));
    if (index == data->objects.capacity) {
        close_gap(data);
        // With room for half as many again, a queue of objects closes its gap only now and then.
        TRY(ARRAY_RESERVE(owner, &data->objects, index + index / 2 + 1));
    }
    tsz_map_object whole = *desc;
    packed_part parts[] = {{offsetof(tsz_map_object, points), 2 * sizeof(float) * desc->point_count},
                           packed_text(&whole, offsetof(tsz_map_object, name)),
                           packed_text(&whole, offsetof(tsz_map_object, class_name)),
                           packed_text(&whole, offsetof(tsz_map_object, text))};
    tsz_map_object *copy = pack_parts(owner, &whole, sizeof whole, parts, COUNT_OF(parts));
    if (!copy) {
        return TSZ_OUT_OF_MEMORY;
    }
    if (index == data->objects.count) {
        data->objects.items[data->objects.count++] = (map_object){0};
    }
    memory_release(data->objects.items[index].desc);
    data->objects.items[index].desc = copy;
    return TSZ_OK;
}

static void free_object(map_object *object)
{
    memory_release(object->desc);
    properties_free(&object->properties);
}

void map_data_remove_object(map_data *data, uint32_t index)
{
    map_object *removed = &data->objects.items[index];
    free_object(removed);
    size_t after = --data->objects.count - index;
    if (after <= index) {
        memmove(removed, removed + 1, after * sizeof *removed);
        return;
    }
    data->objects.items = memmove(data->objects.items + 1, data->objects.items, index * sizeof *removed);
    data->objects.capacity--;
    data->objects_gap++;
}

void map_data_remove_parent(map_data *data, uint32_t parent)
{
    size_t kept = 0;
    for (size_t i = 0; i < data->objects.count; i++) {
        map_object *object = &data->objects.items[i];
        if (object->desc->parent == parent) {
            free_object(object);
        } else {
            object->desc->parent -= object->desc->parent > parent;
            data->objects.items[kept++] = *object;
        }
    }
    data->objects.count = kept;
}

void map_data_free(map_data *data)
{
    for (size_t i = 0; i < data->objects.count; i++) {
        free_object(&data->objects.items[i]);
    }
    close_gap(data);
    ARRAY_FREE(&data->objects);
    properties_free(&data->properties);
}
