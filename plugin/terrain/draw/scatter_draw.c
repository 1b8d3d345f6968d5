// The GL draws of a terrain's scatter. scatter.h gives an overview.
#include <math.h>

#include "base/matrix.h"
#include "terrain/draw/shading.h"

extern const shader_source scatter_mesh_shader;
extern const shader_source impostor_shader;
extern const shader_source scatter_shadow_shader;

// The buffer of cards holds one square, as a strip, and then the triangles of a near shadow's grid and of its disc.
enum { SQUARE_VERTICES = 4, SHADOW_GRID = 5, DISC_GRID = 2 };
enum { GRID_VERTICES = 6 * (SHADOW_GRID * SHADOW_GRID + DISC_GRID * DISC_GRID) };
enum { INSTANCE_ATTRIBUTES = 0xf << MESH_ATTRIBUTE_COUNT };
enum { SMALLEST_SHADE_MAP = 256, LARGEST_SHADE_MAP = 2048 };
// No shadow is longer than this many heights of what casts it.
#define LONGEST_SHADOW 6.0
// In seconds: of the gusts, the swaying and the leaves. Things of this size sway at that pace, and smaller ones faster.
static const double wind_periods[3] = {6.1, 3.7, 1.1};
#define SWAYING_SIZE 15.0

bool scatter_casts_shadows(const scatter_mirror *scatter)
{
    bool casts = false;
    for (size_t i = 0; i < scatter->entries.count; i++) {
        casts |= scatter->entries.items[i].desc.mesh && scatter->entries.items[i].desc.shadow > 0;
    }
    return casts;
}

static float *add_grid(float *at, int cells, float kind)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    for (int i = 0; i < 6 * cells * cells; i++) {
        const int cell[2] = {i / 6 % cells, i / 6 / cells};
        for (int axis = 0; axis < 2; axis++) {
            *at++ = 2 * (float)(cell[axis] + corners[i % 6][axis]) / (float)cells - 1;
        }
        *at++ = kind;
    }
    return at;
}

static tsz_status bind_cards(gl_device *device, scatter_state *state)
{
    if (!state->cards.name) {
        float vertices[3 * (SQUARE_VERTICES + GRID_VERTICES)] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
        add_grid(add_grid(vertices + (ptrdiff_t)3 * SQUARE_VERTICES, SHADOW_GRID, 0), DISC_GRID, 1);
        TRY(gl_buffer_allocate(device, &state->cards, GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW));
    }
    gl_set_attributes(device, 1 | INSTANCE_ATTRIBUTES);
    gl_buffer_bind(device, &state->cards);
    device->gl.VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    gl_set_culling(device, false);
    return TSZ_OK;
}

static void bind_instances(const terrain_draw *draw, size_t first)
{
    const GladGLContext *gl = &draw->context->device->gl;
    const GLuint at = MESH_ATTRIBUTE_COUNT;
    const GLsizei stride = sizeof(scatter_instance);
    size_t start = first * sizeof(scatter_instance);
    gl_buffer_bind(draw->context->device, &draw->mirror->scatter.instances);
    gl->VertexAttribIPointer(at, 3, GL_UNSIGNED_INT, stride, gl_offset(start + offsetof(scatter_instance, place)));
    gl->VertexAttribPointer(at + 1, 1, GL_FLOAT, GL_FALSE, stride,
                            gl_offset(start + offsetof(scatter_instance, height)));
    gl->VertexAttribPointer(at + 2, 2, GL_UNSIGNED_SHORT, GL_TRUE, stride,
                            gl_offset(start + offsetof(scatter_instance, size_share)));
    gl->VertexAttribPointer(at + 3, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                            gl_offset(start + offsetof(scatter_instance, normal)));
    for (GLuint i = 0; i < 4; i++) {
        gl->VertexAttribDivisor(at + i, 1);
    }
}

