// The headers of release 1.0 as one file, without their comments. It never changes.
#include <stddef.h>
#include <stdint.h>
enum {
    TSZ_VERSION_MAJOR = 1,
    TSZ_VERSION_MINOR = 0,
    TSZ_VERSION_PATCH = 0,
};
uint32_t tsz_version(void);
typedef int32_t tsz_status;
enum {
    TSZ_OK = 0,
    TSZ_BAD_ARGUMENT = 1,
    TSZ_BAD_HANDLE = 2,
    TSZ_OUT_OF_MEMORY = 3,
    TSZ_OVER_LIMIT = 4,
    TSZ_IN_USE = 5,
    TSZ_NOT_FOUND = 6,
    TSZ_BAD_FILE = 7,
    TSZ_IO_ERROR = 8,
    TSZ_UNSUPPORTED = 9,
    TSZ_NO_CONTEXT = 10,
    TSZ_GL_ERROR = 11,
};
typedef struct tsz_scene tsz_scene;
typedef void *(*tsz_reallocate_function)(void *user, void *block, size_t old_size, size_t new_size);
typedef struct tsz_scene_desc {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t memory_limit;
    tsz_reallocate_function reallocate;
    void *user;
} tsz_scene_desc;
void tsz_scene_desc_init(tsz_scene_desc *desc, size_t size);
tsz_status tsz_scene_create(const tsz_scene_desc *desc, tsz_scene **scene);
void tsz_scene_destroy(tsz_scene *scene);
const char *tsz_scene_get_error(const tsz_scene *scene);
tsz_status tsz_scene_get_memory(tsz_scene *scene, uint64_t *bytes);
tsz_status tsz_scene_begin_edits(tsz_scene *scene);
tsz_status tsz_scene_end_edits(tsz_scene *scene);
enum {
    TSZ_Y_UP = 0,
    TSZ_Y_DOWN = 1,
};
typedef struct tsz_scene_settings {
    uint32_t struct_size;
    uint32_t y_axis;
    float background[4];
} tsz_scene_settings;
void tsz_scene_settings_init(tsz_scene_settings *settings, size_t size);
tsz_status tsz_scene_get_settings(tsz_scene *scene, tsz_scene_settings *settings);
tsz_status tsz_scene_set_settings(tsz_scene *scene, const tsz_scene_settings *settings);
typedef uint32_t tsz_handle;
typedef tsz_handle tsz_item;
enum {
    TSZ_KIND_ANY_ITEM = 0,
    TSZ_KIND_BEAM = 1,
    TSZ_KIND_TILEMAP = 2,
    TSZ_KIND_SHAPE = 3,
    TSZ_KIND_TERRAIN = 4,
    TSZ_KIND_IMAGE = 16,
    TSZ_KIND_BEAM_MATERIAL = 17,
    TSZ_KIND_TILESET = 18,
    TSZ_KIND_SHAPE_DESIGN = 19,
};
tsz_status tsz_scene_list(tsz_scene *scene, uint32_t kind, tsz_handle *handles, uint32_t capacity, uint32_t *count);
tsz_status tsz_scene_find(tsz_scene *scene, uint32_t kind, const char *name, tsz_handle *handle);
tsz_status tsz_object_destroy(tsz_scene *scene, tsz_handle handle);
tsz_status tsz_object_get_kind(tsz_scene *scene, tsz_handle handle, uint32_t *kind);
tsz_status tsz_object_get_name(tsz_scene *scene, tsz_handle handle, const char **name);
tsz_status tsz_object_set_name(tsz_scene *scene, tsz_handle handle, const char *name);
typedef struct tsz_placement {
    uint32_t struct_size;
    int32_t order;
    double position[3];
    float rotation[3];
    float scale[3];
    uint32_t visible;
    uint32_t reserved;
} tsz_placement;
void tsz_placement_init(tsz_placement *placement, size_t size);
tsz_status tsz_item_get_placement(tsz_scene *scene, tsz_item item, tsz_placement *placement);
tsz_status tsz_item_set_placement(tsz_scene *scene, tsz_item item, const tsz_placement *placement);
tsz_status tsz_item_get_matrix(tsz_scene *scene, tsz_item item, double *matrix);
tsz_status tsz_item_get_bounds(tsz_scene *scene, tsz_item item, double *minimum, double *maximum);
typedef tsz_handle tsz_image;
enum {
    TSZ_IMAGE_SIDE_LIMIT = 32768,
    TSZ_IMAGE_PIXEL_LIMIT = 268435456,
};
tsz_status tsz_image_create(tsz_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba, tsz_image *image);
tsz_status tsz_image_set_pixels(tsz_scene *scene, tsz_image image, const uint8_t *rgba);
tsz_status tsz_image_get_pixels(tsz_scene *scene, tsz_image image, uint32_t *width, uint32_t *height,
                                const uint8_t **rgba);
