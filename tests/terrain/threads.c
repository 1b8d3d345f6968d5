// A game thread, the terrain's worker and a drawing thread at once. It says most under ThreadSanitizer.
#include <dirent.h>

#include "base/thread.h"
#include "fixture.h"
#include "support/canvas.h"

typedef struct game {
    fixture world;
    counter frames;
    counter finished;
    tsz_status status;
} game;

static tsz_status play_step(fixture *world, int step)
{
    static const float level[81] = {0};
    double at[2] = {step % 40 == 39 ? 1e6 : 3.0 * (step % 20), 0};
    double height;
    tsz_terrain_event event = {.struct_size = sizeof event};
    tsz_status status = tsz_terrain_update(world->scene, world->terrain, at, 1);
    status |= tsz_terrain_get_height(world->scene, world->terrain, at[0], at[1], &height, NULL);
    status |= tsz_terrain_poll_event(world->scene, world->terrain, &event);
    if (step % 9 == 0) {
        status |= tsz_terrain_set_chunk_heights(world->scene, world->terrain, 1, 0, level, step % 2 ? 81 : 0);
    }
    if (step % 25 == 0) {
        world->desc.seed++;
        world->desc.threaded = step % 100 != 50;
        status |= tsz_terrain_set_desc(world->scene, world->terrain, &world->desc);
    }
    return status | (step % 15 == 0 ? tsz_terrain_wait(world->scene, world->terrain, -1, NULL) : TSZ_OK);
}

static void play(void *argument)
{
    game *game = argument;
    for (int step = 0; step < 200 || counter_add(&game->frames, 0) < 10; step++) {
        game->status |= play_step(&game->world, step);
    }
    counter_add(&game->finished, 1);
}

static void editing_streaming_and_drawing_at_once_end_in_the_right_picture(void **state)
{
    (void)state;
    // At full detail, since the coarse edges at the rim depend on which chunks linger beyond it.
    tsz_terrain_desc desc = small_desc();
    desc.pixel_error = 0;
    game game = {.world = fixture_open(&desc)};
    canvas drawn = canvas_open(game.world.scene, 48, 48);
    canvas_look_3d(&drawn, (double[]){0, 40, 20}, (double[]){10, 0, 0}, 60);
    thread player;
    assert_true(thread_start(&player, play, &game));
    while (counter_add(&game.finished, 0) == 0) {
        canvas_draw(&drawn);
        counter_add(&game.frames, 1);
    }
    thread_join(&player);
    assert_int_equal(game.status, TSZ_OK);
    set_flat_chunk(&game.world, 1, 0, 5);
    load_around(&game.world, 0, 0);
    canvas_render(&drawn);
    uint8_t *picture = canvas_snapshot(&drawn);
    canvas_close(&drawn);

    fixture fresh = fixture_open(&game.world.desc);
    set_flat_chunk(&fresh, 1, 0, 5);
    load_around(&fresh, 0, 0);
    canvas expected = canvas_open(fresh.scene, 48, 48);
    canvas_look_3d(&expected, (double[]){0, 40, 20}, (double[]){10, 0, 0}, 60);
    canvas_render(&expected);
    assert_int_equal(canvas_differences(&expected, picture, 0), 0);
    free(picture);
    canvas_close(&expected);
    tsz_scene_destroy(fresh.scene);
    tsz_scene_destroy(game.world.scene);
}

static int count_threads(void)
{
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks) {
        print_message("this system does not list a process's threads\n");
        skip();
    }
    int count = 0;
    while (readdir(tasks)) {
        count++;
    }
    closedir(tasks);
    return count;
}

// The kernel may list a thread for a moment after it has been joined.
static void expect_threads(int expected)
{
    double deadline = clock_seconds() + 10;
    while (count_threads() != expected && clock_seconds() < deadline) {
    }
    assert_int_equal(count_threads(), expected);
}

static void no_worker_outlives_its_terrain(void **state)
{
    (void)state;
    int before = count_threads();
    for (int ending = 0; ending < 3; ending++) {
        tsz_terrain_desc desc = small_desc();
        desc.view_distance = 500;
        fixture world = fixture_open(&desc);
        tsz_renderer *renderer;
        assert_ok(world.scene, tsz_renderer_create(world.scene, NULL, &renderer));
        for (uint32_t threaded = 0; threaded < 2; threaded++) {
            world.desc.threaded = threaded;
            fixture_apply(&world);
            assert_ok(world.scene, tsz_terrain_update(world.scene, world.terrain, (double[]){0, 0}, 1));
            expect_threads(before + (int)threaded);
        }
        if (ending == 0) {
            assert_ok(world.scene, tsz_object_destroy(world.scene, world.terrain));
        } else if (ending == 1) {
            world.desc.threaded = 0;
            fixture_apply(&world);
        } else {
            tsz_scene_destroy(world.scene);
            world.scene = NULL;
        }
        expect_threads(before);
        tsz_scene_destroy(world.scene);
        tsz_renderer_destroy(renderer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editing_streaming_and_drawing_at_once_end_in_the_right_picture),
        cmocka_unit_test(no_worker_outlives_its_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