static tsz_status upload_instances(gl_device *device, scatter_mirror *scatter)
{
    size_t count = 0;
    for (scatter_entry *entry = scatter->entries.items; entry < ARRAY_END(&scatter->entries); entry++) {
        for (int bin = 0; bin < BIN_COUNT; bin++) {
            entry->firsts[bin] = count;
            count += entry->bins[bin].count;
        }
    }
    scatter->instance_count = count;
    if (count == 0) {
        return TSZ_OK;
    }
    size_t bytes = count * sizeof(scatter_instance);
    TRY(gl_buffer_allocate(device, &scatter->instances, GL_ARRAY_BUFFER,
                           bytes > scatter->instances.bytes ? bytes + bytes / 2 : scatter->instances.bytes, NULL,
                           GL_STREAM_DRAW));
    for (size_t i = 0; i < scatter->entries.count * BIN_COUNT; i++) {
        const scatter_entry *entry = &scatter->entries.items[i / BIN_COUNT];
        const scatter_instance_array *bin = &entry->bins[i % BIN_COUNT];
        if (bin->count > 0) {
            gl_buffer_write(device, &scatter->instances, entry->firsts[i % BIN_COUNT] * sizeof(scatter_instance),
                            bin->count * sizeof(scatter_instance), bin->items);
        }
    }
    return TSZ_OK;
}

static void set_shade_map_place(const shading *shading)
{
    const scatter_mirror *scatter = &shading->mirror->scatter;
    const double *middle = scatter->shade_middle;
    shading->gl->Uniform2f(locate(shading, "shade_map_middle"), (float)middle[0], (float)middle[1]);
    shading->gl->Uniform2f(locate(shading, "shade_map_warp"), (float)scatter->shade_warp[0],
                           (float)scatter->shade_warp[1]);
    shading->gl->Uniform1f(locate(shading, "shade_map_per_height"), (float)(1 / fmax(scatter->tallest, 1e-9)));
}

void terrain_set_scatter_shade(const terrain_draw *draw, gl_program *program)
{
    const shading shading = start_shading(draw, program);
    const gl_texture *map = &draw->state->scatter.shade_map;
    bool has_shade = draw->mirror->scatter.has_shade;
    // A driver may keep a sampler that is never read, so it gets a valid texture.
    bind_texture(&shading, "shade_map", SHADE_MAP_UNIT, has_shade ? map : &draw->state->grain, SAMPLER_LINEAR);
    if (has_shade) {
        set_shade_map_place(&shading);
        shading.gl->Uniform1f(locate(&shading, "shade_map_used"),
                              (float)draw->mirror->scatter.shade_side / (float)map->width);
    }
}

static void set_view(const terrain_draw *draw, const shading *shading)
{
    const GladGLContext *gl = shading->gl;
    const terrain_view *view = &draw->view;
    const frame *frame = draw->frame;
    float matrix[16];
    matrix_to_floats(view->anchor_to_clip, matrix);
    gl->UniformMatrix4fv(locate(shading, "anchor_to_clip"), 1, GL_FALSE, matrix);
    gl->Uniform2ui(locate(shading, "anchor_place"), (uint32_t)view->anchor_key.x * PLACES_IN_CHUNK,
                   (uint32_t)view->anchor_key.z * PLACES_IN_CHUNK);
    gl->Uniform1f(locate(shading, "chunk_size"), (float)shading->desc->chunk_size);
    gl->Uniform1f(locate(shading, "chunk_cells"), (float)shading->desc->resolution);
    gl->Uniform1i(locate(shading, "slot_columns"), (GLint)draw->tier->atlas.columns);
    float eye[4] = {[3] = frame->perspective};
    float position[3];
    float in_terrain[3];
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = (float)(frame->perspective ? view->eye[axis] - view->anchor[axis] : frame->toward_eye[axis]);
        position[axis] =
            (float)(draw->mirror->transform.position[axis] - frame->view.origin[axis] + view->anchor[axis]);
        in_terrain[axis] = (float)view->anchor[axis];
    }
    gl->Uniform4fv(locate(shading, "eye"), 1, eye);
    gl->Uniform3fv(locate(shading, "anchor_position"), 1, position);
    gl->Uniform3fv(locate(shading, "anchor_in_terrain"), 1, in_terrain);
    gl->Uniform2f(locate(shading, "player"), (float)(view->center[0] - view->anchor[0]),
                  (float)(view->center[1] - view->anchor[2]));
    gl->Uniform1f(locate(shading, "per_chunk_reach"), (float)(1 / terrain_chunk_reach(shading->desc)));
    gl->Uniform1f(locate(shading, "per_view_distance"), (float)(1 / shading->desc->view_distance));
}