enum {
    TSZ_FIELD_FLOAT = 0,
    TSZ_FIELD_DOUBLE = 1,
    TSZ_FIELD_INT = 2,
    TSZ_FIELD_UINT = 3,
    TSZ_FIELD_BOOL = 4,
    TSZ_FIELD_CHOICE = 5,
    TSZ_FIELD_HANDLE = 6,
    TSZ_FIELD_COLOR = 7,
};
typedef struct tsz_field {
    uint32_t struct_size;
    uint32_t type;
    uint32_t offset;
    uint32_t count;
    double minimum;
    double maximum;
    const char *key;
    const char *help;
    const char *choices;
    uint32_t kind;
    uint32_t reserved;
} tsz_field;
tsz_status tsz_field_get(const char *name, uint32_t index, tsz_field *field);
enum {
    TSZ_BEAM_POINT_LIMIT = 1000000,
    TSZ_BEAM_COORDINATE_LIMIT = 1000000000,
    TSZ_BEAM_COLOR_LIMIT = 64,
    TSZ_BEAM_MESH_LIMIT = 16000000,
};
typedef tsz_handle tsz_beam_material;
enum {
    TSZ_BEAM_STYLE_RIBBON = 0,
    TSZ_BEAM_STYLE_TUBE = 1,
};
enum {
    TSZ_BEAM_BLEND_ADD = 0,
    TSZ_BEAM_BLEND_ALPHA = 1,
};
typedef struct tsz_beam_material_desc {
    uint32_t struct_size;
    uint32_t strands;
    uint32_t style;
    uint32_t blend;
    float radius;
    float width;
    float taper;
    float reference_length;
    uint32_t snap;
    float speed;
    float intensity;
    float softness;
    float core;
    float glow;
    float glow_width;
    float pulse;
    float pulse_flow;
    float gradient_flow;
    tsz_image image;
    float image_flow;
    float light[3];
    uint32_t depth_test;
    uint32_t segments;
} tsz_beam_material_desc;
void tsz_beam_material_desc_init(tsz_beam_material_desc *desc, size_t size);
tsz_status tsz_beam_material_create(tsz_scene *scene, const tsz_beam_material_desc *desc, tsz_beam_material *material);
tsz_status tsz_beam_material_get_desc(tsz_scene *scene, tsz_beam_material material, tsz_beam_material_desc *desc);
tsz_status tsz_beam_material_set_desc(tsz_scene *scene, tsz_beam_material material, const tsz_beam_material_desc *desc);
tsz_status tsz_beam_material_get_colors(tsz_scene *scene, tsz_beam_material material, float *rgba, uint32_t capacity,
                                        uint32_t *count);
tsz_status tsz_beam_material_set_colors(tsz_scene *scene, tsz_beam_material material, const float *rgba,
                                        uint32_t count);
typedef tsz_item tsz_beam;
typedef struct tsz_beam_desc {
    uint32_t struct_size;
    tsz_beam_material material;
    float corner_radius;
    float max_deviation;
    float lift;
    float visible_range[2];
    float thickness;
    float phase;
    float tint[4];
} tsz_beam_desc;
void tsz_beam_desc_init(tsz_beam_desc *desc, size_t size);
tsz_status tsz_beam_create(tsz_scene *scene, const tsz_beam_desc *desc, tsz_beam *beam);
tsz_status tsz_beam_get_desc(tsz_scene *scene, tsz_beam beam, tsz_beam_desc *desc);
tsz_status tsz_beam_set_desc(tsz_scene *scene, tsz_beam beam, const tsz_beam_desc *desc);
tsz_status tsz_beam_get_path(tsz_scene *scene, tsz_beam beam, float *xyz, uint32_t capacity, uint32_t *count);
tsz_status tsz_beam_set_path(tsz_scene *scene, tsz_beam beam, const float *xyz, uint32_t count);
tsz_status tsz_beam_set_paths(tsz_scene *scene, const tsz_beam *beams, const uint32_t *point_counts, const float *xyz,
                              uint32_t count);
tsz_status tsz_beam_get_length(tsz_scene *scene, tsz_beam beam, double *length);
tsz_status tsz_beam_get_uv_repeats(tsz_scene *scene, tsz_beam beam, double *repeats);
typedef struct tsz_beam_frame {
    double position[3];
    double distance;
    float binormal[3];
    float normal[3];
    float side[3];
    float u;
} tsz_beam_frame;
tsz_status tsz_beam_get_frame(tsz_scene *scene, tsz_beam beam, double distance, tsz_beam_frame *frame);
tsz_status tsz_beam_get_centerline(tsz_scene *scene, tsz_beam beam, float max_turn, tsz_beam_frame *frames,
                                   uint32_t capacity, uint32_t *count);
typedef struct tsz_beam_mesh_desc {
    uint32_t struct_size;
    uint32_t sides;
    uint32_t segments;
    float radius;
    float max_turn;
} tsz_beam_mesh_desc;
typedef struct tsz_beam_vertex {
    float position[3];
    float normal[3];
    float binormal[3];
    float uv[2];
} tsz_beam_vertex;
void tsz_beam_mesh_desc_init(tsz_beam_mesh_desc *desc, size_t size);
tsz_status tsz_beam_get_mesh_vertices(tsz_scene *scene, tsz_beam beam, const tsz_beam_mesh_desc *desc,
                                      tsz_beam_vertex *vertices, uint32_t capacity, uint32_t *count);
