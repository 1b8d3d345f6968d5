// A large level has many details and repeats too, but it also has many nodes. So a count is absurd only if it is large
// both in all and for each node.
#include "shape/file/scale.h"

#include "formats/warnings.h"
#include "shape/model/shape.h"

typedef struct art_count {
    const char *noun;
    double most;
    double most_for_a_node;
    double count;
} art_count;

static double count_details(const shape_geometry *geometry)
{
    const tsz_shape_detail *details = design_items(geometry->design, DESIGN_DETAILS);
    double density = 0;
    for (uint32_t i = 0; i < geometry->design->counts[DESIGN_DETAILS]; i++) {
        density += details[i].density;
    }
    return density * geometry->from.desc.detail_density * geometry->outline.region.area;
}

static double count_edge_repeats(const shape_geometry *geometry)
{
    const contours *rim = &geometry->outline.region.rim;
    const design_data *design = geometry->design;
    double length = 0;
    for (size_t i = 0; i < rim->list.count; i++) {
        length += ring_length(rim->points.items + rim->list.items[i].first, rim->list.items[i].count);
    }
    for (size_t i = 0; i < geometry->roads.roads.count; i++) {
        length += road_length(&geometry->roads, (uint32_t)i);
    }
    const tsz_shape_edge *edges = design_items(design, DESIGN_EDGES);
    double most = 0;
    for (uint32_t i = 0; i < design->counts[DESIGN_EDGES]; i++) {
        const double proportion = design->pictures[design->first_picture[DESIGN_EDGES] + i].proportion;
        most = edges[i].image ? fmax(most, length * proportion / edges[i].width) : most;
    }
    return most;
}

static double count_fill_repeats(const shape_geometry *geometry)
{
    double most = 0;
    for (uint32_t i = 0; i < geometry->design->counts[DESIGN_LAYERS]; i++) {
        const tsz_shape_layer *layer = design_layer(geometry->design, i);
        const double area = (double)layer->image_width * layer->image_width * geometry->design->pictures[i].proportion;
        most = layer->image ? fmax(most, geometry->outline.region.area / area) : most;
    }
    return most;
}

tsz_status warn_of_wrong_scale(const node *at, tsz_shape handle)
{
    object *found;
    TRY(scene_lookup(at->loader->scene, handle, TSZ_KIND_SHAPE, &found));
    shape_geometry *geometry = shape_get_geometry((shape *)found);
    TRY(geometry_build(at->loader->owner, geometry));
    const art_count counts[] = {
        {"details", 10000, 250, count_details(geometry)},
        {"repeats of an edge", 250, 25, count_edge_repeats(geometry)},
        {"repeats of a fill's image", 2500, 250, count_fill_repeats(geometry)},
    };
    for (const art_count *art = counts; art < counts + COUNT_OF(counts); art++) {
        if (art->count > fmax(art->most, art->most_for_a_node * (double)geometry->from.source.nodes.count)) {
            (void)NODE_FAIL(at,
                            "the design would give this shape about %.0f %s, so it seems to be made for larger units; "
                            "raise the shape's \"design_scale\", which is %g",
                            art->count, art->noun, geometry->from.desc.design_scale);
            return scene_warn(at->loader->scene);
        }
    }
    return TSZ_OK;
}
