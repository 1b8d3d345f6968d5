// Sprites, and those on the corners of a path.
#include "shape/model/mesher.h"

#include "shape/model/clip.h"

xy sprite_corner(const design_data *design, const sprite *of, int corner)
{
    double height = fabs(of->width) * design->pictures[of->picture].proportion;
    xy at = xy_advance(of->at, xy_right(of->up), ((corner & 1 ? 1.0 : 0.0) - of->pivot[0]) * of->width);
    return xy_advance(at, of->up, (of->pivot[1] - (corner & 2 ? 1.0 : 0.0)) * height);
}

tsz_status mesh_sprite(mesher *mesh, mesh_stage stage, const sprite *added)
{
    uint32_array *indices;
    TRY(mesher_part(mesh, stage, added->picture, added->picture, &indices));
    TRY(mesher_reserve(mesh, 4));
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int corner = 0; corner < 4; corner++) {
        shape_vertex *vertex = mesher_next_vertex(mesh, sprite_corner(mesh->design, added, corner));
        vertex->as.uv[0][0] = corner & 1 ? 1 : 0;
        vertex->as.uv[0][1] = corner & 2 ? 1 : 0;
        vertex->pictures[0] = (uint8_t)added->picture;
        vertex->fades = added->scattered;
    }
    return mesher_join_pairs(mesh, indices, first, first + 2);
}

typedef struct rim_corner {
    xy at;
    xy outward;
    double degrees; // of the turn
    uint32_t type;
    uint32_t variant;
} rim_corner;

// Whether a point turns by less than any corner's `least_turn` can ask for. Most do.
static bool is_gentle(rim_path path, uint32_t index)
{
    const double tangent_of_14_degrees = 0.25;
    const contour_point *point = &path.points[index];
    xy in = xy_subtract(point->at, path.points[ring_previous(index, path.count)].at);
    xy out = xy_subtract(path.points[ring_next(index, path.count)].at, point->at);
    return (path.closed || (index > 0 && index + 1 < path.count)) && point->rounded_turn == 0 &&
           fabs(xy_cross(in, out)) < tangent_of_14_degrees * xy_dot(in, out);
}

static rim_corner corner_at(rim_path path, uint32_t index)
{
    const contour_point *point = &path.points[index];
    xy in = xy_unit(xy_subtract(point->at, path.points[ring_previous(index, path.count)].at));
    xy out = xy_unit(xy_subtract(path.points[ring_next(index, path.count)].at, point->at));
    rim_corner corner = {.at = point->at, .variant = point->own_variant};
    if (!path.closed && (index == 0 || index + 1 == path.count)) {
        corner.outward = index ? in : xy_scale(out, -1);
        corner.degrees = 180;
        corner.type = TSZ_SHAPE_CORNER_END;
        return corner;
    }
    // A path runs against its rim, so its outer corners turn right.
    double turn = point->rounded_turn != 0 ? point->rounded_turn : -xy_turn(in, out);
    xy sum = xy_add(in, out);
    corner.outward = xy_length(sum) > 0 ? xy_left(xy_unit(sum)) : in;
    corner.degrees = fabs(turn) / RADIANS_PER_DEGREE;
    corner.type = turn > 0 ? TSZ_SHAPE_CORNER_OUTER : TSZ_SHAPE_CORNER_INNER;
    return corner;
}

static const tsz_shape_corner *choose_corner(const mesher *mesh, const rim_corner *corner)
{
    const double rounding = 1e-3;
    const tsz_shape_corner *all = design_items(mesh->design, DESIGN_CORNERS);
    const tsz_shape_corner *fallback = NULL;
    for (const tsz_shape_corner *art = all; art < all + mesh->design->counts[DESIGN_CORNERS]; art++) {
        if (art->layer == mesh->layer && corner->degrees + rounding >= art->least_turn &&
            (art->type == TSZ_SHAPE_CORNER_ANY || art->type == corner->type) &&
            design_angles_hold(art->angles, atan2(corner->outward.y, corner->outward.x) / RADIANS_PER_DEGREE)) {
            if (art->variant == corner->variant) {
                return art;
            }
            fallback = !fallback && art->variant == 0 ? art : fallback;
        }
    }
    return fallback;
}

// A junction is no corner, and neither is the short step that fills its wedge.
static bool is_at_junction(const mesher *mesh, rim_path path, uint32_t index)
{
    const road *facts = path.closed ? NULL : &mesh->geometry->roads.roads.items[path.road];
    return facts && ((facts->joined[0] && index < 2) || (facts->joined[1] && index + 2 >= path.count));
}

tsz_status mesh_corners(mesher *mesh, rim_path path)
{
    const tsz_shape_corner *all = design_items(mesh->design, DESIGN_CORNERS);
    for (uint32_t i = 0; mesh->design->counts[DESIGN_CORNERS] && i < path.count; i++) {
        if (is_gentle(path, i) || path.points[i].source == POINT_CUT || !box_holds(mesh->clip, path.points[i].at) ||
            is_at_junction(mesh, path, i)) {
            continue;
        }
        rim_corner corner = corner_at(path, i);
        const tsz_shape_corner *art = choose_corner(mesh, &corner);
        if (art) {
            uint32_t picture = mesh->design->first_picture[DESIGN_CORNERS] + (uint32_t)(art - all);
            sprite added = {corner.at, art->upright ? (xy){0, 1} : corner.outward, art->width, art->pivot, picture,
                            false};
            TRY(mesh_sprite(mesh, STAGE_CORNERS, &added));
        }
    }
    return TSZ_OK;
}
