#include "terrain/model/fields.h"
#include "terrain/model/height_field.h"

// Finer than this, the lattice would outrun a double at the end of the range.
#define SHORTEST_WAVELENGTH 1e-5
#define SHORTEST_CLIMATE_WAVELENGTH 0.01
// Beyond every height, with room for a fade.
#define ANY_HEIGHT 1e7

#define DESC(member, type) FIELD(tsz_terrain_desc, member, type)

static const field desc_rows[] = {
    {DESC(seed, UINT), .maximum = UINT32_MAX, .help = "Picks the landscape."},
    {DESC(height, DOUBLE), .initial = {140}, .maximum = TERRAIN_HEIGHT_LIMIT,
     .help = "Heights lie between minus and plus this."},
    {DESC(wavelength, DOUBLE), .initial = {450}, .minimum = 0.01, .maximum = 1e7,
     .help = "The size of the largest hills: the first octave's wavelength."},
    {DESC(octaves, UINT), .initial = {7}, .minimum = 1, .maximum = TSZ_TERRAIN_OCTAVE_LIMIT,
     .help = "How many ever finer noises are summed."},
    {DESC(gain, DOUBLE), .initial = {0.48}, .maximum = 1,
     .help = "Each octave's strength over that of the one before."},
    {DESC(lacunarity, DOUBLE), .initial = {2}, .minimum = 1, .maximum = 8,
     .help = "Each octave's frequency over that of the one before."},
    {DESC(plains, DOUBLE), .initial = {0.6}, .maximum = 1,
     .help = "Makes low ground flat and smooth, and high ground steep."},
    {DESC(peaks, DOUBLE), .initial = {0.9}, .maximum = 1, .help = "Folds the later octaves into sharp ridges."},
    {DESC(chunk_size, DOUBLE), .initial = {64}, .minimum = 0.01, .maximum = 1e6,
     .help = "The side of a chunk, in world units."},
    {DESC(resolution, UINT), .initial = {64}, .minimum = 1, .maximum = TSZ_TERRAIN_RESOLUTION_LIMIT,
     .help = "Cells along a chunk."},
    {DESC(view_distance, DOUBLE), .initial = {1000}, .minimum = 0.01, .maximum = 1e7,
     .help = "How far from a player the land is kept and drawn."},
    {DESC(chunk_distance, DOUBLE), .maximum = 1e7,
     .help = "How far full chunks and their events reach, up to view_distance; 0 means 1500."},
    {DESC(threaded, BOOL), .initial = {1}, .help = "Whether a thread of the terrain's own makes the chunks."},
    {DESC(time_budget, FLOAT), .initial = {0.002}, .maximum = 10,
     .help = "Without that thread, the seconds that an update may spend on chunks."},
    {DESC(pixel_error, FLOAT), .initial = {2}, .maximum = 1000,
     .help = "How many pixels coarser triangles may stray; 0 draws full detail."},
    {DESC(detail_distance, FLOAT), .initial = {16}, .maximum = 1e7,
     .help = "Ground this near to the eye is always at full detail."},
    {DESC(sun_direction, FLOAT), .initial = {-0.8, 0.42, 0.3}, .minimum = -1e6, .maximum = 1e6,
     .help = "Points toward the sun."},
    {DESC(sun_color, COLOR), .initial = {1, 0.96, 0.86, 1}, .help = "The sunlight; alpha is its strength."},
    {DESC(sky_color, COLOR), .initial = {0.68, 0.8, 0.94, 1},
     .help = "The light in the shade and the colour of the haze; alpha is the light's strength."},
    {DESC(shadows, FLOAT), .initial = {1}, .maximum = 1, .help = "How dark the hills' shadows are."},
    {DESC(haze, FLOAT), .initial = {0.5}, .maximum = 1, .help = "How much distant land takes the sky's colour."},
    {DESC(fog_start, FLOAT), .initial = {0.6}, .maximum = 1,
     .help = "Where the fog begins, as a fraction of view_distance; 1 turns it off."},
    {DESC(fog_color, COLOR), .help = "The fog's colour, laid over the scene's background."},
    {DESC(patchiness, FLOAT), .initial = {0.5}, .maximum = 1, .help = "How far noise moves the layers' edges."},
    {DESC(overlay, BOOL), .flags = FIELD_NOT_IN_FILES, .help = "Shows chunk borders and detail levels."},
    {DESC(climate_wavelength, DOUBLE), .maximum = 1e7,
     .help = "The width of a wet region and a dry one together; 0 turns the climate off."},
    {DESC(sky, BOOL), .help = "Whether a sky is drawn that matches the sun and the fog."},
    {DESC(clouds, FLOAT), .initial = {0.3}, .maximum = 1, .help = "How much of that sky the clouds cover."},
    {DESC(anisotropy, UINT), .initial = {8}, .minimum = 1, .maximum = 16,
     .help = "The most samples that keep the layers' images sharp at a slant."},
    {DESC(sea, BOOL), .help = "Whether water is drawn over the land below sea_level."},
    {DESC(sea_level, FLOAT), .minimum = -TERRAIN_HEIGHT_LIMIT, .maximum = TERRAIN_HEIGHT_LIMIT,
     .help = "The height of the water."},
    {DESC(sea_color, COLOR), .initial = {0.05, 0.25, 0.36, 1},
     .help = "The colour of deep water; alpha is how much the sea covers."},
    {DESC(sea_clarity, FLOAT), .initial = {8}, .minimum = 0.001, .maximum = 1e6,
     .help = "The depth at which the bed is all but hidden."},
    {DESC(wave_size, FLOAT), .initial = {6}, .maximum = 1e6,
     .help = "The length of the longest waves; 0 gives still water."},
    {DESC(wind, FLOAT), .initial = {0.9, 0.45}, .minimum = -100, .maximum = 100,
     .help = "Where the wind blows to, along x and z; a length of 1 is a breeze."},
};

