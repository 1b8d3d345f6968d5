// Changes to the heights, paint and holes of a terrain.
//
// Every edit is first worked out as a list of blocks, tiles or supplied chunks, that are to replace those of the field.
// The field stays as it is meanwhile, so a brush reads the land as it was, and a failure has nothing to undo.
#ifndef TERRAIN_MODEL_EDITS_H
#define TERRAIN_MODEL_EDITS_H

#include "terrain/model/stream.h"

// The field's tables go by their edit_plane, and by this.
enum { SUPPLIED_CHUNKS = PLANE_COUNT, EDIT_TABLE_COUNT };
// The `number` of a supplied chunk's slot, if a scene file lists its heights.
enum { CHUNK_IS_LISTED = 1 };

typedef struct block_edit {
    uint32_t table;
    uint32_t number; // for the slot; 0 leaves that as it is
    chunk_key key;
    const void *block; // a reference, or null to remove the block
    vertex_box box;    // around what changes
} block_edit;

// Zeroed, it is empty. A later edit of a block overrides an earlier one.
typedef ARRAY(block_edit) edit_list;

static inline const chunk_table *edit_table(const height_field *field, uint32_t table)
{
    return table == SUPPLIED_CHUNKS ? &field->supplied : &field->tiles[table];
}

bool edit_tile_is_blank(edit_plane plane, const void *tile);
// Whether any of the tables has a block.
bool height_field_is_edited(const height_field *field);

// Adds a whole block. It takes over the reference, also when it fails.
tsz_status edits_add_block(owner *owner, const height_field *field, uint32_t table, chunk_key key, const void *block,
                           edit_list *edits);
// Adds the removal of a table's blocks, but for those whose slots have a number of at least `kept_number`.
tsz_status edits_add_removals(owner *owner, const height_field *field, uint32_t table, uint32_t kept_number,
                              edit_list *edits);

// Changes the points of a tile in place. `unedited` has them as they would be without edits.
typedef void (*tile_editor)(const void *user, const noise_grid *tile, const void *unedited, void *points);
// Adds a tile if the editor changes it. A point that is left as it would be without edits is not stored.
tsz_status edits_add_tile(owner *owner, const height_field *field, edit_plane plane, chunk_key key, tile_editor editor,
                          const void *user, edit_list *edits);
// Sets the checked points of a rectangle of vertices, which is not empty.
tsz_status edits_add_rectangle(owner *owner, const height_field *field, edit_plane plane, const noise_grid *rectangle,
                               const void *points, edit_list *edits);
// Supplies a chunk's checked heights, or with null removes them. Either drops the edits of its heights.
tsz_status edits_add_chunk(owner *owner, const height_field *field, chunk_key key, const float *heights,
                           edit_list *edits);

// Carries the edits out, if listing them gave TSZ_OK, and frees the list. A failure changes nothing.
tsz_status edits_finish(owner *owner, chunk_stream *stream, tsz_status listed, edit_list *edits);

#endif
