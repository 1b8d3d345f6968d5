#include "shape/draw/draw.h"

#include "base/matrix.h"
#include "render/shading.h"

extern const shader_source shape_fill_shader, shape_depth_shader, shape_art_shader;

enum { UNIT_IMAGE, UNIT_SECOND_IMAGE, UNIT_INSTANCES, UNIT_PICTURES };

typedef struct painter {
    render_context *context;
    gl_device *device;
    layer_merger *merger;
    const frame *frame;
    const shape_mirror *leader;
    shape_pool *pool;
    const visible_set *visible;
    bool tests_depth;
} painter;

static void bind_vertices(const painter *draw, mesh_kind kind)
{
    const GladGLContext *gl = &draw->device->gl;
    const GLsizei stride = sizeof(shape_vertex);
    gl_buffer_bind(draw->device, &draw->pool->stores[kind].vertices.buffer);
    gl_set_attributes(draw->device, 0xf);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, gl_offset(offsetof(shape_vertex, at)));
    gl->VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride, gl_offset(offsetof(shape_vertex, as)));
    gl->VertexAttribIPointer(2, 4, GL_UNSIGNED_BYTE, stride, gl_offset(offsetof(shape_vertex, pictures)));
    gl->VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, stride, gl_offset(offsetof(shape_vertex, slot)));
    gl_texture_bind(draw->device, UNIT_INSTANCES, &draw->pool->instances.texture.texture, SAMPLER_NEAREST);
}

static void set_placement_uniforms(const painter *draw, gl_program *program)
{
    gl_device *device = draw->device;
    const GladGLContext *gl = &device->gl;
    uint32_t high[3];
    uint32_t low[3];
    instances_split_position(draw->frame->view.origin, high, low);
    float to_clip[16];
    matrix_to_floats(draw->frame->relative_to_clip, to_clip);
    gl->Uniform1i(gl_uniform(device, program, "u_instances"), UNIT_INSTANCES);
    gl->Uniform1i(gl_uniform(device, program, "u_record_texels"), (GLint)draw->pool->instances.record_texels);
    gl->Uniform1i(gl_uniform(device, program, "u_row_shift"), draw->pool->instances.texture.row_shift);
    gl->Uniform1i(gl_uniform(device, program, "u_order"), draw->leader->order);
    gl->Uniform3uiv(gl_uniform(device, program, "u_origin_high"), 1, high);
    gl->Uniform3uiv(gl_uniform(device, program, "u_origin_low"), 1, low);
    gl->UniformMatrix4fv(gl_uniform(device, program, "u_to_clip"), 1, GL_FALSE, to_clip);
}

static tsz_status bind_image(const painter *draw, gl_program *program, mesh_key key, int which)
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

static void set_rim_uniforms(const painter *draw, gl_program *program)
{
    const int32_t *viewport = draw->frame->view.viewport;
    set_placement_uniforms(draw, program);
    xy size = xy_scale((xy){viewport[2], viewport[3]}, 1 / draw->visible->pixel_width);
    draw->device->gl.Uniform2f(gl_uniform(draw->device, program, "u_viewport_size"), (float)size.x, (float)size.y);
}

static tsz_status fill_program(gl_device *device, const tsz_shape_layer *layer, bool linear, gl_program **program)
{
    const int32_t constants[] = {linear && layer->image, layer->image != 0, layer->softness > 0};
    return gl_program_use(device, &shape_fill_shader, constants, COUNT_OF(constants), program);
}

static tsz_status art_program(gl_device *device, mesh_stage stage, bool linear, bool depth_only, gl_program **program)
{
    const int32_t constants[] = {linear, stage < STAGE_CORNERS, depth_only};
    return gl_program_use(device, &shape_art_shader, constants, COUNT_OF(constants), program);
}

