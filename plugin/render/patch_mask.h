// A set of patches, which are the squares of 8 x 8 samples in which the view cache keeps its books.
#ifndef RENDER_PATCH_MASK_H
#define RENDER_PATCH_MASK_H

#include "base/box.h"

enum { PATCH_SIDE = 8, MASK_SIDE = 64 };

// Bit x of row y is patch (x, y). Zeroed, it is empty.
typedef struct patch_mask {
    uint64_t rows[MASK_SIDE];
} patch_mask;

static inline int32_t patch_floor(double sample)
{
    const double reach = 1 << 27;
    double patch = sample / PATCH_SIDE;
    patch = patch > -reach ? patch : -reach;
    patch = patch < reach ? patch : reach;
    int32_t whole = (int32_t)patch;
    return whole - (whole > patch);
}

// The patches that a box of samples touches.
static inline cell_box patches_around(xy_box samples)
{
    return (cell_box){patch_floor(samples.low.x), patch_floor(samples.low.y), -patch_floor(-samples.high.x),
                      -patch_floor(-samples.high.y)};
}

// Those that it covers.
static inline cell_box patches_within(xy_box samples)
{
    return (cell_box){-patch_floor(-samples.low.x), -patch_floor(-samples.low.y), patch_floor(samples.high.x),
                      patch_floor(samples.high.y)};
}

static inline xy_box patch_samples(cell_box patches)
{
    return (xy_box){{(double)patches.left * PATCH_SIDE, (double)patches.top * PATCH_SIDE},
                    {(double)patches.right * PATCH_SIDE, (double)patches.bottom * PATCH_SIDE}};
}

static inline int patch_row_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

// The place of the lowest bit, or 64.
static inline int patch_row_first(uint64_t bits)
{
    return patch_row_count(~bits & (bits - 1));
}

// The place after the highest bit, or 0.
static inline int patch_row_end(uint64_t bits)
{
    for (int shift = 1; shift < MASK_SIDE; shift *= 2) {
        bits |= bits >> shift;
    }
    return patch_row_count(bits);
}

// The lowest bits that are set in a row, or 0.
static inline uint64_t patch_row_first_run(uint64_t bits)
{
    return bits & ~(bits + (bits & (0 - bits)));
}

// Cuts a box to the mask, and gives the bits of each of its rows.
static inline uint64_t patch_mask_clip(cell_box *box)
{
    *box = cell_box_intersect(*box, (cell_box){0, 0, MASK_SIDE, MASK_SIDE});
    if (cell_box_is_empty(*box)) {
        *box = (cell_box){0};
        return 0;
    }
    return UINT64_MAX >> (MASK_SIDE - (box->right - box->left)) << box->left;
}

static inline void patch_mask_add(patch_mask *mask, cell_box box)
{
    uint64_t bits = patch_mask_clip(&box);
    for (int32_t y = box.top; y < box.bottom; y++) {
        mask->rows[y] |= bits;
    }
}

static inline void patch_mask_remove(patch_mask *mask, cell_box box)
{
    uint64_t bits = patch_mask_clip(&box);
    for (int32_t y = box.top; y < box.bottom; y++) {
        mask->rows[y] &= ~bits;
    }
}

static inline bool patch_mask_meets(const patch_mask *mask, cell_box box)
{
    uint64_t bits = patch_mask_clip(&box);
    uint64_t found = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        found |= mask->rows[y];
    }
    return (found & bits) != 0;
}

// Counts the mask's patches within a box, and shrinks the box around them.
static inline int32_t patch_mask_measure(const patch_mask *mask, cell_box *box)
{
    uint64_t bits = patch_mask_clip(box);
    uint64_t columns = 0;
    uint64_t rows = 0;
    int32_t count = 0;
    for (int32_t y = box->top; y < box->bottom; y++) {
        uint64_t row = mask->rows[y] & bits;
        count += row == bits ? box->right - box->left : patch_row_count(row);
        columns |= row;
        rows |= (uint64_t)(row != 0) << y;
    }
    *box = (cell_box){patch_row_first(columns), patch_row_first(rows), patch_row_end(columns), patch_row_end(rows)};
    return count;
}

#endif
