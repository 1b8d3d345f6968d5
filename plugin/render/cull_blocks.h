// Frustum culling of a long list, a block of neighbours at a time. Things that were made one after another mostly lie
// together, so a box around each block culls about as well as a tree, and an edit costs one block.
//
//     for (cull_span span = {.end = first}; cull_blocks_next(&blocks, &frustum, end, &span);)
//         draw the elements from span.first up to span.end
#ifndef RENDER_CULL_BLOCKS_H
#define RENDER_CULL_BLOCKS_H

#include "base/array.h"
#include "render/frustum.h"

enum { CULL_BLOCK_SIZE = 64 };

typedef struct cull_block {
    bounds box;
    float scale;   // the greatest of its elements': see cull_blocks_may_show
    bool measured; // until then it counts as visible
} cull_block;

// Zeroed, it is empty.
typedef struct cull_blocks {
    ARRAY(cull_block) blocks;
    size_t element_count;
    bool dirty; // some block is not measured
} cull_blocks;

// Adds one element to the box of its block, and may raise the block's scale.
typedef void (*cull_measure_function)(const void *user, size_t element, cull_block *block);

// Sets the number of elements. Blocks that gain or lose one become dirty. A count of 0 cannot fail.
tsz_status cull_blocks_resize(owner *owner, cull_blocks *blocks, size_t element_count);
// Measures the dirty blocks.
void cull_blocks_update(cull_blocks *blocks, cull_measure_function measure, const void *user);
void cull_blocks_free(cull_blocks *blocks);

static inline void cull_blocks_mark_dirty(cull_blocks *blocks, size_t element)
{
    blocks->blocks.items[element / CULL_BLOCK_SIZE].measured = false;
    blocks->dirty = true;
}

// Whether the block of an element may be visible, if what is drawn passes its box by `reach` times its scale.
static inline bool cull_blocks_may_show(const cull_blocks *blocks, size_t element, const frustum *frustum, double reach)
{
    const cull_block *block = &blocks->blocks.items[element / CULL_BLOCK_SIZE];
    return !block->measured || frustum_meets_box(frustum, &block->box, reach * block->scale);
}

typedef struct cull_span {
    size_t first;
    size_t end;
} cull_span;

// Moves `span` on to the next longest run of elements, before `end`, whose blocks may be visible. False if none is.
bool cull_blocks_next(const cull_blocks *blocks, const frustum *frustum, size_t end, cull_span *span);

#endif
