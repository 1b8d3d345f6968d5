// Decides what becomes of each part of one typed object or list. patch.c then edits the text accordingly.
#ifndef FORMATS_PATCH_PLAN_H
#define FORMATS_PATCH_PLAN_H

#include "formats/patch.h"

typedef ARRAY(json_part) part_array;

// One part of the patched text, or one that is dropped from it.
typedef struct patch_step {
    const json_part *typed; // null for a new part
    span before;            // what the typed value meant; null if it only repeated a default
    const json_part *after; // null for a part that is dropped
    bool renamed;           // the member takes the key of `after`
} patch_step;

typedef struct patch_plan {
    part_array typed;
    part_array before;
    part_array after;
    ARRAY(patch_step) steps; // in the order of the text; empty if the typed value has to be replaced as a whole
    bool rewritten;          // the parts that are dropped have been said in another way, so their comments still apply
} patch_plan;

// `successors` is null but for the scene's items, and is then as in patch_file. Free the plan after a failure too.
tsz_status patch_plan_make(owner *owner, revision value, const uint32_array *successors, patch_plan *plan);
void patch_plan_free(patch_plan *plan);

#endif
