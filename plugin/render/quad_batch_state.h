// What the two halves of render/quad_batch.h share.
#ifndef RENDER_QUAD_BATCH_STATE_H
#define RENDER_QUAD_BATCH_STATE_H

#include "render/quad_batch.h"

enum { QUAD_SOURCE_LIMIT = 8, QUAD_CORNERS = 4 };

// The ABILITY of shaders/render/quad.glsl. Each can do all that those before it do.
typedef enum quad_ability {
    ABILITY_PLAIN,   // one texel for each pixel
    ABILITY_TINT,    //
    ABILITY_SHARP,   // enlarges by any factor
    ABILITY_MIPMAPS, // reduces, and takes perspective
    ABILITY_CUT,     // interlocks, and leaves texels out for the depth buffer
    ABILITY_IMAGES,  // samples images outside the atlas
} quad_ability;

// The bits of a vertex's `options`, above its quad_filter.
enum { OPTION_INTERLOCKS = 4, OPTION_CUTS = 8, OPTION_IMAGE = 16 };

// The attributes of shaders/render/quad.vert.
typedef struct quad_vertex {
    float clip[4];
    float texel[2];    // within the piece
    uint16_t piece[4]; // its corner in its source, and its size
    uint8_t tint[4];
    uint8_t unit;
    uint8_t last_level;
    uint8_t options;
    uint8_t unused;
} quad_vertex;

// The further attributes that a user's shader needs.
typedef struct quad_surface {
    float position[3];
    float normal[3];
    float place[3]; // the item's own x and y, and the layer
} quad_surface;

// What decides which quads can share a draw call.
typedef struct quad_state {
    tsz_handle shader;
    uint32_t source; // its unit is the remainder by QUAD_SOURCE_LIMIT
    uint8_t ability;
    uint8_t depth;
    uint8_t blend;
} quad_state;

// A page of the atlas, or an image.
typedef struct quad_source {
    bool is_image;
    uint32_t number; // the page's, or the image's handle
} quad_source;

// Quads that follow each other and are drawn in one call.
typedef struct quad_segment {
    size_t end;
    quad_state state;
    uint32_t sources[QUAD_SOURCE_LIMIT]; // by unit, from 1
} quad_segment;

typedef ARRAY(uint64_t) key_array;

struct quad_batch {
    render_context *context;

    atlas atlas;
    hash_map picture_numbers; // by recipe, from 1
    uint32_t generation;      // rises when those lose their meaning
    double area_limit;        // past which the atlas starts again; 0 just after it has
    uint64_t checked_frame;

    // What the quads are of.
    bool whole;
    frame frame;
    quad_job job;
    uint64_t revision; // the renderer's
    bool animated;

    bool has_ground;
    double down[3]; // the direction in which feet are sorted
    bool shaded;    // the quads have surfaces
    bool outdated;  // gathering has met something that it must prepare for, and start again
    ARRAY(quad_source) sources;
    hash_map source_numbers; // from 1
    uint64_t last_source_key;
    uint32_t last_source;
    ARRAY(quad_vertex) vertices;
    ARRAY(quad_surface) surfaces;
    ARRAY(quad_state) states;
    key_array keys; // a quad's sort key above its number
    key_array spare_keys;
    uint32_array indices;
    ARRAY(quad_segment) segments;

    gl_buffer vertex_buffer;
    gl_buffer surface_buffer;
    gl_buffer index_buffer;
};

tsz_status quad_batch_get(render_context *context, quad_batch **batch);
// Fills the batch's lists of vertices, states and keys.
tsz_status quad_batch_gather(quad_batch *batch, const frame *frame, const quad_job *job);
// The sort key of a foot that lies so far along `down` from the view's origin.
uint32_t quad_sort_key(double distance);

#endif
