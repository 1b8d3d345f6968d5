// The tint of the cell under a pixel: see plugin/tilemap/draw/tint_texture.c. Grid coordinates count cells from the
// texture's first.
uniform sampler2D cell_tints; // premultiplied
uniform bool smooth_tints;
uniform vec3 tint_window;  // the texels in use, and the texels for each cell
uniform vec4 tinted_cells; // the corners of the box outside which nothing is drawn
// Whether the map is staggered, the axis that counts its lines, the parity of the shifted ones, and their overlap.
uniform vec4 stagger;

vec4 read_tint(vec2 grid)
{
    vec2 place = clamp(grid * tint_window.z, vec2(0.5), tint_window.xy - 0.5);
    return textureLod(cell_tints, place / vec2(textureSize(cell_tints, 0)), 0.0);
}

// Between the grid and coordinates whose y counts the lines, either way.
vec2 by_lines(vec2 place)
{
    return stagger.y == 0.0 ? place.yx : place;
}

float line_shift(float line)
{
    return mod(line, 2.0) == stagger.z ? 0.5 : 0.0;
}

// The middle of the cell that holds a place, as lattice_find_cell finds it.
vec2 staggered_cell(vec2 place)
{
    float line = floor(place.y);
    float along = place.x - line_shift(line);
    line -= place.y - line >= stagger.w * abs(2.0 * fract(along) - 1.0) ? 0.0 : 1.0;
    return by_lines(vec2(floor(place.x - line_shift(line)), line) + 0.5);
}

vec4 read_line(vec2 place, float line)
{
    return read_tint(by_lines(vec2(place.x - line_shift(line), line + 0.5)));
}

vec4 cell_tint(vec2 grid, vec2 cells_per_pixel)
{
    vec2 inside = grid;
    vec2 place = smooth_tints ? grid : sharpen(grid, max(1.0 / max(cells_per_pixel, 1e-6), 1.0));
    vec4 found = vec4(0.0);
    if (stagger.x != 0.0) {
        inside = staggered_cell(by_lines(grid));
        place = inside;
    }
    if (stagger.x != 0.0 && smooth_tints) {
        place = by_lines(grid);
        float lines = place.y - 0.5 - 0.5 * stagger.w;
        found = mix(read_line(place, floor(lines)), read_line(place, floor(lines) + 1.0), fract(lines));
    } else {
        found = read_tint(place);
    }
    vec2 within = step(tinted_cells.xy - 1e-3, inside) * step(inside, tinted_cells.zw + 1e-3);
    return found * (within.x * within.y);
}
