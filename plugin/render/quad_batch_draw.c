#include "render/quad_batch_state.h"
#include "render/renderer.h"

extern const shader_source quad_shader;

enum { QUAD_INDICES = 6, LEAST_BUFFER_BYTES = 1024, DIGIT_BITS = 8, DIGITS = 4, DIGIT_VALUES = 1 << DIGIT_BITS };

// ---- Sorting ----

static bool is_sorted(const key_array *keys)
{
    size_t i = 1;
    while (i < keys->count && keys->items[i - 1] < keys->items[i]) {
        i++;
    }
    return i >= keys->count;
}

static uint32_t digit_of(uint64_t key, int place)
{
    return key >> (32 + DIGIT_BITS * place) & (DIGIT_VALUES - 1);
}

// A radix sort, from the least digit up. It is stable, and takes the same time however the quads move.
static tsz_status sort_keys(quad_batch *batch)
{
    const size_t count = batch->keys.count;
    if (is_sorted(&batch->keys)) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESERVE(batch->context->owner, &batch->spare_keys, count));
    batch->spare_keys.count = count;
    uint32_t starts[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (int place = 0; place < DIGITS; place++) {
            starts[place][digit_of(batch->keys.items[i], place)]++;
        }
    }
    for (int place = 0; place < DIGITS; place++) {
        uint32_t sum = 0;
        for (int value = 0; value < DIGIT_VALUES; value++) {
            sum += starts[place][value];
            starts[place][value] = sum - starts[place][value];
        }
        const key_array from = batch->keys;
        for (size_t i = 0; i < count; i++) {
            batch->spare_keys.items[starts[place][digit_of(from.items[i], place)]++] = from.items[i];
        }
        batch->keys = batch->spare_keys;
        batch->spare_keys = from;
    }
    return TSZ_OK;
}

static bool joins(const quad_segment *segment, const quad_state *state)
{
    uint32_t held = segment->sources[state->source % QUAD_SOURCE_LIMIT];
    return segment->state.shader == state->shader && segment->state.depth == state->depth &&
           segment->state.blend == state->blend && (held == 0 || held == state->source + 1);
}

static tsz_status list_segments(quad_batch *batch)
{
    static const uint32_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    owner *owner = batch->context->owner;
    TRY(ARRAY_RESERVE(owner, &batch->indices, batch->keys.count * QUAD_INDICES));
    batch->indices.count = batch->keys.count * QUAD_INDICES;
    batch->segments.count = 0;
    quad_segment *segment = NULL;
    for (size_t i = 0; i < batch->keys.count; i++) {
        const uint32_t number = (uint32_t)batch->keys.items[i];
        const quad_state *state = &batch->states.items[number];
        if (!segment || !joins(segment, state)) {
            TRY(ARRAY_PUSH(owner, &batch->segments, (quad_segment){.state = *state}));
            segment = &batch->segments.items[batch->segments.count - 1];
        }
        segment->end = i + 1;
        segment->sources[state->source % QUAD_SOURCE_LIMIT] = state->source + 1;
        segment->state.ability = state->ability > segment->state.ability ? state->ability : segment->state.ability;
        for (size_t k = 0; k < QUAD_INDICES; k++) {
            batch->indices.items[i * QUAD_INDICES + k] = number * QUAD_CORNERS + corners[k];
        }
    }
    return TSZ_OK;
}

// New storage of the size that the buffer had does not wait for draws that still read the old.
static tsz_status refill(gl_device *device, gl_buffer *buffer, GLenum target, const void *data, size_t bytes)
{
    if (bytes == 0) {
        return TSZ_OK;
    }
    size_t room = buffer->bytes > LEAST_BUFFER_BYTES ? buffer->bytes : LEAST_BUFFER_BYTES;
    while (room < bytes) {
        room *= 2;
    }
    TRY(gl_buffer_allocate(device, buffer, target, room, NULL, GL_STREAM_DRAW));
    gl_buffer_write(device, buffer, 0, bytes, data);
    return TSZ_OK;
}

// Tints are in the vertices.
static void use_shader(const quad_batch *batch, tsz_shader shader)
{
    shading_set_run(&((tsz_renderer *)batch->context)->shading, &(tsz_shading){.shader = shader, .tint = {1, 1, 1, 1}});
}

