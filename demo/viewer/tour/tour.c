#include "viewer/tour/tour.h"

#include <stdio.h>
#include <string.h>

#include "viewer/options.h"
#include "viewer/paths.h"

const tour_stop tour_stops[TOUR_STOP_COUNT] = {
    {"tactics", "tactics", "Tactics",
     "The beam is routed each frame by the terrain map's movement costs. Click the map and paint in its way.",
     play_tactics, false},
    {"beams", "beams", "Beams",
     "Helices, meshes and a trail on polylines. Drag a point, or click a beam to tune its look.", play_blade, false},
    {"shapes", "shapes", "Shapes", "One level in three designs. Click the land and drag its nodes.", play_designs,
     false},
    {"terrain", "terrain", "Terrain",
     "Endless land from a seed. Walk with W, A, S and D, drag to look, and press G to fly.", play_walk, true},
    {"combined", "combined", "Combined", "Terrain, a tile map, a shape, sprites and beams in one place. Drag to orbit.",
     NULL, false},
    {"night", "tactics", "Night",
     "Shaders light the stage and dissolve the beam. The fog of war is a tint for each cell.", play_night, false},
};

const tour_stop *tour_find(const char *name)
{
    for (size_t i = 0; i < TOUR_STOP_COUNT; i++) {
        if (!name || strcmp(name, tour_stops[i].name) == 0) {
            return &tour_stops[i];
        }
    }
    return NULL;
}

void tour_scene_path(const tour_stop *stop, char path[PATH_SIZE])
{
    char relative[PATH_SIZE];
    snprintf(relative, sizeof relative, "scenes/%s.json", stop->scene);
    shipped_path(relative, path);
}

double tour_zoom(double width, double height)
{
    return fmin(width / DEFAULT_WIDTH, height / DEFAULT_HEIGHT);
}

void show_play(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    if (show && show->stop && show->stop->play) {
        show->stop->play(show, scene, camera, time);
    }
}
