#include "shape/draw/caching.h"

#include "base/hash_map.h"
#include "render/shading.h"
#include "render/view_cache.h"

// A single layer of fewer shapes is drawn as quickly as a cache is shown.
enum { MANY_SHAPES = 256 };

// Consecutive groups that lie in one plane and may share a cache, or else one group that may not have one.
typedef struct stack {
    render_context *context;
    shape_drawer *drawer;
    const frame *frame;
    const draw_entry *entries;
    size_t count;
    bool cacheable;
    size_t layer_count; // of all its batches
    transform plane;
    xy_box box; // around each cached_box
    uint64_t revision;
} stack;

// Entries sort as these numbers do.
static uint64_t cache_member(int32_t order, uint64_t serial)
{
    return (uint64_t)((int64_t)order - INT32_MIN) << 32 | (serial < UINT32_MAX ? serial : UINT32_MAX);
}

static cache_key key_of(const stack *cached)
{
    const draw_entry *last = &cached->entries[cached->count - 1];
    return (cache_key){cached->drawer, cache_member(cached->entries->order, cached->entries->serial),
                       cache_member(last->order, last->serial)};
}

void drawer_damage(render_context *context, const shape_drawer *drawer, const shape_mirror *shape, xy_box box)
{
    if (!shape->pool || !shape->visible) {
        return;
    }
    const design_data *design = shape->pool->design;
    for (uint32_t i = 0; i < design->counts[DESIGN_LAYERS]; i++) {
        int32_t order = design_layer(design, i)->order;
        if (i == 0 || order != design_layer(design, i - 1)->order) {
            view_cache_damage(context, drawer, cache_member(shape->order + order, shape->serial),
                              xy_box_move(box, plane_offset(&shape->plane)));
        }
    }
}

// False if the host may change one of the images at any time.
static bool hash_images(const image_cache *images, const design_data *design, uint64_t *hash)
{
    bool still = true;
    for (uint32_t i = 0; still && i < design->picture_count; i++) {
        uint64_t revision = 0;
        if (design->pictures[i].first_alike == i) {
            still = image_cache_revision(images, design->pictures[i].image, &revision);
            *hash = hash_bytes(*hash, &revision, sizeof revision);
        }
    }
    return still;
}

// Damage tells the cache what a shape's own changes do. The revision covers the rest: images, and which shapes merge.
static bool add_batch(stack *grown, const shape_batch *batch)
{
    const design_data *design = batch->leader->pool->design;
    xy apart;
    if (design_tests_depth(design) || isinf(batch->box.low.x) || !planes_agree(&grown->plane, &batch->plane, &apart)) {
        return false;
    }
    grown->box = xy_box_unite(grown->box, xy_box_move(batch->box, plane_offset(&batch->plane)));
    for (uint32_t layers = batch->layers; layers != 0; layers &= layers - 1) {
        grown->layer_count++;
    }
    grown->revision = hash_bytes(grown->revision, &batch->leader->serial, sizeof batch->leader->serial);
    return hash_images(grown->context->images, design, &grown->revision);
}

static tsz_status find_stack(render_context *context, shape_drawer *drawer, const frame *frame,
                             const draw_entry *entries, size_t count, stack *found)
{
    batch_planner *planner = &drawer->planner;
    if (drawer->list_revision != context->list_revision) {
        drawer->list_revision = context->list_revision;
        planner_reset(context->owner, planner);
    }
    *found = (stack){.context = context, .drawer = drawer, .frame = frame, .entries = entries, .cacheable = true};
    found->plane = ((const shape_mirror *)entries->mirror)->plane;
    found->box = xy_box_empty();
    found->revision = hash_bytes(0, found->plane.axes, sizeof found->plane.axes);
    while (found->cacheable && found->count < count) {
        group_plan plan;
        TRY(planner_get(context->owner, planner, entries + found->count, count - found->count, &plan));
        stack grown = *found;
        grown.count += plan.entry_count;
        for (uint32_t i = 0; grown.cacheable && i < plan.batch_count; i++) {
            grown.cacheable = add_batch(&grown, &planner->batches.items[plan.first_batch + i]);
        }
        if (!grown.cacheable && found->count > 0) {
            break;
        }
        *found = grown;
    }
    found->cacheable &= found->layer_count > 1 || found->count >= MANY_SHAPES;
    return TSZ_OK;
}

// `fill` is null for a direct draw.
static tsz_status draw_batch(const stack *drawn, const shape_batch *batch, cache_fill *fill)
{
    shape_drawer *drawer = drawn->drawer;
    lod_view view = {.frame = fill ? &fill->frame : drawn->frame, .camera = drawn->frame, .fill = fill};
    TRY(lod_select(drawn->context, &drawer->meshes, view, &drawer->planner, batch, &drawer->visible));
    return batch_draw(drawn->context, &drawer->merger, view.frame, batch, &drawer->visible);
}

static tsz_status paint(void *user, cache_fill *fill)
{
    const stack *drawn = user;
    batch_planner *planner = &drawn->drawer->planner;
    group_plan plan;
    for (size_t done = 0; done < drawn->count; done += plan.entry_count) {
        TRY(planner_get(drawn->context->owner, planner, drawn->entries + done, drawn->count - done, &plan));
        for (uint32_t i = 0; i < plan.batch_count; i++) {
            TRY(draw_batch(drawn, &planner->batches.items[plan.first_batch + i], fill));
        }
    }
    return TSZ_OK;
}

static tsz_status offer(stack *offered)
{
    world_plane plane = plane_of(&offered->plane);
    xy offset = plane_offset(&offered->plane);
    for (int i = 0; i < 3; i++) {
        plane.origin[i] -= offset.x * plane.axes[0][i] + offset.y * plane.axes[1][i];
    }
    cache_content content = {.key = key_of(offered),
                             .revision = offered->revision,
                             .bounds = offered->box,
                             .filter = CACHE_SCALABLE,
                             .paint = paint,
                             .user = offered};
    if (!plane_view_init(&content.view, offered->frame, &plane, offered->box)) {
        return TSZ_OK;
    }
    return view_cache_update(offered->context, offered->frame, &content);
}

tsz_status drawer_fill_caches(render_context *context, shape_drawer *drawer, const frame *frame,
                              const draw_entry *entries, size_t count)
{
    stack next;
    for (size_t done = 0; done < count; done += next.count) {
        TRY(find_stack(context, drawer, frame, entries + done, count - done, &next));
        if (next.cacheable) {
            TRY(offer(&next));
        }
    }
    return TSZ_OK;
}

tsz_status drawer_draw(render_context *context, shape_drawer *drawer, const frame *frame, const draw_entry *entries,
                       size_t count)
{
    stack next;
    for (size_t done = 0; done < count; done += next.count) {
        TRY(find_stack(context, drawer, frame, entries + done, count - done, &next));
        bool shown = false;
        if (next.cacheable) {
            shading_set_plane(context, &next.plane, 0);
            TRY(view_cache_show(context, key_of(&next), &shown));
        }
        if (!shown) {
            TRY(paint(&next, NULL));
        }
    }
    return TSZ_OK;
}

void drawer_free(render_context *context, shape_drawer *drawer)
{
    view_cache_forget(context, drawer);
    mesh_cache_free(context->device, &drawer->meshes);
    planner_free(&drawer->planner);
    visible_set_free(&drawer->visible);
    merger_free(context->device, &drawer->merger);
}