static tsz_status build(quad_batch *batch, const frame *frame, const quad_job *job)
{
    gl_device *device = batch->context->device;
    batch->whole = false;
    use_shader(batch, 0);
    batch->shaded = shading_has_shader(batch->context);
    TRY(quad_batch_gather(batch, frame, job));
    TRY(sort_keys(batch));
    TRY(list_segments(batch));
    TRY(refill(device, &batch->vertex_buffer, GL_ARRAY_BUFFER, batch->vertices.items,
               batch->vertices.count * sizeof(quad_vertex)));
    TRY(refill(device, &batch->surface_buffer, GL_ARRAY_BUFFER, batch->surfaces.items,
               batch->surfaces.count * sizeof(quad_surface)));
    TRY(refill(device, &batch->index_buffer, GL_ELEMENT_ARRAY_BUFFER, batch->indices.items,
               batch->indices.count * sizeof(uint32_t)));
    batch->revision = ((const tsz_renderer *)batch->context)->revision;
    batch->whole = true;
    return TSZ_OK;
}

static bool same_numbers(const double *a, const double *b, size_t count)
{
    size_t i = 0;
    while (i < count && a[i] == b[i]) {
        i++;
    }
    return i == count;
}

static bool holds(const quad_batch *batch, const frame *frame, const quad_job *job)
{
    const tsz_view *had = &batch->frame.view;
    const tsz_view *view = &frame->view;
    return batch->whole && batch->revision == ((const tsz_renderer *)batch->context)->revision &&
           batch->job.entries == job->entries && batch->job.count == job->count &&
           (had->time == view->time || !batch->animated) && had->hidden_kinds == view->hidden_kinds &&
           had->shader == view->shader && !((had->flags ^ view->flags) & TSZ_VIEW_DEPTH_ONLY) &&
           memcmp(had->viewport, view->viewport, sizeof view->viewport) == 0 &&
           same_numbers(had->origin, view->origin, 3) &&
           same_numbers(batch->frame.relative_to_clip, frame->relative_to_clip, COUNT_OF(frame->relative_to_clip));
}

