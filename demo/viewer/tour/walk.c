// The terrain scene: a walk over the hills, with a beam draped from the walker to a companion who keeps ahead.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/tour.h"
#include "viewer/vector.h"

static const double strolling_speed = 5;
static const double beam_lift = 1.5;
static const double beam_tolerance = 0.15;
static const double companion_distance = 110;
static const double hand_ahead = 7;
static const double hand_aside = 3;
static const double gaze_distance = 60;

typedef struct heading {
    vector ahead;
    vector right;
} heading;

// The way that the scene's own camera looks.
static heading heading_of(const tsz_camera *camera)
{
    vector ahead = vector_unit((vector){camera->target[0] - camera->eye[0], 0, camera->target[2] - camera->eye[2]});
    return (heading){ahead, {-ahead.z, 0, ahead.x}};
}

static vector offset(vector from, heading heading, double ahead, double right)
{
    return vector_step(vector_step(from, heading.ahead, ahead), heading.right, right);
}

// The height of the ground, averaged along the way so that the walker does not bob over every stone.
static double smooth_height(tsz_scene *scene, tsz_terrain land, vector at, heading heading, double reach)
{
    enum { SAMPLES_EACH_WAY = 4 };
    double sum = 0;
    for (int i = -SAMPLES_EACH_WAY; i <= SAMPLES_EACH_WAY; i++) {
        vector sample = offset(at, heading, reach * i / SAMPLES_EACH_WAY, 0);
        double height = 0;
        tsz_terrain_get_height(scene, land, sample.x, sample.z, &height, NULL);
        sum += height;
    }
    return sum / (2 * SAMPLES_EACH_WAY + 1);
}

static void stroll(tsz_scene *scene, tsz_terrain land, const tsz_camera *start, double time, tsz_camera *camera)
{
    heading heading = heading_of(start);
    vector eye = offset(vector_of(start->eye), heading, strolling_speed * time, 0);
    vector target = offset(eye, heading, gaze_distance, 0);
    eye.y = smooth_height(scene, land, eye, heading, 2) + WALKING_EYE_HEIGHT;
    target.y = (eye.y + smooth_height(scene, land, target, heading, gaze_distance)) / 2;
    vector_store(eye, camera->eye);
    vector_store(target, camera->target);
}

static void drape(tsz_scene *scene, tsz_terrain land, tsz_beam link, const double *xz, uint32_t point_count)
{
    // The beam's position goes along, so that its floats stay small however far the walk.
    tsz_placement placement = placement_of(scene, link);
    vector_store((vector){round(xz[0]), 0, round(xz[1])}, placement.position);
    uint32_t count = 0;
    tsz_terrain_drape(scene, land, xz, point_count, beam_lift, beam_tolerance, placement.position, NULL, 0, &count);
    float *xyz = allocate(count, 3 * sizeof *xyz);
    if (tsz_terrain_drape(scene, land, xz, point_count, beam_lift, beam_tolerance, placement.position, xyz, count,
                          &count) == TSZ_OK) {
        tsz_item_set_placement(scene, link, &placement);
        tsz_beam_set_path(scene, link, xyz, count);
    }
    free(xyz);
}

void play_walk(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    tsz_terrain land = find_object(scene, TSZ_KIND_TERRAIN, "land");
    tsz_beam link = find_object(scene, TSZ_KIND_BEAM, "link");
    tsz_camera start = camera_of(scene);
    if (!land || start.type != TSZ_CAMERA_3D || camera->type != TSZ_CAMERA_3D) {
        return;
    }
    if (!show->user_steers) {
        stroll(scene, land, &start, time, camera);
    }
    if (link && !show->user_routes) {
        heading heading = heading_of(&start);
        vector hand = offset(vector_of(camera->eye), heading, hand_ahead, hand_aside);
        vector companion = offset(hand, heading, companion_distance, 0.3 * companion_distance * sin(time / 5 - 0.6));
        drape(scene, land, link, (double[]){hand.x, hand.z, companion.x, companion.z}, 2);
    }
}
