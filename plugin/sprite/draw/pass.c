// The pass that draws sprites. It holds no GL object: each sprite is a quad of render/quad_batch.h.
#include "base/matrix.h"
#include "render/quad_batch.h"
#include "sprite/model/sprite.h"

// A warm-up bakes so many frames of each sprite.
enum { WARM_FRAMES = 64 };

typedef struct sprite_mirror {
    transform transform;
    tsz_shading shading;
    int32_t order;
    uint64_t serial;
    uint64_t desc_revision;
    tsz_sprite_desc desc;
    frame_grid grid;

    // Of the frame that it last showed.
    uint32_t frame;
    picture_link link;
    picture_recipe recipe;
} sprite_mirror;

static picture_recipe frame_recipe(const sprite_mirror *mirror, uint32_t frame)
{
    uint32_t region[4];
    frame_grid_region(&mirror->grid, frame, region);
    return picture_of_region(mirror->desc.image, region);
}

static void show_frame(sprite_mirror *mirror, uint32_t frame)
{
    mirror->frame = frame;
    mirror->recipe = frame_recipe(mirror, frame);
    mirror->link = (picture_link){0};
}

static bool is_billboard(const tsz_sprite_desc *desc)
{
    return desc->facing != TSZ_SPRITE_FACING_FIXED && desc->depth != TSZ_SPRITE_DEPTH_NONE;
}

static entry_role role_of(const tsz_sprite_desc *desc)
{
    if (desc->y_sort) {
        return ENTRY_SORTING_QUADS;
    }
    return is_billboard(desc) ? ENTRY_BILLBOARDS : ENTRY_QUADS;
}

static tsz_status copy(render_context *context, void *state, void *mirrored, object *changed)
{
    (void)state;
    sprite_mirror *mirror = mirrored;
    const sprite *source = (const sprite *)changed;
    mirror->transform = source->item.transform;
    mirror->order = source->item.placement.order;
    mirror->shading = source->item.shading;
    if (mirror->desc_revision != source->desc_revision) {
        context->order_stale |= role_of(&mirror->desc) != role_of(&source->desc);
        mirror->serial = changed->serial;
        mirror->desc = source->desc;
        mirror->grid = source->grid;
        mirror->desc_revision = source->desc_revision;
        show_frame(mirror, 0);
    }
    return TSZ_OK;
}

static tsz_status list(render_context *context, void *mirrored, draw_entry_array *entries)
{
    const sprite_mirror *mirror = mirrored;
    draw_entry entry = {
        .serial = mirror->serial, .mirror = mirrored, .order = mirror->order, .role = (uint8_t)role_of(&mirror->desc)};
    return ARRAY_PUSH(context->owner, entries, entry);
}

// Where the world's axes go for each way of facing.
typedef struct facings {
    double axes[TSZ_SPRITE_FACING_UPRIGHT + 1][3][3];
} facings;

static facings find_facings(const frame *frame)
{
    facings found = {0};
    double(*camera)[3] = found.axes[TSZ_SPRITE_FACING_CAMERA];
    double(*upright)[3] = found.axes[TSZ_SPRITE_FACING_UPRIGHT];
    const double *to_clip = frame->relative_to_clip;
    vector_cross(frame->toward_eye, (double[3]){to_clip[0], to_clip[4], to_clip[8]}, camera[1]);
    vector_normalize(camera[1]);
    vector_cross(camera[1], frame->toward_eye, camera[0]);
    // A host's projection may mirror the picture, and y is still to point the world's way.
    const double rounding = 1e-6;
    double sign = camera[1][1] < -rounding ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        camera[1][i] *= sign;
        camera[2][i] = frame->toward_eye[i];
        upright[0][i] = i == 1 ? 0 : camera[0][i];
    }
    vector_normalize(upright[0]);
    upright[1][1] = 1;
    vector_cross(upright[0], upright[1], upright[2]);
    return found;
}

