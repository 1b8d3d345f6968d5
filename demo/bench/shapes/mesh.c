// The rival in shapes/scroll: the islands' triangles in static buffers, with a draw for each layer and no
// antialiasing. Only a translucent layer is blended.
#include <stdlib.h>

#include "bench/shapes/shapes.h"

#define TOLERANCE 0.01F // A tenth of a pixel.

// The GL objects go with the context.
static struct {
    GLint view;
    GLint projection;
    GLint origin;
    GLint color;
    GLuint vertex_arrays[SHAPE_LAYERS];
    GLsizei index_counts[SHAPE_LAYERS];
} rival;

// Both lists, of all islands together.
typedef struct layer_mesh {
    double *xyz;
    uint32_t *indices;
    uint32_t points;
    uint32_t triangles;
} layer_mesh;

// With null lists it only counts. Otherwise `room` has their sizes.
static bool gather_layer(bench_run *run, int layer, const layer_mesh *room, layer_mesh *mesh)
{
    tsz_shape islands[ISLAND_COUNT];
    uint32_t count = 0;
    bool gathered = bench_check(run, tsz_scene_list(run->scene, TSZ_KIND_SHAPE, islands, ISLAND_COUNT, &count));
    for (uint32_t i = 0; i < ISLAND_COUNT && gathered; i++) {
        double *xyz = room ? mesh->xyz + 3 * (size_t)mesh->points : NULL;
        uint32_t *indices = room ? mesh->indices + 3 * (size_t)mesh->triangles : NULL;
        uint32_t points = room ? room->points - mesh->points : 0;
        uint32_t triangles = room ? room->triangles - mesh->triangles : 0;
        gathered =
            bench_check(run, tsz_shape_get_points(run->scene, islands[i], layer, xyz, points, &points)) &&
            bench_check(run, tsz_shape_get_triangles(run->scene, islands[i], layer, indices, triangles, &triangles));
        for (uint32_t corner = 0; indices && gathered && corner < 3 * triangles; corner++) {
            indices[corner] += mesh->points;
        }
        mesh->points += points;
        mesh->triangles += triangles;
    }
    return gathered;
}

static void upload_buffer(bench_run *run, GLenum target, const void *data, size_t size)
{
    GLuint buffer;
    run->gl->GenBuffers(1, &buffer);
    run->gl->BindBuffer(target, buffer);
    run->gl->BufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    run->counts.gpu_bytes += (double)size;
}

static bool upload_layer(bench_run *run, int layer)
{
    const GladGLContext *gl = run->gl;
    layer_mesh room = {0};
    if (!gather_layer(run, layer, NULL, &room)) {
        return false;
    }
    layer_mesh mesh = {.xyz = calloc(room.points + 1, 3 * sizeof(double)),
                       .indices = calloc(room.triangles + 1, 3 * sizeof(uint32_t))};
    float *xy = calloc(room.points + 1, 2 * sizeof *xy);
    bool allocated = mesh.xyz && mesh.indices && xy;
    bool gathered = allocated ? gather_layer(run, layer, &room, &mesh) : bench_fail("out of memory");
    if (allocated && gathered) {
        for (size_t i = 0; i < 2 * (size_t)mesh.points; i++) {
            xy[i] = (float)mesh.xyz[i / 2 * 3 + i % 2];
        }
        gl->GenVertexArrays(1, &rival.vertex_arrays[layer]);
        gl->BindVertexArray(rival.vertex_arrays[layer]);
        upload_buffer(run, GL_ARRAY_BUFFER, xy, 2 * sizeof *xy * mesh.points);
        upload_buffer(run, GL_ELEMENT_ARRAY_BUFFER, mesh.indices, 3 * sizeof *mesh.indices * mesh.triangles);
        gl->EnableVertexAttribArray(0);
        gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
        rival.index_counts[layer] = (GLsizei)(3 * mesh.triangles);
        run->counts.triangles += mesh.triangles;
    }
    free(xy);
    free(mesh.xyz);
    free(mesh.indices);
    return gathered;
}

// A game would flatten its curves for the size at which it shows them.
static bool coarsen_islands(bench_run *run)
{
    tsz_shape islands[ISLAND_COUNT];
    uint32_t count = 0;
    bool changed = bench_check(run, tsz_scene_list(run->scene, TSZ_KIND_SHAPE, islands, ISLAND_COUNT, &count));
    for (uint32_t i = 0; i < ISLAND_COUNT && changed; i++) {
        tsz_shape_desc desc = {.struct_size = sizeof desc};
        tsz_shape_get_desc(run->scene, islands[i], &desc);
        desc.tolerance = TOLERANCE;
        changed = bench_check(run, tsz_shape_set_desc(run->scene, islands[i], &desc));
    }
    return changed;
}

static bool open_mesh(bench_run *run)
{
    const GladGLContext *gl = run->gl;
    GLuint program = bench_link(run, "@/shapes/mesh.vert", "@/shapes/mesh.frag");
    bool opened = program && islands_ours.open(run) && coarsen_islands(run);
    for (int layer = 0; layer < SHAPE_LAYERS && opened; layer++) {
        opened = upload_layer(run, layer);
    }
    if (opened) {
        gl->UseProgram(program);
        rival.view = gl->GetUniformLocation(program, "view");
        rival.projection = gl->GetUniformLocation(program, "projection");
        rival.origin = gl->GetUniformLocation(program, "origin");
        rival.color = gl->GetUniformLocation(program, "color");
        gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        run->counts.draw_calls = SHAPE_LAYERS;
    }
    return opened;
}

static bool draw_mesh(bench_run *run, uint32_t step)
{
    const GladGLContext *gl = run->gl;
    if (!aim_at_islands(run, step)) {
        return false;
    }
    gl->UniformMatrix4fv(rival.view, 1, GL_FALSE, run->view.view);
    gl->UniformMatrix4fv(rival.projection, 1, GL_FALSE, run->view.projection);
    gl->Uniform2f(rival.origin, (float)run->view.origin[0], (float)run->view.origin[1]);
    for (int layer = SHAPE_LAYERS - 1; layer >= 0; layer--) {
        const float *fill = three_layers[layer].fill;
        (fill[3] < 1 ? gl->Enable : gl->Disable)(GL_BLEND);
        gl->Uniform4fv(rival.color, 1, fill);
        gl->BindVertexArray(rival.vertex_arrays[layer]);
        gl->DrawElements(GL_TRIANGLES, rival.index_counts[layer], GL_UNSIGNED_INT, NULL);
    }
    return true;
}

const bench_contender islands_mesh = {.name = "mesh", .open = open_mesh, .step = draw_mesh};
