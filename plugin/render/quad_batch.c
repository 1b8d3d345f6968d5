#include "base/matrix.h"
#include "render/quad_batch_state.h"

enum {
    QUAD_LIMIT = 1 << 22,           // GLES 3.0 promises indices of 24 bits
    LARGEST_BAKED_AREA = 256 * 256, // in texels
    LEAST_AREA_LIMIT = 8 << 20,
    AREA_GROWTH = 4,
};

// A zoom counts as whole, and an edge as upright, within so many pixels for each texel.
#define ZOOM_TOLERANCE 1e-5

tsz_status quad_batch_get(render_context *context, quad_batch **batch)
{
    if (!context->quad_batch) {
        context->quad_batch = memory_zeroed(context->owner, 1, sizeof *context->quad_batch);
        if (!context->quad_batch) {
            return TSZ_OUT_OF_MEMORY;
        }
        context->quad_batch->context = context;
        context->quad_batch->generation = 1;
        context->quad_batch->area_limit = LEAST_AREA_LIMIT;
    }
    *batch = context->quad_batch;
    return TSZ_OK;
}

void quad_batch_free(render_context *context)
{
    quad_batch *batch = context->quad_batch;
    if (!batch) {
        return;
    }
    picture_atlas_free(context->device, &batch->atlas);
    hash_map_free(&batch->picture_numbers);
    hash_map_free(&batch->source_numbers);
    ARRAY_FREE(&batch->sources);
    ARRAY_FREE(&batch->vertices);
    ARRAY_FREE(&batch->surfaces);
    ARRAY_FREE(&batch->states);
    ARRAY_FREE(&batch->keys);
    ARRAY_FREE(&batch->spare_keys);
    ARRAY_FREE(&batch->indices);
    ARRAY_FREE(&batch->segments);
    gl_buffer_delete(context->device, &batch->vertex_buffer);
    gl_buffer_delete(context->device, &batch->surface_buffer);
    gl_buffer_delete(context->device, &batch->index_buffer);
    memory_release(batch);
    context->quad_batch = NULL;
}

// ---- Planes and feet ----

void quad_style_project(quad_style *style, const frame *frame)
{
    const double *matrix = frame->relative_to_clip;
    const double *origin = style->plane.origin;
    const double *from = frame->view.origin;
    const double relative[3] = {origin[0] - from[0], origin[1] - from[1], origin[2] - from[2]};
    const double *columns[3] = {style->plane.axes[0], style->plane.axes[1], relative};
    for (int column = 0; column < 3; column++) {
        const double x = columns[column][0];
        const double y = columns[column][1];
        const double z = columns[column][2];
        for (int i = 0; i < 4; i++) {
            style->to_clip[column][i] =
                matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + (column == 2 ? matrix[12 + i] : 0);
        }
    }
}

void quad_style_follow(quad_style *style, const plane_view *view)
{
    style->plane = view->plane;
    memcpy(style->to_clip, view->to_clip, sizeof style->to_clip);
    plane_view_to_clip(view, (xy){0, 0}, style->to_clip[2]);
}

void quad_batch_note_ground(quad_batch *batch, const world_plane *plane)
{
    const double least_level_normal = 0.99;
    double normal[3];
    vector_cross(plane->axes[0], plane->axes[1], normal);
    vector_normalize(normal);
    if (!batch->has_ground && fabs(normal[1]) > least_level_normal) {
        const frame *frame = &batch->frame;
        double right[3] = {frame->relative_to_clip[0], 0, frame->relative_to_clip[8]};
        vector_cross(right, (double[3]){0, 1, 0}, batch->down);
        vector_normalize(batch->down);
    }
    batch->has_ground = true;
}

void quad_batch_note_animation(quad_batch *batch)
{
    batch->animated = true;
}

// Keys ascend as the distances do, and leave the top bit free.
uint32_t quad_sort_key(double distance)
{
    // Adding this rounds to some millionths, so that feet which differ only by their arithmetic are equal.
    const double coarse = 0x1.8p34;
    float rounded = (float)(distance + coarse - coarse);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (bits >> 31 ? ~bits : bits | 1u << 31) >> 1;
}

