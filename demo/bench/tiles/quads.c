// Rivals in plain GL: four quads a cell in culled chunks, as autotile renderers usually do it, and the least that any
// renderer could do.
#include <math.h>
#include <stdlib.h>

#include "bench/tiles/contenders.h"
#include "bench/tiles/world.h"

enum {
    CHUNKS = WORLD_SIDE / CHUNK, // Along a side.
    MAX_QUADS = CHUNK * CHUNK * WORLD_LAYERS * 4,
    QUAD_INDICES = 6,
};

// In texels of the map and of the art.
typedef struct vertex {
    uint16_t position[2];
    uint16_t texel[2];
} vertex;

typedef struct mesh {
    GLuint vertex_array;
    GLsizei quads;
} mesh;

// The GL objects go with the context.
static struct {
    GLint camera;
    GLuint indices;
    mesh chunks[CHUNKS][CHUNKS];
    vertex corners[MAX_QUADS][4];
} rival;

static void set_quad(vertex *corners, int x, int y, int u, int v, int width, int height)
{
    for (int i = 0; i < 4; i++) {
        int right = i & 1 ? width : 0;
        int down = i & 2 ? height : 0;
        corners[i] =
            (vertex){{(uint16_t)(x + right), (uint16_t)(y + down)}, {(uint16_t)(u + right), (uint16_t)(v + down)}};
    }
}

static mesh upload_mesh(bench_run *run, GLsizei quads)
{
    const GladGLContext *gl = run->gl;
    mesh made = {.quads = quads};
    GLsizeiptr size = quads * (GLsizeiptr)sizeof rival.corners[0];
    GLuint buffer;
    gl->GenVertexArrays(1, &made.vertex_array);
    gl->BindVertexArray(made.vertex_array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, size, rival.corners, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, rival.indices);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(vertex), NULL);
    run->counts.gpu_bytes += (double)size;
    return made;
}

static mesh build_chunk(bench_run *run, int first_column, int first_row)
{
    const world *source = world_get();
    GLsizei quads = 0;
    for (int i = 0; i < WORLD_LAYERS * CHUNK * CHUNK; i++) {
        int layer = i / (CHUNK * CHUNK);
        int column = first_column + i % CHUNK;
        int row = first_row + i / CHUNK % CHUNK;
        int kind = source->kinds[layer][row][column];
        uint32_t joins = kind ? world_joins(layer, column, row) : 0;
        for (int quarter = 0; kind && quarter < 4; quarter++) {
            int u;
            int v;
            quarter_source(joins, quarter, &u, &v);
            set_quad(rival.corners[quads++], column * TILE + quarter % 2 * QUARTER, row * TILE + quarter / 2 * QUARTER,
                     (kind - 1) * BLOCK_WIDTH + u, v, QUARTER, QUARTER);
        }
    }
    return upload_mesh(run, quads);
}

// The program, the art and the indices, left bound.
static bool open_shared(bench_run *run)
{
    static const uint32_t pattern[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    static uint32_t indices[MAX_QUADS * QUAD_INDICES];
    const GladGLContext *gl = run->gl;
    GLuint program = bench_link(run, "@/tiles/quads.vert", "@/tiles/quads.frag");
    if (!program) {
        return false;
    }
    gl->UseProgram(program);
    rival.camera = gl->GetUniformLocation(program, "camera");
    gl->Uniform2f(gl->GetUniformLocation(program, "texel_size"), 1.0f / ART_WIDTH, 1.0f / ART_HEIGHT);
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ART_WIDTH, ART_HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, world_get()->art);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (uint32_t i = 0; i < MAX_QUADS * QUAD_INDICES; i++) {
        indices[i] = i / QUAD_INDICES * 4 + pattern[i % QUAD_INDICES];
    }
    GLuint vertex_array;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &rival.indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, rival.indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    run->counts.gpu_bytes = sizeof indices + sizeof world_get()->art;
    return true;
}

static bool open_quads(bench_run *run)
{
    if (!open_shared(run)) {
        return false;
    }
    for (int i = 0; i < CHUNKS * CHUNKS; i++) {
        rival.chunks[i / CHUNKS][i % CHUNKS] = build_chunk(run, i % CHUNKS * CHUNK, i / CHUNKS * CHUNK);
    }
    run->gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    run->gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    run->gl->Enable(GL_BLEND);
    run->gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

static void begin_frame(bench_run *run, const double *corner, double zoom)
{
    run->gl->Uniform4f(rival.camera, (float)corner[0], (float)corner[1], (float)(2 * zoom / PEER_WIDTH),
                       (float)(2 * zoom / PEER_HEIGHT));
    run->counts.draw_calls = 0;
    run->counts.triangles = 0;
}

static void draw_mesh(bench_run *run, mesh drawn)
{
    run->gl->BindVertexArray(drawn.vertex_array);
    run->gl->DrawElements(GL_TRIANGLES, drawn.quads * QUAD_INDICES, GL_UNSIGNED_INT, NULL);
    run->counts.draw_calls++;
    run->counts.triangles += 2.0 * drawn.quads;
}

static int chunk_at(double texel)
{
    return (int)fmin(fmax(texel / (CHUNK * TILE), 0), CHUNKS - 1);
}

static bool draw_quads(bench_run *run, uint32_t step)
{
    const tile_workload *workload = run->workload;
    double corner[2];
    world_camera(&workload->view, step, corner);
    begin_frame(run, corner, workload->view.zoom);
    int last_column = chunk_at(corner[0] + (PEER_WIDTH - 1) / workload->view.zoom);
    int last_row = chunk_at(corner[1] + (PEER_HEIGHT - 1) / workload->view.zoom);
    for (int row = chunk_at(corner[1]); row <= last_row; row++) {
        for (int column = chunk_at(corner[0]); column <= last_column; column++) {
            draw_mesh(run, rival.chunks[row][column]);
        }
    }
    return true;
}

static bool open_floor(bench_run *run)
{
    if (!open_shared(run)) {
        return false;
    }
    set_quad(rival.corners[0], 0, 0, 0, 0, PEER_WIDTH, PEER_HEIGHT);
    rival.chunks[0][0] = upload_mesh(run, 1);
    run->counts.items = 0;
    return true;
}

static bool draw_floor(bench_run *run, uint32_t step)
{
    (void)step;
    begin_frame(run, (const double[]){0, 0}, 1);
    draw_mesh(run, rival.chunks[0][0]);
    return true;
}

const bench_contender tiles_quads = {.name = "quads", .open = open_quads, .step = draw_quads};
const bench_contender tiles_floor = {.name = "floor", .open = open_floor, .step = draw_floor};