static void set_entry(const terrain_draw *draw, const shading *shading, const scatter_entry *entry)
{
    const GladGLContext *gl = shading->gl;
    const tsz_terrain_scatter_desc *desc = &entry->desc;
    gl->Uniform1f(locate(shading, "per_distance"), (float)(1 / entry->distance));
    gl->Uniform1f(locate(shading, "thinning"), desc->thinning);
    gl->Uniform3f(locate(shading, "shape"), (float)entry->shape.radius, (float)entry->shape.bottom,
                  (float)entry->shape.top);
    gl->Uniform2fv(locate(shading, "sizes"), 1, desc->sizes);
    gl->Uniform1f(locate(shading, "turn"), (float)(desc->turn * RADIANS_PER_DEGREE));
    gl->Uniform1f(locate(shading, "darkness"), desc->shadow);
    gl->Uniform1f(locate(shading, "lean"), desc->lean);
    const float tints[] = {desc->color[0],   desc->color[1],   desc->color[2],
                           desc->color_2[0], desc->color_2[1], desc->color_2[2]};
    gl->Uniform3fv(locate(shading, "tints"), 2, tints);
    gl->Uniform2f(locate(shading, "bend"), desc->sway * shading->desc->wind[0], desc->sway * shading->desc->wind[1]);
    float phases[3];
    for (int i = 0; i < 3; i++) {
        double pace = i == 1 ? pow(SWAYING_SIZE / entry->size, 0.25) : 1;
        double turns = draw->frame->view.time * pace / wind_periods[i];
        phases[i] = (float)(2 * PI * (ceil(turns) - turns));
    }
    gl->Uniform3fv(locate(shading, "wind_phases"), 1, phases);
}

// The scale and the shift that take the eye's distance to 0 before a LOD starts, and to 1 after.
static void find_fade(double start, float fade[2])
{
    bool fades = start > 0 && isfinite(start);
    fade[0] = fades ? (float)(0.5 / (LOD_BAND * start)) : 0;
    fade[1] = fades ? (float)(0.5 - 0.5 / LOD_BAND) : start > 0 ? 0 : 1;
}

static shading set_uniforms(const terrain_draw *draw, gl_program *program, const scatter_entry *entry, int lod)
{
    const shading shading = start_shading(draw, program);
    terrain_set_lighting(draw, program);
    terrain_set_scatter_shade(draw, program);
    set_view(draw, &shading);
    set_entry(draw, &shading, entry);
    float band[4];
    find_fade(entry->lod_starts[lod], band);
    find_fade(entry->lod_starts[lod + 1], band + 2);
    shading.gl->Uniform4fv(locate(&shading, "lod_band"), 1, band);
    return shading;
}

// `part` is null for impostors.
static tsz_status use_program(render_context *context, const frame *frame, const terrain_mirror *mirror,
                              const tsz_mesh_part *part, bool depth_only, gl_program **program)
{
    int32_t constants[SCATTER_CONSTANT_COUNT] = {
        [SCATTER_DEPTH_ONLY] = depth_only,
        [SCATTER_LINEAR_TARGET] = frame->linear,
        [SCATTER_SKY] = mirror->desc.sky != 0,
        [SCATTER_SHADE_MAP] = !depth_only && scatter_casts_shadows(&mirror->scatter),
    };
    if (part) {
        scatter_part_constants(part, constants);
    }
    return gl_program_use(context->device, part ? &scatter_mesh_shader : &impostor_shader, constants,
                          SCATTER_CONSTANT_COUNT, program);
}