static void relative_point(const quad_batch *batch, const world_plane *plane, xy point, double relative[3])
{
    for (int i = 0; i < 3; i++) {
        relative[i] =
            plane->origin[i] - batch->frame.view.origin[i] + point.x * plane->axes[0][i] + point.y * plane->axes[1][i];
    }
}

static uint32_t key_of(const quad_batch *batch, const quad_style *style, xy foot)
{
    if (!batch->job.sorted && !style->by_distance) {
        return 0;
    }
    const double *along = style->by_distance ? batch->frame.toward_eye : batch->down;
    double at[3];
    relative_point(batch, &style->plane, foot, at);
    return quad_sort_key(at[0] * along[0] + at[1] * along[1] + at[2] * along[2]) | (uint32_t)style->by_distance << 31;
}

// ---- Pictures ----

static bool is_plain_region(const picture_recipe *recipe)
{
    return memcmp(recipe->sources[0], recipe->sources[1], 3 * sizeof recipe->sources[0]) == 0;
}

static bool stays_in_image(const quad_batch *batch, const picture_recipe *recipe, bool pixels_only)
{
    uint64_t revision;
    return !pixels_only &&
           (recipe->image == 0 || !image_cache_revision(batch->context->images, recipe->image, &revision) ||
            ((int64_t)recipe->size[0] * recipe->size[1] > LARGEST_BAKED_AREA && is_plain_region(recipe)));
}

static tsz_status link_picture(quad_batch *batch, const picture_recipe *recipe, picture_link *link)
{
    owner *owner = batch->context->owner;
    atlas *atlas = &batch->atlas;
    const uint32_t *known = hash_map_find(&batch->picture_numbers, recipe, sizeof *recipe);
    uint32_t number = known ? *known : (uint32_t)atlas->pictures.count;
    if (!known) {
        TRY(ARRAY_RESERVE(owner, &atlas->pictures, number + 1));
        TRY(hash_map_set(owner, &batch->picture_numbers, recipe, sizeof *recipe, number));
        atlas->pictures.items[atlas->pictures.count++] = (atlas_picture){.recipe = *recipe};
    }
    *link = (picture_link){number, batch->generation};
    return TSZ_OK;
}

tsz_status quad_batch_prepare(render_context *context, const picture_recipe *recipe)
{
    quad_batch *batch;
    picture_link link;
    TRY(quad_batch_get(context, &batch));
    if (stays_in_image(batch, recipe, false)) {
        int32_t flags;
        return image_cache_bind(batch->context->images, recipe->image, 0, SAMPLER_MIPMAPS, &flags);
    }
    batch->whole = false;
    TRY(link_picture(batch, recipe, &link));
    return picture_atlas_update(batch->context, &batch->atlas);
}

// Pictures that nothing shows any longer pile up, so the atlas starts again when it has grown to several times what
// one frame needed.
static void collect_pictures(quad_batch *batch)
{
    if (batch->checked_frame == batch->context->frame_count) {
        return;
    }
    batch->checked_frame = batch->context->frame_count;
    if (batch->area_limit == 0) {
        batch->area_limit = fmax(LEAST_AREA_LIMIT, AREA_GROWTH * batch->atlas.area);
    } else if (batch->atlas.area > batch->area_limit) {
        picture_atlas_free(batch->context->device, &batch->atlas);
        hash_map_clear(&batch->picture_numbers);
        batch->generation++;
        batch->area_limit = 0;
    }
}

static tsz_status find_source(quad_batch *batch, quad_source source, uint32_t *number)
{
    uint64_t key = (uint64_t)source.is_image << 32 | source.number;
    if (batch->sources.count == 0 || key != batch->last_source_key) {
        uint32_t known = hash_map_get_int(&batch->source_numbers, key);
        if (!known) {
            known = (uint32_t)batch->sources.count + 1;
            TRY(hash_map_set_int(batch->context->owner, &batch->source_numbers, key, known));
            TRY(ARRAY_APPEND(batch->context->owner, &batch->sources, &source, 1));
        }
        batch->last_source_key = key;
        batch->last_source = known - 1;
    }
    *number = batch->last_source;
    return TSZ_OK;
}

// ---- Vertices ----

// A quad on its way into the batch. Boxes count the texels of its picture.
typedef struct projected_quad {
    const quad_style *style;
    const batch_quad *quad;
    double corner[4]; // in clip space, as are the steps from one texel to the next
    double across[4];
    double down[4];
    uint32_t key;
    quad_state state;
    quad_vertex common;
    xy piece_start;
} projected_quad;

