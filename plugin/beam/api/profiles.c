// The calls on what varies along a beam: its widths, its rolls and its sides.
#include "beam/api/objects.h"

typedef struct value_list {
    const char *key;
    size_t offset; // of its array in a beam
    field range;
} value_list;

static const value_list width_list = {"widths", offsetof(beam, widths), {.type = TSZ_FIELD_FLOAT, .maximum = 1e3}};
static const value_list roll_list = {
    "rolls", offsetof(beam, rolls), {.type = TSZ_FIELD_FLOAT, .minimum = -1e6, .maximum = 1e6}};

static float_array *values_of(object *found, const value_list *list)
{
    return (float_array *)((char *)found + list->offset);
}

static tsz_status replace_values(tsz_scene *scene, object *found, const value_list *list, const float *values,
                                 uint32_t count)
{
    owner *owner = &scene->owner;
    if (count > TSZ_BEAM_PROFILE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u %s are more than the limit of %d", count, list->key,
                    TSZ_BEAM_PROFILE_LIMIT);
    }
    if (count > 0 && !values) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s is null", list->key);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (field_check_value(owner, &list->range, values[i]) != TSZ_OK) {
            owner_prefix(owner, "number %u of the %s ", i, list->key);
            return TSZ_BAD_ARGUMENT;
        }
    }
    float_array *held = values_of(found, list);
    TRY(ARRAY_RESIZE(owner, held, count));
    for (uint32_t i = 0; i < count; i++) {
        held->items[i] = values[i];
    }
    beam_mark_line((beam *)found);
    scene_touch(scene, found);
    return TSZ_OK;
}

static tsz_status set_values(tsz_scene *scene, tsz_beam handle, const value_list *list, const float *values,
                             uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, replace_values(scene, found, list, values, count));
}

static tsz_status get_values(tsz_scene *scene, tsz_beam handle, const value_list *list, float *values,
                             uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    const float_array *held = values_of(found, list);
    return scene_leave(scene,
                       array_give(&scene->owner, held->items, held->count, sizeof *values, values, capacity, count));
}

tsz_status tsz_beam_get_widths(tsz_scene *scene, tsz_beam handle, float *widths, uint32_t capacity, uint32_t *count)
{
    return get_values(scene, handle, &width_list, widths, capacity, count);
}

tsz_status tsz_beam_set_widths(tsz_scene *scene, tsz_beam handle, const float *widths, uint32_t count)
{
    return set_values(scene, handle, &width_list, widths, count);
}

tsz_status tsz_beam_get_rolls(tsz_scene *scene, tsz_beam handle, float *rolls, uint32_t capacity, uint32_t *count)
{
    return get_values(scene, handle, &roll_list, rolls, capacity, count);
}

tsz_status tsz_beam_set_rolls(tsz_scene *scene, tsz_beam handle, const float *rolls, uint32_t count)
{
    return set_values(scene, handle, &roll_list, rolls, count);
}

// ---- Sides ----

const side_key *beam_sides(const beam *held, size_t *count)
{
    const trail *grown = beam_trail(held);
    *count = !grown ? held->sides.count : grown->oriented ? beam_path(held)->count : 0;
    return grown ? grown->sides.items + grown->first : held->sides.items;
}

static tsz_status get_sides(owner *owner, const beam *held, float *xyz, uint32_t capacity, uint32_t *count)
{
    size_t total;
    const side_key *keys = beam_sides(held, &total);
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(REQUIRE(owner, xyz));
    }
    for (size_t i = 0; i < capacity && i < total; i++) {
        memcpy(xyz + 3 * i, keys[i].side, sizeof keys[i].side);
    }
    *count = (uint32_t)total;
    return TSZ_OK;
}

static tsz_status set_sides(tsz_scene *scene, beam *changed, const float *xyz, uint32_t count)
{
    owner *owner = &scene->owner;
    if (count > TSZ_BEAM_POINT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u sides are more than the limit of %d", count, TSZ_BEAM_POINT_LIMIT);
    }
    if (count > 0) {
        TRY(REQUIRE(owner, xyz));
    }
    for (size_t i = 0; i < count; i++) {
        const float *side = xyz + 3 * i;
        if (find_bad_coordinate(side, 3) < 3 || (side[0] == 0 && side[1] == 0 && side[2] == 0)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "side %zu is no direction: it is zero, too long or not finite", i);
        }
    }
    TRY(ARRAY_RESIZE(owner, &changed->sides, count));
    for (size_t i = 0; i < count; i++) {
        memcpy(changed->sides.items[i].side, xyz + 3 * i, 3 * sizeof *xyz);
    }
    beam_path(changed)->is_trail = 0;
    beam_mark_line(changed);
    scene_touch(scene, &changed->item.object);
    return TSZ_OK;
}

tsz_status tsz_beam_get_sides(tsz_scene *scene, tsz_beam handle, float *xyz, uint32_t capacity, uint32_t *count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, get_sides(&scene->owner, (beam *)found, xyz, capacity, count));
}

tsz_status tsz_beam_set_sides(tsz_scene *scene, tsz_beam handle, const float *xyz, uint32_t count)
{
    object *found;
    TRY(scene_enter_object(scene, handle, TSZ_KIND_BEAM, &found));
    return scene_leave(scene, set_sides(scene, (beam *)found, xyz, count));
}
