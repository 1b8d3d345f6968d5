/// Views, cameras and renderers. docs/embedding.md gives the contract about GL state.
#ifndef TSUZURA_RENDER_H
#define TSUZURA_RENDER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Views ----

enum {
    /// Turns the picture upside down, for targets whose first row is the top and for an upper-left clip origin.
    TSZ_VIEW_FLIP_Y = 1,
    /// The target blends in linear light (an sRGB or a float target), so colours are decoded for it.
    TSZ_VIEW_LINEAR = 2,
    /// The projection gives depths from 0 to 1, as under glClipControl, and not from -1 to 1.
    TSZ_VIEW_DEPTH_ZERO_TO_ONE = 4,
    /// Nearer is greater in the projection and in the depth buffer.
    TSZ_VIEW_REVERSED_Z = 8,
    /// Continues the frame of the draw before: edits made since then wait for the next frame.
    TSZ_VIEW_SAME_FRAME = 16,
    /// Skips saving and restoring GL state, for hosts that set all of theirs again after the draw.
    TSZ_VIEW_NO_RESTORE = 32,
    /// Clears `color_texture` to transparent and `depth_texture` to the far plane first.
    TSZ_VIEW_CLEAR_TEXTURES = 64,
    /// Gives `depth_texture` new 24-bit storage that ends where the viewport does, for hosts that cannot make a depth
    /// texture. Pass it once for each size.
    TSZ_VIEW_ALLOCATE_DEPTH = 128,
    /// Writes no colour, and all that is drawn tests and writes depth, with the host's polygon offset and depth clamp.
    TSZ_VIEW_DEPTH_ONLY = 256,
    /// Draws everything directly, without the view cache, which keeps still 2D content in textures of about the
    /// viewport's size. That saves GL memory, and suits a view that is drawn only once.
    TSZ_VIEW_NO_CACHE = 512,
};

/// All that a draw needs to know about the host's camera, clock and target.
typedef struct tsz_view {
    uint32_t struct_size;
    uint32_t flags;
    double origin[3]; ///< A world position near the camera. It is subtracted in doubles, so far worlds do not jitter.
    double time;      ///< The clock that drives animation.
    float view[16];   ///< From the world, less `origin`, to the eye.
    float projection[16];
    int32_t viewport[4]; ///< x, y, width and height in pixels, as for glViewport.
    int32_t first_order; ///< Only orders from the first to the last are drawn. All, by default.
    int32_t last_order;
    uint32_t color_texture; ///< A GL 2D texture to draw into, or 0 for the framebuffer that is bound.
    uint32_t depth_texture; ///< A GL 2D depth texture to go with `color_texture`, or 0.
    uint32_t hidden_kinds;  ///< Items are left out if the bit 1 << TSZ_KIND_ of their kind is set.
    uint32_t reserved;      ///< 0.
    uint32_t shader;        ///< A tsz_shader for all that is drawn, or 0 for that of the scene's settings.
    /// A GL 2D texture with a copy of the target's depth buffer, pixel for pixel, or 0. Beams then fade softly where
    /// they meet the host's scenery. It may not be attached to the target, and the depth range must be 0 to 1.
    uint32_t scene_depth;
    /// A world y that cuts `first_order` in two, for a host that draws its own characters among y-sorted content. Only
    /// what stands in front of it is drawn, and what follows that. An infinite value, the default, cuts nothing.
    double first_y;
    /// The same for `last_order`: only what stands at this y or behind it is drawn, and what comes before that.
    double last_y;
    float tint[4]; ///< Multiplies the tint of every item, as an engine's node does its content. From 0 to 1.
} tsz_view;

/// Fills a view with the defaults: identity matrices, an empty viewport and all orders. `size` is its `sizeof`.
/// Thread: any.
TSZ_API void tsz_view_init(tsz_view *view, size_t size);

// ---- Cameras, for hosts that have none of their own ----

enum {
    TSZ_CAMERA_AUTOMATIC = 0, ///< Frames the items.
    TSZ_CAMERA_2D = 1,        ///< Looks at the XY plane, and clips nothing in z.
    TSZ_CAMERA_3D = 2,
};

typedef struct tsz_camera {
    uint32_t struct_size;
    uint32_t type;
    double center[2]; ///< 2D: the world position in the middle of the viewport.
    double zoom;      ///< 2D: pixels per world unit.
    double eye[3];    ///< 3D, as are the rest.
    double target[3];
    double fov;           ///< From the bottom of the viewport to its top.
    double near_distance; ///< 0 lets the scene choose.
    double far_distance;  ///< 0 lets the scene choose.
} tsz_camera;

/// Fills a camera with the defaults, which make it automatic. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_camera_init(tsz_camera *camera, size_t size);

/// Gives the camera that the scene suggests, and that its file stores. Thread: the scene's.
TSZ_API tsz_status tsz_scene_get_camera(tsz_scene *scene, tsz_camera *camera);

/// Replaces the camera that the scene suggests. No draw uses it, unless tsz_scene_aim_view has set the view from it.
/// Errors: TSZ_BAD_ARGUMENT (in 3D, the eye is at the target, or the far distance is not past the near one).
/// Thread: the scene's.
TSZ_API tsz_status tsz_scene_set_camera(tsz_scene *scene, const tsz_camera *camera);

/// Makes an automatic camera a 2D or a 3D one that frames the visible items in a viewport of this size.
/// Other cameras stay as they are. Thread: the scene's.
TSZ_API tsz_status tsz_scene_fit_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera);