// Takes a parallelogram to clip space. False if it is out of view.
static inline bool project_outline(const quad_style *style, xy corner, const xy_basis *edges, projected_quad *made)
{
    const double(*to_clip)[4] = style->to_clip;
    for (int i = 0; i < 4; i++) {
        made->corner[i] = to_clip[0][i] * corner.x + to_clip[1][i] * corner.y + to_clip[2][i];
        made->across[i] = to_clip[0][i] * edges->x.x + to_clip[1][i] * edges->x.y;
        made->down[i] = to_clip[0][i] * edges->y.x + to_clip[1][i] * edges->y.y;
    }
    for (int plane = 0; plane < 4; plane++) {
        double sign = plane & 1 ? -1 : 1;
        double across = made->across[3] + sign * made->across[plane / 2];
        double down = made->down[3] + sign * made->down[plane / 2];
        if (made->corner[3] + sign * made->corner[plane / 2] + 0.5 * (across + fabs(across) + down + fabs(down)) < 0) {
            return false;
        }
    }
    return true;
}

bool quad_style_sees(const quad_style *style, xy_box box)
{
    projected_quad made;
    return project_outline(style, box.low, &(xy_basis){{box.high.x - box.low.x, 0}, {0, box.high.y - box.low.y}},
                           &made);
}

static bool project(projected_quad *made)
{
    const batch_quad *quad = made->quad;
    if (!project_outline(made->style, quad->corner, &quad->edges, made)) {
        return false;
    }
    const double per_texel[2] = {1.0 / quad->recipe->size[0], 1.0 / quad->recipe->size[1]};
    for (int i = 0; i < 4; i++) {
        made->across[i] *= per_texel[0];
        made->down[i] *= per_texel[1];
    }
    return true;
}

// Whether a step of so many pixels is a whole number of them along one axis.
static bool is_whole_step(xy step)
{
    double length = fabs(step.x) + fabs(step.y);
    return length > 0.5 && length < INT32_MAX && fabs(step.x * step.y) < ZOOM_TOLERANCE * length &&
           fabs(length - (int32_t)(length + 0.5)) < ZOOM_TOLERANCE * length;
}

// At a whole zoom texels are even without a filter. The quad then moves to the nearest pixel, as a map does.
static quad_ability choose_sampling(const quad_batch *batch, projected_quad *made)
{
    if (made->style->filter == QUAD_NEAREST) {
        return ABILITY_PLAIN;
    }
    if (batch->frame.perspective) {
        return ABILITY_MIPMAPS;
    }
    const int32_t *viewport = batch->frame.view.viewport;
    const double half = 0.5 / made->corner[3];
    const xy scale = {half * viewport[2], half * viewport[3]};
    xy across = {made->across[0] * scale.x, made->across[1] * scale.y};
    xy down = {made->down[0] * scale.x, made->down[1] * scale.y};
    if (made->style->filter == QUAD_SHARP && is_whole_step(across) && is_whole_step(down)) {
        xy at = {made->corner[0] * scale.x + 0.5 * viewport[2], made->corner[1] * scale.y + 0.5 * viewport[3]};
        const double(*axes)[4] = made->style->to_clip;
        made->corner[0] += (snap_border(at.x, axes[0][0] + axes[1][0]) - at.x) / scale.x;
        made->corner[1] += (snap_border(at.y, axes[0][1] + axes[1][1]) - at.y) / scale.y;
        return ABILITY_PLAIN;
    }
    const double least = 1 - 10 * ZOOM_TOLERANCE;
    return xy_dot(across, across) > least && xy_dot(down, down) > least ? ABILITY_SHARP : ABILITY_MIPMAPS;
}

static void store_tint(const float tint[4], uint8_t stored[4])
{
    for (int i = 0; i < 4; i++) {
        stored[i] = (uint8_t)(tint[i] * UINT8_MAX + 0.5f);
    }
}

static xy point_of_texel(const batch_quad *quad, xy texel)
{
    xy share = {texel.x / quad->recipe->size[0], texel.y / quad->recipe->size[1]};
    return xy_add(quad->corner, xy_apply(quad->edges, share));
}

