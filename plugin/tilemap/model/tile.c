#include "tilemap/model/tile.h"

#include <math.h>
#include <string.h>

#include "tilemap/model/packing.h"
#include "tsuzura/tilemap.h"

// Time is counted in whole ticks, so that frames of 0.1 s change together with frames of 0.3 s for ever.
enum { TICKS_PER_SECOND = 10000, LONGEST_FRAME_SECONDS = 3600 };

void tile_get_size(const tile *tile, const uint32_t tile_size[2], uint32_t size[2])
{
    for (int i = 0; i < 2; i++) {
        size[i] = tile->desc.size[i] ? tile->desc.size[i] : tile_size[i];
    }
}

static tsz_status check_list(owner *owner, const char *name, const void *list, uint32_t count, uint32_t limit,
                             const char *limit_name)
{
    if (count > limit) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%s has %u entries, but may have at most %u (%s)", name, count, limit,
                    limit_name);
    }
    return count == 0 || list ? TSZ_OK : FAIL(owner, TSZ_BAD_ARGUMENT, "%s is null", name);
}

tsz_status tile_check_lists(owner *owner, const tsz_tile *desc)
{
    TRY(check_list(owner, "frames", desc->frames, desc->frame_count, TSZ_TILE_FRAME_LIMIT, "TSZ_TILE_FRAME_LIMIT"));
    TRY(check_list(owner, "joins", desc->joins, desc->join_count, TSZ_TILE_JOIN_LIMIT, "TSZ_TILE_JOIN_LIMIT"));
    TRY(check_list(owner, "sheet", desc->sheet, desc->sheet_count, TSZ_TILE_SHEET_LIMIT, "TSZ_TILE_SHEET_LIMIT"));
    for (uint32_t i = 0; i < desc->frame_count; i++) {
        if (!(desc->frames[i].duration >= 0 && desc->frames[i].duration <= LONGEST_FRAME_SECONDS)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "frames[%u].duration must be from 0 to %d seconds", i,
                        LONGEST_FRAME_SECONDS);
        }
    }
    for (uint32_t i = 0; i < desc->join_count; i++) {
        if (desc->joins[i] == 0 || desc->joins[i] > TSZ_TILESET_TILE_LIMIT) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "joins[%u] is %u, which no tile can be", i, desc->joins[i]);
        }
    }
    return TSZ_OK;
}

tsz_status tile_create(owner *owner, const tsz_tile *desc, image *const *images, tile **made)
{
    tile whole = {.desc = *desc, .images = images};
    TRY(autotile_block_init(owner, desc, &whole.block));
    uint64_t *ends = NULL;
    if (desc->frame_count > 0 && !(ends = memory_uninitialized(owner, desc->frame_count, sizeof *ends))) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < desc->frame_count; i++) {
        ends[i] = (i ? ends[i - 1] : 0) + (uint64_t)llround((double)desc->frames[i].duration * TICKS_PER_SECOND);
    }
    whole.frame_ends = ends;
    // On 32-bit targets the struct's size alone would not align the 64-bit numbers after it.
    union {
        tile tile;
        uint64_t alignment;
    } aligned = {whole};
    packed_part parts[] = {{offsetof(tile, frame_ends), desc->frame_count * sizeof *ends},
                           {offsetof(tile, images), (desc->frame_count + 1) * sizeof(image *)},
                           {offsetof(tile, desc.frames), desc->frame_count * sizeof *desc->frames},
                           {offsetof(tile, desc.joins), desc->join_count * sizeof *desc->joins},
                           {offsetof(tile, desc.sheet), desc->sheet_count * sizeof *desc->sheet},
                           packed_text(&aligned, offsetof(tile, desc.key))};
    *made = pack_parts(owner, &aligned, sizeof aligned, parts, COUNT_OF(parts));
    memory_release(ends);
    return *made ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

static tsz_status check_block(owner *owner, const tile *tile, const tile_art *art, const image *source)
{
    if (!source) {
        return TSZ_OK;
    }
    uint64_t span[2];
    for (int i = 0; i < 2; i++) {
        span[i] = tile->block.size[i] * ((uint64_t)art->size[i] + tile->desc.spacing) - tile->desc.spacing;
    }
    if (art->at[0] + span[0] > source->pixels->width || art->at[1] + span[1] > source->pixels->height) {
        return FAIL(owner, TSZ_BAD_ARGUMENT,
                    "art of %llu x %llu texels at (%u, %u) reaches outside its image of %u x %u",
                    (unsigned long long)span[0], (unsigned long long)span[1], art->at[0], art->at[1],
                    source->pixels->width, source->pixels->height);
    }
    return TSZ_OK;
}

