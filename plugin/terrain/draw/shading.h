// What the files that set the uniforms of the terrain's programs share.
#ifndef TERRAIN_DRAW_SHADING_H
#define TERRAIN_DRAW_SHADING_H

#include "terrain/draw/mirror.h"

// The layers' images take the units before these.
enum {
    HEIGHTS_UNIT = TSZ_TERRAIN_LAYER_LIMIT,
    SURFACES_UNIT,
    HORIZONS_UNIT,
    PALETTE_UNIT,
    GRAIN_UNIT,
    PAGES_UNIT,
    WEATHER_UNIT,
    LAYER_IMAGES_UNIT,
    GROUND_MAPS_UNIT,
    SHADE_MAP_UNIT,
    UNIT_COUNT
};
_Static_assert((int)UNIT_COUNT < (int)GUARD_TEXTURE_UNITS, "the guard must cover the terrain's texture units");

// The constants of shaders/terrain/variants.glsl, and the bits of its LAYER_FEATURES.
enum {
    VARIANT_DEPTH_ONLY,
    VARIANT_BAKE,
    VARIANT_CACHED,
    VARIANT_LINEAR_TARGET,
    VARIANT_FINE_GRAINS,
    VARIANT_GENTLE,
    VARIANT_OVERLAY,
    VARIANT_SKY,
    VARIANT_OWN_IMAGES,
    VARIANT_IMAGE_FLAGS,
    VARIANT_LAYER_FEATURES,
    VARIANT_SHADE_MAP,
    VARIANT_COUNT
};
enum {
    FEATURE_SEPARATE = 1,
    FEATURE_SLICES = 2,
    FEATURE_RELIEF = 4,
    FEATURE_DETILE = 8,
    FEATURE_MACRO = 16,
    FEATURE_CLIMATE = 32,
    FEATURE_PAINT = 64,
    FEATURE_HOLES = 128,
    FEATURE_OWN_FILTER = 256,
    FEATURE_SHORE = 512,
};

// The steps between two texels in which the shaders, like a GPU's filter, read the atlases.
#define FILTER_STEPS 256

// The program that is current, and what it draws.
typedef struct shading {
    gl_device *device;
    const GladGLContext *gl;
    gl_program *program;
    const terrain_mirror *mirror;
    const tsz_terrain_desc *desc;
    const tier_mirror *tier;
    const terrain_view *view;
    double cell_size;
} shading;

static inline shading start_shading(const terrain_draw *draw, gl_program *program)
{
    gl_device *device = draw->context->device;
    const tsz_terrain_desc *desc = &draw->mirror->desc;
    const chunk_layout *layout = &draw->tier->atlas.layout;
    double cell_size = layout->resolution > 0 ? layout->size / layout->resolution : 0;
    return (shading){device, &device->gl, program, draw->mirror, desc, draw->tier, &draw->view, cell_size};
}

static inline GLint locate(const shading *shading, const char *name)
{
    return gl_uniform(shading->device, shading->program, name);
}

static inline void bind_texture(const shading *shading, const char *name, uint32_t unit, const gl_texture *texture,
                                uint32_t sampler)
{
    gl_texture_bind(shading->device, unit, texture, sampler);
    shading->gl->Uniform1i(locate(shading, name), (GLint)unit);
}

// The uniforms of shaders/terrain/tile.glsl, and those that place a chunk.
void terrain_set_tile(const terrain_draw *draw, gl_program *program);
// Gives a texture's scale in repeats for each cell, and where the player stands within `period` repeats of it. That is
// worked out in doubles, so the texture is as sharp far out.
float map_texture(const shading *shading, double repeat, double period, float offset[3]);
// Binds the images that have samplers of their own, and gives IMAGE_FLAGS of shaders/terrain/variants.glsl.
tsz_status terrain_bind_own_images(image_cache *images, const terrain_mirror *mirror, int32_t *all_flags);
// The uniforms of shaders/terrain/layers.glsl, and those of ground_maps.glsl alone.
void terrain_set_layers(const shading *shading);
void terrain_set_ground_maps(const shading *shading);
// The uniforms of shaders/terrain/clouds.glsl. It makes the weather's texture when that is first needed.
tsz_status terrain_set_weather(const terrain_draw *draw, gl_program *program);

#endif
