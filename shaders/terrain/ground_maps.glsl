// A chunk's climate, paint and holes. plugin/terrain/draw/ground_maps.h says how they lie in their texture.

uniform sampler2DArray ground_maps;
uniform ivec4 map_columns; // along a layer: slots of the atlas, climate tiles and pages; and then the first page's layer
uniform float climate_cells;
uniform float map_texel_size;

struct map_entry {
    vec2 climate;
    int page; // or -1
};

// The column, row and layer of the nth square.
ivec3 find_square(int number, int columns)
{
    int row = number / columns;
    return ivec3(number - row * columns, row % columns, row / columns);
}

map_entry read_map_entry()
{
    ivec3 slot = ivec3(atlas_slot());
    vec3 tile = vec3(find_square(slot.x + map_columns.x * (slot.y + map_columns.x * slot.z), map_columns.y));
    vec2 within = clamp(in_chunk.xz * chunks_per_cell, 0.0, 1.0) * climate_cells;
    vec4 texel = textureLod(ground_maps, vec3((tile.xy * (climate_cells + 1.0) + within + 0.5) * map_texel_size, tile.z), 0.0);
    ivec2 bytes = ivec2(255.0 * texel.zw + 0.5);
    return map_entry(texel.xy, bytes.x + 256 * bytes.y - 1);
}

// Its first texel.
ivec3 find_page(int page)
{
    return find_square(page, map_columns.z) * ivec3(resolution + 1, resolution + 1, 3) + ivec3(0, 0, map_columns.w);
}

// The weights of the eight layers.
mat2x4 read_paint(int page)
{
    vec3 corner = vec3(find_page(page));
    vec2 at = (corner.xy + clamp(in_chunk.xz, 0.0, float(resolution)) + 0.5) * map_texel_size;
    return mat2x4(textureLod(ground_maps, vec3(at, corner.z), 0.0), textureLod(ground_maps, vec3(at, corner.z + 1.0), 0.0));
}

void cut_holes()
{
    if (HOLES) {
        int page = read_map_entry().page;
        ivec3 cell = ivec3(clamp(floor(in_chunk.xz), 0.0, float(resolution - 1)), 2);
        if (page >= 0 && texelFetch(ground_maps, find_page(page) + cell, 0).x > 0.5) {
            discard;
        }
    }
}