const field_table terrain_desc_fields = FIELD_TABLE(tsz_terrain_desc, desc_rows);

#define RANGE_ROWS(structure)                                                                                          \
    {FIELD(structure, heights, FLOAT), .initial = {-ANY_HEIGHT, ANY_HEIGHT}, .minimum = -ANY_HEIGHT,                   \
     .maximum = ANY_HEIGHT, .help = "The lowest and the highest ground."},                                             \
    {                                                                                                                  \
        FIELD(structure, slopes, FLOAT), .initial = {0, 90}, .maximum = 90,                                            \
                                         .help = "The least and the most slope, in degrees."                           \
    }

#define LAYER(member, type) FIELD(tsz_terrain_layer, member, type)

static const field layer_rows[] = {
    {LAYER(image, HANDLE), .kind = TSZ_KIND_IMAGE, .help = "A texture that tiles."},
    {LAYER(color, COLOR), .initial = {1, 1, 1, 1}, .help = "Multiplies the image; alpha is how much the layer covers."},
    {LAYER(image_size, FLOAT), .initial = {8}, .minimum = 0.001, .maximum = 1e6,
     .help = "The length of one repeat of the image."},
    {LAYER(grain, FLOAT), .initial = {0.3}, .maximum = 1, .help = "Built-in mottling and bumps."},
    RANGE_ROWS(tsz_terrain_layer),
    {LAYER(height_blend, FLOAT), .initial = {4}, .maximum = TERRAIN_HEIGHT_LIMIT,
     .help = "The width of the fade across each end of heights."},
    {LAYER(slope_blend, FLOAT), .initial = {6}, .maximum = 90,
     .help = "The width of the fade across each end of slopes."},
    CLIMATE_ROWS(tsz_terrain_layer),
    {LAYER(normal_map, HANDLE), .kind = TSZ_KIND_IMAGE,
     .help = "The image's normals, with green pointing up the image."},
    {LAYER(normal_strength, FLOAT), .initial = {1}, .maximum = 8, .help = "Multiplies the tilt of those normals."},
    {LAYER(height_map, HANDLE), .kind = TSZ_KIND_IMAGE,
     .help = "The image's heights; where layers meet, the higher one shows."},
    {LAYER(detile, BOOL), .help = "Whether patches of the images are shifted at random, so that they do not repeat."},
    {LAYER(macro_variation, FLOAT), .maximum = 1,
     .help = "How much an enlarged copy of the images shows, for detail from afar."},
};

const field_table terrain_layer_fields = FIELD_TABLE(tsz_terrain_layer, layer_rows);

#define SCATTER(member, type) FIELD(tsz_terrain_scatter_desc, member, type)

