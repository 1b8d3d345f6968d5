#include "shape/draw/draw.h"

#include "base/matrix.h"

extern const shader_source shape_fill_shader, shape_depth_shader, shape_art_shader;

enum { UNIT_IMAGE, UNIT_SECOND_IMAGE, UNIT_INSTANCES, UNIT_PICTURES };

// Running over this many indices of shapes that are outside the frustum costs a GPU about as much as another draw call.
enum { BRIDGED_INDICES = 3 * 8192 };
// For the rim's antialiasing, in pixels.
#define CULLING_MARGIN 2.0
// The coarse fills are drawn when none of them strays by more pixels.
#define LOD_PIXEL_ERROR 0.2

typedef struct batch_draw {
    render_context *context;
    gl_device *device;
    shape_painter *painter;
    const frame *frame;
    const shape_mirror *leader;
    shape_pool *pool;
    bounds visible_box;
    double coarse_error; // the largest in the frustum
    mesh_stage fill;     // the one that is drawn
    bool tests_depth;
} batch_draw;

// The four sides of the view, as planes around the camera's origin that are positive within it.
typedef struct side_planes {
    double planes[4][4];
    const double *origin;
} side_planes;

static side_planes frustum_sides(const frame *frame)
{
    side_planes sides = {.origin = frame->view.origin};
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double widening = 1 + 2 * CULLING_MARGIN / frame->view.viewport[2 + axis];
        for (int k = 0; k < 4; k++) {
            const double *column = frame->relative_to_clip + 4 * k;
            sides.planes[side][k] = column[3] * widening + (side % 2 ? -1 : 1) * column[axis];
        }
    }
    return sides;
}

static bool is_in_frustum(const side_planes *sides, const bounds *box)
{
    bool within = true;
    for (int side = 0; within && side < 4; side++) {
        within = bounds_most_in_plane(box, sides->planes[side], sides->origin) >= 0;
    }
    return within;
}

static tsz_status cull(batch_draw *draw, const batch_planner *planner, const shape_batch *batch)
{
    uint32_array *seen = &draw->painter->visible_slots;
    seen->count = 0;
    TRY(ARRAY_RESERVE(draw->context->owner, seen, batch->member_count));
    side_planes sides = frustum_sides(draw->frame);
    draw->visible_box = bounds_empty();
    for (uint32_t i = batch->first_member; i < batch->first_member + batch->member_count; i++) {
        const batch_member *member = &planner->members.items[i];
        if (i % MEMBER_BLOCK == 0 && !is_in_frustum(&sides, &planner->blocks.items[i / MEMBER_BLOCK])) {
            i += MEMBER_BLOCK - 1;
        } else if (is_in_frustum(&sides, &member->box)) {
            seen->items[seen->count++] = member->slot;
            draw->coarse_error = member->coarse_error > draw->coarse_error ? member->coarse_error : draw->coarse_error;
            bounds_unite(&draw->visible_box, &member->box);
        }
    }
    return TSZ_OK;
}

static mesh_stage choose_lod(const batch_draw *draw)
{
    const frame *frame = draw->frame;
    double nearest = frame->relative_to_clip[15];
    for (int axis = 0; axis < 3; axis++) {
        double slope = frame->relative_to_clip[4 * axis + 3];
        nearest += slope * ((slope > 0 ? draw->visible_box.minimum : draw->visible_box.maximum)[axis] -
                            frame->view.origin[axis]);
    }
    return draw->coarse_error * frame->pixels_per_unit < LOD_PIXEL_ERROR * nearest ? STAGE_COARSE_FILL : STAGE_FILL;
}

static void bind_vertices(const batch_draw *draw)
{
    const GladGLContext *gl = &draw->device->gl;
    const GLsizei stride = sizeof(shape_vertex);
    gl_buffer_bind(draw->device, &draw->pool->vertices.buffer);
    gl_set_attributes(draw->device, 0xf);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, gl_offset(offsetof(shape_vertex, at)));
    gl->VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride, gl_offset(offsetof(shape_vertex, as)));
    gl->VertexAttribIPointer(2, 4, GL_UNSIGNED_BYTE, stride, gl_offset(offsetof(shape_vertex, pictures)));
    gl->VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, stride, gl_offset(offsetof(shape_vertex, slot)));
    gl_texture_bind(draw->device, UNIT_INSTANCES, &draw->pool->instances.texture, SAMPLER_NEAREST);
}