tsz_status tsz_beam_get_mesh_indices(tsz_scene *scene, tsz_beam beam, const tsz_beam_mesh_desc *desc, uint32_t *indices,
                                     uint32_t capacity, uint32_t *count);
typedef tsz_status (*tsz_read_function)(void *user, const char *path, const void **data, uint64_t *size);
typedef void (*tsz_notify_function)(void *user, const char *path);
enum {
    TSZ_LOAD_KEEP_SETTINGS = 1,
};
typedef struct tsz_load_options {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t size;
    const void *data;
    const char *root;
    tsz_read_function read;
    tsz_notify_function notify;
    void *user;
    void *reserved;
} tsz_load_options;
void tsz_load_options_init(tsz_load_options *options, size_t size);
tsz_status tsz_scene_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_item *first);
tsz_status tsz_image_load(tsz_scene *scene, const char *path, const tsz_load_options *options, tsz_image *image);
tsz_status tsz_scene_save(tsz_scene *scene, const char *path);
tsz_status tsz_scene_get_text(tsz_scene *scene, const char *path, const char **text);
enum {
    TSZ_MAP_OBJECT_LIMIT = 1048576,
    TSZ_MAP_OBJECT_POINT_LIMIT = 1048576,
    TSZ_MAP_PROPERTY_LIMIT = 65536,
};
enum {
    TSZ_MAP_PART_WHOLE = 0,
    TSZ_MAP_PART_LAYER = 1,
    TSZ_MAP_PART_OBJECT = 2,
    TSZ_MAP_PART_TILE = 3,
    TSZ_MAP_PART_TERRAIN = 4,
};
tsz_status tsz_map_part_get_count(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t *count);
enum {
    TSZ_MAP_OBJECT_RECTANGLE = 0,
    TSZ_MAP_OBJECT_ELLIPSE = 1,
    TSZ_MAP_OBJECT_POINT = 2,
    TSZ_MAP_OBJECT_POLYGON = 3,
    TSZ_MAP_OBJECT_POLYLINE = 4,
    TSZ_MAP_OBJECT_TEXT = 5,
    TSZ_MAP_OBJECT_TILE = 6,
    TSZ_MAP_OBJECT_CAPSULE = 7,
};
typedef struct tsz_map_object {
    uint32_t struct_size;
    uint32_t type;
    uint32_t parent;
    uint32_t id;
    double position[2];
    float size[2];
    float anchor[2];
    float rotation;
    float opacity;
    uint32_t visible;
    uint32_t cell;
    uint32_t point_count;
    uint32_t reserved;
    const float *points;
    const char *name;
    const char *class_name;
    const char *text;
} tsz_map_object;
void tsz_map_object_init(tsz_map_object *object, size_t size);
tsz_status tsz_map_object_add(tsz_scene *scene, tsz_handle holder, const tsz_map_object *object, uint32_t *index);
tsz_status tsz_map_object_remove(tsz_scene *scene, tsz_handle holder, uint32_t index);
tsz_status tsz_map_object_get(tsz_scene *scene, tsz_handle holder, uint32_t index, tsz_map_object *object);
tsz_status tsz_map_object_set(tsz_scene *scene, tsz_handle holder, uint32_t index, const tsz_map_object *object);
tsz_status tsz_map_object_find(tsz_scene *scene, tsz_handle holder, const char *name, uint32_t *index);
enum {
    TSZ_MAP_PROPERTY_STRING = 0,
    TSZ_MAP_PROPERTY_FILE = 1,
    TSZ_MAP_PROPERTY_COLOR = 2,
    TSZ_MAP_PROPERTY_FLOAT = 3,
    TSZ_MAP_PROPERTY_INT = 4,
    TSZ_MAP_PROPERTY_BOOL = 5,
    TSZ_MAP_PROPERTY_OBJECT = 6,
};
typedef struct tsz_map_property {
    uint32_t struct_size;
    uint32_t type;
    double number;
    const char *name;
    const char *text;
} tsz_map_property;
void tsz_map_property_init(tsz_map_property *property, size_t size);
tsz_status tsz_map_property_set(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                const tsz_map_property *property);
tsz_status tsz_map_property_get(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char *name,
                                tsz_map_property *property);
tsz_status tsz_map_property_remove(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                   const char *name);
tsz_status tsz_map_property_list(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char **names,
                                 uint32_t capacity, uint32_t *count);
