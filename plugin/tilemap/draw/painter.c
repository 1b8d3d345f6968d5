#include "tilemap/draw/painter.h"

#include "render/shading.h"
#include "tilemap/draw/tint_texture.h"

extern const shader_source tile_shader;

// The SAMPLING of shaders/tilemap/levels.glsl. Each can do all that those before it do, but for the mipmaps of GL's own
// that a plain lookup reads.
enum { SAMPLING_PLAIN, SAMPLING_SHARP, SAMPLING_BLENDED, SAMPLING_PERSPECTIVE };

enum { UNIT_PLAIN, UNIT_SOFT };

// What else a variant does.
enum {
    TINTED = 1,
    OPEN_SIDES = 2,
    PERSPECTIVE_CORRECT = 4,
    GENERAL = TINTED | OPEN_SIDES | PERSPECTIVE_CORRECT, // these three do no harm where they are not needed
    INTERLOCKING = 8,
    DEPTH_ONLY = 16,
};

typedef struct tile_variant {
    int32_t sampling;
    uint32_t features;
} tile_variant;

// A draw takes the first that can do its work. The lean ones do no more for a pixel than an engine's own sprites.
static const tile_variant variants[] = {
    {SAMPLING_PLAIN, 0},
    {SAMPLING_PLAIN, OPEN_SIDES},
    {SAMPLING_PLAIN, TINTED | PERSPECTIVE_CORRECT},
    {SAMPLING_SHARP, 0},
    {SAMPLING_SHARP, OPEN_SIDES},
    {SAMPLING_SHARP, PERSPECTIVE_CORRECT},
    {SAMPLING_SHARP, GENERAL},
    {SAMPLING_BLENDED, GENERAL},
    {SAMPLING_PERSPECTIVE, TINTED | PERSPECTIVE_CORRECT},
    {SAMPLING_SHARP, TINTED | PERSPECTIVE_CORRECT | INTERLOCKING},
    {SAMPLING_BLENDED, TINTED | PERSPECTIVE_CORRECT | INTERLOCKING},
    {SAMPLING_PERSPECTIVE, TINTED | PERSPECTIVE_CORRECT | INTERLOCKING},
    {SAMPLING_PLAIN, TINTED | PERSPECTIVE_CORRECT | DEPTH_ONLY},
};

// How one mesh is drawn.
typedef struct mesh_lookup {
    tile_variant variant;
    uint32_t sampler;
    const gl_texture *pages;
    bool of_cells; // each quad is one cell's
    // Either each quad chooses its levels by the pixels' width, or that is 0 and all take the same.
    double pixel_width;
    GLint levels[2]; // the finer and the coarser
    bool soft[2];
    const gl_texture *soft_page;
    double blend;
} mesh_lookup;

// Depth is written a few steps of a 24-bit buffer behind the map, so that its layers in a later draw still pass.
#define DEPTH_BIAS 1e-6

void painter_aim(painter *painter, layer_mirror *layer, const plane_view *view, xy offset)
{
    painter->layer = layer;
    painter->offset = offset;
    painter->view = *view;
    painter->view.focus = xy_subtract(view->focus, offset);
    painter->view.to_pixels.from = xy_subtract(view->to_pixels.from, offset);
    painter->view.seen = xy_box_intersect(xy_box_move(view->seen, xy_scale(offset, -1)), layer->bounds);
}

// A bilinear lookup reaches one and a half texels of its level, and those of the coarser level may be two pixels wide.
double painter_filter_reach(const painter *painter)
{
    if (!painter->filtered) {
        return 0;
    }
    return painter->view.perspective ? INFINITY : 3 * plane_view_pixel_width(&painter->view);
}

double painter_border_width(const painter *painter)
{
    const layer_mirror *layer = painter->layer;
    const atlas *pictures = layer_atlas(painter->map, painter->layer);
    if (!painter->filtered || painter->fill || painter->sorts || painter->view.perspective ||
        layer->desc.type != TSZ_TILEMAP_LAYER_TILES || !layer->fills_cells ||
        pictures->pieces.count != pictures->pictures.count) {
        return 0;
    }
    double width = plane_view_pixel_width(&painter->view);
    width = fmax(width, painter->map->desc.filter == TSZ_TILEMAP_FILTER_SMOOTH);
    return fmin(width, fmin(painter->map->lattice.cell[0], painter->map->lattice.cell[1]));
}

