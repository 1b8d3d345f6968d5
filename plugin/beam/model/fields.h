// The parameters of beams and of their materials.
#ifndef BEAM_MODEL_FIELDS_H
#define BEAM_MODEL_FIELDS_H

#include "base/fields.h"
#include "tsuzura/beam.h"

extern const field_table beam_fields;
extern const field_table beam_material_fields;
extern const field_table beam_mesh_fields;

// What moves with the clock.
enum { MOTION_TWIST, MOTION_PULSE, MOTION_GRADIENT, MOTION_IMAGE, MOTION_COUNT };

// Each motion stands at start + rate * time.
typedef struct beam_clock {
    double start[MOTION_COUNT];
    double rate[MOTION_COUNT];
} beam_clock;

// All that a material says.
typedef struct beam_material_data {
    tsz_beam_material_desc desc;
    float mesh_reach; // the farthest that the mesh lies from its z axis
    uint32_t color_count;
    // A save states even default colours that were given, so that it sees a gradient take their place.
    uint32_t colors_given;
    float places[TSZ_BEAM_COLOR_LIMIT]; // of the colours; these and the colours are zero past the count
    float colors[TSZ_BEAM_COLOR_LIMIT][4];
} beam_material_data;

void beam_material_data_init(beam_material_data *data);
bool beam_has_default_colors(const beam_material_data *data);
bool beam_has_even_stops(const beam_material_data *data);

static inline float beam_even_stop(uint32_t index, uint32_t count)
{
    return count > 1 ? (float)index / (float)(count - 1) : 0.0f;
}

// At a thickness of 1: the distance from the line to the far edge of all that is drawn, and the size below which the
// bends of a path count as jitter.
float beam_material_reach(const beam_material_data *data);
float beam_material_size(const beam_material_data *data);

double beam_uv_repeats(const tsz_beam_material_desc *desc, double length);

// A clock that stands at 0 at the time 0.
beam_clock beam_clock_start(const tsz_beam_material_desc *desc);
// Changes to a description's rates without a jump at `time`.
void beam_clock_continue(beam_clock *clock, const tsz_beam_material_desc *desc, double time);
// Where a motion stands within its period, which a float can hold however long the clock has run.
float beam_clock_read(const beam_clock *clock, int motion, double time);

#endif
