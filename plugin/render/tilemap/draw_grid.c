// The one-pass path. Zoomed in, the layers are put together in a small picture of one pixel for each texel, which is
// then enlarged: the same pixels, for a fraction of the lookups.
#include <math.h>

#include "render/tilemap/drawing.h"

extern const shader_source tile_grid_shader;
extern const shader_source tile_enlarge_shader;

// Beyond what the viewport shows: for the sight's rim, the filter and rounding.
enum { SMALL_PICTURE_RIM = 8 };

static tsz_status draw_seen(drawing *drawing, const sight *sight)
{
    float corners[4][4];
    for (int i = 0; i < 4; i++) {
        const extent *seen = &sight->seen;
        double clip[4];
        sight_to_clip(sight, (double[2]){i & 1 ? seen->high[0] : seen->low[0], i & 2 ? seen->high[1] : seen->low[1]},
                      clip);
        drawing_round_clip(drawing, clip, corners[i]);
    }
    UNIFORM(drawing, 4fv, "corners", 4, corners[0]);
    TRY(drawing_bind_quads(drawing, 1));
    gl_draw_arrays(drawing->device, GL_TRIANGLE_STRIP, 0, 4, 1);
    return TSZ_OK;
}

static bool is_tinted(const grid_pass *pass)
{
    bool tinted = false;
    for (int i = 0; i < PLANES_IN_A_TEXTURE * 4; i++) {
        tinted |= ((pass->channels ? pass->channels : 1) >> i / 4 & 1) && pass->tints[i / 4][i % 4] != 1;
    }
    return tinted;
}

static tsz_status draw_pass(drawing *drawing, const grid_pass *pass, const extent *limits, const sight *sight)
{
    const atlas *atlas = pass->atlas;
    const uint32_t *size = atlas->pictures.items[0].art.size;
    double anchor[2];
    GLint anchor_cell[2];
    float edges[4];
    for (int i = 0; i < 2; i++) {
        double start = pass->dual ? -floor(size[i] / 2.0) : 0;
        double cell = floor((sight->focus[i] - start) / size[i]);
        anchor[i] = start + cell * size[i];
        anchor_cell[i] = pass->index ? (GLint)cell : 0;
        edges[i] = (float)(limits->low[i] - anchor[i]);
        edges[2 + i] = (float)(limits->high[i] - anchor[i]);
    }
    tile_variant variant = {.channels = pass->channels,
                            .animated = pass->animated,
                            .tinted = is_tinted(pass),
                            .paged =
                                atlas->texture.texture.layers > 1 || (pass->index && pass->index->texture.layers > 1)};
    TRY(drawing_use(drawing, &tile_grid_shader, variant, sight, anchor));
    drawing_bind(drawing, "atlas", UNIT_ATLAS, &atlas->texture.texture, SAMPLER_NEAREST);
    drawing_bind(drawing, "index", UNIT_INDEX, pass->index ? &pass->index->texture : NULL, SAMPLER_NEAREST);
    drawing_bind(drawing, "slot_timings", UNIT_TABLE,
                 pass->animated ? &drawing->map->tileset->slot_timing_table.texture : NULL, SAMPLER_NEAREST);
    if (pass->index) {
        UNIFORM(drawing, 2iv, "index_paging", 1, pass->index->paging);
    }
    UNIFORM(drawing, 2iv, "atlas_paging", 1, atlas->texture.paging);
    UNIFORM(drawing, 3iv, "slots", 1, atlas->slots);
    UNIFORM(drawing, 2f, "tile_size", (float)size[0], (float)size[1]);
    UNIFORM(drawing, 2iv, "anchor_cell", 1, anchor_cell);
    UNIFORM(drawing, 4fv, "limits", 1, edges);
    UNIFORM(drawing, 4fv, "tints", PLANES_IN_A_TEXTURE, pass->tints[0]);
    return draw_seen(drawing, sight);
}