typedef tsz_handle tsz_tileset;
enum {
    TSZ_TILESET_TILE_LIMIT = 1048575,
    TSZ_TILESET_TERRAIN_LIMIT = 65535,
    TSZ_TILESET_TIMING_LIMIT = 1023,
    TSZ_TILE_SIZE_LIMIT = 32768,
    TSZ_TILE_FRAME_LIMIT = 4096,
    TSZ_TILE_JOIN_LIMIT = 1024,
    TSZ_TILE_SHEET_LIMIT = 1024,
};
typedef struct tsz_tileset_desc {
    uint32_t struct_size;
    uint32_t tile_size[2];
} tsz_tileset_desc;
void tsz_tileset_desc_init(tsz_tileset_desc *desc, size_t size);
tsz_status tsz_tileset_create(tsz_scene *scene, const tsz_tileset_desc *desc, tsz_tileset *tileset);
tsz_status tsz_tileset_get_desc(tsz_scene *scene, tsz_tileset tileset, tsz_tileset_desc *desc);
tsz_status tsz_tileset_set_desc(tsz_scene *scene, tsz_tileset tileset, const tsz_tileset_desc *desc);
tsz_status tsz_tileset_add_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain);
tsz_status tsz_tileset_find_terrain(tsz_scene *scene, tsz_tileset tileset, const char *name, uint32_t *terrain);
tsz_status tsz_tileset_get_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain, const char **name);
tsz_status tsz_tileset_set_terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain, const char *name);
enum {
    TSZ_TILE_LAYOUT_1X1 = 0,
    TSZ_TILE_LAYOUT_1X5 = 1,
    TSZ_TILE_LAYOUT_2X3 = 2,
    TSZ_TILE_LAYOUT_2X2 = 3,
    TSZ_TILE_LAYOUT_WATERFALL = 4,
    TSZ_TILE_LAYOUT_3X4 = 5,
    TSZ_TILE_LAYOUT_BLOB = 6,
    TSZ_TILE_LAYOUT_DUAL = 7,
};
enum {
    TSZ_TILE_EDGE_AUTOMATIC = 0,
    TSZ_TILE_EDGE_JOINED = 1,
    TSZ_TILE_EDGE_APART = 2,
};
typedef struct tsz_tile_frame {
    tsz_image image;
    uint32_t at[2];
    uint32_t size[2];
    float duration;
} tsz_tile_frame;
typedef struct tsz_tile {
    uint32_t struct_size;
    uint32_t layout;
    tsz_image image;
    uint32_t at[2];
    uint32_t size[2];
    uint32_t spacing;
    float draw_size[2];
    float offset[2];
    uint32_t terrain;
    uint32_t edge;
    uint32_t frame_count;
    uint32_t join_count;
    uint32_t sheet_count;
    uint32_t sheet_columns;
    const tsz_tile_frame *frames;
    const uint32_t *joins;
    const int32_t *sheet;
    const char *key;
} tsz_tile;
void tsz_tile_init(tsz_tile *tile, size_t size);
tsz_status tsz_tileset_add_tile(tsz_scene *scene, tsz_tileset tileset, const tsz_tile *tile, uint32_t *number);
tsz_status tsz_tileset_get_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, tsz_tile *tile);
tsz_status tsz_tileset_set_tile(tsz_scene *scene, tsz_tileset tileset, uint32_t number, const tsz_tile *tile);
tsz_status tsz_tileset_find_tile(tsz_scene *scene, tsz_tileset tileset, const char *key, uint32_t *number);
typedef tsz_item tsz_tilemap;
enum {
    TSZ_TILEMAP_SIDE_LIMIT = 65536,
    TSZ_TILEMAP_AREA_LIMIT = 67108864,
    TSZ_TILEMAP_CELL_LIMIT = 536870912,
    TSZ_TILEMAP_LAYER_LIMIT = 4096,
    TSZ_TILEMAP_VALUE_LIMIT = 65535,
};
enum {
    TSZ_TILEMAP_ORIENTATION_ORTHOGONAL = 0,
    TSZ_TILEMAP_ORIENTATION_ISOMETRIC = 1,
    TSZ_TILEMAP_ORIENTATION_STAGGERED = 2,
    TSZ_TILEMAP_ORIENTATION_HEXAGONAL = 3,
};
enum {
    TSZ_TILEMAP_STAGGER_ODD_ROWS = 0,
    TSZ_TILEMAP_STAGGER_EVEN_ROWS = 1,
    TSZ_TILEMAP_STAGGER_ODD_COLUMNS = 2,
    TSZ_TILEMAP_STAGGER_EVEN_COLUMNS = 3,
};
enum {
    TSZ_TILEMAP_CELL_ORDER_RIGHT_DOWN = 0,
    TSZ_TILEMAP_CELL_ORDER_RIGHT_UP = 1,
    TSZ_TILEMAP_CELL_ORDER_LEFT_DOWN = 2,
    TSZ_TILEMAP_CELL_ORDER_LEFT_UP = 3,
};
enum {
    TSZ_TILEMAP_FILTER_SHARP = 0,
    TSZ_TILEMAP_FILTER_NEAREST = 1,
    TSZ_TILEMAP_FILTER_SMOOTH = 2,
};
enum {
    TSZ_TILEMAP_DEPTH_NONE = 0,
    TSZ_TILEMAP_DEPTH_TEST = 1,
    TSZ_TILEMAP_DEPTH_WRITE = 2,
};
typedef struct tsz_tilemap_desc {
    uint32_t struct_size;
    tsz_tileset tileset;
    uint32_t size[2];
    int32_t first_cell[2];
    uint32_t cell_size[2];
    uint32_t orientation;
    uint32_t stagger;
    uint32_t hex_side;
    uint32_t cell_order;
    uint32_t filter;
    uint32_t depth;
    uint32_t parallax;
    float parallax_origin[2];
    float bounds[4];
} tsz_tilemap_desc;
void tsz_tilemap_desc_init(tsz_tilemap_desc *desc, size_t size);
tsz_status tsz_tilemap_create(tsz_scene *scene, const tsz_tilemap_desc *desc, tsz_tilemap *map);
tsz_status tsz_tilemap_get_desc(tsz_scene *scene, tsz_tilemap map, tsz_tilemap_desc *desc);
tsz_status tsz_tilemap_set_desc(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_desc *desc);
enum {
    TSZ_TILEMAP_LAYER_TILES = 0,
    TSZ_TILEMAP_LAYER_IMAGE = 1,
    TSZ_TILEMAP_LAYER_OBJECTS = 2,
    TSZ_TILEMAP_LAYER_NUMBERS = 3,
};
typedef struct tsz_tilemap_layer {
    uint32_t struct_size;
    uint32_t type;
    int32_t order;
    uint32_t visible;
    float opacity;
    float tint[4];
    float offset[2];
    float parallax[2];
    uint32_t terrain;
    tsz_image image;
    uint32_t repeat[2];
    uint32_t sort_objects;
    const char *name;
} tsz_tilemap_layer;
void tsz_tilemap_layer_init(tsz_tilemap_layer *layer, size_t size);
tsz_status tsz_tilemap_add_layer(tsz_scene *scene, tsz_tilemap map, const tsz_tilemap_layer *layer, uint32_t *index);
tsz_status tsz_tilemap_remove_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index);
tsz_status tsz_tilemap_get_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, tsz_tilemap_layer *layer);
tsz_status tsz_tilemap_set_layer(tsz_scene *scene, tsz_tilemap map, uint32_t index, const tsz_tilemap_layer *layer);
tsz_status tsz_tilemap_find_layer(tsz_scene *scene, tsz_tilemap map, const char *name, uint32_t *index);
typedef uint32_t tsz_cell;
enum {
    TSZ_CELL_TILE_MASK = 0xfffff,
    TSZ_CELL_FLIP_X = 0x100000,
    TSZ_CELL_FLIP_Y = 0x200000,
    TSZ_CELL_FLIP_DIAGONAL = 0x400000,
    TSZ_CELL_TURN_60 = 0x800000,
    TSZ_CELL_TURN_120 = 0x1000000,
    TSZ_CELL_SHAPE_SHIFT = 25,
    TSZ_CELL_SHAPE_MASK = 0x7e000000,
};
tsz_status tsz_tilemap_set_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                tsz_cell cell);
tsz_status tsz_tilemap_set_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, const tsz_cell *cells);
tsz_status tsz_tilemap_fill_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  uint32_t columns, uint32_t rows, tsz_cell cell);
tsz_status tsz_tilemap_get_cell(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                tsz_cell *cell);
tsz_status tsz_tilemap_get_cells(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                 uint32_t columns, uint32_t rows, tsz_cell *cells);
tsz_status tsz_tilemap_find_cell(tsz_scene *scene, tsz_tilemap map, const double *position, int32_t *column,
                                 int32_t *row);
