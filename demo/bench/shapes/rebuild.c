// Rebuilding a shape after one node has moved, beside the bare triangulator.
#include <math.h>
#include <stdlib.h>

#include "bench/shapes/shapes.h"
#include "bench/tiles/views.h"

#include <GL/glu.h>

enum { OUTLINE_POINTS = 1000, POSES = 2 };

#define OUTLINE_RADIUS 20.0
#define WHOLE_OUTLINE_ZOOM 13
#define NODE_SWAY 0.05F

// A layer's finished outline.
typedef struct layer_outline {
    double *xyz;
    tsz_shape_outline *contours;
    uint32_t contour_count;
} layer_outline;

typedef struct rebuild {
    tsz_shape shape;
    tsz_shape_node moved;
    // The rest is the rival's.
    layer_outline outlines[POSES][SHAPE_LAYERS];
    GLUtesselator *glu;
    const double *corners[3];
    int corner_count;
    double area;
    bool failed;
} rebuild;

static bool make_outline(bench_run *run)
{
    uint32_t count = OUTLINE_POINTS * run->scale;
    rebuild *state = run->state = calloc(1, sizeof *state);
    tsz_shape_node *nodes = calloc(count, sizeof *nodes);
    if (!state || !nodes) {
        free(nodes);
        return bench_fail("out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        double angle = FULL_TURN * i / count;
        double radius = OUTLINE_RADIUS * coast_radius(angle, 1);
        nodes[i] = (tsz_shape_node){.at = {(float)(radius * cos(angle)), (float)(radius * sin(angle))}};
    }
    state->moved = nodes[0];
    run->counts.items = count;
    tsz_shape_desc desc;
    tsz_shape_desc_init(&desc, sizeof desc);
    bool made = make_three_layers(run, &desc.design) &&
                bench_check(run, tsz_shape_create(run->scene, &desc, &state->shape)) &&
                bench_check(run, tsz_shape_set_outlines(run->scene, state->shape, nodes, count, NULL, 0));
    free(nodes);
    return made;
}

static bool move_node(bench_run *run, uint32_t step)
{
    const rebuild *state = run->state;
    tsz_shape_node node = state->moved;
    node.at[0] += NODE_SWAY * (float)(step % POSES);
    return bench_check(run, tsz_shape_set_node(run->scene, state->shape, 0, &node));
}

// The area is that of the first pose, in which the warm-up ends.
static bool open_ours(bench_run *run)
{
    bool opened = make_outline(run);
    for (int layer = 0; opened && layer < SHAPE_LAYERS; layer++) {
        double area = 0;
        opened = bench_check(run, tsz_shape_get_area(run->scene, ((const rebuild *)run->state)->shape, layer, &area));
        run->counts.result += area;
    }
    return opened &&
           view_aim(run, &(map_view){.zoom = WHOLE_OUTLINE_ZOOM, .motion = CAMERA_RESTS}, (const double[2]){0}, 0);
}

static bool step_ours(bench_run *run, uint32_t step)
{
    return move_node(run, step) && bench_draw(run);
}

static void close_both(bench_run *run)
{
    rebuild *state = run->state;
    for (int i = 0; state && i < POSES * SHAPE_LAYERS; i++) {
        free(state->outlines[i / SHAPE_LAYERS][i % SHAPE_LAYERS].xyz);
        free(state->outlines[i / SHAPE_LAYERS][i % SHAPE_LAYERS].contours);
    }
    if (state && state->glu) {
        gluDeleteTess(state->glu);
    }
    free(state);
}

static bool fetch_outline(bench_run *run, tsz_shape shape, int layer, layer_outline *outline)
{
    uint32_t count = 0;
    if (!bench_check(run, tsz_shape_get_points(run->scene, shape, layer, NULL, 0, &count))) {
        return false;
    }
    outline->xyz = calloc(count, 3 * sizeof(double));
    outline->contours = calloc(count, sizeof(tsz_shape_outline));
    return bench_check(run, tsz_shape_get_points(run->scene, shape, layer, outline->xyz, count, &count)) &&
           bench_check(run, tsz_shape_get_contours(run->scene, shape, layer, outline->contours, count,
                                                   &outline->contour_count));
}

static void on_vertex(void *point, void *user)
{
    rebuild *state = user;
    const double **at = state->corners;
    at[state->corner_count++] = point;
    if (state->corner_count == 3) {
        state->area +=
            ((at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) - (at[1][1] - at[0][1]) * (at[2][0] - at[0][0])) / 2;
        state->corner_count = 0;
    }
}

// With this callback GLU gives plain triangles.
static void on_edge_flag(GLboolean on_boundary)
{
    (void)on_boundary;
}

static void on_error(GLenum error, void *user)
{
    (void)error;
    ((rebuild *)user)->failed = true;
}

static bool open_glu(bench_run *run)
{
    bool ready = make_outline(run);
    rebuild *state = run->state;
    for (int i = 0; ready && i < POSES * SHAPE_LAYERS; i++) {
        ready = move_node(run, i / SHAPE_LAYERS) && fetch_outline(run, state->shape, i % SHAPE_LAYERS,
                                                                  &state->outlines[i / SHAPE_LAYERS][i % SHAPE_LAYERS]);
    }
    if (!ready) {
        return false;
    }
    state->glu = gluNewTess();
    if (!state->glu) {
        return bench_fail("out of memory");
    }
    gluTessCallback(state->glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)on_vertex);
    gluTessCallback(state->glu, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)on_edge_flag);
    gluTessCallback(state->glu, GLU_TESS_ERROR_DATA, (_GLUfuncptr)on_error);
    gluTessProperty(state->glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_POSITIVE);
    gluTessNormal(state->glu, 0, 0, 1);
    return true;
}

static bool step_glu(bench_run *run, uint32_t step)
{
    rebuild *state = run->state;
    state->area = 0;
    for (int layer = 0; layer < SHAPE_LAYERS; layer++) {
        const layer_outline *outline = &state->outlines[step % POSES][layer];
        double *point = outline->xyz;
        gluTessBeginPolygon(state->glu, state);
        for (uint32_t contour = 0; contour < outline->contour_count; contour++) {
            gluTessBeginContour(state->glu);
            for (uint32_t i = 0; i < outline->contours[contour].count; i++, point += 3) {
                gluTessVertex(state->glu, point, point);
            }
            gluTessEndContour(state->glu);
        }
        gluTessEndPolygon(state->glu);
    }
    run->counts.result = state->area;
    return !state->failed || bench_fail("GLU reported an error");
}

const bench_contender rebuild_ours = {.name = "tsuzura", .open = open_ours, .step = step_ours, .close = close_both};
const bench_contender rebuild_glu = {
    .name = "glu", .open = open_glu, .step = step_glu, .close = close_both, .draws_nothing = true};
