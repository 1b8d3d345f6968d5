#include "sprite/model/sprite.h"

#include "base/matrix.h"

static void destroy(object *destroyed)
{
    object_unuse((object *)((sprite *)destroyed)->image);
}

void sprite_outline(const tsz_sprite_desc *desc, const frame_grid *grid, uint32_t y_axis, xy *corner, xy_basis *edges)
{
    xy size = {grid->first[2], y_axis == TSZ_Y_DOWN ? grid->first[3] : -(double)grid->first[3]};
    *corner =
        (xy){(desc->flip[0] - (double)desc->pivot[0]) * size.x, (desc->flip[1] - (double)desc->pivot[1]) * size.y};
    *edges = (xy_basis){{desc->flip[0] ? -size.x : size.x, 0}, {0, desc->flip[1] ? -size.y : size.y}};
}

// A sprite that turns with the camera has the box around all of its turns.
static tsz_status get_bounds(item *measured, owner *owner, bounds *box)
{
    (void)owner;
    const sprite *own = (const sprite *)measured;
    xy corner;
    xy_basis edges;
    sprite_outline(&own->desc, &own->grid, measured->object.world->y_axis, &corner, &edges);
    transform turned = measured->transform;
    const double *position = measured->transform.position;
    turned.position[0] = turned.position[1] = turned.position[2] = 0;
    for (int i = 0; i < 8 && own->image; i++) {
        xy at = xy_add(corner, xy_apply(edges, (xy){i & 1, i >> 1 & 1}));
        double reach[3];
        transform_point(&turned, (double[3]){at.x, at.y, 0}, reach);
        double side = i & 4 ? 1 : -1;
        if (own->desc.facing == TSZ_SPRITE_FACING_CAMERA) {
            reach[0] = reach[1] = reach[2] = side * sqrt(vector_dot(reach, reach));
        } else if (own->desc.facing == TSZ_SPRITE_FACING_UPRIGHT) {
            reach[0] = reach[2] = side * hypot(reach[0], reach[2]);
        }
        bounds_add(box, (double[3]){position[0] + reach[0], position[1] + reach[1], position[2] + reach[2]});
    }
    return TSZ_OK;
}

const object_class sprite_class = {.kind = TSZ_KIND_SPRITE, .destroy = destroy, .get_bounds = get_bounds};

static tsz_status lay_frames(owner *owner, const tsz_sprite_desc *desc, const pixels *source, frame_grid *grid)
{
    const uint32_t *region = desc->region;
    const uint32_t size[2] = {source->width, source->height};
    uint32_t fitting[2];
    for (int i = 0; i < 2; i++) {
        if (region[i] >= size[i] || region[2 + i] > size[i] - region[i]) {
            return FAIL(owner, TSZ_BAD_ARGUMENT,
                        "the region of %u x %u at (%u, %u) reaches outside the image, which is %u x %u", region[2],
                        region[3], region[0], region[1], size[0], size[1]);
        }
        grid->first[i] = region[i];
        grid->first[2 + i] = region[2 + i] ? region[2 + i] : size[i] - region[i];
        fitting[i] = (size[i] - region[i]) / grid->first[2 + i];
    }
    grid->columns = fitting[0];
    if (desc->frames > fitting[0] * fitting[1]) {
        return FAIL(
            owner, TSZ_BAD_ARGUMENT,
            "the image has room for %u of the %u frames of %u x %u from (%u, %u); the region is that of one frame",
            fitting[0] * fitting[1], desc->frames, grid->first[2], grid->first[3], region[0], region[1]);
    }
    return TSZ_OK;
}

tsz_status sprite_set_desc(owner *owner, sprite *changed, const tsz_sprite_desc *desc, image *picture)
{
    frame_grid grid = {.columns = 1};
    if (picture) {
        TRY(lay_frames(owner, desc, picture->pixels, &grid));
    }
    object_use((object *)picture);
    object_unuse((object *)changed->image);
    changed->image = picture;
    changed->desc = *desc;
    changed->grid = grid;
    changed->desc_revision++;
    return TSZ_OK;
}

uint32_t sprite_frame_at(const tsz_sprite_desc *desc, double time)
{
    // A time that is a whole number of frames must not round to the frame before.
    const double rounding = 1e-6;
    double steps = (time - desc->start_time) * desc->frame_rate + rounding;
    uint64_t frame = desc->frame % desc->frames + (steps > 0 ? (uint64_t)steps : 0);
    if (frame < desc->frames) {
        return (uint32_t)frame;
    }
    return desc->loop ? (uint32_t)(frame % desc->frames) : desc->frames - 1;
}

void frame_grid_region(const frame_grid *grid, uint32_t frame, uint32_t region[4])
{
    region[0] = grid->first[0] + frame % grid->columns * grid->first[2];
    region[1] = grid->first[1] + frame / grid->columns * grid->first[3];
    region[2] = grid->first[2];
    region[3] = grid->first[3];
}
