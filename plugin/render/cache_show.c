#include "render/cache_show.h"

extern const shader_source view_cache_shader;

// The LOOKUP of shaders/render/view_cache.glsl.
enum { LOOKUP_PLAIN, LOOKUP_SHARP, LOOKUP_FADING, LOOKUP_BOUNDED, LOOKUP_BOUNDED_FADING, LOOKUP_COUNT };
// The lists of rectangles.
enum { OPAQUE_PARTS, BLENDED_PARTS, EDGE_PARTS, PART_KINDS };

enum { RECTANGLES_IN_A_DRAW = 128, RECTANGLE_VERTICES = 6, PIXEL_BLOCK = 4, SMALLEST_SPLIT = 24 };
// Fewer pixels within the content's edges are not worth a draw of their own.
enum { SMALLEST_INTERIOR = 128 * 128 };

// How far a lookup reads, in samples.
#define LOOKUP_REACH 1.0

// ---- Drawing rectangles ----

static tsz_status bind_vertices(gl_device *device, cache_tools *tools)
{
    if (tools->vertex_numbers.name == 0) {
        static const int corners[RECTANGLE_VERTICES] = {0, 1, 2, 2, 1, 3};
        float numbers[RECTANGLES_IN_A_DRAW * RECTANGLE_VERTICES];
        for (int i = 0; i < RECTANGLES_IN_A_DRAW * RECTANGLE_VERTICES; i++) {
            int rectangle = i / RECTANGLE_VERTICES;
            numbers[i] = (float)(4 * rectangle + corners[i % RECTANGLE_VERTICES]);
        }
        TRY(gl_buffer_allocate(device, &tools->vertex_numbers, GL_ARRAY_BUFFER, sizeof numbers, numbers,
                               GL_STATIC_DRAW));
    }
    gl_buffer_bind(device, &tools->vertex_numbers);
    gl_set_attributes(device, 1);
    device->gl.VertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    return TSZ_OK;
}

static tsz_status use_program(gl_device *device, int32_t lookup, gl_program **program)
{
    TRY(gl_program_use(device, &view_cache_shader, &lookup, 1, program));
    if (lookup == LOOKUP_FADING || lookup == LOOKUP_BOUNDED_FADING) {
        device->gl.Uniform1i(gl_uniform(device, *program, "coarser_surface"), 1);
    }
    return TSZ_OK;
}

tsz_status cache_link_programs(gl_device *device)
{
    for (int32_t lookup = 0; lookup < LOOKUP_COUNT; lookup++) {
        gl_program *program;
        TRY(use_program(device, lookup, &program));
    }
    return TSZ_OK;
}

static void draw_rectangles(gl_device *device, gl_program *program, const rectangle_array *rectangles)
{
    _Static_assert(sizeof(cell_box) == 4 * sizeof(GLint), "a box is an ivec4");
    for (size_t first = 0; first < rectangles->count; first += RECTANGLES_IN_A_DRAW) {
        size_t left = rectangles->count - first;
        GLsizei count = (GLsizei)(left < RECTANGLES_IN_A_DRAW ? left : RECTANGLES_IN_A_DRAW);
        device->gl.Uniform4iv(gl_uniform(device, program, "rectangles"), count,
                              (const GLint *)(const void *)&rectangles->items[first]);
        gl_draw_arrays(device, GL_TRIANGLES, 0, count * RECTANGLE_VERTICES, 1);
    }
}

// `depth` holds the normalised depth's steps along x and y, and its value at pixel (0, 0).
static void set_pixel_to_clip(gl_device *device, gl_program *program, xy shift, const double depth[3])
{
    xy scale = {2.0 / device->viewport[2], 2.0 / device->viewport[3]};
    const float columns[3][3] = {{(float)scale.x, 0, (float)depth[0]},
                                 {0, (float)scale.y, (float)depth[1]},
                                 {(float)(shift.x * scale.x - 1), (float)(shift.y * scale.y - 1), (float)depth[2]}};
    device->gl.UniformMatrix3fv(gl_uniform(device, program, "pixel_to_clip"), 1, GL_FALSE, columns[0]);
}

// The uniforms that are arrays of two: for the surface, and for the coarser one.
typedef struct lookup_uniforms {
    float pixel_to_place[2][3][2];
    float texel_sizes[2][2];
    float sample_limits[2][4];
    float edges[4];
} lookup_uniforms;

