#include "bench/beams/cpu.h"

#include "bench/beams/helices.h"

enum { VERTEX_BYTES = RIBBON_VERTEX_FLOATS * sizeof(float), RING_PARTS = PEER_FRAMES_IN_FLIGHT + 1 };

// The GL objects go with the context.
static struct {
    GLsizeiptr bytes;
    helix_phases phases;
    helix beam;
} rival;

// A path that sways may gain a turn.
static GLsizeiptr buffer_bytes(const crowd *paths)
{
    GLsizeiptr vertices = 0;
    const float *xyz = paths->xyz;
    for (uint32_t i = 0; i < paths->count; xyz += 3 * paths->point_counts[i++]) {
        helix_build(&rival.beam, &rival.phases, xyz, paths->point_counts[i]);
        vertices += helix_ribbon_vertices(rival.beam.segments + CROWD_SEGMENTS_A_TURN);
    }
    return vertices * VERTEX_BYTES;
}

static bool open_cpu(bench_run *run)
{
    const GladGLContext *gl = run->gl;
    GLuint program = bench_link(run, "@/beams/ribbons.vert", "@/beams/ribbons.frag");
    if (!program) {
        return false;
    }
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "view"), 1, GL_FALSE, run->view.view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "projection"), 1, GL_FALSE, run->view.projection);
    gl->Uniform4fv(gl->GetUniformLocation(program, "first_color"), 1, crowd_colors[0]);
    gl->Uniform4fv(gl->GetUniformLocation(program, "last_color"), 1, crowd_colors[1]);
    gl->Uniform4f(gl->GetUniformLocation(program, "sizes"), 0.5f * CROWD_WIDTH, RIBBON_REACH, CROWD_EYE_DISTANCE,
                  CROWD_INTENSITY);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE);

    GLuint vertex_array;
    GLuint buffer;
    rival.bytes = buffer_bytes(run->input);
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, RING_PARTS * rival.bytes, NULL, GL_STREAM_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, RIBBON_VERTEX_FLOATS, GL_FLOAT, GL_FALSE, VERTEX_BYTES, NULL);
    run->counts.gpu_bytes = RING_PARTS * (double)rival.bytes;
    return true;
}

static bool step_cpu(bench_run *run, uint32_t step)
{
    const GladGLContext *gl = run->gl;
    const crowd *paths = run->input;
    // No frame in flight reads this part of the ring.
    GLintptr offset = (GLintptr)(step % RING_PARTS) * rival.bytes;
    float *start =
        gl->MapBufferRange(GL_ARRAY_BUFFER, offset, rival.bytes, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!start) {
        return bench_fail("the vertex buffer cannot be mapped");
    }
    helix_phases_at(&rival.phases, paths->time);
    float *end = start;
    const float *xyz = paths->xyz;
    for (uint32_t i = 0; i < paths->count; xyz += 3 * paths->point_counts[i++]) {
        helix_build(&rival.beam, &rival.phases, xyz, paths->point_counts[i]);
        end = helix_write_ribbons(&rival.beam, end);
    }
    GLsizei vertices = (GLsizei)((end - start) / RIBBON_VERTEX_FLOATS);
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    gl->DrawArrays(GL_TRIANGLE_STRIP, (GLint)(offset / VERTEX_BYTES), vertices);
    run->counts.items = paths->count;
    run->counts.draw_calls = 1;
    run->counts.triangles = vertices - 2;
    run->counts.uploaded_bytes = (double)vertices * VERTEX_BYTES;
    return true;
}

const bench_contender beams_on_the_cpu = {.name = "cpu", .open = open_cpu, .step = step_cpu};
