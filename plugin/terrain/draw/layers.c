// The variants and the uniforms of shaders/terrain/layers.glsl, and the textures that it reads.
#include <math.h>
#include <string.h>

#include "terrain/draw/shading.h"

// These two are as in the shaders.
#define MACRO_SCALE 0.137
#define DETILE_PERIOD 64

// How far a patchiness of 1 moves the layers' edges: a share of the terrain's height, degrees, and the climate.
#define VARIATION_HEIGHT 0.25
#define VARIATION_SLOPE 18.0
#define VARIATION_CLIMATE 0.12
// The edges move in full from this many times as far above the sea.
#define SHORE_HEIGHT 3.0
// Height maps have half their say where a repeat is this many pixels wide.
#define HEIGHT_BLEND_PIXELS 10

static bool has_images(const tsz_terrain_layer *layer)
{
    return layer->image || layer->normal_map || layer->height_map;
}

static int32_t find_features(const terrain_mirror *mirror)
{
    int32_t features = mirror->field.tiles[PLANE_PAINT].slots.count > 0 ? FEATURE_SEPARATE | FEATURE_PAINT : 0;
    features |= mirror->desc.sea ? FEATURE_SHORE : 0;
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        const tsz_terrain_layer *layer = &mirror->layers.items[i];
        layer_slices slices = mirror->layer_layout.slices[i];
        features |= has_images(layer) ? FEATURE_SEPARATE | (layer->detile ? FEATURE_DETILE : 0) : 0;
        features |= slices.color != NO_SLICE ? FEATURE_SLICES : 0;
        features |= slices.relief != NO_SLICE
                        ? FEATURE_SLICES | FEATURE_RELIEF | (layer->macro_variation > 0 ? FEATURE_MACRO : 0)
                        : 0;
        features |= i > 0 && mirror->desc.climate_wavelength > 0 && layer_follows_climate(layer)
                        ? FEATURE_SEPARATE | FEATURE_CLIMATE
                        : 0;
    }
    return features;
}

bool terrain_has_holes(const terrain_mirror *mirror)
{
    const height_field *field = &mirror->field;
    return field->tiles[PLANE_HOLES].slots.count > 0 || heightmap_is_alone(&field->heightmap);
}

void terrain_plan_layers(const image_cache *images, terrain_mirror *mirror)
{
    mirror->layer_layout = layer_images_plan(images, &mirror->layers);
    int32_t features = find_features(mirror);
    if (features & FEATURE_SLICES && mirror->desc.anisotropy > 1 && images->device->max_anisotropy == 0) {
        features |= FEATURE_OWN_FILTER;
    }
    mirror->palette_is_current &= features == mirror->layer_features;
    mirror->has_programs &= features == mirror->layer_features;
    mirror->layer_features = features;
}

static tsz_status upload_palette(gl_device *device, terrain_mirror *mirror)
{
    const size_t page_bytes = (size_t)4 * PALETTE_COLUMNS * PALETTE_ROWS;
    mirror->palette_shape = palette_measure(&mirror->layers, mirror->extent);
    mirror->palette_shape.is_separate = mirror->layer_features & FEATURE_SEPARATE;
    mirror->palette_shape.has_climate = mirror->layer_features & FEATURE_CLIMATE;
    int32_t pages = mirror->palette_shape.is_separate ? 2 : 1;
    TRY(gl_texture_allocate(device, &mirror->palette, FORMAT_RGBA8, PALETTE_COLUMNS, PALETTE_ROWS, pages, 1));
    uint8_t *texels = memory_zeroed(device->owner, (size_t)pages, page_bytes);
    if (!texels) {
        return TSZ_OUT_OF_MEMORY;
    }
    palette_bake(&mirror->layers, &mirror->palette_shape, texels);
    for (int32_t page = 0; page < pages; page++) {
        gl_region region = {.width = PALETTE_COLUMNS, .height = PALETTE_ROWS, .layer = page};
        gl_texture_write(device, &mirror->palette, region, texels + (size_t)page * page_bytes, 0);
    }
    memory_release(texels);
    mirror->palette_is_current = true;
    return TSZ_OK;
}

