#include "bench/beams/cpu.h"

#include "bench/beams/helices.h"

enum {
    VERTEX_BYTES = RIBBON_VERTEX_FLOATS * sizeof(float),
    RING_PARTS = PEER_FRAMES_IN_FLIGHT + 1,
    MOST_STRIPS = 2, // The strands, and their halos.
};

// The GL objects go with the context.
static struct {
    int strip_count;
    GLuint programs[MOST_STRIPS];
    float reaches[MOST_STRIPS];
    GLsizei strip_room; // In vertices.
    helix_phases phases;
    helix beam;
} rival;

// A path that sways may gain a turn.
static GLsizei count_vertices(const crowd *paths)
{
    uint32_t vertices = 0;
    const float *xyz = paths->xyz;
    for (uint32_t i = 0; i < paths->count; xyz += 3 * paths->point_counts[i++]) {
        helix_build(&rival.beam, &rival.phases, xyz, paths->point_counts[i]);
        vertices += helix_ribbon_vertices(rival.beam.segments + rival.phases.segments_a_turn);
    }
    return (GLsizei)vertices;
}

static bool add_strip(bench_run *run, const char *fragment_file, float reach, float intensity)
{
    const GladGLContext *gl = run->gl;
    const beam_workload *workload = run->workload;
    GLuint program = bench_link(run, "@/beams/ribbons.vert", fragment_file);
    if (!program) {
        return false;
    }
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "view"), 1, GL_FALSE, run->view.view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "projection"), 1, GL_FALSE, run->view.projection);
    gl->Uniform4fv(gl->GetUniformLocation(program, "first_color"), 1, crowd_colors[0]);
    gl->Uniform4fv(gl->GetUniformLocation(program, "last_color"), 1, crowd_colors[1]);
    gl->Uniform1f(gl->GetUniformLocation(program, "half_width"), 0.5f * CROWD_WIDTH);
    gl->Uniform1f(gl->GetUniformLocation(program, "reach"), reach);
    gl->Uniform1f(gl->GetUniformLocation(program, "focal_length"), CROWD_EYE_DISTANCE * workload->zoom);
    gl->Uniform1f(gl->GetUniformLocation(program, "intensity"), intensity);
    rival.programs[rival.strip_count] = program;
    rival.reaches[rival.strip_count++] = reach;
    return true;
}

static bool open_cpu(bench_run *run)
{
    const GladGLContext *gl = run->gl;
    const beam_workload *workload = run->workload;
    if (!add_strip(run, "@/beams/ribbons.frag", RIBBON_REACH(workload->zoom), workload->intensity) ||
        (workload->glow > 0 &&
         !add_strip(run, "@/beams/halo.frag", 0.5f * CROWD_WIDTH + GLOW_WIDTH, workload->intensity * workload->glow))) {
        return false;
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE);

    helix_phases_at(&rival.phases, workload->rival_segments, 0);
    rival.strip_room = count_vertices(run->input);
    GLsizeiptr bytes = (GLsizeiptr)RING_PARTS * rival.strip_count * rival.strip_room * VERTEX_BYTES;
    GLuint vertex_array;
    GLuint buffer;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, bytes, NULL, GL_STREAM_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, RIBBON_VERTEX_FLOATS, GL_FLOAT, GL_FALSE, VERTEX_BYTES, NULL);
    run->counts.gpu_bytes = (double)bytes;
    return true;
}

static bool step_cpu(bench_run *run, uint32_t step)
{
    const GladGLContext *gl = run->gl;
    const crowd *paths = run->input;
    // No frame in flight reads this part of the ring.
    GLsizei room = rival.strip_count * rival.strip_room;
    GLint first = (GLint)(step % RING_PARTS) * room;
    float *start = gl->MapBufferRange(GL_ARRAY_BUFFER, (GLintptr)first * VERTEX_BYTES, (GLsizeiptr)room * VERTEX_BYTES,
                                      GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!start) {
        return bench_fail("the vertex buffer cannot be mapped");
    }
    helix_phases_at(&rival.phases, rival.phases.segments_a_turn, paths->time);
    GLsizei vertices = 0;
    const float *xyz = paths->xyz;
    for (uint32_t i = 0; i < paths->count; xyz += 3 * paths->point_counts[i++]) {
        helix_build(&rival.beam, &rival.phases, xyz, paths->point_counts[i]);
        for (int strip = 0; strip < rival.strip_count; strip++) {
            size_t vertex = (size_t)strip * (size_t)rival.strip_room + (size_t)vertices;
            helix_write_ribbons(&rival.beam, rival.reaches[strip], start + vertex * RIBBON_VERTEX_FLOATS);
        }
        vertices += (GLsizei)helix_ribbon_vertices(rival.beam.segments);
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    for (int strip = 0; strip < rival.strip_count; strip++) {
        gl->UseProgram(rival.programs[strip]);
        gl->DrawArrays(GL_TRIANGLE_STRIP, first + strip * rival.strip_room, vertices);
    }
    run->counts.items = paths->count;
    run->counts.draw_calls = rival.strip_count;
    run->counts.triangles = rival.strip_count * (vertices - 2.0);
    run->counts.uploaded_bytes = (double)rival.strip_count * vertices * VERTEX_BYTES;
    return true;
}

const bench_contender beams_on_the_cpu = {.name = "cpu", .open = open_cpu, .step = step_cpu};