static tsz_status set_fill_uniforms(const painter *draw, gl_program *program, mesh_key key, bool linear)
{
    gl_device *device = draw->device;
    const GladGLContext *gl = &device->gl;
    uint32_t index = mesh_key_layer(key);
    const tsz_shape_layer *layer = design_layer(draw->pool->design, index);
    set_rim_uniforms(draw, program);
    float color[4];
    frame_color(&(frame){.linear = linear}, layer->fill, color);
    xy repeats = layer_repeats_per_unit(draw->pool->design, index);
    gl->Uniform4fv(gl_uniform(device, program, "u_color"), 1, color);
    gl->Uniform1f(gl_uniform(device, program, "u_mipmap_bias"), (float)log2(draw->visible->pixel_width));
    gl->Uniform1i(gl_uniform(device, program, "u_layer"), (GLint)index);
    gl->Uniform1i(gl_uniform(device, program, "u_anchored_to_shape"), layer->anchor == TSZ_SHAPE_ANCHOR_SHAPE);
    gl->Uniform2f(gl_uniform(device, program, "u_repeats_per_unit"), (float)repeats.x, (float)repeats.y);
    return bind_image(draw, program, key, 0);
}

static tsz_status use_fill_program(const painter *draw, mesh_key key, bool linear)
{
    gl_program *program;
    TRY(fill_program(draw->device, design_layer(draw->pool->design, mesh_key_layer(key)), linear, &program));
    return set_fill_uniforms(draw, program, key, linear);
}

static tsz_status use_art_program(const painter *draw, mesh_key key, bool linear)
{
    gl_device *device = draw->device;
    gl_program *program;
    TRY(art_program(device, mesh_key_stage(key), linear, device->depth_only, &program));
    set_placement_uniforms(draw, program);
    TRY(bind_image(draw, program, key, 0));
    TRY(bind_image(draw, program, key, 1));
    gl_texture_bind(device, UNIT_PICTURES, &draw->pool->pictures, SAMPLER_NEAREST);
    device->gl.Uniform1i(gl_uniform(device, program, "u_pictures"), UNIT_PICTURES);
    device->gl.Uniform1f(gl_uniform(device, program, "u_pixel_width"), (float)draw->visible->pixel_width);
    device->gl.Uniform1f(gl_uniform(device, program, "u_vanishing_w"), (float)draw->visible->vanishing_w);
    return TSZ_OK;
}

static tsz_status draw_stage(const painter *draw, uint32_t layer, mesh_stage stage, bool linear)
{
    mesh_kind kind = stage == STAGE_FILL ? draw->visible->fill : stage == STAGE_DETAILS ? MESH_DETAILS : MESH_RIM_ART;
    const mesh_store *store = &draw->pool->stores[kind];
    const store_run_array *runs = &draw->visible->runs[kind];
    for (size_t i = 0; runs->count > 0 && i < store->parts.count; i++) {
        mesh_key key = store->parts.items[i].key;
        if (mesh_key_layer(key) == layer && mesh_key_stage(key) == stage) {
            bind_vertices(draw, kind);
            TRY(stage == STAGE_FILL ? use_fill_program(draw, key, linear) : use_art_program(draw, key, linear));
            store_draw(draw->device, &store->parts.items[i], runs);
        }
    }
    return TSZ_OK;
}

static const store_buffer *find_part(const painter *draw, mesh_kind kind, uint32_t layer, mesh_stage stage)
{
    const mesh_store *store = &draw->pool->stores[kind];
    for (size_t i = 0; draw->visible->runs[kind].count > 0 && i < store->parts.count; i++) {
        const store_buffer *part = &store->parts.items[i];
        if (mesh_key_layer(part->key) == layer && mesh_key_stage(part->key) == stage) {
            return part;
        }
    }
    return NULL;
}

static tsz_status write_depth(const painter *draw, const store_buffer *fill)
{
    gl_device *device = draw->device;
    gl_program *program;
    TRY(gl_program_use(device, &shape_depth_shader, NULL, 0, &program));
    bind_vertices(draw, draw->visible->fill);
    TRY(set_fill_uniforms(draw, program, fill->key, false));
    device->gl.Uniform1f(gl_uniform(device, program, "u_farther"),
                         draw->frame->view.flags & TSZ_VIEW_REVERSED_Z ? -1 : 1);
    gl_set_depth(device, true, true);
    store_draw(device, fill, &draw->visible->runs[draw->visible->fill]);
    return TSZ_OK;
}