tsz_status tsz_tilemap_get_cell_center(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row,
                                       double *position);
tsz_status tsz_tilemap_get_terrain(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row, uint32_t *terrain);
tsz_status tsz_tilemap_get_terrains(tsz_scene *scene, tsz_tilemap map, int32_t column, int32_t row, uint32_t columns,
                                    uint32_t rows, uint32_t *terrains);
tsz_status tsz_tilemap_get_terrains_at(tsz_scene *scene, tsz_tilemap map, const double *positions, uint32_t count,
                                       uint32_t *terrains);
tsz_status tsz_tilemap_load_sheet(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row,
                                  const char *path, const char *range, const tsz_load_options *options);
tsz_status tsz_tilemap_get_sheet_text(tsz_scene *scene, tsz_tilemap map, uint32_t layer, uint32_t column, uint32_t row,
                                      const char **text);
enum {
    TSZ_VIEW_FLIP_Y = 1,
    TSZ_VIEW_LINEAR = 2,
    TSZ_VIEW_DEPTH_ZERO_TO_ONE = 4,
    TSZ_VIEW_REVERSED_Z = 8,
    TSZ_VIEW_SAME_FRAME = 16,
    TSZ_VIEW_NO_RESTORE = 32,
    TSZ_VIEW_CLEAR_TEXTURES = 64,
    TSZ_VIEW_ALLOCATE_DEPTH = 128,
    TSZ_VIEW_DEPTH_ONLY = 256,
};
typedef struct tsz_view {
    uint32_t struct_size;
    uint32_t flags;
    double origin[3];
    double time;
    float view[16];
    float projection[16];
    int32_t viewport[4];
    int32_t first_order;
    int32_t last_order;
    uint32_t color_texture;
    uint32_t depth_texture;
    uint32_t hidden_kinds;
    uint32_t reserved;
} tsz_view;
void tsz_view_init(tsz_view *view, size_t size);
enum {
    TSZ_CAMERA_AUTOMATIC = 0,
    TSZ_CAMERA_2D = 1,
    TSZ_CAMERA_3D = 2,
};
typedef struct tsz_camera {
    uint32_t struct_size;
    uint32_t type;
    double center[2];
    double zoom;
    double eye[3];
    double target[3];
    double fov;
    double near_distance;
    double far_distance;
} tsz_camera;
void tsz_camera_init(tsz_camera *camera, size_t size);
tsz_status tsz_scene_get_camera(tsz_scene *scene, tsz_camera *camera);
tsz_status tsz_scene_set_camera(tsz_scene *scene, const tsz_camera *camera);
tsz_status tsz_scene_fit_camera(tsz_scene *scene, uint32_t width, uint32_t height, tsz_camera *camera);
tsz_status tsz_scene_aim_view(tsz_scene *scene, const tsz_camera *camera, tsz_view *view);
typedef struct tsz_renderer tsz_renderer;
typedef void *(*tsz_gl_loader_function)(const char *name);
typedef struct tsz_renderer_desc {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t memory_limit;
    tsz_gl_loader_function gl_loader;
    void *reserved_pointer;
} tsz_renderer_desc;
void tsz_renderer_desc_init(tsz_renderer_desc *desc, size_t size);
tsz_status tsz_renderer_create(tsz_scene *scene, const tsz_renderer_desc *desc, tsz_renderer **renderer);
void tsz_renderer_destroy(tsz_renderer *renderer);
tsz_status tsz_renderer_abandon(tsz_renderer *renderer);
const char *tsz_renderer_get_error(const tsz_renderer *renderer);
tsz_status tsz_renderer_draw(tsz_renderer *renderer, const tsz_view *view);
enum {
    TSZ_TEXTURE_PREMULTIPLIED = 1,
    TSZ_TEXTURE_LINEAR = 2,
    TSZ_TEXTURE_MIPMAPS = 4,
};
tsz_status tsz_renderer_bind_texture(tsz_renderer *renderer, tsz_image image, uint32_t texture, uint32_t flags);
typedef struct tsz_renderer_stats {
    uint32_t struct_size;
    uint32_t draw_calls;
    uint64_t triangles;
    uint64_t uploaded_bytes;
    uint64_t gpu_bytes;
    uint64_t cpu_bytes;
} tsz_renderer_stats;
tsz_status tsz_renderer_get_stats(tsz_renderer *renderer, tsz_renderer_stats *stats);
typedef tsz_item tsz_shape;
typedef tsz_handle tsz_shape_design;
enum {
    TSZ_SHAPE_LAYER_LIMIT = 16,
    TSZ_SHAPE_ART_LIMIT = 64,
    TSZ_SHAPE_VARIANT_LIMIT = 255,
    TSZ_SHAPE_COORDINATE_LIMIT = 1000000000,
    TSZ_SHAPE_NODE_LIMIT = 500000,
    TSZ_SHAPE_OUTLINE_LIMIT = 50000,
    TSZ_SHAPE_POINT_LIMIT = 1000000,
    TSZ_SHAPE_CROSSING_LIMIT = 100000,
    TSZ_SHAPE_PROP_LIMIT = 100000,
};
enum {
    TSZ_SHAPE_FILTER_SMOOTH = 0,
    TSZ_SHAPE_FILTER_NEAREST = 1,
};
typedef struct tsz_shape_design_desc {
    uint32_t struct_size;
    uint32_t filter;
    uint32_t depth_test;
    uint32_t depth_write;
} tsz_shape_design_desc;
enum {
    TSZ_SHAPE_ANCHOR_WORLD = 0,
    TSZ_SHAPE_ANCHOR_SHAPE = 1,
};
typedef struct tsz_shape_layer {
    uint32_t struct_size;
    int32_t order;
    float top;
    float bottom;
    float side;
    float softness;
    float fill[4];
    tsz_image image;
    uint32_t anchor;
    float image_width;
} tsz_shape_layer;
typedef struct tsz_shape_edge {
    uint32_t struct_size;
    uint32_t layer;
    tsz_image image;
    uint32_t region[4];
    float color[4];
    float width;
    float outside;
    float angles[2];
    float blend;
    uint32_t variant;
    uint32_t behind;
} tsz_shape_edge;
enum {
    TSZ_SHAPE_CORNER_ANY = 0,
    TSZ_SHAPE_CORNER_OUTER = 1,
    TSZ_SHAPE_CORNER_INNER = 2,
    TSZ_SHAPE_CORNER_END = 3,
};
typedef struct tsz_shape_corner {
    uint32_t struct_size;
    uint32_t layer;
    tsz_image image;
    uint32_t region[4];
    float color[4];
    float width;
    float pivot[2];
    float angles[2];
    float least_turn;
    uint32_t type;
    uint32_t variant;
    uint32_t upright;
} tsz_shape_corner;
typedef struct tsz_shape_detail {
    uint32_t struct_size;
    tsz_image image;
    uint32_t region[4];
    float color[4];
    float width;
    float pivot[2];
    float density;
    float margin;
    float patch_size;
    float size_variation;
    float rotation_variation;
    uint32_t mirror;
} tsz_shape_detail;
void tsz_shape_design_desc_init(tsz_shape_design_desc *desc, size_t size);
void tsz_shape_layer_init(tsz_shape_layer *layer, size_t size);
void tsz_shape_edge_init(tsz_shape_edge *edge, size_t size);
void tsz_shape_corner_init(tsz_shape_corner *corner, size_t size);
void tsz_shape_detail_init(tsz_shape_detail *detail, size_t size);
tsz_status tsz_shape_design_create(tsz_scene *scene, const tsz_shape_design_desc *desc, tsz_shape_design *design);
tsz_status tsz_shape_design_load(tsz_scene *scene, const char *path, const tsz_load_options *options,
                                 tsz_shape_design *design);