tsz_status terrain_upload_layers(const image_cache *images, terrain_mirror *mirror)
{
    if (!mirror->palette_is_current) {
        TRY(upload_palette(images->device, mirror));
    }
    return layer_images_upload(images, &mirror->layers, &mirror->layer_layout, &mirror->layer_images);
}

tsz_status terrain_upload_maps(gl_device *device, const terrain_mirror *mirror, chunk_atlas *atlas)
{
    if (mirror->layer_features & (FEATURE_CLIMATE | FEATURE_PAINT) || terrain_has_holes(mirror)) {
        return ground_maps_update(device, &atlas->maps, atlas, &mirror->desc);
    }
    ground_maps_free(device, &atlas->maps);
    return TSZ_OK;
}

tsz_status terrain_bind_own_images(image_cache *images, const terrain_mirror *mirror, int32_t *all_flags)
{
    *all_flags = 0;
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        int32_t flags = 0;
        if (mirror->layer_layout.own_images >> i & 1) {
            TRY(image_cache_bind(images, mirror->layers.items[i].image, i, SAMPLER_ANISOTROPIC + SAMPLER_REPEAT,
                                 &flags));
        }
        *all_flags |= (flags & (TSZ_TEXTURE_PREMULTIPLIED | TSZ_TEXTURE_LINEAR)) << 2 * i;
    }
    return TSZ_OK;
}

static void set_palette(const shading *shading)
{
    const GladGLContext *gl = shading->gl;
    const palette_shape *shape = &shading->mirror->palette_shape;
    double column = (shape->highest - shape->lowest) / (PALETTE_COLUMNS - 1);
    double width = column * PALETTE_COLUMNS;
    double patchiness = shading->desc->patchiness;
    double relief = terrain_find_relief(shading->desc, &shading->mirror->field.heightmap).height;
    bind_texture(shading, "palette", PALETTE_UNIT, &shading->mirror->palette, SAMPLER_LINEAR);
    gl->Uniform1f(locate(shading, "palette_lowest"), (float)((shape->lowest - 0.5 * column) / shading->cell_size));
    gl->Uniform1f(locate(shading, "palette_per_height"), (float)(shading->cell_size / width));
    double shore = SHORE_HEIGHT * patchiness * VARIATION_HEIGHT * relief;
    gl->Uniform2f(locate(shading, "shore"), (float)(shading->desc->sea_level / shading->cell_size),
                  (float)(shading->cell_size / fmax(shore, 1e-6)));
    gl->Uniform3f(locate(shading, "variation_shift"), (float)(patchiness * VARIATION_HEIGHT * relief / width),
                  (float)(patchiness * VARIATION_SLOPE / PALETTE_ROWS), (float)(patchiness * VARIATION_CLIMATE));
}

static void set_images(const shading *shading)
{
    const terrain_mirror *mirror = shading->mirror;
    float colors[TSZ_TERRAIN_LAYER_LIMIT][4] = {{0}};
    float slices[TSZ_TERRAIN_LAYER_LIMIT][4] = {{0}};
    float mappings[TSZ_TERRAIN_LAYER_LIMIT][4] = {{0}};
    float macro_mappings[TSZ_TERRAIN_LAYER_LIMIT][4] = {{0}};
    float has_heights[TSZ_TERRAIN_LAYER_LIMIT] = {0};
    float smallest = INFINITY;
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        const tsz_terrain_layer *layer = &mirror->layers.items[i];
        layer_slices at = mirror->layer_layout.slices[i];
        memcpy(colors[i], layer->color, sizeof colors[i]);
        colors[i][3] = layer->grain;
        const float row[4] = {(float)at.color, (float)at.relief, layer->normal_strength,
                              at.relief != NO_SLICE ? layer->macro_variation : 0};
        memcpy(slices[i], row, sizeof row);
        mappings[i][3] = map_texture(shading, layer->image_size, DETILE_PERIOD, mappings[i]);
        map_texture(shading, layer->image_size / MACRO_SCALE, DETILE_PERIOD, macro_mappings[i]);
        macro_mappings[i][3] = (float)layer->detile;
        has_heights[i] = layer->height_map != 0;
        smallest = layer->height_map ? fminf(smallest, layer->image_size) : smallest;
    }
    const GladGLContext *gl = shading->gl;
    gl->Uniform1i(locate(shading, "layer_count"), (GLint)mirror->layers.count);
    gl->Uniform4fv(locate(shading, "layer_colors"), TSZ_TERRAIN_LAYER_LIMIT, colors[0]);
    gl->Uniform4fv(locate(shading, "layer_slices"), TSZ_TERRAIN_LAYER_LIMIT, slices[0]);
    gl->Uniform4fv(locate(shading, "layer_mappings"), TSZ_TERRAIN_LAYER_LIMIT, mappings[0]);
    gl->Uniform4fv(locate(shading, "macro_mappings"), TSZ_TERRAIN_LAYER_LIMIT, macro_mappings[0]);
    gl->Uniform4fv(locate(shading, "has_heights"), 2, has_heights);
    gl->Uniform1f(locate(shading, "height_blend_scale"), (float)(HEIGHT_BLEND_PIXELS * shading->cell_size / smallest));
    gl->Uniform1f(locate(shading, "anisotropy"), (float)shading->desc->anisotropy);
    gl_set_anisotropy(shading->device, (float)shading->desc->anisotropy);
}

