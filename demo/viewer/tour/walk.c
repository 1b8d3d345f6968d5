// The terrain scene: the camera follows a walker over the hills, and a beam is draped to a companion who keeps ahead.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/tour.h"
#include "viewer/vector.h"

static const double strolling_speed = 5;
static const double stroll_radius = 700; // The stroll bends to the right, along the valley.
static const double gaze_distance = 45;
static const double walker_ahead = 23;
static const double companion_ahead = 46;
static const double companion_sway = 24;
static const double beam_bend = 3;
static const double beam_lift = 1.5;
static const double beam_tolerance = 0.15;

enum { BEAM_POINTS = 7 };

typedef struct walk {
    tsz_scene *scene;
    tsz_terrain land;
    vector ahead; // Level.
} walk;

static vector level_gaze(const tsz_camera *camera)
{
    return vector_unit((vector){camera->target[0] - camera->eye[0], 0, camera->target[2] - camera->eye[2]});
}

static vector offset(const walk *walk, vector from, double ahead, double right)
{
    return vector_step(vector_step(from, walk->ahead, ahead), (vector){-walk->ahead.z, 0, walk->ahead.x}, right);
}

// The height of the ground, averaged over `reach` before and behind, so that the camera does not bob over each stone.
static double ground_height(const walk *walk, vector at, double reach)
{
    enum { SAMPLES_EACH_WAY = 4 };
    double sum = 0;
    for (int i = -SAMPLES_EACH_WAY; i <= SAMPLES_EACH_WAY; i++) {
        vector sample = offset(walk, at, reach * i / SAMPLES_EACH_WAY, 0);
        double height = 0;
        tsz_terrain_get_height(walk->scene, walk->land, sample.x, sample.z, &height, NULL);
        sum += height;
    }
    return sum / (2 * SAMPLES_EACH_WAY + 1);
}

// Sets out from the scene's own camera.
static void stroll(walk *walk, const tsz_camera *start, double time, tsz_camera *camera)
{
    double turn = strolling_speed * time / stroll_radius;
    walk->ahead = level_gaze(start);
    vector eye = offset(walk, vector_of(start->eye), stroll_radius * sin(turn), stroll_radius * (1 - cos(turn)));
    walk->ahead = offset(walk, (vector){0}, cos(turn), sin(turn));
    vector target = offset(walk, eye, gaze_distance, 0);
    eye.y = ground_height(walk, eye, 4) + WALKING_EYE_HEIGHT;
    target.y = ground_height(walk, target, gaze_distance) + WALKING_EYE_HEIGHT;
    vector_store(eye, camera->eye);
    vector_store(target, camera->target);
}

static void stand(const walk *walk, const char *name, vector at)
{
    tsz_sprite figure = find_object(walk->scene, TSZ_KIND_SPRITE, name);
    tsz_scene_move_sprites(walk->scene, &figure, (double[3]){at.x, ground_height(walk, at, 0), at.z}, 1);
}

static void drape(const walk *walk, tsz_beam link, vector from, vector to, double time)
{
    double xz[BEAM_POINTS][2];
    for (int i = 0; i < BEAM_POINTS; i++) {
        double share = (double)i / (BEAM_POINTS - 1);
        double bend = beam_bend * sin(PI * share) * sin(2 * PI * share - time / 3);
        vector at = offset(walk, vector_mix(from, to, share), 0, bend);
        xz[i][0] = at.x;
        xz[i][1] = at.z;
    }
    // The beam's position goes along, so that its floats stay small however far the walk.
    tsz_placement placement = placement_of(walk->scene, link);
    vector_store((vector){round(from.x), 0, round(from.z)}, placement.position);
    uint32_t count = 0;
    float *xyz = NULL;
    tsz_status status = TSZ_OK;
    for (int pass = 0; pass < 2 && status == TSZ_OK; pass++) { // The first counts the points.
        xyz = pass ? allocate(count, 3 * sizeof *xyz) : NULL;
        status = tsz_terrain_drape(walk->scene, walk->land, xz[0], BEAM_POINTS, beam_lift, beam_tolerance,
                                   placement.position, xyz, count, &count);
    }
    if (status == TSZ_OK) {
        tsz_item_set_placement(walk->scene, link, &placement);
        tsz_beam_set_path(walk->scene, link, xyz, count);
    }
    free(xyz);
}

void play_walk(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    walk walk = {.scene = scene, .land = find_object(scene, TSZ_KIND_TERRAIN, "land"), .ahead = level_gaze(camera)};
    tsz_camera start = camera_of(scene);
    if (!walk.land || start.type != TSZ_CAMERA_3D || camera->type != TSZ_CAMERA_3D) {
        return;
    }
    if (!show->user_steers) {
        stroll(&walk, &start, time, camera);
    }
    if (!show->user_routes) {
        vector walker = offset(&walk, vector_of(camera->eye), walker_ahead, -walker_ahead / 4);
        vector companion =
            offset(&walk, vector_of(camera->eye), companion_ahead, companion_sway * (0.5 + 0.5 * cos(time / 5)));
        stand(&walk, "walker", walker);
        stand(&walk, "companion", companion);
        drape(&walk, find_object(scene, TSZ_KIND_BEAM, "link"), offset(&walk, walker, 0.5, 1),
              offset(&walk, companion, 0, -1.5), time);
    }
}
