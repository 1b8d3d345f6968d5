// The terrain scene: the camera walks along a trail, with a beam draped over the ground ahead, and then flies back.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/tour.h"
#include "viewer/vector.h"

static const double walking_speed = 5;
static const double gaze_distance = 40;
static const double gaze_follows_ground = 0.6;
static const double flight_seconds = 50;
static const double flight_height = 190;
static const double flight_dip = 0.24; // Of the gaze, as a slope.
static const double flight_turn = 0.3; // Of the gaze to the right, likewise.
static const double beam_ahead = 9;
static const double beam_length = 30;
static const double beam_lift = 0.12;
static const double beam_tolerance = 0.04;

enum { BEAM_POINTS = 12 };

typedef struct walk {
    tsz_scene *scene;
    tsz_terrain land;
    tsz_beam trail;
    double length; // That is walked. The trail goes on as far as the gaze.
} walk;

static vector on_trail(const walk *walk, double distance)
{
    tsz_beam_frame frame = {.distance = 0};
    tsz_beam_get_frame(walk->scene, walk->trail, distance, &frame);
    vector at = vector_of(frame.position);
    tsz_terrain_get_height(walk->scene, walk->land, at.x, at.z, &at.y, NULL);
    at.y = isnan(at.y) ? 0 : at.y;
    return at;
}

// Averaged over `reach` before and behind, so that the camera does not bob over each stone.
static vector smoothly_on_trail(const walk *walk, double distance, double reach)
{
    enum { SAMPLES_EACH_WAY = 4, SAMPLES = 2 * SAMPLES_EACH_WAY + 1 };
    vector mean = {0, WALKING_EYE_HEIGHT, 0};
    for (int i = -SAMPLES_EACH_WAY; i <= SAMPLES_EACH_WAY; i++) {
        mean = vector_step(mean, on_trail(walk, distance + reach * i / SAMPLES_EACH_WAY), 1.0 / SAMPLES);
    }
    return mean;
}

typedef struct pose {
    vector eye;
    vector gaze; // A unit vector.
} pose;

static pose walking_pose(const walk *walk, double distance)
{
    vector eye = smoothly_on_trail(walk, distance, 3);
    vector gaze = vector_step(smoothly_on_trail(walk, distance + gaze_distance / 2, gaze_distance / 2), eye, -1);
    gaze.y *= gaze_follows_ground;
    return (pose){eye, vector_unit(gaze)};
}

static double ease(double share)
{
    double within = clamp(share, 0, 1);
    return within * within * (3 - 2 * within);
}

// It rises before it leaves and arrives before it sinks, and so keeps clear of the trees.
static pose flying_pose(const walk *walk, double share)
{
    pose from = walking_pose(walk, walk->length);
    pose to = walking_pose(walk, 0);
    double aloft = ease(3 * share) * ease(3 - 3 * share);
    pose flying = {vector_mix(from.eye, to.eye, ease(1.3 * share - 0.15)),
                   vector_mix(from.gaze, to.gaze, ease(3 * share))};
    flying.eye.y += flight_height * aloft;
    flying.gaze = vector_step(flying.gaze, (vector){-flying.gaze.z, 0, flying.gaze.x}, flight_turn * aloft);
    flying.gaze.y += (-flight_dip - flying.gaze.y) * aloft;
    return flying;
}

static void drape(const walk *walk, tsz_beam link, double distance)
{
    double xz[BEAM_POINTS][2];
    for (int i = 0; i < BEAM_POINTS; i++) {
        vector at = on_trail(walk, distance + beam_length * i / (BEAM_POINTS - 1));
        xz[i][0] = at.x;
        xz[i][1] = at.z;
    }
    // The beam's position goes along, so that its floats stay small however far the walk.
    tsz_placement placement = placement_of(walk->scene, link);
    vector_store((vector){round(xz[0][0]), 0, round(xz[0][1])}, placement.position);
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
    walk walk = {scene, find_object(scene, TSZ_KIND_TERRAIN, "land"), find_object(scene, TSZ_KIND_BEAM, "trail"), 0};
    if (!walk.land || !walk.trail || camera->type != TSZ_CAMERA_3D ||
        tsz_beam_get_length(scene, walk.trail, &walk.length) != TSZ_OK || walk.length <= gaze_distance) {
        return;
    }
    walk.length -= gaze_distance;
    double walk_seconds = walk.length / walking_speed;
    double round_seconds = walk_seconds + flight_seconds;
    double seconds = time - round_seconds * floor(time / round_seconds);
    double distance = walking_speed * fmin(seconds, walk_seconds);
    double flown = (seconds - walk_seconds) / flight_seconds;
    if (!show->user_steers) {
        pose now = flown > 0 ? flying_pose(&walk, flown) : walking_pose(&walk, distance);
        vector_store(now.eye, camera->eye);
        vector_store(vector_step(now.eye, now.gaze, gaze_distance), camera->target);
    }
    if (!show->user_routes) {
        drape(&walk, find_object(scene, TSZ_KIND_BEAM, "link"), (flown > 0.5 ? 0 : distance) + beam_ahead);
    }
}
