// One tier's chunks on the GPU. Each has the same slot in three array textures: its heights, its surface texels, and
// its horizons on either side of the sun. The first two are uploaded when the chunk arrives. The horizons are found
// when it is first seen, and again as the sun moves through the horizon directions.
#ifndef TERRAIN_DRAW_ATLAS_H
#define TERRAIN_DRAW_ATLAS_H

#include "gl/storage.h"
#include "terrain/draw/ground_maps.h"
#include "terrain/model/chunk.h"

// Toward least x, least z, greatest x and greatest z.
enum { CHUNK_SIDES = 4 };
// The horizons of a direction are in the channel of its number modulo this.
enum { HORIZON_CHANNELS = 4 };

// What each frame reads of an uploaded chunk, side by side: the chunks themselves are a page apart.
typedef struct atlas_slot {
    const terrain_chunk *chunk; // null in a free slot
    chunk_key key;
    float lowest;
    float highest;
    uint32_t beside[CHUNK_SIDES];                 // one more than each neighbour's slot, or 0
    uint32_t upload;                              // a number of its own
    uint8_t horizon_directions[HORIZON_CHANNELS]; // one more than that of each channel, or 0
    uint8_t highest_horizons[HORIZON_CHANNELS];   // sines, in 255ths
    bool is_void;                                 // it lies outside a heightmap that stands alone
} atlas_slot;

typedef struct chunk_atlas {
    chunk_table chunks; // of terrain_chunk. `number` is one more than its slot, or 0; `dirty` until it is uploaded
    bool changed;
    uint32_t uploads;          // of single chunks
    uint64_t revision;         // rises with each upload
    const height_field *field; // the mirror's
    chunk_layout layout;
    size_t expected; // chunks

    gl_texture heights;
    gl_texture surfaces;
    gl_texture horizons;
    ground_maps maps;
    uint32_t columns; // slots along each side of a layer
    ARRAY(atlas_slot) slots;
    uint32_array free_slots;
    float_array scratch; // for finding horizons
    double sun;          // as of atlas_follow_sun
} chunk_atlas;

// Takes references to the chunks that are new, and drops those that are gone. No GL.
tsz_status atlas_follow(owner *owner, chunk_atlas *atlas, const height_field *field, uint32_t tier,
                        const chunk_table *loaded);
tsz_status atlas_upload(gl_device *device, chunk_atlas *atlas);
// Gives an uploaded chunk the horizons of a direction and of the next, unless it has them.
void atlas_update_horizons(gl_device *device, chunk_atlas *atlas, uint32_t index, uint32_t direction);
// Gives a few of the chunks in view the horizons that a moving sun will need next, so that no one frame has to find
// them all. `sun` is in horizon directions, and `is_in_view` is by slot.
void atlas_follow_sun(gl_device *device, chunk_atlas *atlas, double sun, const uint8_t *is_in_view);
// The column, row and layer of a slot.
void atlas_locate(const chunk_atlas *atlas, uint32_t index, uint32_t at[3]);
void atlas_free(gl_device *device, chunk_atlas *atlas);

#endif