static tsz_status draw_meshes(const terrain_draw *draw, const scatter_entry *entry, int lod, bool depth_only)
{
    mesh_mirror *mesh = entry->meshes[lod];
    frame in_srgb = *draw->frame;
    in_srgb.linear = false;
    TRY(mesh_bind(draw->context, mesh, INSTANCE_ATTRIBUTES));
    bind_instances(draw, entry->firsts[lod]);
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        gl_program *program;
        TRY(use_program(draw->context, draw->frame, draw->mirror, &mesh->parts[part], depth_only, &program));
        set_uniforms(draw, program, entry, lod);
        TRY(mesh_draw_part(draw->context, &in_srgb, program, mesh, part, 0, entry->bins[lod].count));
    }
    return TSZ_OK;
}

static tsz_status draw_impostors(const terrain_draw *draw, const scatter_entry *entry, bool depth_only)
{
    gl_device *device = draw->context->device;
    gl_program *program;
    TRY(bind_cards(device, &draw->state->scatter));
    bind_instances(draw, entry->firsts[BIN_IMPOSTORS]);
    TRY(use_program(draw->context, draw->frame, draw->mirror, NULL, depth_only, &program));
    const shading shading = set_uniforms(draw, program, entry, BIN_IMPOSTORS);
    impostor_bind(device, program, &entry->impostor);
    shading.gl->Uniform1f(locate(&shading, "cells_per_unit"),
                          (float)(draw->frame->pixels_per_unit / impostor_cell_side(&entry->impostor)));
    shading.gl->Uniform1f(locate(&shading, "last_level"), (float)(entry->impostor.texture.levels - 1));
    // In a host's shadow map, a card in front of its mesh would darken all of that.
    shading.gl->Uniform1f(locate(&shading, "push"), draw->frame->view.flags & TSZ_VIEW_DEPTH_ONLY ? 0 : 1);
    gl_draw_arrays(device, GL_TRIANGLE_STRIP, 0, SQUARE_VERTICES,
                   (GLsizei)(entry->bins[BIN_IMPOSTORS].count + entry->bins[BIN_FAR].count));
    return TSZ_OK;
}

// All meshes come before the impostors, which they hide.
static tsz_status draw_bins(const terrain_draw *draw, bool depth_only)
{
    const scatter_mirror *scatter = &draw->mirror->scatter;
    float fog[4];
    terrain_fog_color(&draw->mirror->desc, draw->context->background, fog);
    gl_set_depth(draw->context->device, true, true);
    gl_set_blend(draw->context->device, fog[3] < 1 ? BLEND_OVER : BLEND_NONE);
    for (int lod = 0; lod < SCATTER_LODS; lod++) {
        for (size_t i = 0; i < scatter->entries.count; i++) {
            const scatter_entry *entry = &scatter->entries.items[i];
            if (lod < BIN_IMPOSTORS && entry->bins[lod].count > 0) {
                TRY(draw_meshes(draw, entry, lod, depth_only));
            } else if (lod == BIN_IMPOSTORS && entry->bins[lod].count + entry->bins[BIN_FAR].count > 0) {
                TRY(draw_impostors(draw, entry, depth_only));
            }
        }
    }
    return TSZ_OK;
}

