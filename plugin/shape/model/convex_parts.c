// Triangles are merged across each diagonal whose two ends stay convex: Hertel and Mehlhorn, "Fast triangulation of
// simple polygons" (1983).
#include "shape/model/colliders.h"

#include "base/hash_map.h"
#include "shape/model/triangulate.h"

// Box2D's limit.
enum { MOST_CORNERS = 8 };

// Half-edge n starts at the point that index n of the triangles names.
typedef struct half_edge {
    uint32_t next;
    uint32_t previous;
    bool gone;
} half_edge;

typedef struct merger {
    const contour_point *points;
    uint32_array starts;
    ARRAY(half_edge) edges;
    hash_map by_ends; // gives a half-edge's number plus 1
} merger;

static xy start_of(const merger *work, uint32_t edge)
{
    return work->points[work->starts.items[edge]].at;
}

static uint32_t corner_count(const merger *work, uint32_t edge)
{
    uint32_t count = 1;
    for (uint32_t at = work->edges.items[edge].next; at != edge; at = work->edges.items[at].next) {
        count++;
    }
    return count;
}

// Whether the corner at the start of `edge` is convex without that edge and its twin.
static bool stays_convex(const merger *work, uint32_t edge, uint32_t twin)
{
    const half_edge *edges = work->edges.items;
    const xy corner = start_of(work, edge);
    return xy_cross(xy_subtract(corner, start_of(work, edges[edge].previous)),
                    xy_subtract(start_of(work, edges[edges[twin].next].next), corner)) >= 0;
}

static void merge_across(merger *work, const uint32_t pair[2])
{
    half_edge *edges = work->edges.items;
    if (corner_count(work, pair[0]) + corner_count(work, pair[1]) - 2 > MOST_CORNERS ||
        !stays_convex(work, pair[0], pair[1]) || !stays_convex(work, pair[1], pair[0])) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        const uint32_t before = edges[pair[i]].previous;
        const uint32_t after = edges[pair[1 - i]].next;
        edges[before].next = after;
        edges[after].previous = before;
        edges[pair[i]].gone = true;
    }
}

static tsz_status add_parts(collider *made, const region *land, merger *work)
{
    TRY(triangulate(made->owner, land, 0, &work->starts));
    const uint32_t count = (uint32_t)work->starts.count;
    TRY(ARRAY_RESIZE(made->owner, &work->edges, count));
    half_edge *edges = work->edges.items;
    for (uint32_t i = 0; i < count; i++) {
        edges[i] = (half_edge){i - i % 3 + (i + 1) % 3, i - i % 3 + (i + 2) % 3, false};
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t from = work->starts.items[i];
        const uint64_t to = work->starts.items[i - i % 3 + (i + 1) % 3];
        const uint32_t twin = hash_map_get_int(&work->by_ends, to << 32 | from);
        if (twin && !edges[twin - 1].gone) {
            merge_across(work, (const uint32_t[2]){i, twin - 1});
        } else {
            TRY(hash_map_set_int(made->owner, &work->by_ends, from << 32 | to, i + 1));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        xy corners[MOST_CORNERS];
        uint32_t found = 0;
        for (uint32_t at = i; !edges[at].gone && found < MOST_CORNERS; at = edges[at].next) {
            corners[found++] = start_of(work, at);
            edges[at].gone = true;
        }
        TRY(collider_add_polygon(made, corners, found));
    }
    return TSZ_OK;
}

tsz_status collider_add_convex_parts(collider *made, const region *land)
{
    if (land->rim.list.count == 0) {
        return TSZ_OK;
    }
    merger work = {.points = land->rim.points.items};
    const tsz_status status = add_parts(made, land, &work);
    ARRAY_FREE(&work.starts);
    ARRAY_FREE(&work.edges);
    hash_map_free(&work.by_ends);
    return status;
}
