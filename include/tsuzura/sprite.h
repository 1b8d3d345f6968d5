/// Sprites: a game's characters, pickups and effects, which can walk behind a map's walls and trees.
///
/// A texel is one unit of the item's own space, and the picture stands upright whichever way y points. The pivot lies
/// at the item's position, which is the sprite's foot. Sprites of one order are drawn as they were made, unless a
/// layer, a design or a sprite of that order has `y_sort`. Thread: the scene's.
#ifndef TSUZURA_SPRITE_H
#define TSUZURA_SPRITE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef tsz_item tsz_sprite;

enum {
    TSZ_SPRITE_FRAME_LIMIT = 65536,
    TSZ_SPRITE_MOVE_LIMIT = 16777216, ///< Sprites in one call of tsz_scene_move_sprites.
};

enum {
    TSZ_SPRITE_FILTER_SHARP = 0,   ///< Crisp, even texels at any zoom, and no shimmer when zoomed out.
    TSZ_SPRITE_FILTER_NEAREST = 1, ///< One texel for each pixel.
    TSZ_SPRITE_FILTER_SMOOTH = 2,  ///< Bilinear when enlarged, for painted art.
};

enum {
    TSZ_SPRITE_FACING_FIXED = 0,   ///< It lies in its own XY plane.
    TSZ_SPRITE_FACING_CAMERA = 1,  ///< It is parallel to the screen, as suits a marker or a spark.
    TSZ_SPRITE_FACING_UPRIGHT = 2, ///< It turns toward the camera about y alone, as suits a person or a tree.
};

enum {
    TSZ_SPRITE_DEPTH_AUTOMATIC = 0, ///< None for a fixed sprite, and a write for any other.
    TSZ_SPRITE_DEPTH_NONE = 1,
    TSZ_SPRITE_DEPTH_TEST = 2,
    TSZ_SPRITE_DEPTH_WRITE = 3, ///< Tests and writes. Texels that are less than half opaque are left out.
};

typedef struct tsz_sprite_desc {
    uint32_t struct_size;
    tsz_image image; ///< 0 draws nothing. See tsz_renderer_bind_texture for a texture of the host's.
    /// x, y, width and height of frame 0, in texels from the top left. A width or a height of 0 reaches the image's
    /// edge.
    uint32_t region[4];
    float pivot[2];   ///< From (0, 0) at the region's top left to (1, 1).
    uint32_t flip[2]; ///< Whether the picture is mirrored along x and along y. The rectangle stays where it is.
    /// How many frames there are. They follow the region to the right, and go on below it at the image's edge.
    uint32_t frames;
    uint32_t frame;    ///< The one that shows at `start_time`. Past the last, it counts on from 0.
    float frame_rate;  ///< Frames in a second of the view's clock; 0 holds `frame`.
    uint32_t loop;     ///< 0 stops at the last frame.
    double start_time; ///< On the view's clock.
    uint32_t filter;
    uint32_t facing;
    uint32_t depth;
    uint32_t y_sort; ///< 1 draws the sprites of its order by their feet, also where no layer asks for that.
} tsz_sprite_desc;

/// Fills in the defaults: all of an image, standing on the middle of its bottom edge. `size` is the caller's `sizeof`
/// of the struct. Thread: any.
TSZ_API void tsz_sprite_desc_init(tsz_sprite_desc *desc, size_t size);

/// Makes a sprite at the origin. `desc` may be null. Errors: TSZ_BAD_ARGUMENT (a frame reaches outside the image).
TSZ_API tsz_status tsz_sprite_create(tsz_scene *scene, const tsz_sprite_desc *desc, tsz_sprite *sprite);

/// Gives a sprite's description.
TSZ_API tsz_status tsz_sprite_get_desc(tsz_scene *scene, tsz_sprite sprite, tsz_sprite_desc *desc);

/// Changes a sprite's description. Errors: TSZ_BAD_ARGUMENT (a frame reaches outside the image).
TSZ_API tsz_status tsz_sprite_set_desc(tsz_scene *scene, tsz_sprite sprite, const tsz_sprite_desc *desc);

/// Gives each of `count` sprites a world position of three numbers. The rest of their placements stays.
/// Errors: TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_scene_move_sprites(tsz_scene *scene, const tsz_sprite *sprites, const double *positions,
                                          uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
