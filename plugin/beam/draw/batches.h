// A run of beams as draw calls: its beams grouped by their material, and the instances that the last view needed.
#ifndef BEAM_DRAW_BATCHES_H
#define BEAM_DRAW_BATCHES_H

#include "beam/draw/sections.h"
#include "beam/model/fields.h"
#include "render/pass.h"

// A material's mirror is a block of its own, so that the far more numerous beams' mirrors stay small.
typedef struct material_mirror {
    beam_material_data data;
    beam_clock clock;
    uint64_t hash; // of both
} material_mirror;

typedef struct beam_mirror {
    material_mirror *material; // only in a material's mirror
    uint64_t serial;
    uint32_t index; // of its proxy
    uint32_t run;   // the last that was made to start with this beam; it may be stale
    int32_t order;
    tsz_beam_material material_handle;
} beam_mirror;

typedef struct beam_batch {
    const material_mirror *material;
    uint32_t first_member;
    uint32_t member_count;
    instance_range ranges[FORM_COUNT];
    size_t limits[FORM_COUNT]; // the ranges may grow up to here
} beam_batch;

// Where a member's instances lie.
typedef struct member_place {
    uint32_t batch;
    uint32_t first[FORM_COUNT];
    uint32_t count[FORM_COUNT];
} member_place;

typedef struct beam_run {
    const draw_entry *entries;
    size_t entry_count;
    uint64_t grouped; // the revisions that the batches and the instances are of; 0 for none
    uint64_t chosen;
    uint32_t sibling;           // an earlier run that starts with the same beam, or this one
    beam_view view;             // that the instances were chosen for, with its margin
    float max_pixels;           // to a unit, in any of them
    uint32_array members;       // proxies, batch by batch
    uint32_array entry_members; // each entry's index in `members`
    ARRAY(member_place) places; // by member; empty until an instance is first updated
    ARRAY(beam_batch) batches;
    beam_instance_array instances[FORM_COUNT]; // what the buffers hold
    gl_buffer buffers[FORM_COUNT];
} beam_run;

typedef struct ranked_member {
    const material_mirror *material;
    size_t position;
} ranked_member;

typedef struct beam_pass_state {
    beam_lines lines;
    material_mirror default_material;
    ARRAY(beam_run) runs;
    size_t live_runs; // the rest are kept for their memory
    gl_buffer quad_indices;
    ARRAY(ranked_member) ranking;
    beam_instance_array scratch[FORM_COUNT];
    uint64_t list_revision;
    uint64_t grouping_revision; // rises when a beam's material may have changed
    uint64_t revision;          // rises by one with each copy that changes anything; `lines.dirty` is that step
    bool sizes_changed;         // of a material, since the last copy that finished
    bool copying;               // a copy has begun, and is not finished
    double last_time;
} beam_pass_state;

// The mirror has the material as it is drawn. `bent` is its mesh, or null.
void material_mirror_set(material_mirror *mirror, const beam_material_data *material, const beam_clock *clock,
                         const object *bent);

// Brings a run's batches and buffers up to date for a view. The run lasts until the next call.
tsz_status beam_prepare_run(render_context *context, beam_pass_state *state, const frame *frame, const beam_view *view,
                            const draw_entry *entries, size_t count, const beam_run **prepared);
void beam_free_runs(gl_device *device, beam_pass_state *state);

// In instances.c: chooses a run's instances for its view, or only those of the beams that the last copy changed.
// `updated` says whether that was possible. Either uploads what differs.
tsz_status beam_run_choose(render_context *context, beam_pass_state *state, beam_run *run, bool all_new);
tsz_status beam_run_update_dirty(render_context *context, beam_pass_state *state, beam_run *run, bool *updated);

// In draw.c.
tsz_status beam_draw_run(render_context *context, beam_pass_state *state, const frame *frame, const beam_view *view,
                         const beam_run *run);

#endif
