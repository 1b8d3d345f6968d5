#include "tilemap/draw/mesh.h"

enum { QUAD_INDICES = 6, QUADS_IN_A_DRAW = 8192, LEAST_BUFFER_BYTES = 1024 };

// A sealed side moves out by so small a share of what an extended one does.
#define SEAL_SHARE 16

// From a picture's texels to the layer.
static xy_mapping texel_mapping(const placed_quad *placed, const atlas_picture *picture)
{
    const xy_basis *edges = &placed->quad->edges;
    const double width = picture->recipe.size[0];
    const double height = picture->recipe.size[1];
    return (xy_mapping){{{edges->x.x / width, edges->x.y / width}, {edges->y.x / height, edges->y.y / height}},
                        {0, 0},
                        xy_add(placed->quad->corner, placed->offset)};
}

static double texels_per_unit(const xy_mapping *to_layer)
{
    double across = xy_dot(to_layer->basis.x, to_layer->basis.x);
    double down = xy_dot(to_layer->basis.y, to_layer->basis.y);
    return across == 1 && down == 1 ? 1 : 1 / sqrt(fmax(fmin(across, down), 1e-12));
}

// The texels that have to be drawn: a quad need not cover a picture's transparent rim.
static cell_box trim(const atlas_picture *picture, double reach_in_texels)
{
    cell_box kept = picture->summary.visible;
    int32_t rim = (int32_t)(reach_in_texels < TSZ_TILE_SIZE_LIMIT ? reach_in_texels + 0.999 : TSZ_TILE_SIZE_LIMIT);
    return cell_box_intersect((cell_box){kept.left - rim, kept.top - rim, kept.right + rim, kept.bottom + rim},
                              (cell_box){0, 0, picture->recipe.size[0], picture->recipe.size[1]});
}

xy_box placed_quad_box(const placed_quad *placed, const atlas_picture *picture, double filter_reach)
{
    xy_mapping to_layer = texel_mapping(placed, picture);
    cell_box kept = trim(picture, filter_reach * texels_per_unit(&to_layer));
    return xy_map_box(&to_layer, (xy_box){{kept.left, kept.top}, {kept.right, kept.bottom}});
}

cell_box placed_quad_texels(const placed_quad *placed, const atlas_picture *picture, xy_box box)
{
    const xy_mapping to_layer = texel_mapping(placed, picture);
    const xy_mapping to_texels = xy_mapping_invert(&to_layer);
    const xy_box whole = {{0, 0}, {picture->recipe.size[0], picture->recipe.size[1]}};
    box = xy_box_intersect(xy_map_box(&to_texels, box), whole);
    return xy_box_is_empty(box) ? (cell_box){0}
                                : (cell_box){(int32_t)(box.low.x + 0.5), (int32_t)(box.low.y + 0.5),
                                             (int32_t)(box.high.x + 0.5), (int32_t)(box.high.y + 0.5)};
}

typedef struct building {
    owner *owner;
    mesh_tools *tools;
    tile_mesh *mesh;
    const mesh_recipe *recipe;
} building;

// A piece of a placed picture. Its boxes count the picture's texels.
typedef struct placed_piece {
    const atlas_piece *piece;
    xy_mapping to_mesh;
    float texels_per_unit;
    const placed_quad *quad;
} placed_piece;

static xy corner_of(xy_box box, int corner)
{
    return (xy){corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y};
}

static uint32_t direction_flags(const xy_basis *edges)
{
    xy diagonal = xy_add(edges->x, edges->y);
    return (diagonal.x < 0 ? VERTEX_RUNS_LEFT : 0) | (diagonal.y < 0 ? VERTEX_RUNS_UP : 0) |
           (edges->x.x == 0 ? VERTEX_TRANSPOSED : 0);
}

static tsz_status add_vertices(const building *job, const placed_piece *placed, quad_kind kind,
                               const xy texels[QUAD_VERTICES])
{
    const atlas_piece *piece = placed->piece;
    const cell_box *part = &piece->part;
    tile_mesh *mesh = job->mesh;
    TRY(ARRAY_RESERVE(job->owner, &job->tools->vertices, job->tools->vertices.count + QUAD_VERTICES));
    const size_t runs = mesh->runs.count;
    if (runs == 0 || mesh->runs.items[runs - 1].page != piece->page || mesh->runs.items[runs - 1].kind != kind) {
        TRY(ARRAY_PUSH(job->owner, &mesh->runs, (mesh_run){piece->page, 0, kind}));
    }
    mesh->runs.items[mesh->runs.count - 1].quads++;
    tile_vertex vertex = {
        .texels_per_unit = placed->texels_per_unit,
        .piece = {(uint16_t)(piece->at[0] + PICTURE_PADDING), (uint16_t)(piece->at[1] + PICTURE_PADDING),
                  (uint16_t)(part->right - part->left), (uint16_t)(part->bottom - part->top)},
        .opacity = (uint16_t)(placed->quad->opacity * UINT16_MAX),
        .flags = (uint16_t)(piece->last_level << VERTEX_LAST_LEVEL_SHIFT | direction_flags(&placed->quad->quad->edges) |
                            (kind == QUAD_FADING ? placed->quad->open_sides : 0)),
        .cell = {placed->quad->cell[0], placed->quad->cell[1]},
    };
    for (int i = 0; i < QUAD_VERTICES; i++) {
        xy position = xy_map(&placed->to_mesh, texels[i]);
        tile_vertex *added = &job->tools->vertices.items[job->tools->vertices.count++];
        *added = vertex;
        added->position[0] = (float)position.x;
        added->position[1] = (float)position.y;
        added->texel[0] = (float)(texels[i].x - part->left);
        added->texel[1] = (float)(texels[i].y - part->top);
    }
    return TSZ_OK;
}