static bool interlocks(const map_mirror *map)
{
    return map->desc.orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL;
}

static tsz_status use_variant(gl_device *device, const frame *frame, tile_variant wanted, bool cell_tints,
                              bool reads_backdrop, gl_program **program)
{
    const tile_variant *found = variants;
    while (found->sampling < wanted.sampling || (found->features & (wanted.features | ~GENERAL)) != wanted.features) {
        found++;
    }
    const uint32_t features = found->features;
    const bool colored = !(features & DEPTH_ONLY);
    const int32_t constants[] = {found->sampling,
                                 (features & TINTED) != 0,
                                 (features & INTERLOCKING) != 0,
                                 !colored,
                                 frame->linear && colored,
                                 cell_tints,
                                 reads_backdrop && colored,
                                 (features & OPEN_SIDES) != 0,
                                 !(features & PERSPECTIVE_CORRECT)};
    return gl_program_use(device, &tile_shader, constants, COUNT_OF(constants), program);
}

tsz_status painter_link_programs(gl_device *device, const frame *frame, const map_mirror *map)
{
    bool colorless = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    bool writes_depth = colorless || map->desc.depth == TSZ_TILEMAP_DEPTH_WRITE;
    bool cell_tints = false;
    bool reads_backdrop = false;
    for (size_t i = 0; i < map->layer_count; i++) {
        reads_backdrop |= blend_reads_backdrop(layer_blend(&map->layers.items[i].desc));
        cell_tints |=
            layer_has_tints(&map->layers.items[i]) || map->layers.items[i].desc.type == TSZ_TILEMAP_LAYER_COLORS;
    }
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        const uint32_t features = variants[i].features;
        if (features & DEPTH_ONLY ? writes_depth : !colorless && (interlocks(map) || !(features & INTERLOCKING))) {
            gl_program *program;
            for (int k = 0; k < 4; k++) {
                TRY(use_variant(device, frame, variants[i], cell_tints && k % 2, reads_backdrop && k / 2, &program));
            }
        }
    }
    return TSZ_OK;
}

// A reduced view takes the same levels as the view cache, so that the two paths give one picture.
static tsz_status choose_levels(const painter *painter, mesh_lookup *lookup)
{
    cache_level level = view_cache_level(lookup->pixel_width);
    if (painter->layer->off_grid) {
        return TSZ_OK;
    }
    if (level.number % 2 == 1 || level.fade > 0) {
        TRY(picture_atlas_soft_page(painter->context, layer_atlas(painter->map, painter->layer), &lookup->soft_page));
        if (!lookup->soft_page) {
            return TSZ_OK;
        }
    }
    for (int i = 0; i < 2; i++) {
        lookup->levels[i] = (level.number + i) / 2;
        lookup->soft[i] = lookup->soft_page && (level.number + i) % 2 == 1;
    }
    lookup->variant.sampling = level.fade > 0 ? SAMPLING_BLENDED : SAMPLING_PLAIN;
    lookup->blend = level.fade;
    lookup->pixel_width = 0;
    return TSZ_OK;
}

// Such quads are never clipped: see tile.vert. Others stay perspective-correct even in a flat view, because Mesa clips
// any other value wrongly along an edge that is nearly upright.
static bool has_upright_quads(const painter *painter)
{
    const plane_view *view = &painter->view;
    return !view->perspective && !painter->layer->off_grid && view->to_clip[0][1] == 0 && view->to_clip[1][0] == 0;
}

static tsz_status choose_lookup(const painter *painter, mesh_lookup *lookup)
{
    const layer_mirror *layer = painter->layer;
    tile_variant *variant = &lookup->variant;
    variant->features = has_upright_quads(painter) ? 0 : PERSPECTIVE_CORRECT;
    if (!painter->filtered || painter->depth_only) {
        lookup->sampler = SAMPLER_NEAREST;
        return TSZ_OK;
    }
    lookup->sampler = SAMPLER_LINEAR;
    lookup->pixel_width = plane_view_pixel_width(&painter->view);
    variant->features |= interlocks(painter->map) && layer->desc.type == TSZ_TILEMAP_LAYER_TILES ? INTERLOCKING : 0;
    if (painter->view.perspective) {
        variant->sampling = SAMPLING_PERSPECTIVE;
    } else if (lookup->pixel_width * layer->texels_per_unit < 1.0001) {
        variant->sampling = painter->map->desc.filter == TSZ_TILEMAP_FILTER_SHARP ? SAMPLING_SHARP : SAMPLING_PLAIN;
    } else {
        variant->sampling = SAMPLING_BLENDED;
        return choose_levels(painter, lookup);
    }
    return TSZ_OK;
}

