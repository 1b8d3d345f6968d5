// The public calls on renderers.
#include "render/renderer.h"

#include "render/quad_batch.h"
#include "render/view_cache.h"

enum { KNOWN_TEXTURE_FLAGS = 2 * TSZ_TEXTURE_MIPMAPS - 1 };

void tsz_renderer_desc_init(tsz_renderer_desc *desc, size_t size)
{
    struct_init(desc, size, "", 0);
}

tsz_status tsz_renderer_create(tsz_scene *scene, const tsz_renderer_desc *desc, tsz_renderer **renderer)
{
    if (!scene) {
        return TSZ_BAD_ARGUMENT;
    }
    tsz_renderer_desc whole = {0};
    TRY(REQUIRE(&scene->owner, renderer));
    if (desc) {
        TRY(struct_accept(&scene->owner, "tsz_renderer_desc", desc, &whole, sizeof whole));
        TRY(check_reserved(&scene->owner, "tsz_renderer_desc", whole.reserved || whole.reserved_pointer));
    }
    tsz_renderer *made = memory_zeroed(&scene->owner, 1, sizeof *made);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    memory_init(&made->memory, scene->memory.reallocate, scene->memory.user, whole.memory_limit);
    made->owner.memory = &made->memory;
    made->context = (render_context){.owner = &made->owner, .device = &made->device, .images = &made->images};
    made->images.device = &made->device;
    made->images.slots = &scene->slots;
    made->shading.context = &made->context;
    made->shading.host_function = whole.on_program;
    made->shading.host_user = whole.user;
    made->gl_loader = whole.gl_loader;
    made->gpu_memory_limit = whole.gpu_memory_limit;
    made->scene = scene;
    scene_retain(scene);
    *renderer = made;
    return TSZ_OK;
}

static void drop_everything(tsz_renderer *renderer, bool lost)
{
    renderer->device.lost = lost;
    renderer_forget_all(renderer);
    view_cache_free(&renderer->context);
    quad_batch_free(&renderer->context);
    gl_texture_delete(&renderer->device, &renderer->context.backdrop.copy);
    renderer->context.backdrop = (backdrop){0};
    gl_device_close(&renderer->device);
}

void tsz_renderer_destroy(tsz_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    tsz_scene *scene = renderer->scene;
    drop_everything(renderer, !gl_device_is_current(&renderer->device));
    memory_release(renderer);
    scene_release(scene);
}

tsz_status tsz_renderer_abandon(tsz_renderer *renderer)
{
    if (!renderer) {
        return TSZ_BAD_ARGUMENT;
    }
    drop_everything(renderer, true);
    return TSZ_OK;
}

const char *tsz_renderer_get_error(const tsz_renderer *renderer)
{
    return renderer ? renderer->owner.message : "the renderer is null";
}

static void clear_textures(gl_device *device, const tsz_view *view)
{
    static const GLfloat transparent[4] = {0};
    const GLfloat farthest = view->flags & TSZ_VIEW_REVERSED_Z ? 0.0f : 1.0f;
    device->gl.ClearBufferfv(GL_COLOR, 0, transparent);
    if (view->depth_texture != 0) {
        gl_set_depth(device, true, true);
        device->gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
    }
}

static tsz_status draw_into_target(tsz_renderer *renderer, const frame *frame)
{
    const tsz_view *view = &frame->view;
    gl_saved_target saved;
    renderer->images.targets[0] = view->color_texture;
    renderer->images.targets[1] = view->depth_texture;
    if (view->scene_depth != 0 &&
        (view->scene_depth == view->depth_texture || view->scene_depth == view->color_texture ||
         !renderer->device.gl.IsTexture(view->scene_depth))) {
        return FAIL(&renderer->owner, TSZ_BAD_ARGUMENT,
                    "the view's scene_depth, %u, is no texture, or is one that it draws into", view->scene_depth);
    }
    if (view->depth_texture != 0 && (view->flags & TSZ_VIEW_ALLOCATE_DEPTH)) {
        TRY(gl_texture_allocate_depth_for_host(&renderer->device, view->depth_texture,
                                               view->viewport[0] + view->viewport[2],
                                               view->viewport[1] + view->viewport[3]));
    }
    if (view->color_texture != 0) {
        TRY(gl_target_push(&renderer->device, &saved, view->color_texture, view->depth_texture, view->viewport));
        if (view->flags & TSZ_VIEW_CLEAR_TEXTURES) {
            clear_textures(&renderer->device, view);
        }
    }
    // These are queries, so they come before any drawing: see gl/guard.h.
    renderer->context.float_target = frame->linear && gl_target_is_float(&renderer->device);
    backdrop_begin_draw(&renderer->device, &renderer->context.backdrop, frame->linear);
    gl_set_depth_only(&renderer->device, view->flags & TSZ_VIEW_DEPTH_ONLY);
    tsz_status status = renderer->copy_is_whole ? renderer_draw_entries(renderer, frame) : TSZ_OK;
    if (view->color_texture != 0) {
        gl_target_pop(&renderer->device, &saved);
    }
    return status;
}

