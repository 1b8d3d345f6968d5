#include "tilemap/draw/draw_sprites.h"

#include <math.h>

extern const shader_source tile_sprite_shader;

enum { PROPS_IN_AN_INSTANCE = 256 };

// Cells in drawing order, as lines: see shaders/tilemap/sprite.vert.
typedef struct walk {
    GLint cells[4][2];
    int32_t length;
    int32_t lines;
} walk;

static tsz_status begin_sprites(drawing *drawing, const layer_mirror *layer, tile_variant variant,
                                const layer_view *view, const double anchor[2], const table_texture *records)
{
    const atlas *atlas = &drawing->map->tileset->sprites;
    variant.paged |= atlas->texture.texture.layers > 1;
    TRY(drawing_use(drawing, &tile_sprite_shader, variant, view, anchor));
    double origin[4];
    float map_to_clip[3][4];
    float tint[4];
    layer_view_to_clip(view, anchor, origin);
    for (int i = 0; i < 3; i++) {
        drawing_round_clip(drawing, i < 2 ? view->to_clip[i] : origin, map_to_clip[i]);
    }
    drawing_tint(drawing, &layer->desc, tint);
    // Enough to cover all the samples of each pixel whose middle is in a sprite.
    double margin = 0.75 * fmax(view->texels_per_pixel[0], view->texels_per_pixel[1]);
    UNIFORM(drawing, 1f, "margin", (float)(view->perspective ? fmax(margin, 1) : margin + 1.0 / 128));
    UNIFORM(drawing, 4fv, "map_to_clip", 3, map_to_clip[0]);
    UNIFORM(drawing, 4fv, "tints", 1, tint);
    UNIFORM(drawing, 2iv, "atlas_paging", 1, atlas->texture.paging);
    drawing_bind(drawing, "atlas", UNIT_ATLAS, &atlas->texture.texture, SAMPLER_NEAREST);
    drawing_bind(drawing, "records", UNIT_TABLE, &records->texture, SAMPLER_NEAREST);
    drawing_bind(drawing, "pictures", UNIT_PICTURES, &atlas->place_table.texture, SAMPLER_NEAREST);
    return TSZ_OK;
}

static bool view_layer(const drawing *drawing, const layer_mirror *layer, extent limits, layer_view *view)
{
    double shift[2];
    layer_view_find_shift(drawing->context, drawing->frame, drawing->map, &layer->desc, shift);
    return layer_view_init(view, drawing->context, drawing->frame, drawing->map, shift, limits);
}

// From the top left corner of a cell's box to the point that its sprite counts from.
static void find_foot(const lattice *cells, const plane *drawn, double foot[2])
{
    bool isometric = cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    foot[0] = drawn->dual && !isometric ? -floor(cells->cell[0] / 2) : 0;
    foot[1] = cells->cell[1] - (drawn->dual ? floor(cells->cell[1] / 2) : 0);
}

// The box around the cells of a plane, in the lattice's steps along x and y.
static cell_box steps_of_cells(const lattice *cells, cell_box box)
{
    if (cells->orientation != TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        return box;
    }
    return (cell_box){box.left - box.bottom + 1, box.left + box.top, box.right - box.top, box.right + box.bottom - 1};
}

// How far the art of a plane reaches from the lattice's steps.
static extent reach_of_steps(const lattice *cells, const plane *drawn)
{
    double foot[2];
    find_foot(cells, drawn, foot);
    extent reach = drawn->reach;
    for (int i = 0; i < 2; i++) {
        reach.low[i] += cells->start[i] + foot[i];
        reach.high[i] += cells->start[i] + foot[i] + (i == cells->stagger_axis ? 0 : cells->stagger);
    }
    return reach;
}