tsz_status tsz_shape_design_get_desc(tsz_scene *scene, tsz_shape_design design, tsz_shape_design_desc *desc);
tsz_status tsz_shape_design_set_desc(tsz_scene *scene, tsz_shape_design design, const tsz_shape_design_desc *desc);
tsz_status tsz_shape_design_get_layers(tsz_scene *scene, tsz_shape_design design, tsz_shape_layer *layers,
                                       uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_design_set_layers(tsz_scene *scene, tsz_shape_design design, const tsz_shape_layer *layers,
                                       uint32_t count);
tsz_status tsz_shape_design_get_edges(tsz_scene *scene, tsz_shape_design design, tsz_shape_edge *edges,
                                      uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_design_set_edges(tsz_scene *scene, tsz_shape_design design, const tsz_shape_edge *edges,
                                      uint32_t count);
tsz_status tsz_shape_design_get_corners(tsz_scene *scene, tsz_shape_design design, tsz_shape_corner *corners,
                                        uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_design_set_corners(tsz_scene *scene, tsz_shape_design design, const tsz_shape_corner *corners,
                                        uint32_t count);
tsz_status tsz_shape_design_get_details(tsz_scene *scene, tsz_shape_design design, tsz_shape_detail *details,
                                        uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_design_set_details(tsz_scene *scene, tsz_shape_design design, const tsz_shape_detail *details,
                                        uint32_t count);
tsz_status tsz_shape_design_replace(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement);
typedef struct tsz_shape_desc {
    uint32_t struct_size;
    tsz_shape_design design;
    float tolerance;
    uint32_t seed;
    float detail_density;
} tsz_shape_desc;
void tsz_shape_desc_init(tsz_shape_desc *desc, size_t size);
tsz_status tsz_shape_create(tsz_scene *scene, const tsz_shape_desc *desc, tsz_shape *shape);
tsz_status tsz_shape_get_desc(tsz_scene *scene, tsz_shape shape, tsz_shape_desc *desc);
tsz_status tsz_shape_set_desc(tsz_scene *scene, tsz_shape shape, const tsz_shape_desc *desc);
enum {
    TSZ_SHAPE_NODE_BROKEN = 0,
    TSZ_SHAPE_NODE_LINEAR = 1,
    TSZ_SHAPE_NODE_SMOOTH = 2,
    TSZ_SHAPE_NODE_AUTOMATIC = 3,
};
typedef struct tsz_shape_node {
    float at[2];
    float handle_in[2];
    float handle_out[2];
    uint32_t type;
    uint32_t variant;
} tsz_shape_node;
typedef struct tsz_shape_outline {
    uint32_t count;
    uint32_t open;
} tsz_shape_outline;
tsz_status tsz_shape_set_outlines(tsz_scene *scene, tsz_shape shape, const tsz_shape_node *nodes, uint32_t node_count,
                                  const tsz_shape_outline *outlines, uint32_t outline_count);
tsz_status tsz_shape_get_outlines(tsz_scene *scene, tsz_shape shape, tsz_shape_outline *outlines, uint32_t capacity,
                                  uint32_t *count);
tsz_status tsz_shape_get_nodes(tsz_scene *scene, tsz_shape shape, tsz_shape_node *nodes, uint32_t capacity,
                               uint32_t *count);
tsz_status tsz_shape_get_node(tsz_scene *scene, tsz_shape shape, uint32_t index, tsz_shape_node *node);
tsz_status tsz_shape_set_node(tsz_scene *scene, tsz_shape shape, uint32_t index, const tsz_shape_node *node);
typedef struct tsz_shape_prop {
    float at[2];
    float scale;
    float rotation;
    uint32_t detail;
} tsz_shape_prop;
tsz_status tsz_shape_set_props(tsz_scene *scene, tsz_shape shape, const tsz_shape_prop *props, uint32_t count);
tsz_status tsz_shape_get_props(tsz_scene *scene, tsz_shape shape, tsz_shape_prop *props, uint32_t capacity,
                               uint32_t *count);
enum {
    TSZ_SHAPE_COLLIDER = -1,
};
tsz_status tsz_shape_get_layer_count(tsz_scene *scene, tsz_shape shape, uint32_t *count);
tsz_status tsz_shape_get_area(tsz_scene *scene, tsz_shape shape, int32_t layer, double *area);
tsz_status tsz_shape_get_points(tsz_scene *scene, tsz_shape shape, int32_t layer, double *xyz, uint32_t capacity,
                                uint32_t *count);
tsz_status tsz_shape_get_contours(tsz_scene *scene, tsz_shape shape, int32_t layer, tsz_shape_outline *contours,
                                  uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_get_triangles(tsz_scene *scene, tsz_shape shape, int32_t layer, uint32_t *indices,
                                   uint32_t capacity, uint32_t *count);
tsz_status tsz_shape_test_points(tsz_scene *scene, tsz_shape shape, int32_t layer, const double *xyz, uint32_t count,
                                 uint32_t *inside);
tsz_status tsz_shape_get_crossings(tsz_scene *scene, tsz_shape shape, double *xyz, uint32_t capacity, uint32_t *count);
typedef tsz_item tsz_terrain;
enum {
    TSZ_TERRAIN_OCTAVE_LIMIT = 24,
    TSZ_TERRAIN_RESOLUTION_LIMIT = 1024,
    TSZ_TERRAIN_LAYER_LIMIT = 8,
    TSZ_TERRAIN_PLAYER_LIMIT = 64,
};
typedef struct tsz_terrain_desc {
    uint32_t struct_size;
    uint32_t seed;
    double height;
    double wavelength;
    double gain;
    double lacunarity;
    double plains;
    double peaks;
    uint32_t octaves;
    uint32_t resolution;
    double chunk_size;
    double view_distance;
    uint32_t threaded;
    float time_budget;
    float pixel_error;
    float detail_distance;
    float sun_direction[3];
    float sun_color[4];
    float sky_color[4];
    float shadows;
    float haze;
    float fog_start;
    float fog_color[4];
    float patchiness;
    uint32_t overlay;
} tsz_terrain_desc;
void tsz_terrain_desc_init(tsz_terrain_desc *desc, size_t size);
tsz_status tsz_terrain_create(tsz_scene *scene, const tsz_terrain_desc *desc, tsz_terrain *terrain);
tsz_status tsz_terrain_get_desc(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_desc *desc);
tsz_status tsz_terrain_set_desc(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_desc *desc);
typedef struct tsz_terrain_layer {
    uint32_t struct_size;
    tsz_image image;
    float color[4];
    float image_size;
    float grain;
    float heights[2];
    float height_blend;
    float slopes[2];
    float slope_blend;
} tsz_terrain_layer;
void tsz_terrain_layer_init(tsz_terrain_layer *layer, size_t size);
tsz_status tsz_terrain_set_layers(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_layer *layers,
                                  uint32_t count);
tsz_status tsz_terrain_get_layers(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_layer *layers, uint32_t capacity,
                                  uint32_t *count);
tsz_status tsz_terrain_update(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count);
tsz_status tsz_terrain_wait(tsz_scene *scene, tsz_terrain terrain, double seconds, uint32_t *missing);
tsz_status tsz_terrain_list_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks, uint32_t capacity,
                                   uint32_t *count);
enum {
    TSZ_TERRAIN_EVENT_NONE = 0,
    TSZ_TERRAIN_EVENT_PLAYER_ENTERED = 1,
    TSZ_TERRAIN_EVENT_CHUNK_APPEARED = 2,
    TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY = 3,
};
typedef struct tsz_terrain_event {
    uint32_t struct_size;
    uint32_t type;
    int64_t chunk[2];
    uint32_t player;
    uint32_t reserved;
} tsz_terrain_event;
tsz_status tsz_terrain_poll_event(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_event *event);
tsz_status tsz_terrain_get_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                         float *heights, uint32_t capacity, uint32_t *count);
tsz_status tsz_terrain_set_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                         const float *heights, uint32_t count);
tsz_status tsz_terrain_list_supplied_chunks(tsz_scene *scene, tsz_terrain terrain, int64_t *chunks, uint32_t capacity,
                                            uint32_t *count);
tsz_status tsz_terrain_find_chunk(tsz_scene *scene, tsz_terrain terrain, double x, double z, int64_t *chunk);
tsz_status tsz_terrain_get_height(tsz_scene *scene, tsz_terrain terrain, double x, double z, double *height,
                                  double *normal);
tsz_status tsz_terrain_get_heights(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t count,
                                   double *heights, double *normals);
typedef struct tsz_terrain_hit {
    uint32_t struct_size;
    uint32_t found;
    double distance;
    double position[3];
    double normal[3];
} tsz_terrain_hit;
tsz_status tsz_terrain_cast_ray(tsz_scene *scene, tsz_terrain terrain, const double *origin, const double *direction,
                                double max_distance, tsz_terrain_hit *hit);
tsz_status tsz_terrain_drape(tsz_scene *scene, tsz_terrain terrain, const double *xz, uint32_t point_count, double lift,
                             double tolerance, const double *origin, float *xyz, uint32_t capacity, uint32_t *count);
typedef struct tsz_terrain_scatter_desc {
    uint32_t struct_size;
    uint32_t seed;
    double spacing;
    float chance;
    float jitter;
    float heights[2];
    float slopes[2];
} tsz_terrain_scatter_desc;
void tsz_terrain_scatter_desc_init(tsz_terrain_scatter_desc *desc, size_t size);
typedef struct tsz_terrain_point {
    uint64_t id;
    double position[3];
    double normal[3];
    double random;
} tsz_terrain_point;
tsz_status tsz_terrain_scatter(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                               const tsz_terrain_scatter_desc *desc, tsz_terrain_point *points, uint32_t capacity,
                               uint32_t *count);