static void set_lookup(gl_device *device, gl_program *program, const lookup_uniforms *values, GLsizei count)
{
    const GladGLContext *gl = &device->gl;
    gl->UniformMatrix3x2fv(gl_uniform(device, program, "pixel_to_place"), count, GL_FALSE,
                           values->pixel_to_place[0][0]);
    gl->Uniform2fv(gl_uniform(device, program, "texel_sizes"), count, values->texel_sizes[0]);
}

tsz_status cache_copy(gl_device *device, cache_tools *tools, const gl_texture *source, bool soft, xy shift)
{
    float offset = soft ? 0.5f : 0;
    lookup_uniforms values = {.pixel_to_place = {{{1, 0}, {0, 1}, {offset, offset}}},
                              .texel_sizes = {{1.0f / (float)source->width, 1.0f / (float)source->height}}};
    gl_program *program;
    TRY(use_program(device, LOOKUP_PLAIN, &program));
    TRY(bind_vertices(device, tools));
    gl_set_blend(device, BLEND_NONE);
    gl_set_depth(device, false, false);
    gl_set_culling(device, false);
    gl_texture_bind(device, 0, source, soft ? SAMPLER_LINEAR : SAMPLER_NEAREST);
    set_pixel_to_clip(device, program, shift, (double[3]){0});
    set_lookup(device, program, &values, 1);
    draw_rectangles(device, program, &tools->rectangles[0]);
    return TSZ_OK;
}

// ---- Choosing rectangles: a k-d split of the viewport, for as long as a split saves more than it costs ----

typedef struct splitting {
    owner *owner;
    rectangle_array *parts;
    const cache_surface *surface;
    xy_mapping to_samples; // from pixels
    xy_mapping to_pixels;
    xy_box interior; // the samples that are clear of the content's edges
    double reach;
    double patch_pixels;
} splitting;

static tsz_status add_part(const splitting *split, int kind, cell_box box)
{
    rectangle_array *parts = &split->parts[kind];
    for (; parts->count > 0; parts->count--) {
        cell_box last = parts->items[parts->count - 1];
        cell_box both = cell_box_unite(last, box);
        if (cell_box_area(both) != cell_box_area(last) + cell_box_area(box)) {
            break;
        }
        box = both;
    }
    return ARRAY_PUSH(split->owner, parts, box);
}

static xy_box samples_under(const splitting *split, cell_box pixels)
{
    xy_box middles = {{pixels.left + 0.5, pixels.top + 0.5}, {pixels.right - 0.5, pixels.bottom - 0.5}};
    return xy_box_grow(xy_map_box(&split->to_samples, middles), split->reach);
}

static bool crosses_edge(const splitting *split, xy_box samples)
{
    return !xy_box_contains(split->interior, samples);
}

// Rasterisers work in small blocks of pixels, so the box ends where those do.
static cell_box pixels_over(const splitting *split, cell_box patches, cell_box within)
{
    xy_box box = xy_map_box(&split->to_pixels, xy_box_grow(patch_samples(patches), split->reach));
    return (cell_box){(int32_t)fmax(PIXEL_BLOCK * floor(box.low.x / PIXEL_BLOCK), within.left),
                      (int32_t)fmax(PIXEL_BLOCK * floor(box.low.y / PIXEL_BLOCK), within.top),
                      (int32_t)fmin(PIXEL_BLOCK * ceil(box.high.x / PIXEL_BLOCK), within.right),
                      (int32_t)fmin(PIXEL_BLOCK * ceil(box.high.y / PIXEL_BLOCK), within.bottom)};
}

// Sorts a box into the lists. If it is better split, `halves` gets its two parts instead.
static tsz_status classify(const splitting *split, cell_box pixels, cell_box halves[2], size_t *half_count)
{
    // What blending and an edge add to a pixel's cost, and what one more rectangle costs, in pixels for each of its
    // side.
    const double blend_cost = 0.25;
    const double edge_cost = 0.5;
    const double split_cost = 24;
    xy_box samples = samples_under(split, pixels);
    cell_box patches = patches_around(samples);
    cache_coverage found = cache_surface_coverage(split->surface, patches);
    if (found.occupied == 0) {
        return TSZ_OK;
    }
    if (found.opaque == cell_box_area(patches) && !crosses_edge(split, samples)) {
        return add_part(split, OPAQUE_PARTS, pixels);
    }
    pixels = pixels_over(split, found.box, pixels);
    if (cell_box_is_empty(pixels)) {
        return TSZ_OK;
    }
    int axis = cell_box_length(pixels, 1) > cell_box_length(pixels, 0);
    int32_t side = (int32_t)cell_box_length(pixels, axis);
    double waste = (double)(cell_box_area(found.box) - found.occupied) + blend_cost * (double)found.opaque;
    samples = samples_under(split, pixels);
    bool bounded = crosses_edge(split, samples);
    if (bounded) {
        waste += edge_cost * (double)cell_box_area(patches_within(xy_box_intersect(samples, split->interior)));
    }
    if (side < SMALLEST_SPLIT || waste * split->patch_pixels < split_cost * side) {
        return add_part(split, bounded ? EDGE_PARTS : BLENDED_PARTS, pixels);
    }
    int32_t middle = ((int32_t)cell_box_start(pixels, axis) + side / 2) / PIXEL_BLOCK * PIXEL_BLOCK;
    halves[0] = halves[1] = pixels;
    *(axis ? &halves[0].top : &halves[0].left) = middle;
    *(axis ? &halves[1].bottom : &halves[1].right) = middle;
    *half_count += 2;
    return TSZ_OK;
}

