// Open paths as they are drawn: their ends are joined to the paths that they touch, and subtracted rings cut them.
#ifndef SHAPE_MODEL_ROADS_H
#define SHAPE_MODEL_ROADS_H

#include "base/segment_bvh.h"
#include "shape/model/design.h"
#include "shape/model/flatten.h"

typedef struct road {
    // Of the path that it is a part of, so that a cut moves no art.
    double start;
    double path_length;
    uint32_t rings_before; // which do not cut it
    bool joined[2];        // its start or its end lies on another road, and needs no cap
} road;

// Zeroed, it is empty. It may be copied to another address only while its BVH is not built.
typedef struct road_network {
    contours lines;
    ARRAY(road) roads;      // one for each line
    double_array distances; // of each point, along its line
    segment_bvh bvh;        // which also has a segment from each line's end back to its start
} road_network;

// Free the network after a failure too.
tsz_status roads_build(owner *owner, const flat_outlines *flat, const design_data *design, road_network *network);
// Takes away what lies in a region, or so near that its art would reach into it. A failure changes nothing.
tsz_status roads_cut(owner *owner, road_network *network, const design_data *design, const contours *rim, bool *cut);
tsz_status roads_get_bvh(owner *owner, road_network *network, const segment_bvh **bvh);
void roads_free(road_network *network);

// For junctions.c. Makes a road of the points pushed since the last one, unless they are too few.
tsz_status roads_finish(owner *owner, road_network *network, road facts);
// Gives the same roads with their ends joined. `given` has its BVH.
tsz_status roads_join(owner *owner, const road_network *given, const design_data *design, road_network *joined);

static inline double road_length(const road_network *network, uint32_t index)
{
    const contour line = network->lines.list.items[index];
    return network->distances.items[line.first + line.count - 1];
}

// How far along its line a point of the BVH is.
static inline double road_distance(const road_network *network, const bvh_point *point)
{
    const double *distances = network->distances.items;
    return distances[point->segment.from] +
           point->share * (distances[point->segment.to] - distances[point->segment.from]);
}

#endif