static void set_placement_uniforms(const batch_draw *draw, gl_program *program)
{
    gl_device *device = draw->device;
    const GladGLContext *gl = &device->gl;
    uint32_t high[3];
    uint32_t low[3];
    instances_split_position(draw->frame->view.origin, high, low);
    float to_clip[16];
    matrix_to_floats(draw->frame->relative_to_clip, to_clip);
    gl->Uniform1i(gl_uniform(device, program, "u_instances"), UNIT_INSTANCES);
    gl->Uniform1i(gl_uniform(device, program, "u_row_texels"), (GLint)draw->pool->instances.row_texels);
    gl->Uniform1i(gl_uniform(device, program, "u_order"), draw->leader->order);
    gl->Uniform3uiv(gl_uniform(device, program, "u_origin_high"), 1, high);
    gl->Uniform3uiv(gl_uniform(device, program, "u_origin_low"), 1, low);
    gl->UniformMatrix4fv(gl_uniform(device, program, "u_to_clip"), 1, GL_FALSE, to_clip);
}

static tsz_status bind_image(const batch_draw *draw, gl_program *program, mesh_key key, int which)
{
    const design_data *design = draw->pool->design;
    uint32_t filter = design->desc.filter == TSZ_SHAPE_FILTER_NEAREST ? SAMPLER_NEAREST_MIPMAPS : SAMPLER_MIPMAPS;
    uint32_t unit = which ? UNIT_SECOND_IMAGE : UNIT_IMAGE;
    int32_t flags;
    TRY(image_cache_bind(draw->context->images, design->pictures[mesh_key_picture(key, which)].image, unit,
                         filter + SAMPLER_REPEAT, &flags));
    gl_device *device = draw->device;
    device->gl.Uniform1i(gl_uniform(device, program, which ? "u_second_image" : "u_image"), (GLint)unit);
    device->gl.Uniform1i(gl_uniform(device, program, which ? "u_second_image_flags" : "u_image_flags"), flags);
    return TSZ_OK;
}

static void set_rim_uniforms(const batch_draw *draw, gl_program *program)
{
    const int32_t *viewport = draw->frame->view.viewport;
    set_placement_uniforms(draw, program);
    draw->device->gl.Uniform2f(gl_uniform(draw->device, program, "u_viewport_size"), (float)viewport[2],
                               (float)viewport[3]);
}

static tsz_status use_fill_program(const batch_draw *draw, mesh_key key, bool linear)
{
    gl_device *device = draw->device;
    const GladGLContext *gl = &device->gl;
    uint32_t index = mesh_key_layer(key);
    const tsz_shape_layer *layer = design_layer(draw->pool->design, index);
    const int32_t constants[] = {linear && layer->image, layer->image != 0, layer->softness > 0};
    gl_program *program;
    TRY(gl_program_use(device, &shape_fill_shader, constants, COUNT_OF(constants), &program));
    set_rim_uniforms(draw, program);
    float color[4];
    frame_color(&(frame){.linear = linear}, layer->fill, color);
    xy repeats = layer_repeats_per_unit(draw->pool->design, index);
    gl->Uniform4fv(gl_uniform(device, program, "u_color"), 1, color);
    gl->Uniform1i(gl_uniform(device, program, "u_layer"), (GLint)index);
    gl->Uniform1i(gl_uniform(device, program, "u_anchored_to_shape"), layer->anchor == TSZ_SHAPE_ANCHOR_SHAPE);
    gl->Uniform2f(gl_uniform(device, program, "u_repeats_per_unit"), (float)repeats.x, (float)repeats.y);
    return bind_image(draw, program, key, 0);
}

static tsz_status use_art_program(const batch_draw *draw, mesh_key key, bool linear)
{
    gl_device *device = draw->device;
    const int32_t constants[] = {linear, mesh_key_stage(key) < STAGE_CORNERS, device->depth_only};
    gl_program *program;
    TRY(gl_program_use(device, &shape_art_shader, constants, COUNT_OF(constants), &program));
    set_placement_uniforms(draw, program);
    TRY(bind_image(draw, program, key, 0));
    TRY(bind_image(draw, program, key, 1));
    gl_texture_bind(device, UNIT_PICTURES, &draw->pool->pictures, SAMPLER_NEAREST);
    device->gl.Uniform1i(gl_uniform(device, program, "u_pictures"), UNIT_PICTURES);
    return TSZ_OK;
}

static void draw_indices(gl_device *device, uint32_t first, uint32_t end)
{
    if (end > first) {
        gl_draw_elements(device, GL_TRIANGLES, (GLsizei)(end - first), GL_UNSIGNED_INT, first * sizeof(uint32_t), 1);
    }
}

static void draw_visible(const batch_draw *draw, const pool_buffer *part)
{
    gl_buffer_bind(draw->device, &part->buffer);
    const uint32_array *seen = &draw->painter->visible_slots;
    uint32_t first = 0;
    uint32_t end = 0;
    for (size_t i = 0; i < seen->count; i++) {
        pool_span span = part->spans.items[seen->items[i]];
        if (span.used == 0) {
            continue;
        }
        bool follows = i > 0 && seen->items[i - 1] + 1 == seen->items[i];
        if (end == 0 || (span.first - end > BRIDGED_INDICES && !follows)) {
            draw_indices(draw->device, first, end);
            first = span.first;
        }
        end = span.first + span.used;
    }
    draw_indices(draw->device, first, end);
}

