// Pictures on quads, from any pass, sorted by their feet and drawn together. This is where systems meet: a wall, a
// scattered tree and a character are the same here. A pass adds its quads in `gather`.
//
// The pictures share one atlas, so a batch is one draw call however its quads interleave. A large picture and a
// texture of the host's are sampled where they are, up to QUAD_SOURCE_LIMIT of them in a call. Vertices stay in the
// order of their addition, and only indices are sorted, so a range of y is a range of one index buffer.
//
//     quad_batch.c       culls quads, finds their pictures and makes their vertices
//     quad_batch_draw.c  sorts, uploads and draws them
#ifndef RENDER_QUAD_BATCH_H
#define RENDER_QUAD_BATCH_H

#include "render/atlas.h"
#include "render/plane_view.h"

typedef enum quad_filter { QUAD_SHARP, QUAD_NEAREST, QUAD_SMOOTH } quad_filter;
typedef enum quad_depth { QUAD_DEPTH_NONE, QUAD_DEPTH_TEST, QUAD_DEPTH_WRITE } quad_depth;

// What the quads of one plane have in common.
typedef struct quad_style {
    world_plane plane;
    quad_filter filter;
    quad_depth depth;
    gl_blend blend;
    bool interlocking; // its pictures meet along edges that are cut out of their art
    bool by_distance;  // it is drawn after all others, from far to near
    bool pixels_only;  // a texture of the host's does not stand in for its images
    // Optional: multiplies `tint` by that of a point. Each quad is then cut into four, and the tints are blended.
    void (*tint_at)(const void *user, xy point, float tint[4]);
    const void *user;

    // For users' shaders.
    tsz_handle shader;
    xy_mapping to_own; // from the plane to the item's own coordinates
    uint32_t layer;

    double to_clip[3][4]; // the images of the x axis, the y axis and the origin
} quad_style;

// In the style's plane.
typedef struct batch_quad {
    xy corner; // the picture's top left corner
    xy_basis edges;
    xy foot;
    float tint[4];
    const picture_recipe *recipe; // without an image it is white
    picture_link *link;
} batch_quad;

typedef struct quad_batch quad_batch;

// ---- For passes ----

// Sets a style's `to_clip` from its plane.
void quad_style_project(quad_style *style, const frame *frame);
// Sets its plane and `to_clip` from a view of that plane, which may be snapped.
void quad_style_follow(quad_style *style, const plane_view *view);

// False if nothing in a box of its plane is in view.
bool quad_style_sees(const quad_style *style, xy_box box);

// Tells the batch about a y-sorted plane, before its quads are added. If the first is level, as the ground of a 3D
// scene is, feet are sorted toward the camera and not along y.
void quad_batch_note_ground(quad_batch *batch, const world_plane *plane);
// Tells the batch that the quads would be others at another time.
void quad_batch_note_animation(quad_batch *batch);
// Of two quads with equal feet, the later is in front.
tsz_status quad_batch_add(quad_batch *batch, const quad_style *style, const batch_quad *quad);

// For `warm_up`, and last in it: links the programs for an item with this shader, which may be 0.
tsz_status quad_batch_warm_up(render_context *context, const frame *frame, tsz_handle shader, bool reads_backdrop);
// For `warm_up`: bakes or uploads a picture.
tsz_status quad_batch_prepare(render_context *context, const picture_recipe *recipe);

// ---- For the renderer ----

// It has the passes add their quads. It runs again if they needed new pictures.
typedef tsz_status (*quad_gatherer)(void *user, quad_batch *batch);

typedef struct quad_job {
    const draw_entry *entries; // these two identify the quads while the scene stays as it is
    size_t count;
    bool sorted;
    double first_y; // as in tsz_view
    double last_y;
    quad_gatherer gather;
    void *user;
} quad_job;

// The quads of the last call are kept, so a further range of them or a still picture gathers and uploads nothing.
tsz_status quad_batch_draw(render_context *context, const frame *frame, const quad_job *job);
void quad_batch_free(render_context *context);

#endif
