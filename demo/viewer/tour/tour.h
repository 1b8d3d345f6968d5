// The showcase: scenes that come with the viewer, each with a little game logic. A show is a function of the clock and
// of the scene as it stands, so it can be paused, scrubbed and edited. It does without whatever it does not find.
#ifndef VIEWER_TOUR_TOUR_H
#define VIEWER_TOUR_TOUR_H

#include <stdbool.h>

#include <tsuzura.h>

#include "viewer/support.h"
#include "viewer/tour/route.h"

typedef struct show {
    const struct tour_stop *stop;
    bool user_steers;  // The user has moved the camera, so the show leaves it alone.
    bool user_designs; // The user has chosen a design, which stays.
    bool user_routes;  // The user has edited the path of a beam, which stays.
} show;

typedef struct tour_stop {
    const char *name;
    const char *scene; // The name of its file.
    const char *title;
    const char *caption;
    void (*play)(const show *show, tsz_scene *scene, tsz_camera *camera, double time); // May be null.
    bool on_foot;
} tour_stop;

#define WALKING_EYE_HEIGHT 1.8
enum { TOUR_STOP_COUNT = 6 };
extern const tour_stop tour_stops[TOUR_STOP_COUNT];

// Null for an unknown name. A null name gives the first stop.
const tour_stop *tour_find(const char *name);
void tour_scene_path(const tour_stop *stop, char path[PATH_SIZE]);

// The scenes are laid out for a window of the default size. In another, their zoom is multiplied by this.
double tour_zoom(double width, double height);

// Does nothing for a null show, or one without a stop.
void show_play(const show *show, tsz_scene *scene, tsz_camera *camera, double time);

void play_tactics(const show *show, tsz_scene *scene, tsz_camera *camera, double time);
void play_blade(const show *show, tsz_scene *scene, tsz_camera *camera, double time);
void play_night(const show *show, tsz_scene *scene, tsz_camera *camera, double time);
void play_designs(const show *show, tsz_scene *scene, tsz_camera *camera, double time);
void play_walk(const show *show, tsz_scene *scene, tsz_camera *camera, double time);

// The game logic of the tactics scene. `units` gets where the knight and the mage are, in cells.
void play_patrols(const show *show, tsz_scene *scene, const cost_grid *grid, double time, vector units[2]);

#endif