// Cuts the viewport along the content's edges, so that in a view that is not turned only thin strips cross them.
static size_t cut_at_edges(const splitting *split, cell_box viewport, cell_box parts[5])
{
    xy_box clear = xy_box_grow(split->interior, -split->reach);
    cell_box inner = {0};
    if (!xy_box_is_empty(clear)) {
        clear = xy_box_intersect(xy_map_box(&split->to_pixels, clear),
                                 (xy_box){{0, 0}, {viewport.right + PIXEL_BLOCK, viewport.bottom + PIXEL_BLOCK}});
    }
    if (!xy_box_is_empty(clear)) {
        inner = cell_box_intersect(viewport, (cell_box){PIXEL_BLOCK * (int32_t)ceil(clear.low.x / PIXEL_BLOCK),
                                                        PIXEL_BLOCK * (int32_t)ceil(clear.low.y / PIXEL_BLOCK),
                                                        PIXEL_BLOCK * (int32_t)(clear.high.x / PIXEL_BLOCK),
                                                        PIXEL_BLOCK * (int32_t)(clear.high.y / PIXEL_BLOCK)});
    }
    inner = cell_box_area(inner) < SMALLEST_INTERIOR ? viewport : inner;
    const cell_box all[] = {inner,
                            {0, 0, viewport.right, inner.top},
                            {0, inner.top, inner.left, inner.bottom},
                            {inner.right, inner.top, viewport.right, inner.bottom},
                            {0, inner.bottom, viewport.right, viewport.bottom}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (!cell_box_is_empty(all[i])) {
            parts[count++] = all[i];
        }
    }
    return count;
}

static tsz_status choose_parts(gl_device *device, cache_tools *tools, const cache_picture *picture)
{
    // Enough for a viewport of 2^20 pixels each way.
    enum { STACK_LIMIT = 64 };
    // The coarser surface covers all that the finer one does.
    splitting split = {.owner = device->owner,
                       .parts = tools->rectangles,
                       .surface = picture->coarser ? picture->coarser : picture->surface};
    xy_mapping to_plane = xy_mapping_invert(&picture->view.to_pixels);
    split.to_samples = xy_mapping_chain(&to_plane, &split.surface->to_samples);
    split.to_pixels = xy_mapping_invert(&split.to_samples);
    split.interior = xy_box_grow(split.surface->bounds, -1);
    split.reach = picture->filter == CACHE_NEAREST ? 1.0 / 16 : LOOKUP_REACH * (1 + (picture->coarser != NULL));
    split.patch_pixels = PATCH_SIDE * PATCH_SIDE * fabs(xy_cross(split.to_pixels.basis.x, split.to_pixels.basis.y));
    for (int kind = 0; kind < PART_KINDS; kind++) {
        tools->rectangles[kind].count = 0;
    }
    cell_box stack[STACK_LIMIT];
    const cell_box viewport = {0, 0, picture->view.viewport[2], picture->view.viewport[3]};
    for (size_t count = cut_at_edges(&split, viewport, stack); count > 0;) {
        count--;
        TRY(classify(&split, stack[count], &stack[count], &count));
    }
    return TSZ_OK;
}

// ---- Showing ----