static xy_box move_sides(xy_box box, uint32_t sides, double outward)
{
    return (xy_box){
        {box.low.x - (sides >> SIDE_LEFT & 1) * outward, box.low.y - (sides >> SIDE_TOP & 1) * outward},
        {box.high.x + (sides >> SIDE_RIGHT & 1) * outward, box.high.y + (sides >> SIDE_BOTTOM & 1) * outward}};
}

// Adds all of a quad that fades. Of another, it adds the part within its open sides, or the mitred strips along those.
static tsz_status add_piece(const building *job, const placed_piece *placed, xy_box box, quad_kind kind)
{
    static const int side_corners[SIDE_COUNT][2] = {{0, 2}, {0, 1}, {1, 3}, {2, 3}};
    const placed_quad *quad = placed->quad;
    double half = job->recipe->filter_width / 2;
    xy_box inner = box;
    xy_box outer = box;
    if (half > 0) {
        box = move_sides(move_sides(box, quad->extended_sides, half), quad->sealed_sides, half / SEAL_SHARE);
        outer = move_sides(box, quad->open_sides, half);
        inner = quad->fades ? outer : move_sides(box, quad->open_sides, -half);
    }
    if (kind != QUAD_FADING || quad->fades) {
        const xy texels[] = {corner_of(inner, 0), corner_of(inner, 1), corner_of(inner, 2), corner_of(inner, 3)};
        return add_vertices(job, placed, kind, texels);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int *ends = side_corners[side];
        const xy texels[] = {corner_of(inner, ends[0]), corner_of(inner, ends[1]), corner_of(outer, ends[0]),
                             corner_of(outer, ends[1])};
        if (quad->open_sides >> side & 1) {
            TRY(add_vertices(job, placed, kind, texels));
        }
    }
    return TSZ_OK;
}

static tsz_status add_quad(const building *job, const placed_quad *quad, quad_kind kind)
{
    const mesh_recipe *recipe = job->recipe;
    const atlas_picture *picture = &recipe->atlas->pictures.items[quad->picture];
    placed_piece placed = {.to_mesh = texel_mapping(quad, picture), .quad = quad};
    double scale = texels_per_unit(&placed.to_mesh);
    cell_box kept = trim(picture, recipe->filter_reach * scale);
    if (recipe->clip) {
        kept = cell_box_intersect(kept, placed_quad_texels(quad, picture, *recipe->clip));
    }
    if (!cell_box_is_empty(quad->part)) {
        kept = cell_box_intersect(kept, quad->part);
    }
    placed.texels_per_unit = (float)scale;
    placed.to_mesh.to = xy_subtract(placed.to_mesh.to, recipe->anchor);
    for (uint32_t i = 0; i < picture->piece_count; i++) {
        placed.piece = &recipe->atlas->pieces.items[picture->first_piece + i];
        cell_box part = cell_box_intersect(kept, placed.piece->part);
        if (!cell_box_is_empty(part)) {
            TRY(add_piece(job, &placed, (xy_box){{part.left, part.top}, {part.right, part.bottom}}, kind));
        }
    }
    return TSZ_OK;
}

// The vertices go after the last ones, which draws may still read. A full buffer is orphaned.
tsz_status tile_mesh_upload(gl_device *device, const mesh_tools *tools, tile_mesh *mesh)
{
    size_t bytes = tools->vertices.count * sizeof(tile_vertex);
    if (bytes == 0) {
        return TSZ_OK;
    }
    if (mesh->end_byte + bytes > mesh->vertices.bytes) {
        size_t room = mesh->vertices.bytes > LEAST_BUFFER_BYTES ? mesh->vertices.bytes : LEAST_BUFFER_BYTES;
        while (room < bytes) {
            room *= 2;
        }
        mesh->end_byte = 0;
        TRY(gl_buffer_allocate(device, &mesh->vertices, GL_ARRAY_BUFFER, room, NULL, GL_DYNAMIC_DRAW));
    }
    mesh->first_byte = mesh->end_byte;
    mesh->end_byte += bytes;
    gl_buffer_write(device, &mesh->vertices, mesh->first_byte, bytes, tools->vertices.items);
    return TSZ_OK;
}