static quad_surface surface_at(const quad_batch *batch, const quad_style *style, xy point)
{
    double position[3];
    double normal[3];
    relative_point(batch, &style->plane, point, position);
    vector_cross(style->plane.axes[0], style->plane.axes[1], normal);
    vector_normalize(normal);
    xy own = xy_map(&style->to_own, point);
    return (quad_surface){{(float)position[0], (float)position[1], (float)position[2]},
                          {(float)normal[0], (float)normal[1], (float)normal[2]},
                          {(float)own.x, (float)own.y, (float)style->layer}};
}

static tsz_status reserve_quad(quad_batch *batch)
{
    owner *owner = batch->context->owner;
    size_t count = batch->keys.count + 1;
    if (count > QUAD_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the pictures of one order that are in view are over the limit of %d",
                    QUAD_LIMIT);
    }
    TRY(ARRAY_RESERVE(owner, &batch->keys, count));
    TRY(ARRAY_RESERVE(owner, &batch->states, count));
    TRY(ARRAY_RESERVE(owner, &batch->vertices, count * QUAD_CORNERS));
    return ARRAY_RESERVE(owner, &batch->surfaces, batch->shaded ? count * QUAD_CORNERS : 0);
}

static tsz_status add_box(quad_batch *batch, const projected_quad *made, xy_box box)
{
    TRY(reserve_quad(batch));
    size_t number = batch->keys.count++;
    batch->keys.items[number] = (uint64_t)made->key << 32 | number;
    batch->states.items[number] = made->state;
    quad_vertex *vertex = batch->vertices.items + number * QUAD_CORNERS;
    for (int corner = 0; corner < QUAD_CORNERS; corner++, vertex++) {
        const xy texel = {corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y};
        *vertex = made->common;
        for (int i = 0; i < 4; i++) {
            vertex->clip[i] = (float)(made->corner[i] + made->across[i] * texel.x + made->down[i] * texel.y);
        }
        vertex->texel[0] = (float)(texel.x - made->piece_start.x);
        vertex->texel[1] = (float)(texel.y - made->piece_start.y);
        if (made->style->tint_at) {
            float tint[4];
            memcpy(tint, made->quad->tint, sizeof tint);
            made->style->tint_at(made->style->user, point_of_texel(made->quad, texel), tint);
            store_tint(tint, vertex->tint);
        }
        if (batch->shaded) {
            batch->surfaces.items[number * QUAD_CORNERS + (size_t)corner] =
                surface_at(batch, made->style, point_of_texel(made->quad, texel));
        }
    }
    return TSZ_OK;
}

// `part` is what the source holds at `at`, and `kept` what is drawn of that.
static tsz_status add_piece(quad_batch *batch, projected_quad *made, quad_source source, const int32_t at[2],
                            cell_box part, cell_box kept)
{
    if (cell_box_is_empty(kept)) {
        return TSZ_OK;
    }
    TRY(find_source(batch, source, &made->state.source));
    made->common.unit = made->state.source % QUAD_SOURCE_LIMIT;
    const uint16_t piece[4] = {(uint16_t)at[0], (uint16_t)at[1], (uint16_t)(part.right - part.left),
                               (uint16_t)(part.bottom - part.top)};
    memcpy(made->common.piece, piece, sizeof piece);
    made->piece_start = (xy){part.left, part.top};
    const xy_box box = {{kept.left, kept.top}, {kept.right, kept.bottom}};
    if (!made->style->tint_at) {
        return add_box(batch, made, box);
    }
    const xy middle = {0.5 * (part.left + part.right), 0.5 * (part.top + part.bottom)};
    for (int i = 0; i < QUAD_CORNERS; i++) {
        xy far = {i & 1 ? part.right : part.left, i & 2 ? part.bottom : part.top};
        xy_box quarter = xy_box_of_segment(middle, far);
        if (xy_boxes_meet(quarter, box)) {
            TRY(add_box(batch, made, quarter));
        }
    }
    return TSZ_OK;
}