// The size of the small picture that serves this zoom wherever the camera goes. False if there is no gain in one.
// It has 8 bits, too few for linear light.
static bool choose_small_picture(const drawing *drawing, const sight *sight, int32_t size[2])
{
    double least_zoom = sight->filtered ? 1 : 2;
    bool turned = fabs(sight->to_clip[0][1]) > fabs(sight->to_clip[0][0]);
    bool gains = sight->aligned && !drawing->frame->linear && !drawing->depth_only;
    for (int i = 0; i < 2 && gains; i++) {
        double zoom = floor(1.00001 / sight->texels_per_pixel[i]);
        size[i] = (int32_t)(sight->viewport[2 + (i ^ turned)] / fmax(zoom, 1) * 1.0001) + SMALL_PICTURE_RIM;
        gains = zoom >= least_zoom && size[i] <= drawing->device->max_texture_size;
    }
    return gains;
}

static tsz_status fill_small_picture(drawing *drawing, const grid_stack *stack, const sight *small)
{
    gl_detour detour;
    TRY(gl_detour_begin(drawing->device, &detour, drawing->tools->small_picture.name, 0, small->viewport));
    tsz_status status = TSZ_OK;
    for (int i = 0; i < stack->count && status == TSZ_OK; i++) {
        gl_set_blend(drawing->device, i == 0 ? BLEND_NONE : BLEND_OVER);
        status = draw_pass(drawing, &stack->passes[i], &stack->limits, small);
    }
    gl_set_blend(drawing->device, BLEND_OVER);
    gl_detour_end(drawing->device, &detour);
    return status;
}

static tsz_status draw_enlarged(drawing *drawing, const grid_stack *stack, const sight *sight, const int32_t room[2])
{
    gl_texture *picture = &drawing->tools->small_picture;
    if (picture->width < room[0] || picture->height < room[1]) {
        TRY(gl_texture_allocate(drawing->device, picture, FORMAT_RGBA8,
                                picture->width > room[0] ? picture->width : room[0],
                                picture->height > room[1] ? picture->height : room[1], 0, 1));
    }
    double corner[2];
    int32_t size[2];
    float sharpness[2];
    for (int i = 0; i < 2; i++) {
        corner[i] = fmax(floor(sight->seen.low[i]) - 1, stack->limits.low[i]);
        size[i] = (int32_t)fmin(fmin(ceil(sight->seen.high[i]) + 1, stack->limits.high[i]) - corner[i], room[i]);
        sharpness[i] =
            drawing->map->desc.filter == TSZ_TILE_FILTER_SMOOTH ? 1 : (float)(1 / sight->texels_per_pixel[i]);
    }
    struct sight small = sight_of_texels(corner, size);
    TRY(fill_small_picture(drawing, stack, &small));
    TRY(drawing_use(drawing, &tile_enlarge_shader, (tile_variant){0}, sight, corner));
    drawing_bind(drawing, "picture", UNIT_PICTURES, picture, sight->filtered ? SAMPLER_LINEAR : SAMPLER_NEAREST);
    UNIFORM(drawing, 2f, "picture_scale", 1.0f / (float)picture->width, 1.0f / (float)picture->height);
    UNIFORM(drawing, 2f, "last_texel", (float)size[0] - 1, (float)size[1] - 1);
    UNIFORM(drawing, 2fv, "sharpness", 1, sharpness);
    return draw_seen(drawing, sight);
}

tsz_status draw_grids(drawing *drawing, const grid_stack *stack)
{
    sight sight;
    int32_t room[2];
    if (stack->count == 0 ||
        !sight_init(&sight, drawing->context, drawing->frame, drawing->map, stack->shift, stack->limits)) {
        return TSZ_OK;
    }
    if (choose_small_picture(drawing, &sight, room)) {
        return draw_enlarged(drawing, stack, &sight, room);
    }
    for (int i = 0; i < stack->count; i++) {
        TRY(draw_pass(drawing, &stack->passes[i], &stack->limits, &sight));
    }
    return TSZ_OK;
}
