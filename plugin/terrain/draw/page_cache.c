#include "terrain/draw/page_cache.h"

// A page stays for this many draws after its last use. Views that take turns and want more than there is room for then
// shade the rest directly, and do not bake each other's pages over and over.
enum { RECENT_DRAWS = 32 };
enum { MOST_QUICK_CHANGES = 2 };

// A view needs about the same area of each size: 24 MB in all.
uint32_t page_cache_columns(uint32_t size)
{
    static const uint32_t columns[PAGE_SIZES] = {40, 16, 8, 4};
    return columns[size];
}

static void evict(page_cache *cache, page_pool *pool, page *evicted)
{
    cache->evictions += hash_map_remove(&pool->indices, &evicted->key, sizeof evicted->key);
    *evicted = (page){0};
}

static void evict_material(page_cache *cache, uint64_t id)
{
    for (page_pool *pool = cache->pools; pool < cache->pools + PAGE_SIZES; pool++) {
        for (size_t i = 0; i < pool->pages.count && pool->indices.entries.count > 0; i++) {
            if (pool->pages.items[i].key.material == id) {
                evict(cache, pool, &pool->pages.items[i]);
            }
        }
    }
}

uint64_t page_cache_follow(page_cache *cache, page_material *material, uint64_t hash)
{
    if (cache->draws - material->changed_at > RECENT_DRAWS) {
        material->quick_changes = 0;
    }
    if (material->id == 0 || hash != material->hash) {
        if (material->id != 0) {
            evict_material(cache, material->id);
        }
        uint32_t quick_changes = material->quick_changes + (material->id != 0);
        *material = (page_material){++cache->materials, hash, cache->draws, quick_changes};
    }
    return material->quick_changes <= MOST_QUICK_CHANGES ? material->id : 0;
}

static tsz_status open_pool(gl_device *device, page_pool *pool, uint32_t size)
{
    size_t columns = page_cache_columns(size);
    int32_t side = (int32_t)(columns * SMALLEST_PAGE << size);
    TRY(hash_map_reserve(device->owner, &pool->indices, columns * columns));
    TRY(ARRAY_RESIZE(device->owner, &pool->pages, columns * columns));
    return gl_texture_allocate(device, &pool->texture, FORMAT_RGBA8, side, side, 0, (int32_t)size + 1);
}

// Goes round like the hand of a clock, to the next page that is free or was not used lately.
static bool find_room(const page_cache *cache, page_pool *pool, uint32_t *index)
{
    for (size_t tried = 0; tried < pool->pages.count && pool->full_at != cache->draws; tried++) {
        *index = (uint32_t)pool->next;
        pool->next = (pool->next + 1) % pool->pages.count;
        const page *candidate = &pool->pages.items[*index];
        if (candidate->key.material == 0 || cache->draws - candidate->last_draw > RECENT_DRAWS) {
            return true;
        }
    }
    pool->full_at = cache->draws;
    return false;
}

bool page_cache_find(gl_device *device, page_cache *cache, uint32_t size, page_key key, uint32_t *index)
{
    page_pool *pool = &cache->pools[size];
    if (!pool->texture.name) {
        pool->refused = pool->refused || open_pool(device, pool, size) != TSZ_OK;
        if (pool->refused) {
            return false;
        }
    }
    const uint32_t *known = hash_map_find(&pool->indices, &key, sizeof key);
    if (known) {
        *index = *known;
    } else if (find_room(cache, pool, index)) {
        evict(cache, pool, &pool->pages.items[*index]);
        pool->pages.items[*index].key = key;
        hash_map_put(&pool->indices, &key, sizeof key, *index);
    } else {
        return false;
    }
    pool->pages.items[*index].last_draw = cache->draws;
    return true;
}

void page_cache_free(gl_device *device, page_cache *cache)
{
    for (page_pool *pool = cache->pools; pool < cache->pools + PAGE_SIZES; pool++) {
        gl_texture_delete(device, &pool->texture);
        ARRAY_FREE(&pool->pages);
        hash_map_free(&pool->indices);
    }
}