// The map is about even within the eye's height over the ground, as the picture is, and reaches past every shadow.
static void place_shade_map(const terrain_draw *draw)
{
    scatter_mirror *scatter = &draw->mirror->scatter;
    const terrain_view *view = &draw->view;
    const int32_t *viewport = draw->frame->view.viewport;
    double pixels = fmax(viewport[2], viewport[3]);
    double farthest = 0;
    scatter->tallest = 0;
    for (size_t i = 0; i < scatter->entries.count; i++) {
        const scatter_entry *entry = &scatter->entries.items[i];
        if (entry->meshes[0] && entry->desc.shadow > 0) {
            double scale = fmaxf(entry->desc.sizes[0], entry->desc.sizes[1]);
            scatter->tallest = fmax(scatter->tallest, scale * fmax(entry->shape.top, entry->shape.radius));
            farthest = fmax(farthest, entry->distance);
        }
    }
    double reach = terrain_chunk_reach(&draw->mirror->desc);
    double *middle = scatter->shade_middle;
    middle[0] = draw->frame->perspective ? view->eye[0] - view->center[0] : 0;
    middle[1] = draw->frame->perspective ? view->eye[2] - view->center[1] : 0;
    double even = 0.25 * pixels / draw->frame->pixels_per_unit;
    if (draw->frame->perspective) {
        height_sampler sampler;
        sampler_init(&sampler, &draw->mirror->field, &draw->tier->atlas.chunks);
        cell_position under = sampler_locate(sampler.field, view->center[0], view->center[1]);
        even = hypot(scatter->tallest, view->eye[1] - sampler_height(&sampler, under, NULL));
    }
    double radius = 1.05 * (fmin(farthest, reach + hypot(middle[0], middle[1])) + LONGEST_SHADOW * scatter->tallest);
    scatter->shade_warp[0] = even * even + 1e-12;
    scatter->shade_warp[1] = pow(scatter->shade_warp[0] + radius * radius, 0.375) / (radius + 1e-9);
    scatter->shade_side = SMALLEST_SHADE_MAP;
    double largest = fmin(LARGEST_SHADE_MAP, draw->context->device->max_texture_size);
    while (scatter->shade_side < pixels && 2 * scatter->shade_side <= largest) {
        scatter->shade_side *= 2;
    }
}

static tsz_status draw_shadows(const terrain_draw *draw, const scatter_entry *entry)
{
    gl_device *device = draw->context->device;
    size_t far = entry->bins[BIN_FAR].count + entry->bins[BIN_FAR_SHADOWS].count;
    size_t near = entry->bins[BIN_NEAR_SHADOWS].count;
    if (entry->desc.shadow <= 0 || far + near == 0) {
        return TSZ_OK;
    }
    gl_program *program;
    TRY(gl_program_use(device, &scatter_shadow_shader, NULL, 0, &program));
    const shading shading = set_uniforms(draw, program, entry, 0);
    set_shade_map_place(&shading);
    impostor_bind(device, program, &entry->impostor);
    shading.gl->Uniform1f(locate(&shading, "per_near_distance"), (float)(1 / (NEAR_SHADOW_SIZES * entry->size)));
    if (far > 0) {
        bind_instances(draw, entry->firsts[BIN_FAR]);
        gl_draw_arrays(device, GL_TRIANGLE_STRIP, 0, SQUARE_VERTICES, (GLsizei)far);
    }
    if (near > 0) {
        bind_instances(draw, entry->firsts[BIN_NEAR_SHADOWS]);
        gl_draw_arrays(device, GL_TRIANGLES, SQUARE_VERTICES, GRID_VERTICES, (GLsizei)near);
    }
    return TSZ_OK;
}