tsz_status tile_check_art(owner *owner, const tile *tile, const uint32_t tile_size[2])
{
    tile_art own = {.at = {tile->desc.at[0], tile->desc.at[1]}};
    tile_get_size(tile, tile_size, own.size);
    TRY(check_block(owner, tile, &own, tile->images[0]));
    for (uint32_t i = 0; i < tile->desc.frame_count; i++) {
        tile_art art = tile_frame_art(tile, tile_size, i);
        if (check_block(owner, tile, &art, tile->images[i + 1] ? tile->images[i + 1] : tile->images[0]) != TSZ_OK) {
            owner_prefix(owner, "frames[%u]: ", i);
            return TSZ_BAD_ARGUMENT;
        }
    }
    return TSZ_OK;
}

uint32_t tile_frame_count(const tile *tile)
{
    return tile->desc.frame_count ? tile->desc.frame_count : 1;
}

tile_art tile_frame_art(const tile *tile, const uint32_t tile_size[2], uint32_t frame)
{
    tile_art art = {.image = tile->desc.image, .at = {tile->desc.at[0], tile->desc.at[1]}};
    tile_get_size(tile, tile_size, art.size);
    if (tile->desc.frame_count > 0) {
        const tsz_tile_frame *shown = &tile->desc.frames[frame];
        art.image = shown->image ? shown->image : art.image;
        for (int i = 0; i < 2; i++) {
            art.at[i] = shown->at[i];
            art.size[i] = shown->size[i] ? shown->size[i] : art.size[i];
        }
    }
    return art;
}

uint32_t tile_frame_at(const tile *tile, double time, double *from, double *until)
{
    uint32_t last = tile_frame_count(tile) - 1;
    *from = -INFINITY;
    *until = INFINITY;
    if (last == 0 || tile->frame_ends[last] == 0) {
        return 0;
    }
    // A time such as 0.3 is a hair under its tick as a double.
    const double hair = 1e-3;
    double period = (double)tile->frame_ends[last];
    double now = floor(time * TICKS_PER_SECOND + hair);
    double tick = fmod(now, period);
    tick += tick < 0 ? period : 0;
    uint32_t first = 0;
    while (first < last) {
        uint32_t middle = (first + last) / 2;
        if ((double)tile->frame_ends[middle] <= tick) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    *from = fmin((now - tick + (first > 0 ? (double)tile->frame_ends[first - 1] : 0)) / TICKS_PER_SECOND, time);
    *until = fmax((now - tick + (double)tile->frame_ends[first] - 2 * hair) / TICKS_PER_SECOND, time);
    return first;
}

bool tile_same_timing(const tile *a, const tile *b)
{
    return a->desc.frame_count == b->desc.frame_count &&
           memcmp(a->frame_ends, b->frame_ends, a->desc.frame_count * sizeof *a->frame_ends) == 0;
}

void tile_get_draw_size(const tile *tile, const uint32_t tile_size[2], double size[2])
{
    uint32_t own[2];
    tile_get_size(tile, tile_size, own);
    for (int i = 0; i < 2; i++) {
        size[i] = tile->desc.draw_size[i] > 0 ? (double)tile->desc.draw_size[i] : (double)own[i];
    }
}

bool tile_is_automatic(const tile *tile, uint32_t value)
{
    uint32_t layout = tile->desc.layout;
    return layout == TSZ_TILE_LAYOUT_DUAL || (layout != TSZ_TILE_LAYOUT_1X1 && !(value & TSZ_CELL_SHAPE_MASK));
}

tile_quad tile_place(const tile *tile, const uint32_t tile_size[2], uint32_t value)
{
    enum { TURNS = TSZ_CELL_TURN_60 | TSZ_CELL_TURN_120 };
    static const xy turns[4] = {{1, 0}, {0.5, 0.86602540378443865}, {-0.5, 0.86602540378443865}, {-1, 0}};
    value = tile_is_automatic(tile, value) ? 0 : value;
    double size[2];
    tile_get_draw_size(tile, tile_size, size);
    int swapped = value & TSZ_CELL_FLIP_DIAGONAL ? 1 : 0;
    xy turn = turns[(value & TURNS) / TSZ_CELL_TURN_60];
    const xy axes[2] = {xy_scale(turn, value & TSZ_CELL_FLIP_X ? -1 : 1),
                        xy_scale(xy_left(turn), value & TSZ_CELL_FLIP_Y ? -1 : 1)};
    xy_basis edges = {xy_scale(axes[swapped], size[0]), xy_scale(axes[!swapped], size[1])};
    xy middle = {tile->desc.offset[0] + size[swapped] / 2, tile->desc.offset[1] - size[!swapped] / 2};
    return (tile_quad){xy_advance(middle, xy_add(edges.x, edges.y), -0.5), edges, {middle.x, tile->desc.foot}};
}

bool tile_joins_edge(const tile *tile)
{
    return tile->desc.edge == TSZ_TILE_EDGE_AUTOMATIC ? tile->desc.layout != TSZ_TILE_LAYOUT_2X2
                                                      : tile->desc.edge == TSZ_TILE_EDGE_JOINED;
}

bool tile_joins(const tile *tile, uint32_t other)
{
    for (uint32_t i = 0; i < tile->desc.join_count; i++) {
        if (tile->desc.joins[i] == other) {
            return true;
        }
    }
    return false;
}