static void set_climate_ranges(const shading *shading)
{
    const terrain_layers *layers = &shading->mirror->layers;
    float ranges[2][5][4] = {{{0}}};
    for (uint32_t i = 0; i < layers->count; i++) {
        const tsz_terrain_layer *layer = &layers->items[i];
        const float ends[4] = {layer->moisture[0], layer->moisture[1], layer->temperature[0], layer->temperature[1]};
        for (uint32_t end = 0; end < 4; end++) {
            // An end at 0 or 1 has no fade.
            ranges[i / 4][end][i % 4] = ends[end] == (float)(end % 2) ? 3 * ends[end] - 1 : ends[end];
        }
        ranges[i / 4][4][i % 4] = 1 / fmaxf(layer->climate_blend, SHARPEST_CLIMATE_BLEND);
    }
    shading->gl->Uniform4fv(locate(shading, "climate_ranges"), 10, ranges[0][0]);
}

// A sampler that is never read may still be kept by a driver, so it names a texture of its type.
static void bind_array(const shading *shading, const char *name, uint32_t unit, const gl_texture *texture,
                       uint32_t sampler)
{
    if (texture->name) {
        bind_texture(shading, name, unit, texture, sampler);
    } else {
        shading->gl->Uniform1i(locate(shading, name), SURFACES_UNIT);
    }
}

void terrain_set_ground_maps(const shading *shading)
{
    const ground_maps *maps = &shading->tier->atlas.maps;
    bind_array(shading, "ground_maps", GROUND_MAPS_UNIT, &maps->texture, SAMPLER_LINEAR);
    if (maps->texture.name) {
        shading->gl->Uniform4i(locate(shading, "map_columns"), (GLint)shading->tier->atlas.columns,
                               (GLint)maps->tile_columns, (GLint)maps->page_columns, (GLint)maps->first_page_layer);
        shading->gl->Uniform1f(locate(shading, "climate_cells"), (float)maps->climate_cells);
        shading->gl->Uniform1f(locate(shading, "map_texel_size"), 1 / (float)maps->texture.width);
    }
}

void terrain_set_layers(const shading *shading)
{
    static const char *const names[TSZ_TERRAIN_LAYER_LIMIT] = {"image_0", "image_1", "image_2", "image_3",
                                                               "image_4", "image_5", "image_6", "image_7"};
    const terrain_mirror *mirror = shading->mirror;
    for (uint32_t i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
        shading->gl->Uniform1i(locate(shading, names[i]),
                               mirror->layer_layout.own_images >> i & 1 ? (GLint)i : GRAIN_UNIT);
    }
    bind_array(shading, "layer_images", LAYER_IMAGES_UNIT, &mirror->layer_images.texture,
               SAMPLER_ANISOTROPIC + SAMPLER_REPEAT);
    terrain_set_ground_maps(shading);
    set_palette(shading);
    if (mirror->layer_features & FEATURE_SEPARATE) {
        set_images(shading);
        set_climate_ranges(shading);
    }
}