// How many quads stand at a world y or behind it.
static size_t count_behind(const quad_batch *batch, double y)
{
    uint32_t key = quad_sort_key((y - batch->frame.view.origin[1]) * batch->down[1]);
    size_t low = 0;
    size_t high = batch->keys.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (batch->keys.items[middle] >> 32 <= key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// ---- Drawing ----

// Drivers may run every branch of a choice between samplers, so a program chooses among no more than it must.
static const int32_t source_counts[] = {1, 2, QUAD_SOURCE_LIMIT};

static tsz_status use_program(gl_device *device, const frame *frame, int32_t ability, int32_t sources,
                              bool reads_backdrop, gl_program **program)
{
    const int32_t constants[] = {ability, sources, frame->linear, reads_backdrop};
    return gl_program_use(device, &quad_shader, constants, COUNT_OF(constants), program);
}

// `layout` gets the size that the pieces count in, and the TSZ_TEXTURE_ flags.
static tsz_status bind_source(const quad_batch *batch, quad_source source, uint32_t unit, bool filtered,
                              float layout[3])
{
    render_context *context = batch->context;
    int32_t flags = TSZ_TEXTURE_PREMULTIPLIED;
    if (source.is_image) {
        const pixels *held = image_cache_pixels(context->images, source.number);
        TRY(image_cache_bind(context->images, source.number, unit, SAMPLER_MIPMAPS, &flags));
        layout[0] = held ? (float)held->width : 1;
        layout[1] = held ? (float)held->height : 1;
    } else {
        const gl_texture *page = &batch->atlas.pages.items[source.number];
        gl_texture_bind(context->device, unit, page, filtered ? SAMPLER_LINEAR : SAMPLER_NEAREST);
        layout[0] = (float)page->width;
        layout[1] = (float)page->height;
    }
    layout[2] = (float)flags;
    return TSZ_OK;
}

static tsz_status prepare_segment(const quad_batch *batch, const frame *frame, const quad_segment *segment)
{
    static const char *const samplers[QUAD_SOURCE_LIMIT] = {"source_0", "source_1", "source_2", "source_3",
                                                            "source_4", "source_5", "source_6", "source_7"};
    gl_device *device = batch->context->device;
    uint32_t used = 0;
    uint32_t last = 0;
    for (uint32_t unit = 0; unit < QUAD_SOURCE_LIMIT; unit++) {
        used += segment->sources[unit] != 0;
        last = segment->sources[unit] ? unit : last;
    }
    const int32_t sources = source_counts[used == 1 ? 0 : last == 1 ? 1 : 2];
    const bool reads_backdrop = blend_reads_backdrop(segment->state.blend);
    const int32_t ability = used == 1 ? segment->state.ability : ABILITY_IMAGES;
    gl_program *program;
    use_shader(batch, segment->state.shader);
    TRY(use_program(device, frame, ability, sources, reads_backdrop, &program));
    if (reads_backdrop) {
        TRY(backdrop_copy(device, &batch->context->backdrop, frame->linear));
        backdrop_bind(device, &batch->context->backdrop, program, segment->state.blend);
    }
    float layouts[QUAD_SOURCE_LIMIT][3] = {{0}};
    for (uint32_t unit = 0; unit < (uint32_t)sources; unit++) {
        uint32_t source = used > 1 && segment->sources[unit] ? segment->sources[unit] : segment->sources[last];
        TRY(bind_source(batch, batch->sources.items[source - 1], unit, ability >= ABILITY_SHARP, layouts[unit]));
        device->gl.Uniform1i(gl_uniform(device, program, samplers[unit]), (GLint)unit);
    }
    device->gl.Uniform3fv(gl_uniform(device, program, "layouts"), sources, layouts[0]);
    gl_set_blend(device, segment->state.blend);
    gl_set_depth(device, segment->state.depth != QUAD_DEPTH_NONE, segment->state.depth == QUAD_DEPTH_WRITE);
    return TSZ_OK;
}

static void bind_buffers(const quad_batch *batch)
{
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        {4, GL_FLOAT, offsetof(quad_vertex, clip)},           {2, GL_FLOAT, offsetof(quad_vertex, texel)},
        {4, GL_UNSIGNED_SHORT, offsetof(quad_vertex, piece)}, {4, GL_UNSIGNED_BYTE, offsetof(quad_vertex, tint)},
        {4, GL_UNSIGNED_BYTE, offsetof(quad_vertex, unit)},   {3, GL_FLOAT, offsetof(quad_surface, position)},
        {3, GL_FLOAT, offsetof(quad_surface, normal)},        {3, GL_FLOAT, offsetof(quad_surface, place)},
    };
    const GLuint first_of_surface = 5;
    const GLuint count = batch->shaded ? COUNT_OF(attributes) : first_of_surface;
    gl_device *device = batch->context->device;
    gl_set_attributes(device, (1u << count) - 1);
    for (GLuint i = 0; i < count; i++) {
        bool of_surface = i >= first_of_surface;
        if (i == 0 || i == first_of_surface) {
            gl_buffer_bind(device, of_surface ? &batch->surface_buffer : &batch->vertex_buffer);
        }
        device->gl.VertexAttribPointer(i, attributes[i].size, attributes[i].type, GL_FALSE,
                                       of_surface ? sizeof(quad_surface) : sizeof(quad_vertex),
                                       gl_offset(attributes[i].offset));
    }
    gl_buffer_bind(device, &batch->index_buffer);
}

tsz_status quad_batch_draw(render_context *context, const frame *frame, const quad_job *job)
{
    quad_batch *batch;
    TRY(quad_batch_get(context, &batch));
    if (!holds(batch, frame, job)) {
        TRY(build(batch, frame, job));
    }
    size_t first = isinf(job->first_y) ? 0 : count_behind(batch, job->first_y);
    const size_t end = isinf(job->last_y) ? batch->keys.count : count_behind(batch, job->last_y);
    if (first < end) {
        bind_buffers(batch);
    }
    for (const quad_segment *segment = batch->segments.items; first < end; segment++) {
        if (segment->end > first) {
            size_t count = (segment->end < end ? segment->end : end) - first;
            TRY(prepare_segment(batch, frame, segment));
            gl_draw_elements(context->device, GL_TRIANGLES, (GLsizei)(count * QUAD_INDICES), GL_UNSIGNED_INT,
                             first * QUAD_INDICES * sizeof(uint32_t), 1);
            first += count;
        }
    }
    return TSZ_OK;
}

tsz_status quad_batch_warm_up(render_context *context, const frame *frame, tsz_handle shader, bool reads_backdrop)
{
    quad_batch *batch;
    gl_program *program;
    TRY(quad_batch_get(context, &batch));
    use_shader(batch, shader);
    int32_t least = frame->view.flags & TSZ_VIEW_DEPTH_ONLY ? ABILITY_CUT : ABILITY_PLAIN;
    for (int32_t ability = least; ability < ABILITY_IMAGES; ability++) {
        TRY(use_program(context->device, frame, ability, 1, reads_backdrop, &program));
    }
    for (size_t i = 0; i < COUNT_OF(source_counts); i++) {
        TRY(use_program(context->device, frame, ABILITY_IMAGES, source_counts[i], reads_backdrop, &program));
    }
    return TSZ_OK;
}