static walk plan_walk(const map_mirror *map, cell_box steps)
{
    const lattice *cells = &map->lattice;
    int32_t width = steps.right - steps.left;
    int32_t height = steps.bottom - steps.top;
    if (cells->orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC) {
        int32_t left = steps.left - ((steps.left + steps.top) & 1);
        return (walk){
            {{(steps.top + left) / 2, (steps.top - left) / 2}, {1, -1}, {1, 0}, {1, 1}}, width / 2 + 1, height};
    }
    if (cells->orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL && cells->stagger_axis == 0) {
        // Each row is two lines: first the columns that are not shifted down.
        int32_t left = steps.left - ((steps.left & 1) == cells->stagger_parity);
        return (walk){{{left, steps.top}, {2, 0}, {1, 0}, {0, 1}}, width / 2 + 1, 2 * height};
    }
    uint32_t order = cells->orientation == TSZ_TILEMAP_ORIENTATION_ORTHOGONAL ? map->desc.cell_order
                                                                              : TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN;
    int32_t across = order == TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN || order == TSZ_TILEMAP_CELL_ORDER_LEFT_UP ? -1 : 1;
    int32_t down = order == TSZ_TILEMAP_CELL_ORDER_RIGHT_UP || order == TSZ_TILEMAP_CELL_ORDER_LEFT_UP ? -1 : 1;
    return (walk){{{across > 0 ? steps.left : steps.right - 1, down > 0 ? steps.top : steps.bottom - 1},
                   {across, 0},
                   {0, down},
                   {0, 2 * down}},
                  width,
                  height};
}

static void set_walk(drawing *drawing, const plane *drawn, const walk *planned, const double anchor[2])
{
    const lattice *cells = &drawing->map->lattice;
    const GLint *first = planned->cells[0];
    double foot[2];
    double start[2];
    float places[4][2];
    find_foot(cells, drawn, foot);
    lattice_cell_corner(cells, first[0], first[1], start);
    for (int step = 1; step < 4; step++) {
        double next[2];
        lattice_cell_corner(cells, first[0] + planned->cells[step][0], first[1] + planned->cells[step][1], next);
        for (int i = 0; i < 2; i++) {
            places[0][i] = (float)(start[i] + foot[i] - anchor[i]);
            places[step][i] = (float)(next[i] - start[i]);
        }
    }
    UNIFORM(drawing, 2iv, "walk_cells", 4, planned->cells[0]);
    UNIFORM(drawing, 2fv, "walk_places", 4, places[0]);
    UNIFORM(drawing, 2iv, "cell_count", 1, drawing->map->index_size);
}

// The steps, of those in `all`, whose art may be in view.
static cell_box steps_in_view(const lattice *cells, cell_box all, const extent *reach, const extent *seen)
{
    const int32_t ends[2][2] = {{all.left, all.right}, {all.top, all.bottom}};
    int32_t low[2];
    int32_t high[2];
    for (int i = 0; i < 2; i++) {
        low[i] = (int32_t)fmax(floor((seen->low[i] - reach->high[i]) / cells->step[i]), ends[i][0]);
        high[i] = (int32_t)fmin(floor((seen->high[i] - reach->low[i]) / cells->step[i]) + 1, ends[i][1]);
    }
    return (cell_box){low[0], low[1], high[0], high[1]};
}

