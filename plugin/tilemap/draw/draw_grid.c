#include "tilemap/draw/draw_grid.h"

#include <math.h>

extern const shader_source tile_grid_shader;

static bool is_tinted(const grid_pass *pass)
{
    bool tinted = false;
    for (int i = 0; i < PLANES_IN_A_TEXTURE * 4; i++) {
        tinted |= ((pass->channels ? pass->channels : 1) >> i / 4 & 1) && pass->tints[i / 4][i % 4] != 1;
    }
    return tinted;
}

static tsz_status draw_pass(drawing *drawing, const grid_pass *pass, const extent *limits, const layer_view *view)
{
    const atlas *atlas = pass->atlas;
    const uint32_t *size = atlas->pictures.items[0].art.size;
    double anchor[2];
    GLint anchor_cell[2];
    float edges[4];
    for (int i = 0; i < 2; i++) {
        double start = pass->dual ? -floor(size[i] / 2.0) : 0;
        double cell = floor((view->focus[i] - start) / size[i]);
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
    TRY(drawing_use(drawing, &tile_grid_shader, variant, view, anchor));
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
    return drawing_rectangle(drawing, view, &view->seen);
}

tsz_status draw_grids(drawing *drawing, const grid_stack *stack, const layer_view *view, bool replace)
{
    for (int i = 0; i < stack->count; i++) {
        if (replace) {
            gl_set_blend(drawing->device, i == 0 ? BLEND_NONE : BLEND_OVER);
        }
        TRY(draw_pass(drawing, &stack->passes[i], &stack->limits, view));
    }
    return TSZ_OK;
}
