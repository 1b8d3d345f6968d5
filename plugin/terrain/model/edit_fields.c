#include "terrain/model/edit_fields.h"

#include "terrain/model/height_field.h"

#define BRUSH(member, type) FIELD(tsz_terrain_brush, member, type)

static const field brush_rows[] = {
    {BRUSH(action, CHOICE), .choices = "raise|lower|flatten|smooth|restore|paint|erase|cut|fill",
     .help = "What the brush does."},
    {BRUSH(radius, DOUBLE), .initial = {8}, .maximum = 1e7, .help = "How far from its path the brush reaches."},
    {BRUSH(height, DOUBLE), .initial = {1}, .maximum = 2 * TERRAIN_HEIGHT_LIMIT,
     .help = "How far it raises or lowers the ground."},
    {BRUSH(softness, FLOAT), .initial = {0.5}, .maximum = 1,
     .help = "The outer share of the radius over which it fades."},
    {BRUSH(strength, FLOAT), .initial = {1}, .maximum = 1, .help = "How much of the whole change one stroke makes."},
    {BRUSH(layer, UINT), .maximum = TSZ_TERRAIN_LAYER_LIMIT - 1, .help = "The layer that it paints, counted from 0."},
};

const field_table terrain_brush_fields = FIELD_TABLE(tsz_terrain_brush, brush_rows);

#define HEIGHTMAP(member, type) FIELD(tsz_terrain_heightmap, member, type)

static const field heightmap_rows[] = {
    {HEIGHTMAP(at, DOUBLE), .minimum = -TERRAIN_RANGE, .maximum = TERRAIN_RANGE,
     .help = "The x and z of the first sample, which is a picture's top left."},
    {HEIGHTMAP(spacing, DOUBLE), .initial = {1}, .minimum = 0.0001, .maximum = 1e5,
     .help = "The distance between samples."},
    {HEIGHTMAP(heights, DOUBLE), .initial = {0, 100}, .minimum = -TERRAIN_HEIGHT_LIMIT, .maximum = TERRAIN_HEIGHT_LIMIT,
     .help = "The heights of the format's least and greatest values, which are black and white."},
    {HEIGHTMAP(blend, DOUBLE), .initial = {200}, .maximum = 1e7,
     .help = "Outside it the land returns to the noise within this distance."},
    {HEIGHTMAP(smooth, BOOL), .help = "Whether curves join the samples in place of straight lines."},
    {HEIGHTMAP(alone, BOOL), .help = "Whether there is no ground around it."},
};

const field_table terrain_heightmap_fields = FIELD_TABLE(tsz_terrain_heightmap, heightmap_rows);