/// Sets a view's origin and matrices from a camera, or from the scene's own if `camera` is null.
/// Set the view's viewport and flags first. Thread: the scene's.
TSZ_API tsz_status tsz_scene_aim_view(tsz_scene *scene, const tsz_camera *camera, tsz_view *view);

// ---- Renderers ----

/// The GL objects that draw one scene in one context, or in contexts that share objects. It is a cache: all of it
/// can be built again from the scene. One thread at a time uses a renderer: "the drawing thread".
typedef struct tsz_renderer tsz_renderer;

/// Finds a GL function by name, as SDL_GL_GetProcAddress and glfwGetProcAddress do.
typedef void *(*tsz_gl_loader_function)(const char *name);

/// Called within a draw, each time that a GL program with a shader of yours has been made current. It may set the
/// uniforms and the block bindings of `program`, and must change no other GL state. Bind your buffers and textures
/// before the draw, the textures from TSZ_SHADER_FIRST_HOST_UNIT up. A program's name may later be given to another.
typedef void (*tsz_program_function)(void *user, uint32_t program);

typedef struct tsz_renderer_desc {
    uint32_t struct_size;
    uint32_t reserved;                ///< 0.
    uint64_t memory_limit;            ///< Bytes of CPU memory that the renderer may hold; 0 for no limit.
    tsz_gl_loader_function gl_loader; ///< Null finds the EGL, GLX or WGL library that has a current context.
    void *reserved_pointer;           ///< Null.
    uint64_t gpu_memory_limit;        ///< Bytes of GL textures and buffers that it may hold; 0 for no limit.
    tsz_program_function on_program;  ///< May be null.
    void *user;                       ///< Its first argument.
} tsz_renderer_desc;

/// Fills a renderer's description with the defaults. `size` is its `sizeof`. Thread: any.
TSZ_API void tsz_renderer_desc_init(tsz_renderer_desc *desc, size_t size);

/// Makes a renderer for a scene. It needs no context until it first draws. `desc` may be null.
/// Thread: the scene's, and the scene keeps the message of a failure.
TSZ_API tsz_status tsz_renderer_create(tsz_scene *scene, const tsz_renderer_desc *desc, tsz_renderer **renderer);

/// Destroys a renderer and its GL objects, so its context must be current; if that is gone, call
/// tsz_renderer_abandon first. Null is ignored. Thread: the drawing thread.
TSZ_API void tsz_renderer_destroy(tsz_renderer *renderer);

/// Forgets all GL objects, and the host's textures, without a GL call: for a context that was lost or replaced.
/// The next draw builds everything again in the context that is current then. Thread: the drawing thread.
TSZ_API tsz_status tsz_renderer_abandon(tsz_renderer *renderer);

/// The message of the last call on the renderer that failed, or "". Never null. Thread: the drawing thread.
TSZ_API const char *tsz_renderer_get_error(const tsz_renderer *renderer);

/// Uploads what changed and draws the scene, with premultiplied alpha. It inherits the framebuffer, the scissor, the
/// stencil and the depth range, and leaves all GL state as it found it.
/// Errors: TSZ_NO_CONTEXT, TSZ_GL_ERROR, TSZ_OUT_OF_MEMORY, TSZ_BAD_HANDLE (the scene was destroyed),
/// TSZ_OVER_LIMIT (the viewport or an item is too large for this GL), TSZ_BAD_ARGUMENT (it would sample its target).
/// A shader of yours that does not compile gives TSZ_GL_ERROR once, after the whole picture has been drawn without it.
/// Thread: the drawing thread.
TSZ_API tsz_status tsz_renderer_draw(tsz_renderer *renderer, const tsz_view *view);

/// Uploads the scene and links every program that its objects, hidden ones too, can need from any camera. It draws
/// nothing. Call it behind a loading screen, once for each kind of view: what counts of `view` is its flags and whether
/// it has a `scene_depth`, and not where it looks. Objects that are made or restyled later may need further programs.
/// Errors: TSZ_NO_CONTEXT, TSZ_GL_ERROR, TSZ_OUT_OF_MEMORY, TSZ_OVER_LIMIT, TSZ_BAD_HANDLE (the scene was destroyed).
/// Thread: the drawing thread.
TSZ_API tsz_status tsz_renderer_warm_up(tsz_renderer *renderer, const tsz_view *view);

enum {
    TSZ_TEXTURE_PREMULTIPLIED = 1, ///< Its colours are already multiplied by alpha.
    TSZ_TEXTURE_LINEAR = 2,        ///< Sampling it gives linear light, as with an sRGB or a float format.
    TSZ_TEXTURE_MIPMAPS = 4,       ///< It has every mipmap level.
};

/// Samples a GL 2D texture of the host's in place of an image's pixels; 0 goes back to the pixels. The texture is
/// never changed or deleted. Tile maps bake atlases from the pixels, and so ignore it. Thread: the drawing thread.
TSZ_API tsz_status tsz_renderer_bind_texture(tsz_renderer *renderer, tsz_image image, uint32_t texture, uint32_t flags);

typedef struct tsz_renderer_stats {
    uint32_t struct_size;
    uint32_t draw_calls; ///< This and the next two count the last frame.
    uint64_t triangles;
    uint64_t uploaded_bytes;
    uint64_t gpu_bytes; ///< Held in textures and buffers.
    uint64_t cpu_bytes; ///< Held by the renderer, beside the scene's.
} tsz_renderer_stats;

/// Gives what the last frame drew and uploaded, and what the renderer holds. A frame is a draw together with the
/// TSZ_VIEW_SAME_FRAME draws after it. It makes no GL call. Thread: the drawing thread.
TSZ_API tsz_status tsz_renderer_get_stats(tsz_renderer *renderer, tsz_renderer_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
