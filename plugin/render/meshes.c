#include "render/meshes.h"

static tsz_status copy(render_context *context, void *state, void *mirror, object *changed)
{
    (void)context, (void)state;
    mesh_mirror *copied = mirror;
    const mesh *source = (mesh *)changed;
    if (!copied->geometry) {
        copied->geometry = memory_retain(source->geometry);
    }
    if (copied->parts != source->parts) {
        memory_release(copied->parts);
        copied->parts = memory_retain(source->parts);
        copied->part_count = source->part_count;
        copied->revision++;
    }
    return TSZ_OK;
}

static void forget(render_context *context, void *state, void *mirror)
{
    (void)state;
    mesh_mirror *gone = mirror;
    gl_buffer_delete(context->device, &gone->vertices);
    gl_buffer_delete(context->device, &gone->indices);
    memory_release(gone->geometry);
    memory_release(gone->parts);
}

// It keeps mirrors for the other passes, and draws nothing.
const pass_class mesh_pass = {
    .kinds = 1u << TSZ_KIND_MESH, .mirror_size = sizeof(mesh_mirror), .copy = copy, .forget = forget};

static tsz_status bind_buffer(gl_device *device, gl_buffer *buffer, GLenum target, size_t bytes, const void *data)
{
    if (buffer->name == 0) {
        return gl_buffer_allocate(device, buffer, target, bytes, data, GL_STATIC_DRAW);
    }
    gl_buffer_bind(device, buffer);
    return TSZ_OK;
}

tsz_status mesh_bind(render_context *context, mesh_mirror *mirror, uint32_t own_attributes)
{
    static const struct {
        GLint count;
        GLenum type;
        size_t offset;
    } attributes[MESH_ATTRIBUTE_COUNT] = {{3, GL_FLOAT, offsetof(mesh_vertex, position)},
                                          {3, GL_FLOAT, offsetof(mesh_vertex, normal)},
                                          {2, GL_FLOAT, offsetof(mesh_vertex, uv)},
                                          {4, GL_UNSIGNED_BYTE, offsetof(mesh_vertex, color)}};
    gl_device *device = context->device;
    const mesh_geometry *geometry = mirror->geometry;
    TRY(bind_buffer(device, &mirror->vertices, GL_ARRAY_BUFFER, geometry->vertex_count * sizeof(mesh_vertex),
                    geometry->vertices));
    TRY(bind_buffer(device, &mirror->indices, GL_ELEMENT_ARRAY_BUFFER, geometry->index_count * sizeof(uint32_t),
                    geometry->indices));
    gl_set_attributes(device, ((1u << MESH_ATTRIBUTE_COUNT) - 1) | own_attributes);
    for (GLuint i = 0; i < MESH_ATTRIBUTE_COUNT; i++) {
        device->gl.VertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].type != GL_FLOAT,
                                       sizeof(mesh_vertex), gl_offset(attributes[i].offset));
    }
    return TSZ_OK;
}

tsz_status mesh_draw_part(render_context *context, const frame *frame, gl_program *program, const mesh_mirror *mirror,
                          uint32_t part, uint32_t unit, size_t instances)
{
    gl_device *device = context->device;
    const tsz_mesh_part *material = &mirror->parts[part];
    const uint32_t filter = material->smooth ? SAMPLER_MIPMAPS : SAMPLER_NEAREST_MIPMAPS;
    int32_t flags;
    TRY(image_cache_bind(context->images, material->image, unit, filter + (material->repeat ? SAMPLER_REPEAT : 0),
                         &flags));
    float color[4];
    frame_color(frame, (float[4]){material->color[0], material->color[1], material->color[2], 1}, color);
    color[3] = material->color[3];
    device->gl.Uniform1i(gl_uniform(device, program, "mesh_image"), (GLint)unit);
    device->gl.Uniform1i(gl_uniform(device, program, "mesh_image_flags"), flags);
    device->gl.Uniform4fv(gl_uniform(device, program, "mesh_color"), 1, color);
    device->gl.Uniform1f(gl_uniform(device, program, "mesh_alpha_cutoff"), material->alpha_cutoff);
    gl_set_culling(device, !material->double_sided);
    size_t first = 0;
    for (uint32_t i = 0; i < part; i++) {
        first += mirror->parts[i].triangles;
    }
    gl_draw_elements(device, GL_TRIANGLES, (GLsizei)(3 * material->triangles), GL_UNSIGNED_INT,
                     3 * first * sizeof(uint32_t), (GLsizei)instances);
    return TSZ_OK;
}
