// A cache of lit ground, shared by a renderer's terrains. It is a runtime virtual texture (Mittring, "Advanced Virtual
// Texture Topics", 2008) with no page table, since a page is one patch and so the patch's instance can name it.
//
// The colour of a far patch does not depend on the camera. So it is drawn once from above into a page, with mipmaps
// down to a texel for each vertex, and a pixel then costs one read and the fog. Each size of page has a texture of its
// own, made when it is first needed. A patch for which there is no room is shaded directly, like one that is near.
#ifndef TERRAIN_DRAW_PAGE_CACHE_H
#define TERRAIN_DRAW_PAGE_CACHE_H

#include "base/hash_map.h"
#include "gl/storage.h"
#include "terrain/model/lod.h"

// A page of size n has 2^n times SMALLEST_PAGE texels along a side, and n + 1 mipmap levels. It reaches half a cell
// past its patch, so that no level is filtered with another page.
enum { PAGE_SIZES = 4, SMALLEST_PAGE = PATCH_CELL_LIMIT + 1 };

typedef struct page_key {
    uint64_t material; // see page_material
    uint32_t upload;   // of the chunk
    uint32_t patch;
} page_key;

typedef struct page {
    page_key key; // all 0 if it is free
    uint64_t last_draw;
    bool baked;
} page;

typedef struct page_pool {
    gl_texture texture;
    ARRAY(page) pages;
    hash_map indices; // into `pages`, by key
    size_t next;      // where the search for room goes on
    uint64_t full_at; // the draw that found no room
    bool refused;     // GL had no room for the texture
} page_pool;

// Zeroed, it is empty.
typedef struct page_cache {
    page_pool pools[PAGE_SIZES];
    uint64_t draws; // raise it for each terrain that is drawn
    uint64_t evictions;
    uint64_t materials;
} page_cache;

// Follows all that a terrain's pages depend on beside its chunks: the layers, their images and the light.
typedef struct page_material {
    uint64_t id; // new after each change
    uint64_t hash;
    uint64_t changed_at;
    uint32_t quick_changes; // in a row
} page_material;

// Returns the material's id, or 0 while it changes so often that pages would not pay, as under a sun that moves.
uint64_t page_cache_follow(page_cache *cache, page_material *material, uint64_t hash);
// Finds a key's page, or gives it one that is not baked yet. False if there is no room.
bool page_cache_find(gl_device *device, page_cache *cache, uint32_t size, page_key key, uint32_t *index);
// The pages along a side of the texture of a size.
uint32_t page_cache_columns(uint32_t size);
void page_cache_free(gl_device *device, page_cache *cache);

#endif
