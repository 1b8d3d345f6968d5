// Impostors: pictures of a mesh from all sides, with their normals so that they can be lit (Maciel and Shirley, "Visual
// Navigation of Large Environments Using Textured Clusters", 1995). shaders/terrain/impostor_views.glsl has the layout.
#include <math.h>

#include "terrain/draw/shading.h"

extern const shader_source impostor_bake_shader;

// Cells along the texture, and the texels along a cell at the last mipmap level and at the least.
enum { IMPOSTOR_CELLS = 8, LAST_CELL_SIDE = 4, LEAST_CELL_SIDE = 16, SHADOW_CELL_SIDE = 64 };

int32_t impostor_cell_side(const impostor *impostor)
{
    return impostor->texture.width / IMPOSTOR_CELLS;
}

void impostor_bind(gl_device *device, gl_program *program, const impostor *impostor)
{
    gl_texture_bind(device, 0, &impostor->texture, SAMPLER_MIPMAPS);
    device->gl.Uniform1i(gl_uniform(device, program, "impostor"), 0);
    device->gl.Uniform1f(gl_uniform(device, program, "impostor_handedness"), impostor->handedness);
}

static uint64_t hash_source(const render_context *context, const scatter_entry *entry, int32_t side)
{
    const mesh_mirror *mesh = entry->meshes[0];
    const uint64_t numbers[] = {entry->desc.mesh, mesh->revision, (uint64_t)side};
    uint64_t hash = hash_bytes(0, numbers, sizeof numbers);
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        uint64_t revision = 0;
        if (!image_cache_revision(context->images, mesh->parts[i].image, &revision)) {
            revision = UINT64_MAX;
        }
        hash = hash_bytes(hash, &revision, sizeof revision);
    }
    return hash | 1;
}

tsz_status impostor_use_bake_program(gl_device *device, const tsz_mesh_part *part, gl_program **program)
{
    int32_t constants[SCATTER_CONSTANT_COUNT] = {0};
    scatter_part_constants(part, constants);
    return gl_program_use(device, &impostor_bake_shader, constants, SCATTER_CONSTANT_COUNT, program);
}

static tsz_status draw_views(render_context *context, const frame *seen, const scatter_entry *entry)
{
    gl_device *device = context->device;
    const GladGLContext *gl = &device->gl;
    mesh_mirror *mesh = entry->meshes[0];
    bool reversed = seen->view.flags & TSZ_VIEW_REVERSED_Z;
    gl_set_depth(device, true, true);
    gl_set_blend(device, BLEND_NONE);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){reversed ? 0 : 1});
    frame in_srgb = *seen;
    in_srgb.linear = false;
    TRY(mesh_bind(context, mesh, 0));
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        gl_program *program;
        TRY(impostor_use_bake_program(device, &mesh->parts[part], &program));
        gl->Uniform3f(gl_uniform(device, program, "shape"), (float)entry->shape.radius, (float)entry->shape.bottom,
                      (float)entry->shape.top);
        gl->Uniform1f(gl_uniform(device, program, "impostor_handedness"), entry->impostor.handedness);
        gl->Uniform1f(gl_uniform(device, program, "nearer"), reversed ? 1 : -1);
        TRY(mesh_draw_part(context, &in_srgb, program, mesh, part, 0, (size_t)IMPOSTOR_CELLS * IMPOSTOR_CELLS));
    }
    return TSZ_OK;
}

tsz_status impostor_update(render_context *context, const frame *frame, scatter_entry *entry)
{
    gl_device *device = context->device;
    impostor *baked = &entry->impostor;
    float wanted = entry->desc.impostor_pixels > 0 ? entry->desc.impostor_pixels : SHADOW_CELL_SIDE;
    int32_t side = LAST_CELL_SIDE * IMPOSTOR_CELLS;
    int32_t levels = 1;
    wanted = fmaxf(wanted, LEAST_CELL_SIDE);
    for (; (float)side < wanted * IMPOSTOR_CELLS && 2 * side <= device->max_texture_size; levels++) {
        side *= 2;
    }
    uint64_t source = hash_source(context, entry, side);
    if (baked->texture.name && baked->source == source) {
        return TSZ_OK;
    }
    baked->source = 0;
    // The view decides which faces are culled, so under a mirrored one the pictures are mirrored too.
    baked->handedness = frame->mirrored ? -1 : 1;
    gl_texture depth = {0};
    TRY(gl_texture_allocate(device, &baked->texture, FORMAT_RGBA8, side, side, 0, levels));
    TRY(gl_texture_allocate(device, &depth, FORMAT_DEPTH24, side, side, 0, 1));
    gl_saved_target saved;
    tsz_status status = gl_target_push(device, &saved, baked->texture.name, depth.name, (GLint[]){0, 0, side, side});
    if (status == TSZ_OK) {
        status = draw_views(context, frame, entry);
        gl_target_pop(device, &saved);
    }
    gl_texture_delete(device, &depth);
    TRY(status);
    gl_texture_make_mipmaps(device, &baked->texture);
    baked->source = source;
    return TSZ_OK;
}
