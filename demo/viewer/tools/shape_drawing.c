// A copy of a shape's outlines to work on, and the geometry of its curves.
#include <stdlib.h>

#include "viewer/tools/shape_tool.h"

void link_nodes(drawing *d)
{
    for (uint32_t ring = 0, first = 0; ring < d->outline_count; first += d->outlines[ring++].count) {
        for (uint32_t i = first, end = first + d->outlines[ring].count; i < end; i++) {
            d->next[i] = i + 1 < end ? i + 1 : d->outlines[ring].open ? i : first;
        }
    }
}

drawing read_drawing(workbench *bench, tsz_shape shape)
{
    drawing d = {0};
    tsz_shape_get_nodes(bench->scene, shape, NULL, 0, &d.count);
    tsz_shape_get_outlines(bench->scene, shape, NULL, 0, &d.outline_count);
    d.nodes = allocate(d.count + PEN_NODE_LIMIT, sizeof *d.nodes);
    d.next = allocate(d.count + PEN_NODE_LIMIT, sizeof *d.next);
    d.outlines = allocate(d.outline_count + 1, sizeof *d.outlines);
    tsz_shape_get_nodes(bench->scene, shape, d.nodes, d.count, &d.count);
    tsz_shape_get_outlines(bench->scene, shape, d.outlines, d.outline_count, &d.outline_count);
    d.operations = allocate(d.outline_count + 1, sizeof *d.operations);
    tsz_shape_get_operations(bench->scene, shape, d.operations, d.outline_count, &(uint32_t){0});
    tsz_item_get_matrix(bench->scene, shape, d.matrix);
    link_nodes(&d);
    return d;
}

void free_drawing(drawing *d)
{
    free(d->nodes);
    free(d->next);
    free(d->outlines);
    free(d->operations);
}

tsz_shape_outline *outline_of(const drawing *d, uint32_t node)
{
    tsz_shape_outline *outline = d->outlines;
    while (node >= outline->count) {
        node -= outline++->count;
    }
    return outline;
}

vector flat(const float xy[2])
{
    return (vector){xy[0], xy[1], 0};
}

void store_flat(vector v, float xy[2])
{
    xy[0] = (float)v.x;
    xy[1] = (float)v.y;
}

vector local_part(const tsz_shape_node *node, int part)
{
    vector handle = flat(part == PART_IN ? node->handle_in : node->handle_out);
    return vector_step(flat(node->at), handle, part != PART_NODE);
}

vector world_part(const drawing *d, uint32_t node, int part)
{
    return transform_point(d->matrix, local_part(&d->nodes[node], part));
}

void cut_curve(const drawing *d, uint32_t node, double t, vector cut[5])
{
    const tsz_shape_node *from = &d->nodes[node];
    const tsz_shape_node *to = &d->nodes[d->next[node]];
    vector middle = vector_mix(local_part(from, PART_OUT), local_part(to, PART_IN), t);
    cut[0] = vector_mix(flat(from->at), local_part(from, PART_OUT), t);
    cut[4] = vector_mix(local_part(to, PART_IN), flat(to->at), t);
    cut[1] = vector_mix(cut[0], middle, t);
    cut[3] = vector_mix(middle, cut[4], t);
    cut[2] = vector_mix(cut[1], cut[3], t);
}

bool is_straight(const drawing *d, uint32_t node)
{
    return vector_length(flat(d->nodes[node].handle_out)) + vector_length(flat(d->nodes[d->next[node]].handle_in)) == 0;
}

int trace_curve(const drawing *d, uint32_t node, vector points[CURVE_STEPS + 1])
{
    int steps = d->next[node] == node ? 0 : is_straight(d, node) ? 1 : CURVE_STEPS;
    for (int i = 0; steps && i <= steps; i++) {
        vector cut[5];
        cut_curve(d, node, (double)i / steps, cut);
        points[i] = transform_point(d->matrix, cut[2]);
    }
    return steps;
}

vector drawing_normal(const drawing *d)
{
    return vector_cross(matrix_column(d->matrix, 0), matrix_column(d->matrix, 1));
}

bool write_drawing(workbench *bench, tsz_shape shape, const drawing *d)
{
    return session_edit(bench,
                        tsz_shape_set_outlines_and_operations(bench->scene, shape, d->nodes, d->count, d->outlines,
                                                              d->outline_count, d->operations, d->outline_count));
}

void store_tidy(vector v, double precision, float xy[2])
{
    xy[0] = (float)tidy_coordinate(v.x, precision);
    xy[1] = (float)tidy_coordinate(v.y, precision);
}

uint32_t first_node_of(const drawing *d, uint32_t outline)
{
    uint32_t first = 0;
    while (outline--) {
        first += d->outlines[outline].count;
    }
    return first;
}

void store_place(workbench *bench, const double *matrix, vector world, float xy[2])
{
    store_tidy(untransform_point(matrix, world),
               pointer_precision(bench, world) / vector_length(matrix_column(matrix, 0)), xy);
}

bool pointer_on_drawing(workbench *bench, const drawing *d, vector *place)
{
    return pointer_on_plane(bench, matrix_column(d->matrix, 3), drawing_normal(d), place);
}

void sketch_curves(workbench *bench, const drawing *d, uint32_t first, uint32_t count, color color)
{
    for (uint32_t node = first; node < first + count; node++) {
        vector points[CURVE_STEPS + 1];
        overlay_polyline(bench, points, (uint32_t)trace_curve(d, node, points) + 1, color);
    }
}
