// The shapes scene: every shape takes each of the scene's designs in turn.
#include <math.h>
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/tour.h"

static const double seconds_per_design = 4;

void play_designs(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    (void)camera;
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    tsz_shape_get_desc(scene, find_object(scene, TSZ_KIND_SHAPE, NULL), &desc);
    uint32_t count;
    tsz_shape_design *designs = list_land_designs(scene, &count);
    if (count && !show->user_designs) {
        tsz_shape_design due = designs[(uint32_t)wrap(floor(time / seconds_per_design), count)];
        if (due != desc.design) {
            replace_design(scene, desc.design, due);
        }
    }
    free(designs);
}