tsz_status draw_sprite_plane(drawing *drawing, const layer_mirror *layer, uint32_t plane_number)
{
    const map_mirror *map = drawing->map;
    const lattice *cells = &map->lattice;
    const plane *drawn = &map->planes.items[plane_number];
    const paged_texture *index = &map->indexes.items[plane_number / PLANES_IN_A_TEXTURE];
    cell_box all = steps_of_cells(cells, drawn->occupied);
    extent reach = reach_of_steps(cells, drawn);
    extent limits = {{all.left * cells->step[0] + reach.low[0], all.top * cells->step[1] + reach.low[1]},
                     {all.right * cells->step[0] + reach.high[0], all.bottom * cells->step[1] + reach.high[1]}};
    layer_view view;
    if (cell_box_is_empty(drawn->occupied) || !view_layer(drawing, layer, limits, &view)) {
        return TSZ_OK;
    }
    cell_box steps = steps_in_view(cells, all, &reach, &view.seen);
    if (cell_box_is_empty(steps)) {
        return TSZ_OK;
    }
    walk planned = plan_walk(map, steps);
    double anchor[2] = {floor(view.focus[0]), floor(view.focus[1])};
    tile_variant variant = {.channels = 1,
                            .animated = drawn->animated,
                            .paged = index->texture.layers > 1,
                            .interlocking = view.filtered && cells->orientation != TSZ_TILEMAP_ORIENTATION_ORTHOGONAL};
    TRY(begin_sprites(drawing, layer, variant, &view, anchor, &map->tileset->quad_table));
    set_walk(drawing, drawn, &planned, anchor);
    drawing_bind(drawing, "index", UNIT_INDEX, &index->texture, SAMPLER_NEAREST);
    UNIFORM(drawing, 2iv, "index_paging", 1, index->paging);
    UNIFORM(drawing, 1i, "channel", (GLint)(plane_number % PLANES_IN_A_TEXTURE));
    TRY(drawing_bind_quads(drawing, planned.length));
    gl_draw_elements(drawing->device, GL_TRIANGLES, 6 * planned.length, GL_UNSIGNED_INT, 0, planned.lines);
    return TSZ_OK;
}

static bool overlap(const extent *a, const extent *b)
{
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[1] <= b->high[1] && b->low[1] <= a->high[1];
}

static void draw_visible_blocks(drawing *drawing, const prop_layer *props, const extent *seen)
{
    for (size_t first = 0; first < props->blocks.count; first++) {
        size_t end = first;
        while (end < props->blocks.count && overlap(&props->blocks.items[end], seen)) {
            end++;
        }
        if (end > first) {
            GLint start = (GLint)first * PROP_BLOCK;
            GLint count = (GLint)(end * PROP_BLOCK < props->drawn ? end * PROP_BLOCK : props->drawn) - start;
            GLint length = count < PROPS_IN_AN_INSTANCE ? count : PROPS_IN_AN_INSTANCE;
            UNIFORM(drawing, 3i, "objects", start, start + count, length);
            gl_draw_elements(drawing->device, GL_TRIANGLES, 6 * length, GL_UNSIGNED_INT, 0, (count - 1) / length + 1);
            first = end;
        }
    }
}

tsz_status draw_props(drawing *drawing, const layer_mirror *layer)
{
    const prop_layer *props = &layer->props;
    extent limits = extent_empty();
    for (size_t block = 0; block < props->blocks.count; block++) {
        for (int i = 0; i < 2; i++) {
            limits.low[i] = fmin(limits.low[i], props->blocks.items[block].low[i]);
            limits.high[i] = fmax(limits.high[i], props->blocks.items[block].high[i]);
        }
    }
    layer_view view;
    if (props->drawn == 0 || !view_layer(drawing, layer, limits, &view)) {
        return TSZ_OK;
    }
    double anchor[2];
    float parts[4];
    for (int i = 0; i < 2; i++) {
        anchor[i] = floor(view.focus[i]);
        parts[i] = (float)(PROP_PLACE_STEP * round(anchor[i] / PROP_PLACE_STEP));
        parts[2 + i] = (float)(anchor[i] - parts[i]);
    }
    TRY(begin_sprites(drawing, layer, (tile_variant){.animated = props->animated}, &view, anchor, &props->table));
    drawing_bind(drawing, "index", UNIT_INDEX, NULL, SAMPLER_NEAREST);
    UNIFORM(drawing, 4fv, "anchor", 1, parts);
    TRY(drawing_bind_quads(drawing, PROPS_IN_AN_INSTANCE));
    draw_visible_blocks(drawing, props, &view.seen);
    return TSZ_OK;
}