static void place_plane(const sprite_mirror *mirror, const facings *turns, world_plane *plane)
{
    const double(*turn)[3] = turns->axes[mirror->desc.facing];
    memcpy(plane->origin, mirror->transform.position, sizeof plane->origin);
    memcpy(plane->axes, mirror->transform.axes, sizeof plane->axes);
    for (int axis = 0; axis < 2 && mirror->desc.facing != TSZ_SPRITE_FACING_FIXED; axis++) {
        const double *own = mirror->transform.axes[axis];
        for (int i = 0; i < 3; i++) {
            plane->axes[axis][i] = turn[0][i] * own[0] + turn[1][i] * own[1] + turn[2][i] * own[2];
        }
    }
}

static quad_depth depth_of(const tsz_sprite_desc *desc)
{
    static const quad_depth depths[] = {[TSZ_SPRITE_DEPTH_NONE] = QUAD_DEPTH_NONE,
                                        [TSZ_SPRITE_DEPTH_TEST] = QUAD_DEPTH_TEST,
                                        [TSZ_SPRITE_DEPTH_WRITE] = QUAD_DEPTH_WRITE};
    bool turns = desc->facing != TSZ_SPRITE_FACING_FIXED;
    return desc->depth == TSZ_SPRITE_DEPTH_AUTOMATIC && turns ? QUAD_DEPTH_WRITE : depths[desc->depth];
}

static tsz_status gather(render_context *context, void *state, const frame *frame, const draw_entry *entries,
                         size_t count, quad_batch *batch)
{
    static const quad_filter filters[] = {[TSZ_SPRITE_FILTER_SHARP] = QUAD_SHARP,
                                          [TSZ_SPRITE_FILTER_NEAREST] = QUAD_NEAREST,
                                          [TSZ_SPRITE_FILTER_SMOOTH] = QUAD_SMOOTH};
    (void)state;
    const facings turns = find_facings(frame);
    quad_style style = {.blend = BLEND_OVER, .to_own = {.basis = {{1, 0}, {0, 1}}}};
    batch_quad quad = {.foot = {0, 0}};
    for (size_t i = 0; i < count; i++) {
        sprite_mirror *mirror = entries[i].mirror;
        const tsz_sprite_desc *desc = &mirror->desc;
        if (desc->image == 0) {
            continue;
        }
        if (desc->frames > 1 && desc->frame_rate > 0) {
            quad_batch_note_animation(batch);
        }
        uint32_t shown = desc->frames > 1 ? sprite_frame_at(desc, frame->view.time) : 0;
        if (shown != mirror->frame) {
            show_frame(mirror, shown);
        }
        place_plane(mirror, &turns, &style.plane);
        quad_style_project(&style, frame);
        style.filter = filters[desc->filter];
        style.depth = depth_of(desc);
        style.by_distance = is_billboard(desc);
        style.shader = mirror->shading.shader;
        sprite_outline(desc, &mirror->grid, context->y_axis, &quad.corner, &quad.edges);
        memcpy(quad.tint, mirror->shading.tint, sizeof quad.tint);
        quad.recipe = &mirror->recipe;
        quad.link = &mirror->link;
        TRY(quad_batch_add(batch, &style, &quad));
    }
    return TSZ_OK;
}

static tsz_status warm_up(render_context *context, void *state, const frame *frame, void *mirrored)
{
    (void)state;
    const sprite_mirror *mirror = mirrored;
    for (uint32_t i = 0; mirror->desc.image && i < mirror->desc.frames && i < WARM_FRAMES; i++) {
        picture_recipe recipe = frame_recipe(mirror, i);
        TRY(quad_batch_prepare(context, &recipe));
    }
    return quad_batch_warm_up(context, frame, mirror->shading.shader, false);
}

const pass_class sprite_pass = {
    .kinds = 1u << TSZ_KIND_SPRITE,
    .mirror_size = sizeof(sprite_mirror),
    .tints_itself = true,
    .copy = copy,
    .list = list,
    .gather = gather,
    .warm_up = warm_up,
};
