#include "shape/draw/sorting.h"

#include "shape/draw/lod.h"

static picture_recipe recipe_of(const image_cache *images, const design_picture *picture)
{
    const pixels *source = image_cache_pixels(images, picture->image);
    const double size[2] = {source ? source->width : 1, source ? source->height : 1};
    uint32_t region[4];
    for (int i = 0; i < 2; i++) {
        double start = fmin(fmax(round(picture->region[i] * size[i]), 0), size[i] - 1);
        region[i] = (uint32_t)start;
        region[2 + i] = (uint32_t)fmin(fmax(round(picture->region[2 + i] * size[i]), 1), size[i] - start);
    }
    return picture_of_region(picture->image, region);
}

tsz_status sort_details(render_context *context, mesh_cache *cache, const frame *frame, shape_mirror *shape,
                        quad_batch *batch)
{
    const design_data *design = shape->pool->design;
    quad_style style = {.plane = plane_of(&shape->plane),
                        .filter = design->desc.filter == TSZ_SHAPE_FILTER_NEAREST ? QUAD_SHARP : QUAD_SMOOTH,
                        .depth = design_tests_depth(design) ? QUAD_DEPTH_TEST : QUAD_DEPTH_NONE,
                        .blend = BLEND_OVER,
                        .shader = shape->shading.shader,
                        .to_own = {xy_invert(shape->geometry.from.basis), {0, 0}, shape->geometry.space.center}};
    quad_style_project(&style, frame);
    quad_batch_note_ground(batch, &style.plane);
    if (!quad_style_sees(&style, shape->box)) {
        return TSZ_OK;
    }
    double vanishing_w;
    const shape_mesh *mesh;
    TRY(lod_get_details(context, cache, frame, shape, &vanishing_w, &mesh));
    const tsz_shape_detail *details = design_items(design, DESIGN_DETAILS);
    picture_recipe recipes[TSZ_SHAPE_ART_LIMIT];
    picture_link links[TSZ_SHAPE_ART_LIMIT] = {{0}};
    for (uint32_t i = 0; i < design->counts[DESIGN_DETAILS]; i++) {
        recipes[i] = recipe_of(context->images, &design->pictures[design->first_picture[DESIGN_DETAILS] + i]);
    }
    // Each detail has four vertices: its top left, top right, bottom left and bottom right.
    for (uint32_t i = 0; mesh && i < mesh->vertex_count; i += 4) {
        const shape_vertex *vertex = &mesh->vertices[i];
        const uint32_t detail = vertex->pictures[0] - design->first_picture[DESIGN_DETAILS];
        batch_quad quad = {.corner = xy_from_floats(vertex->at), .recipe = &recipes[detail], .link = &links[detail]};
        quad.edges = (xy_basis){xy_subtract(xy_from_floats(vertex[1].at), quad.corner),
                                xy_subtract(xy_from_floats(vertex[2].at), quad.corner)};
        quad.foot = xy_add(quad.corner, xy_apply(quad.edges, xy_from_floats(details[detail].pivot)));
        for (int k = 0; k < 4; k++) {
            quad.tint[k] = fminf(design->pictures[vertex->pictures[0]].color[k], 1) * shape->shading.tint[k];
        }
        double w = style.to_clip[0][3] * quad.foot.x + style.to_clip[1][3] * quad.foot.y + style.to_clip[2][3];
        if (vertex->fades && vanishing_w < 2 * w) {
            quad.tint[3] *= (float)fmax(vanishing_w / w - 1, 0);
        }
        TRY(quad_batch_add(batch, &style, &quad));
    }
    return TSZ_OK;
}