static tsz_status draw_parts(const batch_draw *draw, const pool_buffer *first, const pool_buffer *end, bool linear)
{
    bind_vertices(draw);
    for (const pool_buffer *part = first; part < end; part++) {
        mesh_stage stage = mesh_key_stage(part->key);
        bool is_fill = stage == STAGE_FILL || stage == STAGE_COARSE_FILL;
        if (!is_fill || stage == draw->fill) {
            TRY(is_fill ? use_fill_program(draw, part->key, linear) : use_art_program(draw, part->key, linear));
            draw_visible(draw, part);
        }
    }
    return TSZ_OK;
}

static bool is_translucent(const batch_draw *draw, uint32_t index)
{
    shape_pool *pool = draw->pool;
    const tsz_shape_layer *layer = design_layer(pool->design, index);
    if (layer->fill[3] < 1 || layer->softness > 0) {
        return true;
    }
    const pixels *now = layer->image ? image_cache_pixels(draw->context->images, layer->image) : NULL;
    if (now != pool->seen_pixels[index]) {
        memory_release(pool->seen_pixels[index]);
        pool->seen_pixels[index] = memory_retain(now);
        uint8_t least = UINT8_MAX;
        for (size_t i = 0; now && i < (size_t)now->width * now->height; i++) {
            least &= now->rgba[4 * i + 3];
        }
        pool->see_through[index] = least != UINT8_MAX;
    }
    return pool->see_through[index];
}

static tsz_status write_depth(const batch_draw *draw, const pool_buffer *fill)
{
    gl_device *device = draw->device;
    gl_program *program;
    TRY(gl_program_use(device, &shape_depth_shader, NULL, 0, &program));
    set_rim_uniforms(draw, program);
    device->gl.Uniform1f(gl_uniform(device, program, "u_farther"),
                         draw->frame->view.flags & TSZ_VIEW_REVERSED_Z ? -1 : 1);
    gl_set_depth(device, true, true);
    draw_visible(draw, fill);
    return TSZ_OK;
}

static tsz_status draw_merged(const batch_draw *draw, const pool_buffer *first, const pool_buffer *end)
{
    layer_merger *merger = &draw->painter->merger;
    TRY(merger_begin(draw->device, merger, draw->frame, &draw->visible_box));
    tsz_status status = draw_parts(draw, first, end, false);
    merger_end(draw->device, merger);
    TRY(status);
    return merger_draw(draw->device, merger, draw->frame, draw->tests_depth ? &draw->leader->plane : NULL);
}

static tsz_status draw_layer(const batch_draw *draw, const pool_buffer *first, const pool_buffer *end)
{
    const pool_buffer *above_fill = first;
    const pool_buffer *fill = NULL;
    for (; above_fill < end && mesh_key_stage(above_fill->key) < STAGE_EDGES; above_fill++) {
        fill = mesh_key_stage(above_fill->key) == draw->fill ? above_fill : fill;
    }
    bool translucent = above_fill > first && is_translucent(draw, mesh_key_layer(first->key));
    if (translucent && !draw->device->depth_only && merger_is_possible(draw->device, draw->frame)) {
        TRY(draw_merged(draw, first, above_fill));
        first = above_fill;
    }
    gl_set_depth(draw->device, draw->tests_depth, false);
    if (first < end) {
        TRY(draw_parts(draw, first, end, draw->frame->linear));
    }
    return fill && !translucent && draw->pool->design->desc.depth_write ? write_depth(draw, fill) : TSZ_OK;
}

tsz_status painter_draw(render_context *context, shape_painter *painter, const frame *frame,
                        const batch_planner *planner, const shape_batch *batch)
{
    shape_pool *pool = batch->leader->pool;
    batch_draw draw = {.context = context,
                       .device = context->device,
                       .painter = painter,
                       .frame = frame,
                       .leader = batch->leader,
                       .pool = pool,
                       .tests_depth = pool->design->desc.depth_test || pool->design->desc.depth_write};
    TRY(cull(&draw, planner, batch));
    if (painter->visible_slots.count == 0) {
        return TSZ_OK;
    }
    draw.fill = choose_lod(&draw);
    const pool_buffer *parts = pool->parts.items;
    for (size_t first = 0, end = 0; first < pool->parts.count; first = end) {
        uint32_t layer = mesh_key_layer(parts[first].key);
        while (end < pool->parts.count && mesh_key_layer(parts[end].key) == layer) {
            end++;
        }
        if (batch->layers >> layer & 1) {
            TRY(draw_layer(&draw, parts + first, parts + end));
        }
    }
    return TSZ_OK;
}

void painter_free(gl_device *device, shape_painter *painter)
{
    merger_free(device, &painter->merger);
    ARRAY_FREE(&painter->visible_slots);
}
