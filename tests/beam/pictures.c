#include "pictures.h"

#include "base/matrix.h"

int open_stage(void **state)
{
    stage *made = calloc(1, sizeof *made);
    assert_non_null(made);
    made->scene = new_scene();
    tsz_scene_settings transparent = {.struct_size = sizeof transparent};
    assert_ok(made->scene, tsz_scene_set_settings(made->scene, &transparent));
    made->material = add_plain_material(made->scene);
    made->beam = add_beam(made->scene, made->material, NULL, 0);
    made->canvas = canvas_open(made->scene, WIDTH, HEIGHT);
    canvas_look_2d(&made->canvas, 0, 0, 16);
    *state = made;
    return 0;
}

int close_stage(void **state)
{
    stage *closed = *state;
    canvas_close(&closed->canvas);
    tsz_scene_destroy(closed->scene);
    free(closed);
    return 0;
}

void set_path(stage *stage, const float *xyz, uint32_t count)
{
    assert_ok(stage->scene, tsz_beam_set_path(stage->scene, stage->beam, xyz, count));
}

triple project(const canvas *canvas, triple world)
{
    const tsz_view *view = &canvas->view;
    double point[4] = {world.x - view->origin[0], world.y - view->origin[1], world.z - view->origin[2], 1};
    double matrix[16];
    matrix_from_floats(view->view, matrix);
    matrix_apply(matrix, point, point);
    matrix_from_floats(view->projection, matrix);
    matrix_apply(matrix, point, point);
    return (triple){(1 + point[0] / point[3]) * canvas->width / 2, (1 - point[1] / point[3]) * canvas->height / 2,
                    matrix[5] * canvas->height / 2 / point[3]};
}

triple helix_point(const stage *stage, double distance, uint32_t strand)
{
    tsz_beam_material_desc material_desc = material_desc_of(stage->scene, stage->material);
    tsz_beam_desc desc = beam_desc_of(stage->scene, stage->beam);
    tsz_beam_frame frame = frame_of(stage->scene, stage->beam, distance);
    double length = length_of(stage->scene, stage->beam);
    const double to_ends[] = {distance - desc.visible_range[0] * length, desc.visible_range[1] * length - distance};
    double radius = material_desc.radius * desc.thickness;
    for (int i = 0; i < 2 && material_desc.taper > 0; i++) {
        radius *= 1 - pow(1 - fmin(to_ends[i] / material_desc.taper, 1), 2);
    }
    double angle =
        2 * PI *
        (frame.u - desc.phase - material_desc.speed * stage->canvas.view.time + (double)strand / material_desc.strands);
    return plus(plus(TRIPLE(frame.position), TRIPLE(frame.normal), radius * cos(angle)), TRIPLE(frame.side),
                radius * sin(angle));
}

double column_light(const canvas *canvas, int x, double *middle)
{
    double sum = 0;
    double moment = 0;
    for (int y = 0; y < canvas->height; y++) {
        double red = canvas_pixel(canvas, x, y)[0] / 255.0;
        sum += red;
        moment += red * (y + 0.5);
    }
    if (middle) {
        *middle = moment / sum;
    }
    return sum;
}

double total_light(const canvas *canvas)
{
    double sum = 0;
    for (int x = 0; x < canvas->width; x++) {
        sum += column_light(canvas, x, NULL);
    }
    return sum;
}
