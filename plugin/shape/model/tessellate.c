// GLU's tessellator is plain geometry: it calls no GL and needs no context.
#include "shape/model/tessellate.h"

#ifdef _WIN32
#include <windows.h>
#define GLU_CALL CALLBACK
#else
#define GLU_CALL
#endif
#include <GL/glu.h>

typedef void(GLU_CALL *glu_callback)(void);

typedef struct collector {
    owner *owner;
    tessellation *result;
    size_t given_count;
    uint32_t boundary_mark;
    tsz_status status;
} collector;

// GLU knows a point by a pointer that it never follows and that may not be null.
static void *point_token(size_t index)
{
    return (void *)(uintptr_t)(index + 1); // NOLINT(performance-no-int-to-ptr)
}

// Having this callback also makes GLU give plain triangles, and no fans or strips.
static void GLU_CALL on_edge_flag(GLboolean on_boundary, void *user)
{
    ((collector *)user)->boundary_mark = on_boundary ? CORNER_ON_BOUNDARY : 0;
}

static void GLU_CALL on_vertex(void *token, void *user)
{
    collector *work = user;
    if (work->status == TSZ_OK) {
        uint32_t index = (uint32_t)((uintptr_t)token - 1);
        work->status = ARRAY_PUSH(work->owner, &work->result->corners, index | work->boundary_mark);
    }
}

static void GLU_CALL on_combine(const GLdouble at[3], void *sources[4], const GLfloat weights[4], void **token,
                                void *user)
{
    (void)weights;
    collector *work = user;
    // With two sources, GLU is merging points that coincide.
    *token = sources[0] && !sources[2] ? sources[0] : point_token(work->given_count + work->result->added.count);
    if (*token != sources[0] && work->status == TSZ_OK) {
        work->status = ARRAY_PUSH(work->owner, &work->result->added, (xy){at[0], at[1]});
    }
}

static void GLU_CALL on_error(GLenum error, void *user)
{
    collector *work = user;
    work->status = error == GLU_OUT_OF_MEMORY
                       ? FAIL(work->owner, TSZ_OUT_OF_MEMORY, "the triangulator is out of memory")
                       : FAIL(work->owner, TSZ_OVER_LIMIT, "the triangulator gave up with error %u", error);
}

tsz_status tessellate(owner *owner, const contours *rings, fill_rule rule, tessellation *result)
{
    *result = (tessellation){0};
    if (rings->list.count == 0) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(owner, &result->corners, 3 * rings->points.count));
    collector work = {.owner = owner, .result = result, .given_count = rings->points.count};
    GLUtesselator *glu = gluNewTess();
    if (!glu) {
        on_error(GLU_OUT_OF_MEMORY, &work);
        return work.status;
    }
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG_DATA, (glu_callback)on_edge_flag);
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (glu_callback)on_vertex);
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (glu_callback)on_combine);
    gluTessCallback(glu, GLU_TESS_ERROR_DATA, (glu_callback)on_error);
    gluTessProperty(glu, GLU_TESS_WINDING_RULE,
                    rule == FILL_POSITIVE ? GLU_TESS_WINDING_POSITIVE : GLU_TESS_WINDING_NONZERO);
    gluTessNormal(glu, 0, 0, 1);
    gluTessBeginPolygon(glu, &work);
    for (size_t index = 0; index < rings->list.count; index++) {
        contour ring = rings->list.items[index];
        gluTessBeginContour(glu);
        for (uint32_t i = ring.first; i < ring.first + ring.count; i++) {
            GLdouble at[3] = {rings->points.items[i].at.x, rings->points.items[i].at.y, 0};
            gluTessVertex(glu, at, point_token(i));
        }
        gluTessEndContour(glu);
    }
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
    return work.status;
}

void tessellation_free(tessellation *result)
{
    ARRAY_FREE(&result->corners);
    ARRAY_FREE(&result->added);
}

size_t tessellate_affords(const contours *rings, size_t effort, size_t most)
{
    for (size_t i = 0; i < rings->list.count; i++) {
        size_t afforded = effort / rings->list.items[i].count;
        most = afforded < most ? afforded : most;
    }
    return most;
}