static quad_kind kind_of(const mesh_recipe *recipe, const placed_quad *quad)
{
    if (quad->fades || quad->opacity != 1) {
        return quad->fades ? QUAD_FADING : QUAD_TRANSLUCENT;
    }
    return recipe->atlas->pictures.items[quad->picture].summary.opaque ? recipe->least_kind : QUAD_BLENDED;
}

// Quads that may overlap keep their order, and are all drawn as the most demanding of them is.
static tsz_status add_in_order(const building *job, const placed_quad *quads, size_t count)
{
    quad_kind kind = QUAD_OPAQUE;
    for (size_t i = 0; i < count; i++) {
        quad_kind own = kind_of(job->recipe, &quads[i]);
        kind = own > kind ? own : kind;
    }
    for (size_t i = 0; i < count; i++) {
        TRY(add_quad(job, &quads[i], kind));
    }
    return TSZ_OK;
}

static tsz_status add_by_kind(const building *job, const placed_quad *quads, size_t count)
{
    for (quad_kind kind = job->recipe->least_kind; kind <= QUAD_FADING; kind++) {
        for (size_t i = 0; i < count; i++) {
            if (kind_of(job->recipe, &quads[i]) == kind || (kind == QUAD_FADING && quads[i].open_sides != 0)) {
                TRY(add_quad(job, &quads[i], kind));
            }
        }
    }
    return TSZ_OK;
}

void tile_mesh_start(mesh_tools *tools, tile_mesh *mesh, const mesh_recipe *recipe)
{
    tools->vertices.count = mesh->runs.count = 0;
    mesh->anchor = recipe->anchor;
    mesh->filter_reach = recipe->filter_reach;
    mesh->filter_width = recipe->filter_width;
}

tsz_status tile_mesh_add(owner *owner, mesh_tools *tools, tile_mesh *mesh, const mesh_recipe *recipe,
                         const placed_quad *quads, size_t count)
{
    const building job = {owner, tools, mesh, recipe};
    return (recipe->disjoint ? add_by_kind : add_in_order)(&job, quads, count);
}

tsz_status tile_mesh_take_vertices(gl_device *device, mesh_tools *tools, tile_mesh *mesh, xy anchor)
{
    mesh->runs.count = 0;
    mesh->anchor = anchor;
    TRY(ARRAY_PUSH(device->owner, &mesh->runs,
                   (mesh_run){.kind = QUAD_BLENDED, .quads = (uint32_t)(tools->vertices.count / QUAD_VERTICES)}));
    return tile_mesh_upload(device, tools, mesh);
}

static tsz_status bind_indices(gl_device *device, mesh_tools *tools)
{
    static const uint16_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    const size_t count = (size_t)QUADS_IN_A_DRAW * QUAD_INDICES;
    if (tools->indices.name != 0) {
        gl_buffer_bind(device, &tools->indices);
        return TSZ_OK;
    }
    uint16_t *indices = memory_uninitialized(device->owner, count, sizeof *indices);
    if (!indices) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint16_t)(i / QUAD_INDICES * QUAD_VERTICES + corners[i % QUAD_INDICES]);
    }
    tsz_status status = gl_buffer_allocate(device, &tools->indices, GL_ELEMENT_ARRAY_BUFFER, count * sizeof *indices,
                                           indices, GL_STATIC_DRAW);
    memory_release(indices);
    return status;
}

tsz_status tile_mesh_draw(gl_device *device, mesh_tools *tools, const tile_mesh *mesh, size_t first, size_t count)
{
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        {4, GL_FLOAT, offsetof(tile_vertex, position)},
        {1, GL_FLOAT, offsetof(tile_vertex, texels_per_unit)},
        {4, GL_UNSIGNED_SHORT, offsetof(tile_vertex, piece)},
        {4, GL_UNSIGNED_SHORT, offsetof(tile_vertex, opacity)},
    };
    TRY(bind_indices(device, tools));
    gl_buffer_bind(device, &mesh->vertices);
    gl_set_attributes(device, (1u << COUNT_OF(attributes)) - 1);
    for (size_t done = 0; done < count; done += QUADS_IN_A_DRAW) {
        size_t start = mesh->first_byte + (first + done) * QUAD_VERTICES * sizeof(tile_vertex);
        for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
            device->gl.VertexAttribPointer(i, attributes[i].size, attributes[i].type, GL_FALSE, sizeof(tile_vertex),
                                           gl_offset(start + attributes[i].offset));
        }
        size_t quads = count - done < QUADS_IN_A_DRAW ? count - done : QUADS_IN_A_DRAW;
        gl_draw_triangle_range(device, (GLsizei)(quads * QUAD_INDICES), (GLuint)(quads * QUAD_VERTICES));
    }
    return TSZ_OK;
}

void tile_mesh_free(gl_device *device, tile_mesh *mesh)
{
    gl_buffer_delete(device, &mesh->vertices);
    ARRAY_FREE(&mesh->runs);
}

void mesh_tools_free(gl_device *device, mesh_tools *tools)
{
    gl_buffer_delete(device, &tools->indices);
    ARRAY_FREE(&tools->vertices);
}