static void set_placement(const painter *painter, gl_program *program, xy anchor)
{
    gl_device *device = painter->context->device;
    const plane_view *view = &painter->view;
    // A snapped view has no ties to break, and in a filtered fill they would not show.
    if (!view->perspective && (painter->filtered ? !painter->fill : !view->whole_zoom)) {
        anchor = xy_advance(anchor, view->units_per_pixel, -2 * TIE_BREAK);
    }
    double origin[4];
    plane_view_to_clip(view, anchor, origin);
    double away = painter->frame->view.flags & TSZ_VIEW_REVERSED_Z ? -DEPTH_BIAS : DEPTH_BIAS;
    float columns[3][4];
    for (int column = 0; column < 3; column++) {
        const double *clip = column < 2 ? view->to_clip[column] : origin;
        for (int i = 0; i < 4; i++) {
            columns[column][i] = (float)(clip[i] + (i == 2 && painter->depth_only ? away * clip[3] : 0));
        }
    }
    device->gl.UniformMatrix3x4fv(gl_uniform(device, program, "to_clip"), 1, GL_FALSE, columns[0]);
}

static void set_lookup(const painter *painter, gl_program *program, const mesh_lookup *lookup)
{
    gl_device *device = painter->context->device;
    const GladGLContext *gl = &device->gl;
    gl->Uniform1i(gl_uniform(device, program, "plain_atlas"), UNIT_PLAIN);
    gl->Uniform1i(gl_uniform(device, program, "atlas"), lookup->soft[0] ? UNIT_SOFT : UNIT_PLAIN);
    gl->Uniform1i(gl_uniform(device, program, "coarser_atlas"), lookup->soft[1] ? UNIT_SOFT : UNIT_PLAIN);
    if (lookup->soft_page) {
        gl_texture_bind(device, UNIT_SOFT, lookup->soft_page, lookup->sampler);
    }
    gl->Uniform1f(gl_uniform(device, program, "pixel_width"), (float)lookup->pixel_width);
    gl->Uniform2iv(gl_uniform(device, program, "fixed_levels"), 1, lookup->levels);
    gl->Uniform2f(gl_uniform(device, program, "softness"), lookup->soft[0], lookup->soft[1]);
    gl->Uniform1f(gl_uniform(device, program, "fixed_blend"), (float)lookup->blend);
    gl->Uniform1f(gl_uniform(device, program, "sharpness_limit"),
                  painter->map->desc.filter == TSZ_TILEMAP_FILTER_SMOOTH ? 1.0f : 1024.0f);
}