static tsz_status link_programs(tsz_renderer *renderer, const frame *frame)
{
    for (size_t i = 0; i < renderer->mirrors.count && renderer->copy_is_whole; i++) {
        const mirror_slot *slot = &renderer->mirrors.items[i];
        const pass_class *pass = passes[slot->pass];
        if (!slot->mirror || !pass->warm_up) {
            continue;
        }
        shading_set_run(&renderer->shading, &slot->shading);
        TRY(pass->warm_up(&renderer->context, renderer->states[slot->pass], frame, slot->mirror));
        if (renderer->device.shading && pass->fill_caches) {
            shading_set_run(&renderer->shading, NULL);
            TRY(pass->warm_up(&renderer->context, renderer->states[slot->pass], frame, slot->mirror));
        }
    }
    return TSZ_OK;
}

// Brings the renderer up to date, and does `work` within the guard.
static tsz_status run_frame(tsz_renderer *renderer, const tsz_view *view,
                            tsz_status (*work)(tsz_renderer *renderer, const frame *frame))
{
    if (!renderer) {
        return TSZ_BAD_ARGUMENT;
    }
    gl_device *device = &renderer->device;
    frame frame;
    TRY(frame_init(&renderer->owner, &frame, view));
    if (device->version == 0) {
        TRY(gl_device_open(device, &renderer->owner, renderer->gl_loader));
        device->memory_limit = renderer->gpu_memory_limit;
    }
    if (!(frame.view.flags & TSZ_VIEW_SAME_FRAME) || !renderer->copy_is_whole) {
        renderer->context.frame_count++;
        device->stats = (tsz_renderer_stats){.gpu_bytes = device->stats.gpu_bytes};
        TRY(renderer_copy_changes(renderer));
    }
    TRY(shading_begin_draw(&renderer->shading, &frame));
    TRY(gl_device_begin(device, frame.view.flags, frame.mirrored, frame.view.viewport));
    tsz_status status = renderer->copy_is_whole ? renderer_upload(renderer) : TSZ_OK;
    if (status == TSZ_OK) {
        status = work(renderer, &frame);
    }
    gl_device_end(device);
    return shading_end_draw(&renderer->shading, status);
}

tsz_status tsz_renderer_draw(tsz_renderer *renderer, const tsz_view *view)
{
    return run_frame(renderer, view, draw_into_target);
}

tsz_status tsz_renderer_warm_up(tsz_renderer *renderer, const tsz_view *view)
{
    return run_frame(renderer, view, link_programs);
}

tsz_status tsz_renderer_bind_texture(tsz_renderer *renderer, tsz_image image, uint32_t texture, uint32_t flags)
{
    if (!renderer) {
        return TSZ_BAD_ARGUMENT;
    }
    if (flags & ~(uint32_t)KNOWN_TEXTURE_FLAGS) {
        return FAIL(&renderer->owner, TSZ_UNSUPPORTED, "the texture flags 0x%X need a newer tsuzura", flags);
    }
    if (!image_cache_pixels(&renderer->images, image) && !scene_may_have(renderer->scene, image, TSZ_KIND_IMAGE)) {
        return FAIL(&renderer->owner, TSZ_BAD_HANDLE, "handle %u is no image of the renderer's scene", image);
    }
    renderer->revision++;
    return image_cache_substitute(&renderer->images, &renderer->owner, image, texture, flags);
}

tsz_status tsz_renderer_get_stats(tsz_renderer *renderer, tsz_renderer_stats *stats)
{
    if (!renderer) {
        return TSZ_BAD_ARGUMENT;
    }
    tsz_renderer_stats whole = renderer->device.stats;
    whole.cpu_bytes = (uint64_t)counter_read(&renderer->memory.used);
    return struct_give(&renderer->owner, "tsz_renderer_stats", &whole, sizeof whole, stats);
}
