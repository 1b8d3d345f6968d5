// What a game without the plugin does on the CPU: the points of each beam's two strands, or of its mesh, in vectorised
// loops.
#ifndef BENCH_BEAMS_HELICES_H
#define BENCH_BEAMS_HELICES_H

#include "bench/beams/crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    // The longest path has 11 legs of 44, and loops run on to the end of a vector.
    HELIX_MOST_POINTS = 21 * CROWD_SEGMENTS_A_TURN,
    RIBBON_VERTEX_FLOATS = 4,
};

// Half a strand's width, and room for its soft edge.
#define RIBBON_REACH(zoom) (0.5f * CROWD_WIDTH + 0.6f / (zoom))

// The helix's sines for one frame: every beam has the same.
typedef struct helix_phases {
    uint32_t segments_a_turn; // 8 or 16.
    float cosines[HELIX_MOST_POINTS];
    float sines[HELIX_MOST_POINTS];
} helix_phases;

// The strands lie at center + offset and center - offset, and run along heading + drift and heading - drift.
typedef struct helix {
    float center[3][HELIX_MOST_POINTS];
    float offset[3][HELIX_MOST_POINTS];
    float heading[3][HELIX_MOST_POINTS];
    float drift[3][HELIX_MOST_POINTS];
    uint32_t segments;
} helix;

void helix_phases_at(helix_phases *phases, uint32_t segments_a_turn, double time);
void helix_build(helix *built, const helix_phases *phases, const float *xyz, uint32_t count);

// Writes both strands as parts of one triangle strip that faces the camera and is twice `reach` wide. A vertex is a
// position and 8 * edge + share, with an edge of -1 or 1. The share of the length is -1 and 2 on the caps.
void helix_write_ribbons(const helix *built, float reach, float *vertices);
uint32_t helix_ribbon_vertices(uint32_t segments);

enum {
    REPEAT_MOST_VERTICES = 320,
    MESH_MOST_REPEATS = 5, // On a path of four points.
    MESH_ROOM = MESH_MOST_REPEATS * REPEAT_MOST_VERTICES,
    BENT_VERTEX_FLOATS = 4, // A position, and a normal in three signed bytes.
};

// The repeats of a mesh one after another, with their vertices sorted by z, which counts repeats.
typedef struct repeated_mesh {
    float position[3][MESH_ROOM];
    float normal[3][MESH_ROOM];
    uint32_t vertex_count; // In one repeat.
} repeated_mesh;

// Writes a whole number of repeats along a path, and returns it.
uint32_t mesh_bend(const repeated_mesh *mesh, const float *xyz, uint32_t count, float *vertices);

#ifdef __cplusplus
}
#endif

#endif