static const field scatter_rows[] = {
    {SCATTER(seed, UINT), .maximum = UINT32_MAX, .help = "Give each kind of thing its own."},
    {SCATTER(spacing, DOUBLE), .initial = {8}, .minimum = 0.001, .maximum = 1e7,
     .help = "The side of the squares that have at most one point each."},
    {SCATTER(chance, FLOAT), .initial = {1}, .maximum = 1, .help = "The share of squares that have a point."},
    {SCATTER(jitter, FLOAT), .initial = {0.8}, .maximum = 1, .help = "How much of its square a point may stray over."},
    RANGE_ROWS(tsz_terrain_scatter_desc),
    CLIMATE_ROWS(tsz_terrain_scatter_desc),
    {SCATTER(above_sea, FLOAT), .minimum = -ANY_HEIGHT, .maximum = ANY_HEIGHT,
     .help = "The least height above the sea, if there is one."},
    {SCATTER(clump_size, FLOAT), .maximum = 1e7,
     .help = "The size of the groves or beds that points gather in; 0 spreads them evenly."},
    {SCATTER(clump_cover, FLOAT), .initial = {0.5}, .maximum = 1, .help = "The share of the ground that clumps take."},
    {SCATTER(on_paint, FLOAT), .flags = FIELD_ONE_FOR_ALL, .maximum = 1,
     .help = "Multiplies chance where each of the eight layers is painted."},
    {SCATTER(off_paint, FLOAT), .initial = {1}, .maximum = 1, .help = "Multiplies chance where nothing is painted."},
    {SCATTER(mesh, HANDLE), .kind = TSZ_KIND_MESH, .help = "What stands on each point, with y up."},
    {SCATTER(lod_1, HANDLE), .kind = TSZ_KIND_MESH, .help = "A simpler mesh for the distance."},
    {SCATTER(lod_2, HANDLE), .kind = TSZ_KIND_MESH, .help = "A still simpler one."},
    {SCATTER(lod_pixels, FLOAT), .initial = {240, 120}, .maximum = 1e5,
     .help = "Those two take over where the mesh is smaller than this on the screen."},
    {SCATTER(impostor_pixels, FLOAT), .initial = {64}, .maximum = 256,
     .help = "A picture of the mesh takes over where it is smaller than this; 0 turns that off."},
    {SCATTER(distance, FLOAT), .maximum = 1e7,
     .help = "How far from the eye any are drawn; 0 means 150 times the mesh's size."},
    {SCATTER(thinning, FLOAT), .initial = {0.3}, .maximum = 1,
     .help = "The last part of that distance, over which they become fewer."},
    {SCATTER(sizes, FLOAT), .flags = FIELD_ONE_FOR_ALL, .initial = {0.8, 1.2}, .maximum = 1e6,
     .help = "The least and the greatest scale."},
    {SCATTER(turn, FLOAT), .initial = {360}, .maximum = 360, .help = "The greatest turn about y, in degrees."},
    {SCATTER(lean, FLOAT), .maximum = 1, .help = "From 0 for upright to 1 for square to the ground."},
    {SCATTER(color, COLOR), .initial = {1, 1, 1, 1}, .help = "Each is multiplied by a blend of this and color_2."},
    {SCATTER(color_2, COLOR), .initial = {0.84, 0.86, 0.8, 1}, .help = "The other end of that blend."},
    {SCATTER(sway, FLOAT), .initial = {0.02}, .maximum = 1,
     .help = "How far a wind of 1 moves the top, as a share of the height."},
    {SCATTER(shadow, FLOAT), .initial = {1}, .maximum = 1,
     .help = "How dark its shadow on the ground and on other scatter is."},
};

const field_table terrain_scatter_fields = FIELD_TABLE(tsz_terrain_scatter_desc, scatter_rows);

tsz_status terrain_check_desc(owner *owner, const tsz_terrain_desc *desc)
{
    double wavelength = desc->wavelength;
    for (uint32_t octave = 1; octave < desc->octaves; octave++) {
        wavelength /= desc->lacunarity;
        if (wavelength < SHORTEST_WAVELENGTH) {
            return FAIL(owner, TSZ_BAD_ARGUMENT,
                        "octaves is %u, but this wavelength and lacunarity allow at most %u: no octave may be shorter "
                        "than 0.00001",
                        desc->octaves, octave);
        }
    }
    if (desc->climate_wavelength > 0 && desc->climate_wavelength < SHORTEST_CLIMATE_WAVELENGTH) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "climate_wavelength must be 0, for no climate, or at least 0.01");
    }
    const float *sun = desc->sun_direction;
    if (sun[0] == 0 && sun[1] == 0 && sun[2] == 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "sun_direction is zero; for no sun, make sun_color transparent");
    }
    return TSZ_OK;
}

tsz_status terrain_check_ranges(owner *owner, const float heights[2], const float slopes[2])
{
    if (heights[0] > heights[1] || slopes[0] > slopes[1]) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s must give the lower number first",
                    heights[0] > heights[1] ? "heights" : "slopes");
    }
    return TSZ_OK;
}

tsz_status terrain_check_climate(owner *owner, const float moisture[2], const float temperature[2])
{
    if (moisture[0] > moisture[1] || temperature[0] > temperature[1]) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s must give the lower number first",
                    moisture[0] > moisture[1] ? "moisture" : "temperature");
    }
    return TSZ_OK;
}

tsz_status terrain_check_layer(owner *owner, const tsz_terrain_layer *layer)
{
    TRY(terrain_check_ranges(owner, layer->heights, layer->slopes));
    return terrain_check_climate(owner, layer->moisture, layer->temperature);
}

tsz_status terrain_check_scatter(owner *owner, const tsz_terrain_scatter_desc *desc)
{
    TRY(check_reserved(owner, "tsz_terrain_scatter_desc", desc->reserved != 0));
    TRY(terrain_check_ranges(owner, desc->heights, desc->slopes));
    if (desc->sizes[0] > desc->sizes[1]) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "sizes must give the lower number first");
    }
    if (!desc->mesh && (desc->lod_1 || desc->lod_2)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s needs a mesh to stand in for", desc->lod_1 ? "lod_1" : "lod_2");
    }
    return terrain_check_climate(owner, desc->moisture, desc->temperature);
}
