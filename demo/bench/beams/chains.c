#include "bench/beams/chains.h"

#include <limits.h>
#include <stdlib.h>

#include "bench/beams/helices.h"
#include "bench/files.h"

enum {
    VERTEX_BYTES = BENT_VERTEX_FLOATS * sizeof(float),
    RING_PARTS = PEER_FRAMES_IN_FLIGHT + 1,
    MOST_INDICES = 6 * REPEAT_MOST_VERTICES,
};

// The GL objects go with the context.
static struct {
    tsz_mesh_vertex vertices[REPEAT_MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    uint32_t index_count;
    repeated_mesh mesh;
    size_t room; // In repeats.
} rival;

bool chain_load(bench_run *run, tsz_mesh *mesh)
{
    char path[PATH_MAX];
    return (find_companion("@/beams/chain.glb", path) ||
            bench_fail("chain.glb is not installed beside the benchmark")) &&
           bench_check(run, tsz_mesh_load(run->scene, path, NULL, mesh));
}

static int compare_along(const void *first, const void *second)
{
    const float a = rival.vertices[*(const uint32_t *)first].position[2];
    const float b = rival.vertices[*(const uint32_t *)second].position[2];
    return (a > b) - (a < b);
}

// Sorts the vertices along the mesh, and lays out as many repeats as the longest path has.
static bool prepare_mesh(bench_run *run)
{
    tsz_mesh mesh;
    uint32_t count;
    if (!chain_load(run, &mesh) ||
        !bench_check(run, tsz_mesh_get_vertices(run->scene, mesh, rival.vertices, REPEAT_MOST_VERTICES, &count)) ||
        !bench_check(run, tsz_mesh_get_indices(run->scene, mesh, rival.indices, MOST_INDICES, &rival.index_count))) {
        return false;
    }
    if (count == 0 || count > REPEAT_MOST_VERTICES || rival.index_count > MOST_INDICES) {
        return bench_fail("the chain has too many vertices");
    }
    uint32_t order[REPEAT_MOST_VERTICES];
    uint32_t places[REPEAT_MOST_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
    }
    qsort(order, count, sizeof *order, compare_along);
    rival.mesh.vertex_count = count;
    for (uint32_t i = 0; i < MESH_MOST_REPEATS * count; i++) {
        const uint32_t repeat = i / count;
        const tsz_mesh_vertex *vertex = &rival.vertices[order[i % count]];
        places[order[i % count]] = i % count;
        for (int axis = 0; axis < 3; axis++) {
            rival.mesh.position[axis][i] =
                axis < 2 ? CHAIN_THICKNESS * vertex->position[axis] : (float)repeat + vertex->position[axis];
            rival.mesh.normal[axis][i] = vertex->normal[axis];
        }
    }
    for (uint32_t i = 0; i < rival.index_count; i++) {
        rival.indices[i] = places[rival.indices[i]];
    }
    return true;
}

static bool make_buffers(bench_run *run)
{
    const GladGLContext *gl = run->gl;
    const size_t index_count = rival.room * rival.index_count;
    uint32_t *indices = malloc(index_count * sizeof *indices);
    if (!indices) {
        return bench_fail("out of memory");
    }
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = rival.indices[i % rival.index_count] + (uint32_t)(i / rival.index_count) * rival.mesh.vertex_count;
    }
    const size_t bytes = RING_PARTS * rival.room * rival.mesh.vertex_count * VERTEX_BYTES;
    GLuint vertex_array;
    GLuint buffers[2];
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(2, buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices), indices, GL_STATIC_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    run->counts.gpu_bytes = (double)(bytes + index_count * sizeof *indices);
    free(indices);
    return true;
}

static bool open_chains(bench_run *run)
{
    const GladGLContext *gl = run->gl;
    const GLuint program = prepare_mesh(run) ? bench_link(run, "@/beams/links.vert", "@/beams/links.frag") : 0;
    if (!program) {
        return false;
    }
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "view"), 1, GL_FALSE, run->view.view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "projection"), 1, GL_FALSE, run->view.projection);
    gl->Uniform3fv(gl->GetUniformLocation(program, "albedo"), 1, rival.vertices[0].color);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_CULL_FACE);
    rival.room = (size_t)((const crowd *)run->input)->count * MESH_MOST_REPEATS;
    return make_buffers(run);
}

static bool step_chains(bench_run *run, uint32_t step)
{
    const GladGLContext *gl = run->gl;
    const crowd *paths = run->input;
    // No frame in flight reads this part of the ring.
    const size_t repeat_bytes = (size_t)rival.mesh.vertex_count * VERTEX_BYTES;
    const size_t offset = step % RING_PARTS * rival.room * repeat_bytes;
    float *start = gl->MapBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)(rival.room * repeat_bytes),
                                      GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    if (!start) {
        return bench_fail("the vertex buffer cannot be mapped");
    }
    size_t repeats = 0;
    const float *xyz = paths->xyz;
    for (uint32_t i = 0; i < paths->count; xyz += 3 * paths->point_counts[i++]) {
        repeats += mesh_bend(&rival.mesh, xyz, paths->point_counts[i], start + repeats * repeat_bytes / sizeof(float));
    }
    gl->FlushMappedBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(repeats * repeat_bytes));
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    // NOLINTBEGIN(performance-no-int-to-ptr): GL takes offsets as pointers.
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, VERTEX_BYTES, (const void *)offset);
    gl->VertexAttribPointer(1, 4, GL_BYTE, GL_TRUE, VERTEX_BYTES, (const void *)(offset + 3 * sizeof(float)));
    // NOLINTEND(performance-no-int-to-ptr)
    gl->DrawElements(GL_TRIANGLES, (GLsizei)(repeats * rival.index_count), GL_UNSIGNED_INT, NULL);
    run->counts.items = paths->count;
    run->counts.draw_calls = 1;
    run->counts.triangles = (double)repeats * rival.index_count / 3;
    run->counts.uploaded_bytes = (double)(repeats * repeat_bytes);
    return true;
}

const bench_contender chains_on_the_cpu = {.name = "cpu", .open = open_chains, .step = step_chains};
