#include "render/atlas.h"

#include <stdlib.h>

#include "render/view_cache.h"

// Vertices hold places in 16 bits. Mipmaps make a piece half as high again, and their padding adds some.
enum { PAGE_SIDE_LIMIT = 16384, LEVEL_PADDING = 96, TEXEL_LIMIT = 1 << 30, SOFT_PAGE_BYTE_LIMIT = 32 << 20 };

static tsz_status find_source(render_context *context, atlas *atlas, tsz_image image, const pixels **source)
{
    *source = image ? image_cache_pixels(context->images, image) : NULL;
    if (*source && !hash_map_get_int(&atlas->source_numbers, image)) {
        TRY(ARRAY_RESERVE(context->owner, &atlas->sources, atlas->sources.count + 1));
        TRY(hash_map_set_int(context->owner, &atlas->source_numbers, image, (uint32_t)atlas->sources.count + 1));
        atlas->sources.items[atlas->sources.count++] = (atlas_source){image, memory_retain(*source), false};
    }
    return TSZ_OK;
}

static int32_t page_side_limit(const gl_device *device)
{
    return device->max_texture_size < PAGE_SIDE_LIMIT ? device->max_texture_size : PAGE_SIDE_LIMIT;
}

static void piece_size(const atlas_piece *piece, int32_t size[2])
{
    baked_size(piece->part.right - piece->part.left, piece->part.bottom - piece->part.top, size);
}

static tsz_status cut_picture(gl_device *device, atlas *atlas)
{
    atlas_picture *picture = &atlas->pictures.items[atlas->cut];
    const cell_box whole = {0, 0, picture->recipe.size[0], picture->recipe.size[1]};
    int32_t side = (page_side_limit(device) - LEVEL_PADDING) / 3 * 2;
    int32_t across = (whole.right - 1) / side + 1;
    picture->first_piece = (uint32_t)atlas->pieces.count;
    picture->piece_count = (uint32_t)(across * ((whole.bottom - 1) / side + 1));
    TRY(ARRAY_RESERVE(device->owner, &atlas->pieces, atlas->pieces.count + picture->piece_count));
    for (int32_t i = 0; i < (int32_t)picture->piece_count; i++) {
        int32_t left = i % across * side;
        int32_t top = i / across * side;
        cell_box part = cell_box_intersect(whole, (cell_box){left, top, left + side, top + side});
        atlas_piece piece = {.picture = (uint32_t)atlas->cut,
                             .part = part,
                             .last_level = baked_last_level(part.right - left, part.bottom - top)};
        int32_t size[2];
        piece_size(&piece, size);
        atlas->area += (double)size[0] * size[1];
        atlas->pieces.items[atlas->pieces.count++] = piece;
    }
    atlas->cut++;
    return TSZ_OK;
}

// False, with nothing changed, if the shelf's page has no room.
static bool shelve(atlas_shelf *shelf, int32_t width, int32_t height, atlas_piece *piece)
{
    int32_t size[2];
    piece_size(piece, size);
    bool wraps = shelf->x + size[0] > width;
    piece->page = shelf->page;
    piece->at[0] = wraps ? 0 : shelf->x;
    piece->at[1] = wraps ? shelf->bottom : shelf->y;
    int32_t bottom = piece->at[1] + size[1];
    if (size[0] > width || bottom > height) {
        return false;
    }
    *shelf = (atlas_shelf){shelf->page, piece->at[0] + size[0], piece->at[1],
                           bottom > shelf->bottom ? bottom : shelf->bottom};
    return true;
}

static void delete_pages(gl_device *device, atlas *atlas)
{
    while (atlas->pages.count > 0) {
        gl_texture_delete(device, &atlas->pages.items[--atlas->pages.count]);
    }
}

static tsz_status add_page(gl_device *device, atlas *atlas, int32_t width, int32_t height)
{
    TRY(ARRAY_RESIZE(device->owner, &atlas->pages, atlas->pages.count + 1));
    return gl_texture_allocate(device, &atlas->pages.items[atlas->pages.count - 1], FORMAT_RGBA8, width, height, 0, 1);
}

// A key holds a piece's height over its number. The tallest come first.
static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

static tsz_status pack_in_order(gl_device *device, atlas *atlas, uint64_t *keys, bool growing)
{
    int32_t limit = page_side_limit(device);
    double wanted_width = ceil(sqrt(atlas->area));
    for (size_t i = 0; i < atlas->pieces.count; i++) {
        int32_t size[2];
        piece_size(&atlas->pieces.items[i], size);
        keys[i] = (uint64_t)size[1] << 32 | i;
        wanted_width = fmax(wanted_width, size[0]);
    }
    qsort(keys, atlas->pieces.count, sizeof *keys, compare_keys);
    int32_t width = (int32_t)fmin(wanted_width, limit);
    atlas->shelf = (atlas_shelf){0};
    for (size_t i = 0; i < atlas->pieces.count; i++) {
        while (!shelve(&atlas->shelf, width, limit, &atlas->pieces.items[(uint32_t)keys[i]])) {
            TRY(add_page(device, atlas, width, atlas->shelf.bottom));
            atlas->shelf = (atlas_shelf){.page = atlas->shelf.page + 1};
        }
    }
    double spare = growing ? atlas->area / 2 / width : 0;
    return add_page(device, atlas, width, (int32_t)fmin(atlas->shelf.bottom + spare, limit));
}

