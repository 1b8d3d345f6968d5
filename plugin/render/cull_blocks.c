#include "render/cull_blocks.h"

tsz_status cull_blocks_resize(owner *owner, cull_blocks *blocks, size_t element_count)
{
    if (element_count == blocks->element_count) {
        return TSZ_OK;
    }
    TRY(ARRAY_RESIZE(owner, &blocks->blocks, (element_count + CULL_BLOCK_SIZE - 1) / CULL_BLOCK_SIZE));
    size_t kept = element_count < blocks->element_count ? element_count : blocks->element_count;
    if (kept % CULL_BLOCK_SIZE != 0) {
        cull_blocks_mark_dirty(blocks, kept);
    }
    blocks->element_count = element_count;
    blocks->dirty = true;
    return TSZ_OK;
}

// The first element of the block after that of `element`, or `end` if that comes first.
static size_t block_end(size_t element, size_t end)
{
    size_t next = element - element % CULL_BLOCK_SIZE + CULL_BLOCK_SIZE;
    return next < end ? next : end;
}

void cull_blocks_update(cull_blocks *blocks, cull_measure_function measure, const void *user)
{
    for (size_t i = 0; blocks->dirty && i < blocks->blocks.count; i++) {
        cull_block *block = &blocks->blocks.items[i];
        if (block->measured) {
            continue;
        }
        *block = (cull_block){.box = bounds_empty(), .measured = true};
        size_t first = i * CULL_BLOCK_SIZE;
        for (size_t element = first; element < block_end(first, blocks->element_count); element++) {
            measure(user, element, block);
        }
    }
    blocks->dirty = false;
}

void cull_blocks_free(cull_blocks *blocks)
{
    ARRAY_FREE(&blocks->blocks);
    *blocks = (cull_blocks){0};
}

bool cull_blocks_next(const cull_blocks *blocks, const frustum *frustum, size_t end, cull_span *span)
{
    span->first = span->end;
    while (span->first < end && !cull_blocks_may_show(blocks, span->first, frustum, 0)) {
        span->first = block_end(span->first, end);
    }
    span->end = span->first;
    while (span->end < end && cull_blocks_may_show(blocks, span->end, frustum, 0)) {
        span->end = block_end(span->end, end);
    }
    return span->first < span->end;
}
