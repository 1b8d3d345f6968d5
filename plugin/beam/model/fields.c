#include "beam/model/fields.h"

#include <math.h>
#include <string.h>

#define SIZE_LIMIT 1e6
#define RATE_LIMIT 1e3
// Every motion repeats after this: the mirrored gradient once, and the others twice.
#define MOTION_PERIOD 2.0

#define BEAM(member, type) FIELD(tsz_beam_desc, member, type)
static const field beam_rows[] = {
    {BEAM(material, HANDLE), .kind = TSZ_KIND_BEAM_MATERIAL, .flags = FIELD_NOT_IN_FILES,
     .help = "The material that gives the beam its look."},
    {BEAM(corner_radius, FLOAT), .initial = {1}, .maximum = TSZ_BEAM_COORDINATE_LIMIT,
     .help = "The radius of a corner's arc, reduced to fit max_deviation and half of each leg."},
    {BEAM(max_deviation, FLOAT), .initial = {SIZE_LIMIT}, .maximum = TSZ_BEAM_COORDINATE_LIMIT,
     .help = "The farthest that the line may pass from a corner. The agent's radius keeps it on the navmesh."},
    {BEAM(lift, FLOAT), .minimum = -SIZE_LIMIT, .maximum = SIZE_LIMIT,
     .help = "How far the beam floats above its path."},
    {BEAM(visible_range, FLOAT), .initial = {0, 1}, .maximum = 1,
     .help = "The part that is drawn, from 0 at the source to 1 at the target."},
    {BEAM(thickness, FLOAT), .initial = {1}, .maximum = 1e3, .help = "Multiplies radius, width and glow_width."},
    {BEAM(phase, FLOAT), .minimum = -SIZE_LIMIT, .maximum = SIZE_LIMIT, .help = "Turns added to the animation."},
    {BEAM(tint, COLOR), .flags = FIELD_NOT_IN_FILES | FIELD_ALIAS, .initial = {1, 1, 1, 1}, .maximum = 1,
     .help = "Multiplies the colours."},
    {BEAM(frames, CHOICE), .choices = "twist_free|upright",
     .help = "Whether the frames never twist about the line, or keep their side level."},
};
const field_table beam_fields = FIELD_TABLE(tsz_beam_desc, beam_rows);

#define MATERIAL(member, type) FIELD(tsz_beam_material_desc, member, type)
static const field material_rows[] = {
    {MATERIAL(strands, UINT), .initial = {2}, .minimum = 1, .maximum = 8,
     .help = "How many strands wind around the line."},
    {MATERIAL(style, CHOICE), .choices = "ribbon|tube|flat",
     .help = "Strands that face the camera, lit round ones, or bands that lie along the frame's side."},
    {MATERIAL(blend, CHOICE), .choices = "add|alpha",
     .help = "Whether the beam adds light or covers what is behind it."},
    {MATERIAL(radius, FLOAT), .initial = {0.3}, .maximum = SIZE_LIMIT, .help = "The radius of the helix."},
    {MATERIAL(width, FLOAT), .initial = {0.1}, .maximum = SIZE_LIMIT, .help = "The width of a strand."},
    {MATERIAL(taper, FLOAT), .initial = {1}, .maximum = SIZE_LIMIT,
     .help = "The length over which the helix closes at each end. 0 leaves it open."},
    {MATERIAL(reference_length, FLOAT), .initial = {4}, .minimum = 1e-6, .maximum = TSZ_BEAM_COORDINATE_LIMIT,
     .help = "The length of one turn, which is one UV repeat."},
    {MATERIAL(snap, BOOL), .help = "Stretches the turns so that each beam has a whole number of them."},
    {MATERIAL(speed, FLOAT), .initial = {0.5}, .minimum = -RATE_LIMIT, .maximum = RATE_LIMIT,
     .help = "Turns a second."},
    {MATERIAL(intensity, FLOAT), .initial = {1}, .maximum = 1e3,
     .help = "Multiplies the colour. Above 1 it feeds the host's bloom."},
    {MATERIAL(softness, FLOAT), .initial = {0.4}, .maximum = 1, .help = "How much of a strand fades toward its edges."},
    {MATERIAL(core, FLOAT), .maximum = 1, .help = "How white the middle of a strand is, or how glossy a mesh."},
    {MATERIAL(glow, FLOAT), .maximum = 1, .help = "The strength of the halo around a strand."},
    {MATERIAL(glow_width, FLOAT), .initial = {0.25}, .maximum = SIZE_LIMIT,
     .help = "How far the halo reaches past each edge."},
    {MATERIAL(pulse, FLOAT), .initial = {0.3}, .maximum = 1, .help = "How much a strand dims between pulses of light."},
    {MATERIAL(pulse_flow, FLOAT), .initial = {2}, .minimum = -RATE_LIMIT, .maximum = RATE_LIMIT,
     .help = "Repeats that the pulses move toward the target for each turn of speed."},
    {MATERIAL(gradient_flow, FLOAT), .minimum = -RATE_LIMIT, .maximum = RATE_LIMIT,
     .help = "Beam lengths that the gradient moves toward the target for each turn of speed."},
    {MATERIAL(image, HANDLE), .kind = TSZ_KIND_IMAGE,
     .help = "Multiplies each strand. Its x runs along a repeat and its y across the strand."},
    {MATERIAL(image_flow, FLOAT), .initial = {2}, .minimum = -RATE_LIMIT, .maximum = RATE_LIMIT,
     .help = "Repeats that the image moves toward the target for each turn of speed."},
    {MATERIAL(light, FLOAT), .initial = {-0.4, 0.8, 0.5}, .minimum = -SIZE_LIMIT, .maximum = SIZE_LIMIT,
     .help = "For tubes and meshes: the direction toward the light."},
    {MATERIAL(depth_test, BOOL), .initial = {1}, .help = "Whether the host's depth buffer hides the beam."},
    {MATERIAL(segments, UINT), .maximum = 256, .help = "Segments to a turn. 0 chooses the detail by size on screen."},
    {MATERIAL(mesh, HANDLE), .kind = TSZ_KIND_MESH,
     .help = "Drawn in place of the strands, with its z extent over each reference_length."},
    {MATERIAL(wind_repeats, UINT), .maximum = 1000,
     .help = "Makes each strand a copy of the mesh, with this many repeats to a turn. At 0 one lies on the line."},
    {MATERIAL(depth_fade, FLOAT), .initial = {0.3}, .maximum = SIZE_LIMIT,
     .help = "The distance over which strands fade into the host's scenery, where a view supplies its depth."},
};
const field_table beam_material_fields = FIELD_TABLE(tsz_beam_material_desc, material_rows);

