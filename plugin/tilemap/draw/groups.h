// Divides a run of entries into groups: layers in a row, of one map, that move together and so can share a cache.
#ifndef TILEMAP_DRAW_GROUPS_H
#define TILEMAP_DRAW_GROUPS_H

#include "tilemap/draw/mirror.h"

typedef struct layer_group {
    map_mirror *map;
    const draw_entry *entries;
    size_t count;
    cache_key key;
    xy_box bounds; // in the group's plane
    bool off_grid;

    bool seen; // if not, the rest is not set
    plane_view view;
    bool snapped;
    bool filtered;
} layer_group;

// The group that starts with the first entry. With `has_neighbors`, other maps may lie edge to edge with this one.
layer_group layer_group_find(const render_context *context, const frame *frame, map_mirror *map,
                             const draw_entry *entries, size_t count, bool has_neighbors);
// It changes with all that the group's picture follows from, but for what is reported as damage.
uint64_t layer_group_revision(const layer_group *group);
// From so many pixels for a square unit on, all of it is drawn as quads of their own size.
double layer_group_quad_density(const layer_group *group);
// Sets the layer's `estimate`.
void layer_estimate_cost(const map_mirror *map, layer_mirror *layer);
// Whether the view cache can draw it for less.
bool layer_group_is_worth_caching(const layer_group *group);

// Where a layer lies in the plane of its group.
xy layer_group_offset(const layer_mirror *layer);

// Art that lies half way between two pixels goes to the second, as in Tiled's exports.
xy round_like_tiled(xy position);

#endif