// Places count in samples, from a corner of the wrapped texture that lies near the view.
static void describe_surface(const cache_picture *picture, const cache_surface *surface, int index,
                             lookup_uniforms *values)
{
    xy_mapping to_plane = xy_mapping_invert(&picture->view.to_pixels);
    xy_mapping to_samples = xy_mapping_chain(&to_plane, &surface->to_samples);
    const xy_basis *basis = &to_samples.basis;
    const xy_box *bounds = &surface->bounds;
    const double size[2] = {surface->texture.width, surface->texture.height};
    xy start = xy_map(&to_samples, (xy){0, 0});
    for (int i = 0; i < 2; i++) {
        xy steps = i ? (xy){basis->x.y, basis->y.y} : (xy){basis->x.x, basis->y.x};
        double corner = size[i] * floor((double)cell_box_start(surface->needed, i) * PATCH_SIDE / size[i]);
        double bias = TIE_BREAK * xy_length(steps);
        double shift = (picture->filter == CACHE_NEAREST ? bias : 0) - (surface->soft ? 0.5 : 0) - corner;
        values->pixel_to_place[index][0][i] = (float)steps.x;
        values->pixel_to_place[index][1][i] = (float)steps.y;
        values->pixel_to_place[index][2][i] = (float)((i ? start.y : start.x) + shift);
        values->texel_sizes[index][i] = (float)(1 / size[i]);

        // The middles of the first and the last sample that lie well inside the bounds.
        double low = i ? bounds->low.y : bounds->low.x;
        double high = i ? bounds->high.y : bounds->high.x;
        double first = floor(low + 0.51) + 0.5;
        values->sample_limits[index][i] = (float)(first - corner);
        values->sample_limits[index][2 + i] = (float)(fmax(ceil(high - 0.51) - 0.5 - surface->soft, first) - corner);
        if (index == 0) {
            values->edges[i] = (float)(low + shift - bias);
            values->edges[2 + i] = (float)(high + shift - bias);
        }
    }
}

static void find_depth(const plane_view *view, double depth[3])
{
    xy_mapping to_plane = xy_mapping_invert(&view->to_pixels);
    double clip[4];
    plane_view_to_clip(view, xy_map(&to_plane, (xy){0, 0}), clip);
    xy slope = {view->to_clip[0][2] / clip[3], view->to_clip[1][2] / clip[3]};
    depth[0] = xy_dot(slope, to_plane.basis.x);
    depth[1] = xy_dot(slope, to_plane.basis.y);
    depth[2] = clip[2] / clip[3];
}

static int32_t choose_lookup(bool sharp, bool fading, bool bounded)
{
    if (fading) {
        return sharp || bounded ? LOOKUP_BOUNDED_FADING : LOOKUP_FADING;
    }
    return bounded ? LOOKUP_BOUNDED : sharp ? LOOKUP_SHARP : LOOKUP_PLAIN;
}

tsz_status cache_show(gl_device *device, cache_tools *tools, const cache_picture *picture)
{
    const GladGLContext *gl = &device->gl;
    TRY(choose_parts(device, tools, picture));
    lookup_uniforms values;
    double depth[3];
    find_depth(&picture->view, depth);
    GLsizei surfaces = picture->coarser ? 2 : 1;
    for (int i = 0; i < surfaces; i++) {
        const cache_surface *surface = i ? picture->coarser : picture->surface;
        describe_surface(picture, surface, i, &values);
        gl_texture_bind(device, (uint32_t)i, &surface->texture,
                        SAMPLER_REPEAT + (picture->filter == CACHE_NEAREST ? SAMPLER_NEAREST : SAMPLER_LINEAR));
    }
    xy sharpness = {1, 1};
    if (picture->filter == CACHE_SHARP) {
        sharpness = (xy){fmax(1 / picture->view.units_per_pixel.x, 1), fmax(1 / picture->view.units_per_pixel.y, 1)};
    }
    TRY(bind_vertices(device, tools));
    gl_set_depth(device, picture->tests_depth, false);
    gl_set_culling(device, false);
    for (int kind = 0; kind < PART_KINDS; kind++) {
        if (tools->rectangles[kind].count == 0) {
            continue;
        }
        int32_t lookup = choose_lookup(sharpness.x * sharpness.y > 1.001, picture->coarser, kind == EDGE_PARTS);
        gl_program *program;
        TRY(use_program(device, lookup, &program));
        gl_set_blend(device, kind == OPAQUE_PARTS ? BLEND_NONE : BLEND_OVER);
        set_pixel_to_clip(device, program, (xy){0, 0}, depth);
        set_lookup(device, program, &values, surfaces);
        gl->Uniform4fv(gl_uniform(device, program, "sample_limits"), surfaces, values.sample_limits[0]);
        gl->Uniform4fv(gl_uniform(device, program, "edges"), 1, values.edges);
        gl->Uniform3f(gl_uniform(device, program, "sharpness_and_fade"), (float)sharpness.x, (float)sharpness.y,
                      (float)picture->fade);
        draw_rectangles(device, program, &tools->rectangles[kind]);
    }
    gl_reset_pass_state(device);
    return TSZ_OK;
}