static tsz_status draw_runs(const painter *painter, const tile_mesh *mesh, mesh_lookup *lookup)
{
    gl_device *device = painter->context->device;
    const tsz_tilemap_layer *desc = &painter->layer->desc;
    float tint[4] = {desc->tint[0], desc->tint[1], desc->tint[2], desc->tint[3] * desc->opacity};
    const bool cell_tints = layer_has_tints(painter->layer);
    const bool reads_backdrop = blend_reads_backdrop(layer_blend(desc)) && !painter->depth_only;
    bool white = !cell_tints && tint[0] * tint[1] * tint[2] * tint[3] == 1;
    frame_color(painter->frame, tint, tint);
    gl_set_depth(device, painter->depth_only || (!painter->fill && painter->map->desc.depth != TSZ_TILEMAP_DEPTH_NONE),
                 painter->depth_only);
    const uint32_t common = lookup->variant.features | (white ? 0 : TINTED) | (painter->depth_only ? DEPTH_ONLY : 0);
    shading_set_plane(painter->context, &painter->map->transform,
                      (uint32_t)(painter->layer - painter->map->layers.items));
    gl_program *program = NULL;
    size_t first = 0;
    for (size_t i = 0; i < mesh->runs.count; first += mesh->runs.items[i++].quads) {
        const mesh_run *run = &mesh->runs.items[i];
        const gl_texture *page = &lookup->pages[run->page];
        uint32_t features = common | (run->kind == QUAD_TRANSLUCENT ? TINTED : 0) |
                            (run->kind == QUAD_FADING && !painter->depth_only ? OPEN_SIDES : 0);
        if (!program || features != lookup->variant.features) {
            lookup->variant.features = features;
            TRY(use_variant(device, painter->frame, lookup->variant, cell_tints, reads_backdrop, &program));
            if (reads_backdrop) {
                backdrop_bind(device, &painter->context->backdrop, program, layer_blend(desc));
            }
            if (cell_tints) {
                tint_texture_bind(painter, program, mesh->anchor, lookup->of_cells);
            }
            set_placement(painter, program, mesh->anchor);
            set_lookup(painter, program, lookup);
            device->gl.Uniform4fv(gl_uniform(device, program, "layer_tint"), 1, tint);
            device->gl.Uniform1f(gl_uniform(device, program, "border_width"), (float)mesh->filter_width);
        }
        gl_texture_bind(device, UNIT_PLAIN, page, lookup->sampler);
        bool replaces = run->kind == QUAD_OPAQUE && layer_is_opaque(desc) && !cell_tints && !painter->depth_only;
        gl_set_blend(device, replaces ? BLEND_NONE : layer_blend(desc));
        device->gl.Uniform2f(gl_uniform(device, program, "atlas_texel_size"), 1.0f / (float)page->width,
                             1.0f / (float)page->height);
        TRY(tile_mesh_draw(device, &painter->space->mesh_tools, mesh, first, run->quads));
    }
    return TSZ_OK;
}

tsz_status painter_draw_mesh(const painter *painter, const sublayer *part, const tile_mesh *mesh)
{
    if (mesh->runs.count == 0) {
        return TSZ_OK;
    }
    mesh_lookup lookup = {.pages = layer_atlas(painter->map, painter->layer)->pages.items,
                          .of_cells = !part->dual && !painter->layer->fills_cells};
    TRY(choose_lookup(painter, &lookup));
    return draw_runs(painter, mesh, &lookup);
}

tsz_status painter_draw_texture(const painter *painter, const tile_mesh *mesh, const gl_texture *texture)
{
    uint32_t filter = texture->levels > 1 ? SAMPLER_MIPMAPS : SAMPLER_LINEAR;
    return draw_runs(painter, mesh,
                     &(mesh_lookup){.variant.features = PERSPECTIVE_CORRECT,
                                    .sampler = painter->filtered ? filter : SAMPLER_NEAREST,
                                    .pages = texture});
}

tsz_status painter_draw_colors(const painter *painter)
{
    gl_device *device = painter->context->device;
    workspace *space = painter->space;
    // Whole numbers, so that the map's own edges stay exact.
    xy_box area = xy_box_intersect(xy_box_grow(painter->view.seen, 1), painter->layer->bounds);
    const xy anchor = {round(painter->view.focus.x), round(painter->view.focus.y)};
    space->mesh_tools.vertices.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        tile_vertex vertex = {.position = {(float)(floor(corner & 1 ? area.high.x : area.low.x) - anchor.x),
                                           (float)(floor(corner & 2 ? area.high.y : area.low.y) - anchor.y)},
                              .piece = {0, 0, 1, 1},
                              .opacity = UINT16_MAX};
        TRY(ARRAY_PUSH(device->owner, &space->mesh_tools.vertices, vertex));
    }
    int32_t flags;
    TRY(tile_mesh_take_vertices(device, &space->mesh_tools, &space->stream, anchor));
    TRY(image_cache_bind(painter->context->images, 0, UNIT_PLAIN, SAMPLER_NEAREST, &flags));
    return draw_runs(painter, &space->stream,
                     &(mesh_lookup){.variant.features = PERSPECTIVE_CORRECT,
                                    .sampler = SAMPLER_NEAREST,
                                    .pages = &painter->context->images->white});
}

void workspace_free(gl_device *device, workspace *space)
{
    ARRAY_FREE(&space->entries);
    ARRAY_FREE(&space->column_patches);
    ARRAY_FREE(&space->quads);
    ARRAY_FREE(&space->quad_numbers);
    ARRAY_FREE(&space->quad_starts);
    ARRAY_FREE(&space->texels);
    mesh_tools_free(device, &space->mesh_tools);
    tile_mesh_free(device, &space->stream);
    gl_texture_delete(device, &space->stream_overview.texture);
}