static tsz_status draw_shade_map(const terrain_draw *draw)
{
    gl_device *device = draw->context->device;
    scatter_mirror *scatter = &draw->mirror->scatter;
    gl_texture *map = &draw->state->scatter.shade_map;
    place_shade_map(draw);
    int32_t side = scatter->shade_side;
    if (!map->name || map->width < side) {
        TRY(gl_texture_allocate(device, map, FORMAT_RGBA8, side, side, 0, 1));
    }
    TRY(bind_cards(device, &draw->state->scatter));
    gl_saved_target saved;
    gl_target_push_own(device, &saved, map->name, (const GLint[]){0, 0, side, side});
    gl_set_depth(device, false, false);
    gl_set_blend(device, BLEND_MAXIMUM);
    device->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    tsz_status status = TSZ_OK;
    for (size_t i = 0; i < scatter->entries.count && status == TSZ_OK; i++) {
        status = draw_shadows(draw, &scatter->entries.items[i]);
    }
    gl_target_pop(device, &saved);
    // Only now may a program's sampler name it.
    scatter->has_shade = status == TSZ_OK;
    return status;
}

static bool needs_impostor(const scatter_entry *entry)
{
    return entry->meshes[0] && (entry->desc.impostor_pixels > 0 || entry->desc.shadow > 0);
}

tsz_status scatter_prepare(const terrain_draw *draw)
{
    scatter_mirror *scatter = &draw->mirror->scatter;
    gl_device *device = draw->context->device;
    scatter->has_shade = false;
    scatter->instance_count = 0;
    if (scatter->entries.count == 0) {
        return TSZ_OK;
    }
    scatter_trim(device, scatter);
    TRY(scatter_select(draw));
    TRY(upload_instances(device, scatter));
    for (size_t i = 0; i < scatter->entries.count; i++) {
        if (needs_impostor(&scatter->entries.items[i])) {
            TRY(impostor_update(draw->context, draw->frame, &scatter->entries.items[i]));
        }
    }
    if (draw->frame->view.flags & TSZ_VIEW_DEPTH_ONLY) {
        return TSZ_OK;
    }
    if (scatter_casts_shadows(scatter)) {
        TRY(draw_shade_map(draw));
    }
    // What fades into the host's sky must not show the land behind it.
    float fog[4];
    terrain_fog_color(&draw->mirror->desc, draw->context->background, fog);
    return fog[3] < 1 ? draw_bins(draw, true) : TSZ_OK;
}

tsz_status scatter_draw(const terrain_draw *draw)
{
    bool depth_only = draw->frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    return draw->mirror->scatter.instance_count > 0 ? draw_bins(draw, depth_only) : TSZ_OK;
}

static tsz_status warm_up_entry(render_context *context, const frame *frame, const terrain_mirror *mirror,
                                const scatter_entry *entry, bool depth_only)
{
    gl_program *program;
    for (int lod = 0; lod < SCATTER_MESHES; lod++) {
        for (uint32_t part = 0; entry->meshes[lod] && part < entry->meshes[lod]->part_count; part++) {
            TRY(use_program(context, frame, mirror, &entry->meshes[lod]->parts[part], depth_only, &program));
        }
    }
    return entry->desc.impostor_pixels > 0 ? use_program(context, frame, mirror, NULL, depth_only, &program) : TSZ_OK;
}

tsz_status scatter_warm_up(render_context *context, const frame *frame, terrain_mirror *mirror)
{
    bool depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    float fog[4];
    terrain_fog_color(&mirror->desc, context->background, fog);
    for (size_t i = 0; i < mirror->scatter.entries.count; i++) {
        scatter_entry *entry = &mirror->scatter.entries.items[i];
        if (!scatter_find_meshes(context, entry)) {
            continue;
        }
        TRY(warm_up_entry(context, frame, mirror, entry, depth_only));
        TRY(warm_up_entry(context, frame, mirror, entry, depth_only || fog[3] < 1));
        for (uint32_t part = 0; needs_impostor(entry) && part < entry->meshes[0]->part_count; part++) {
            gl_program *program;
            TRY(impostor_use_bake_program(context->device, &entry->meshes[0]->parts[part], &program));
        }
    }
    if (!depth_only && scatter_casts_shadows(&mirror->scatter)) {
        gl_program *program;
        TRY(gl_program_use(context->device, &scatter_shadow_shader, NULL, 0, &program));
    }
    return TSZ_OK;
}