static tsz_status add_from_atlas(quad_batch *batch, projected_quad *made, quad_ability sampling)
{
    picture_link *link = made->quad->link;
    if (link->generation != batch->generation) {
        TRY(link_picture(batch, made->quad->recipe, link));
    }
    batch->outdated |= link->number >= batch->atlas.cut;
    if (batch->outdated) {
        return TSZ_OK;
    }
    const atlas_picture *picture = &batch->atlas.pictures.items[link->number];
    // A quad need not cover the transparent rim, but for what a filter spreads into it.
    int32_t rim = sampling == ABILITY_PLAIN ? 0 : sampling == ABILITY_SHARP ? 1 : TSZ_IMAGE_SIDE_LIMIT;
    cell_box kept = picture->summary.visible;
    if (cell_box_is_empty(kept)) {
        return TSZ_OK;
    }
    kept = (cell_box){kept.left - rim, kept.top - rim, kept.right + rim, kept.bottom + rim};
    for (uint32_t i = 0; i < picture->piece_count; i++) {
        const atlas_piece *piece = &batch->atlas.pieces.items[picture->first_piece + i];
        made->common.last_level = (uint8_t)piece->last_level;
        TRY(add_piece(batch, made, (quad_source){false, piece->page},
                      (int32_t[2]){piece->at[0] + PICTURE_PADDING, piece->at[1] + PICTURE_PADDING}, piece->part,
                      cell_box_intersect(kept, piece->part)));
    }
    return TSZ_OK;
}

tsz_status quad_batch_add(quad_batch *batch, const quad_style *style, const batch_quad *quad)
{
    projected_quad made;
    made.style = style;
    made.quad = quad;
    if (quad->tint[3] == 0 || !project(&made)) {
        return TSZ_OK;
    }
    if (style->shader && !batch->shaded) {
        batch->shaded = batch->outdated = true;
    }
    const picture_recipe *recipe = quad->recipe;
    const bool in_image = stays_in_image(batch, recipe, style->pixels_only);
    const bool cuts = style->depth == QUAD_DEPTH_WRITE || (batch->frame.view.flags & TSZ_VIEW_DEPTH_ONLY);
    const quad_ability sampling = choose_sampling(batch, &made);
    const bool interlocks = style->interlocking && sampling != ABILITY_PLAIN;
    made.key = key_of(batch, style, quad->foot);
    made.common = (quad_vertex){.options = (uint8_t)(style->filter | (interlocks ? OPTION_INTERLOCKS : 0) |
                                                     (cuts ? OPTION_CUTS : 0) | (in_image ? OPTION_IMAGE : 0))};
    store_tint(quad->tint, made.common.tint);
    const uint8_t *tint = made.common.tint;
    quad_ability ability = sampling;
    if (in_image || cuts || interlocks) {
        ability = in_image ? ABILITY_IMAGES : ABILITY_CUT;
    } else if (sampling == ABILITY_PLAIN && (style->tint_at || (tint[0] & tint[1] & tint[2] & tint[3]) != UINT8_MAX)) {
        ability = ABILITY_TINT;
    }
    made.state = (quad_state){.shader = style->shader,
                              .ability = (uint8_t)ability,
                              .depth = (uint8_t)style->depth,
                              .blend = (uint8_t)style->blend};
    if (!in_image) {
        return add_from_atlas(batch, &made, sampling);
    }
    const cell_box whole = {0, 0, recipe->size[0], recipe->size[1]};
    return add_piece(batch, &made, (quad_source){true, recipe->image},
                     (int32_t[2]){(int32_t)recipe->sources[0][0], (int32_t)recipe->sources[0][1]}, whole, whole);
}

tsz_status quad_batch_gather(quad_batch *batch, const frame *frame, const quad_job *job)
{
    batch->frame = *frame;
    batch->job = *job;
    collect_pictures(batch);
    do {
        TRY(picture_atlas_update(batch->context, &batch->atlas));
        batch->outdated = batch->has_ground = batch->animated = false;
        batch->down[0] = batch->down[2] = 0;
        batch->down[1] = batch->context->y_axis == TSZ_Y_DOWN ? 1 : -1;
        batch->sources.count = batch->keys.count = 0;
        hash_map_clear(&batch->source_numbers);
        TRY(job->gather(job->user, batch));
    } while (batch->outdated);
    batch->states.count = batch->keys.count;
    batch->vertices.count = batch->keys.count * QUAD_CORNERS;
    batch->surfaces.count = batch->shaded ? batch->vertices.count : 0;
    return TSZ_OK;
}