#define MESH(member, type) FIELD(tsz_beam_mesh_desc, member, type)
static const field mesh_rows[] = {
    {MESH(sides, UINT), .initial = {8}, .minimum = 2, .maximum = 256, .help = "The sides of the tube."},
    {MESH(segments, UINT), .initial = {16}, .maximum = 1024, .help = "The least number of rings to a UV repeat."},
    {MESH(radius, FLOAT), .initial = {0.3}, .maximum = SIZE_LIMIT, .help = "The radius of the tube."},
    {MESH(max_turn, FLOAT), .initial = {10}, .minimum = 0.1, .maximum = 180,
     .help = "The most degrees that the line turns between two rings."},
};
const field_table beam_mesh_fields = FIELD_TABLE(tsz_beam_mesh_desc, mesh_rows);

static const float default_colors[2][4] = {{1.0f, 64 / 255.0f, 160 / 255.0f, 1.0f},
                                           {64 / 255.0f, 224 / 255.0f, 1.0f, 1.0f}};

void beam_material_data_init(beam_material_data *data)
{
    *data = (beam_material_data){.color_count = COUNT_OF(default_colors), .places = {0, 1}};
    fields_init(&beam_material_fields, &data->desc, sizeof data->desc);
    memcpy(data->colors, default_colors, sizeof default_colors);
}

bool beam_has_default_colors(const beam_material_data *data)
{
    bool same = data->color_count == COUNT_OF(default_colors) && beam_has_even_stops(data);
    for (uint32_t i = 0; same && i < 4 * data->color_count; i++) {
        same = data->colors[i / 4][i % 4] == default_colors[i / 4][i % 4];
    }
    return same;
}

bool beam_has_even_stops(const beam_material_data *data)
{
    bool even = true;
    for (uint32_t i = 0; i < data->color_count; i++) {
        even &= data->places[i] == beam_even_stop(i, data->color_count);
    }
    return even;
}

float beam_material_reach(const beam_material_data *data)
{
    const tsz_beam_material_desc *desc = &data->desc;
    if (desc->mesh) {
        return data->mesh_reach + (desc->wind_repeats ? desc->radius : 0.0f);
    }
    return desc->radius + 0.5f * desc->width + (desc->glow > 0.0f ? desc->glow_width : 0.0f);
}

float beam_material_size(const beam_material_data *data)
{
    return data->desc.mesh ? 0.5f * beam_material_reach(data) : data->desc.radius + 0.5f * data->desc.width;
}

double beam_uv_repeats(const tsz_beam_material_desc *desc, double length)
{
    double repeats = length / desc->reference_length;
    if (!desc->snap || length <= 0.0 || repeats > 1e18) {
        return repeats;
    }
    return repeats < 1.0 ? 1.0 : (double)(int64_t)(repeats + 0.5);
}

beam_clock beam_clock_start(const tsz_beam_material_desc *desc)
{
    double speed = desc->speed;
    return (beam_clock){.rate = {[MOTION_TWIST] = speed,
                                 [MOTION_PULSE] = speed * desc->pulse_flow,
                                 [MOTION_GRADIENT] = speed * desc->gradient_flow,
                                 [MOTION_IMAGE] = speed * desc->image_flow}};
}

static double within_period(double turns)
{
    return isfinite(turns) ? turns - MOTION_PERIOD * floor(turns / MOTION_PERIOD) : 0.0;
}

void beam_clock_continue(beam_clock *clock, const tsz_beam_material_desc *desc, double time)
{
    beam_clock next = beam_clock_start(desc);
    for (int i = 0; i < MOTION_COUNT; i++) {
        next.start[i] = within_period(clock->start[i] + (clock->rate[i] - next.rate[i]) * time);
    }
    *clock = next;
}

float beam_clock_read(const beam_clock *clock, int motion, double time)
{
    return (float)within_period(clock->start[motion] + clock->rate[motion] * time);
}