static tsz_status draw_ground(const painter *draw, uint32_t layer, bool linear)
{
    TRY(draw_stage(draw, layer, STAGE_EDGES_BEHIND, linear));
    return draw_stage(draw, layer, STAGE_FILL, linear);
}

static tsz_status draw_merged(const painter *draw, uint32_t layer)
{
    TRY(merger_begin(draw->context, draw->merger, draw->frame, &draw->visible->box));
    tsz_status status = draw_ground(draw, layer, false);
    merger_end(draw->device, draw->merger);
    TRY(status);
    return merger_draw(draw->device, draw->merger, draw->frame, draw->tests_depth ? &draw->leader->plane : NULL);
}

static tsz_status draw_layer(const painter *draw, uint32_t layer)
{
    const store_buffer *fill = find_part(draw, draw->visible->fill, layer, STAGE_FILL);
    bool translucent = (fill || find_part(draw, MESH_RIM_ART, layer, STAGE_EDGES_BEHIND)) &&
                       pool_is_translucent(draw->pool, draw->context->images, layer);
    bool merged = translucent && !draw->device->depth_only && merger_is_possible(draw->device, draw->frame);
    bool writes_depth = fill && !translucent && draw->pool->design->desc.depth_write;
    // A shader's further outputs are also written with the depth, and must not cover those of the edges.
    bool depth_first = shading_has_shader(draw->context);
    shading_set_plane(draw->context, &draw->leader->placed, layer);
    if (writes_depth && depth_first) {
        TRY(write_depth(draw, fill));
    }
    if (merged) {
        TRY(draw_merged(draw, layer));
    }
    gl_set_depth(draw->device, draw->tests_depth, false);
    for (mesh_stage stage = merged ? STAGE_EDGES : STAGE_EDGES_BEHIND; stage <= STAGE_DETAILS; stage++) {
        TRY(draw_stage(draw, layer, stage, draw->frame->linear));
    }
    if (writes_depth && !depth_first) {
        TRY(write_depth(draw, fill));
    }
    return TSZ_OK;
}

tsz_status batch_draw(render_context *context, layer_merger *merger, const frame *frame, const shape_batch *batch,
                      const visible_set *visible)
{
    shape_pool *pool = batch->leader->pool;
    painter draw = {.context = context,
                    .device = context->device,
                    .merger = merger,
                    .frame = frame,
                    .leader = batch->leader,
                    .pool = pool,
                    .visible = visible,
                    .tests_depth = design_tests_depth(pool->design)};
    for (uint32_t layer = pool->design->counts[DESIGN_LAYERS]; visible->shapes.count > 0 && layer-- > 0;) {
        if (batch->layers >> layer & 1) {
            TRY(draw_layer(&draw, layer));
        }
    }
    return TSZ_OK;
}

tsz_status design_warm_up(render_context *context, const frame *frame, shape_pool *pool)
{
    gl_device *device = context->device;
    const design_data *design = pool->design;
    bool depth_only = frame->view.flags & TSZ_VIEW_DEPTH_ONLY;
    gl_program *program;
    // An image may get holes later, and any layer that has holes is merged in sRGB.
    bool merges = false;
    for (uint32_t i = 0; i < design->counts[DESIGN_LAYERS]; i++) {
        const tsz_shape_layer *layer = design_layer(design, i);
        merges |= !depth_only && (layer->image || pool_is_translucent(pool, context->images, i));
        TRY(fill_program(device, layer, frame->linear, &program));
        TRY(fill_program(device, layer, frame->linear && depth_only, &program));
    }
    if (design->counts[DESIGN_EDGES] > 0) {
        TRY(art_program(device, STAGE_EDGES, frame->linear, depth_only, &program));
        TRY(art_program(device, STAGE_EDGES, frame->linear && !merges, depth_only, &program));
    }
    if (design->counts[DESIGN_CORNERS] + design->counts[DESIGN_DETAILS] > 0) {
        TRY(art_program(device, STAGE_DETAILS, frame->linear, depth_only, &program));
    }
    if (design->desc.depth_write) {
        TRY(gl_program_use(device, &shape_depth_shader, NULL, 0, &program));
    }
    if (merges) {
        TRY(merger_warm_up(device, frame));
    }
    return TSZ_OK;
}