static tsz_status pack(gl_device *device, atlas *atlas)
{
    bool growing = atlas->baked > 0;
    delete_pages(device, atlas);
    atlas->placed = atlas->baked = 0;
    atlas->revision++;
    uint64_t *keys = memory_uninitialized(device->owner, atlas->pieces.count, sizeof *keys);
    tsz_status status = keys ? pack_in_order(device, atlas, keys, growing) : TSZ_OUT_OF_MEMORY;
    memory_release(keys);
    if (status != TSZ_OK) {
        delete_pages(device, atlas);
        return status;
    }
    atlas->placed = atlas->pieces.count;
    return TSZ_OK;
}

static tsz_status place_pieces(gl_device *device, atlas *atlas)
{
    while (atlas->cut < atlas->pictures.count && atlas->area <= TEXEL_LIMIT) {
        TRY(cut_picture(device, atlas));
    }
    if (atlas->area > TEXEL_LIMIT) {
        return FAIL(device->owner, TSZ_OVER_LIMIT,
                    "the pictures in use, with all their joins and frames, need an atlas over the limit of %d texels",
                    TEXEL_LIMIT);
    }
    const gl_texture *last = atlas->pages.count > 0 ? &atlas->pages.items[atlas->pages.count - 1] : NULL;
    for (; atlas->placed < atlas->pieces.count; atlas->placed++) {
        if (!last || !shelve(&atlas->shelf, last->width, last->height, &atlas->pieces.items[atlas->placed])) {
            return pack(device, atlas);
        }
    }
    return TSZ_OK;
}

static tsz_status bake_piece(render_context *context, atlas *atlas, size_t number, byte_array *texels)
{
    const atlas_piece *piece = &atlas->pieces.items[number];
    atlas_picture *picture = &atlas->pictures.items[piece->picture];
    const pixels *source;
    int32_t size[2];
    piece_size(piece, size);
    TRY(find_source(context, atlas, picture->recipe.image, &source));
    TRY(ARRAY_RESERVE(context->owner, texels, (size_t)size[0] * (size_t)size[1] * 4));
    picture_summary summary = bake_picture(&picture->recipe, source, piece->part, texels->items);
    if (picture->piece_count > 1) {
        summary.visible = (cell_box){0, 0, picture->recipe.size[0], picture->recipe.size[1]};
        summary.opaque &= number == picture->first_piece || picture->summary.opaque;
    }
    picture->summary = summary;
    gl_texture_delete(context->device, &atlas->soft_page);
    gl_texture_write(context->device, &atlas->pages.items[piece->page],
                     (gl_region){.x = piece->at[0], .y = piece->at[1], .width = size[0], .height = size[1]},
                     texels->items, 0);
    return TSZ_OK;
}

// True if any image has other pixels than were baked.
static bool follow_sources(const render_context *context, atlas *atlas)
{
    bool any = false;
    for (size_t i = 0; i < atlas->sources.count; i++) {
        atlas_source *source = &atlas->sources.items[i];
        const pixels *current = image_cache_pixels(context->images, source->image);
        source->replaced = source->pixels != current;
        if (source->replaced) {
            memory_release(source->pixels);
            source->pixels = memory_retain(current);
            any = true;
        }
    }
    return any;
}

static bool is_replaced(const atlas *atlas, size_t piece)
{
    tsz_image image = atlas->pictures.items[atlas->pieces.items[piece].picture].recipe.image;
    uint32_t number = hash_map_get_int(&atlas->source_numbers, image);
    return number != 0 && atlas->sources.items[number - 1].replaced;
}

tsz_status picture_atlas_update(render_context *context, atlas *atlas)
{
    TRY(place_pieces(context->device, atlas));
    size_t kept = atlas->baked;
    if (follow_sources(context, atlas)) {
        atlas->baked = 0;
        atlas->revision++;
    }
    byte_array texels = {0};
    tsz_status status = TSZ_OK;
    while (status == TSZ_OK && atlas->baked < atlas->pieces.count) {
        if (atlas->baked >= kept || is_replaced(atlas, atlas->baked)) {
            status = bake_piece(context, atlas, atlas->baked, &texels);
        }
        atlas->baked += status == TSZ_OK;
    }
    ARRAY_FREE(&texels);
    return status;
}

tsz_status picture_atlas_soft_page(render_context *context, atlas *atlas, const gl_texture **page)
{
    const gl_texture *plain = &atlas->pages.items[0];
    if (atlas->soft_page.name == 0 && atlas->pages.count == 1 && plain->bytes <= SOFT_PAGE_BYTE_LIMIT) {
        TRY(view_cache_soften(context, plain, &atlas->soft_page));
    }
    *page = atlas->soft_page.name != 0 ? &atlas->soft_page : NULL;
    return TSZ_OK;
}

void picture_atlas_free(gl_device *device, atlas *atlas)
{
    gl_texture_delete(device, &atlas->soft_page);
    for (size_t i = 0; i < atlas->sources.count; i++) {
        memory_release(atlas->sources.items[i].pixels);
    }
    delete_pages(device, atlas);
    ARRAY_FREE(&atlas->sources);
    hash_map_free(&atlas->source_numbers);
    ARRAY_FREE(&atlas->pictures);
    ARRAY_FREE(&atlas->pieces);
    ARRAY_FREE(&atlas->pages);
    *atlas = (struct atlas){.revision = atlas->revision + 1};
}
