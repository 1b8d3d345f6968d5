// Spoils each argument of each public call in turn, in a scene that has one of everything.
// A spoiled call must be refused, and whatever is refused must leave a message and the scene as it was.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "safety/api.h"
#include "support/canvas.h"

enum { BASELINES = 4 };

typedef struct trial {
    const api_call *call;
    uint32_t baseline;
    bool works; // whether the call succeeds with its arguments unspoiled
    watched_memory watched;
    tsz_scene *scene;
    tsz_renderer *renderer;
    tsz_handle stale;
    char *text;
    api_arguments arguments;
} trial;

static trial the_trial;
static long refusals;

static char *scene_text(tsz_scene *scene)
{
    const char *text;
    assert_ok(scene, tsz_scene_get_text(scene, source_path(EVERYTHING), &text));
    return strdup(text);
}

static void close_scene(trial *t)
{
    tsz_renderer_destroy(t->renderer);
    tsz_scene_destroy(t->scene);
    free(t->text);
    assert_int_equal(t->watched.live_blocks, 0);
    t->scene = NULL;
}

static api_value *prepare(trial *t)
{
    if (!t->scene) {
        t->scene = new_watched_scene(&t->watched);
        assert_ok(t->scene, tsz_beam_create(t->scene, NULL, &t->stale));
        assert_ok(t->scene, tsz_object_destroy(t->scene, t->stale));
        assert_ok(t->scene, tsz_scene_load(t->scene, source_path(EVERYTHING), NULL, NULL));
        assert_ok(t->scene, tsz_renderer_create(t->scene, NULL, &t->renderer));
        t->text = scene_text(t->scene);
    }
    api_prepare(t->call, t->scene, t->renderer, t->baseline, &t->arguments);
    return t->arguments.values;
}

static tsz_status attempt(trial *t, const char *spoiled)
{
    tsz_status status = t->call->call(t->arguments.values);
    t->watched.fail_at = 0;
    if (status == TSZ_OK) {
        if (!strstr(t->call->name, "_get")) {
            close_scene(t);
        }
        return status;
    }
    api_role first = t->call->parameters[0].role;
    const char *message = first == ROLE_SCENE      ? tsz_scene_get_error(t->arguments.values[0].pointer)
                          : first == ROLE_RENDERER ? tsz_renderer_get_error(t->arguments.values[0].pointer)
                                                   : "-";
    char *text = *message ? scene_text(t->scene) : NULL;
    if (!text || strcmp(text, t->text) != 0) {
        fail_msg("%s, with %s spoiled, %s", t->call->name, spoiled, text ? "changed the scene" : "left no message");
    }
    free(text);
    refusals++;
    return status;
}

// With TSZ_OK as `expected`, any failure will do.
static void expect_refusal(trial *t, const char *spoiled, tsz_status expected)
{
    tsz_status status = attempt(t, spoiled);
    if (t->works && (status == TSZ_OK || (expected != TSZ_OK && status != expected))) {
        fail_msg("%s, with %s spoiled, gave status %d", t->call->name, spoiled, status);
    }
}

typedef void (*spoiler)(trial *t, size_t index, const api_parameter *parameter);

static void sweep(spoiler spoil, long least_refusals)
{
    trial *t = &the_trial;
    refusals = 0;
    for (t->call = api_calls; t->call < api_calls + api_call_count; t->call++) {
        for (t->baseline = 0; t->baseline < BASELINES; t->baseline++) {
            prepare(t);
            t->works = attempt(t, "nothing") == TSZ_OK;
            refusals -= !t->works;
            for (size_t i = 0; i < t->call->count; i++) {
                spoil(t, i, &t->call->parameters[i]);
            }
        }
    }
    if (t->scene) {
        close_scene(t);
    }
    assert_in_range(refusals, least_refusals, 1000000);
}

// Some pointers are optional, so only a null scene or renderer must be refused.
static void spoil_pointer(trial *t, size_t index, const api_parameter *parameter)
{
    if (parameter->role == ROLE_SCENE || parameter->role == ROLE_RENDERER) {
        prepare(t)[index].pointer = NULL;
        expect_refusal(t, parameter->name, TSZ_BAD_ARGUMENT);
    } else if (parameter->role >= ROLE_TEXT) {
        prepare(t)[index].pointer = NULL;
        attempt(t, parameter->name);
    }
}

static void spoil_handle(trial *t, size_t index, const api_parameter *parameter)
{
    if (parameter->role != ROLE_HANDLE) {
        return;
    }
    api_value *values = prepare(t);
    values[index].integer = t->stale;
    expect_refusal(t, parameter->name, TSZ_BAD_HANDLE);
    prepare(t)[index].integer = UINT32_MAX;
    expect_refusal(t, parameter->name, TSZ_BAD_HANDLE);
    if (strcmp(parameter->name, "handle") != 0) { // which takes any kind
        values = prepare(t);
        bool wants_image = api_kind_of(parameter->type) == TSZ_KIND_IMAGE;
        values[index].integer = api_pick(t->scene, wants_image ? TSZ_KIND_BEAM : TSZ_KIND_IMAGE, 0);
        expect_refusal(t, parameter->name, TSZ_BAD_HANDLE);
    }
}

// With the baseline 0, arrays have no elements to look at.
static void spoil_number(trial *t, size_t index, const api_parameter *parameter)
{
    tsz_field field = {.struct_size = sizeof field};
    bool array = strcmp(parameter->type, "float") == 0 || strcmp(parameter->type, "double") == 0;
    if (parameter->role == ROLE_REAL) {
        prepare(t)[index].real = NAN;
        expect_refusal(t, parameter->name, TSZ_OK);
    } else if (parameter->role == ROLE_INPUT && array && t->baseline > 0) {
        memset(prepare(t)[index].pointer, 0xFF, BUFFER_BYTES);
        expect_refusal(t, parameter->name, TSZ_OK);
    }
    for (uint32_t i = 0;
         parameter->role == ROLE_INPUT && t->baseline == 1 && !tsz_field_get(parameter->type, i, &field); i++) {
        if (field.type == TSZ_FIELD_FLOAT || field.type == TSZ_FIELD_DOUBLE || field.type == TSZ_FIELD_COLOR) {
            api_store(&field, prepare(t)[index].pointer, field.count - 1, NAN);
            expect_refusal(t, field.key, TSZ_OK);
        }
    }
}

static void spoil_count(trial *t, size_t index, const api_parameter *parameter)
{
    for (int64_t huge = INT32_MAX; parameter->role == ROLE_INTEGER && huge <= UINT32_MAX; huge = 2 * huge + 1) {
        if (strcmp(parameter->name, "capacity") == 0) { // which promises that the array is so long
            return;
        }
        prepare(t)[index].integer = huge;
        if (api_is_size(parameter) && t->baseline > 0 && !strstr(t->call->name, "camera")) {
            expect_refusal(t, parameter->name, TSZ_OK);
        } else {
            attempt(t, parameter->name);
        }
    }
    if (parameter->has_struct_size && parameter->role >= ROLE_INPUT && t->baseline == 1) {
        *(uint32_t *)prepare(t)[index].pointer = UINT32_MAX;
        attempt(t, "struct_size");
    }
}

static void spoil_allocation(trial *t, size_t index, const api_parameter *parameter)
{
    (void)parameter;
    for (long nth = 1; index == 0 && t->works && !strstr(t->call->name, "draw"); nth++) {
        prepare(t);
        long target = t->watched.allocations + nth;
        t->watched.fail_at = target;
        tsz_status status = attempt(t, "an allocation");
        if (status == TSZ_OK) {
            break;
        }
        assert_int_equal(status, TSZ_OUT_OF_MEMORY);
    }
}

static void every_call_survives_null_pointers(void **state)
{
    (void)state;
    sweep(spoil_pointer, 800);
    for (const api_init *init = api_inits; *init; init++) {
        uint32_t too_small = 7;
        (*init)(NULL, 64);
        (*init)(&too_small, 1);
        (*init)(&too_small, SIZE_MAX);
        assert_int_equal(too_small, 7);
    }
    tsz_scene_destroy(NULL);
    tsz_renderer_destroy(NULL);
    assert_int_equal(tsz_scene_create(NULL, NULL), TSZ_BAD_ARGUMENT);
    assert_int_equal(tsz_renderer_create(NULL, NULL, NULL), TSZ_BAD_ARGUMENT);
}

static void every_call_refuses_stale_and_foreign_handles(void **state)
{
    (void)state;
    sweep(spoil_handle, 1000);
}

static void every_call_refuses_nan(void **state)
{
    (void)state;
    sweep(spoil_number, 200);
}

static void every_call_survives_huge_counts(void **state)
{
    (void)state;
    sweep(spoil_count, 500);
}

static void every_call_survives_each_of_its_allocations_failing(void **state)
{
    (void)state;
    sweep(spoil_allocation, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_survives_null_pointers),
        cmocka_unit_test(every_call_refuses_stale_and_foreign_handles),
        cmocka_unit_test(every_call_refuses_nan),
        cmocka_unit_test(every_call_survives_huge_counts),
        cmocka_unit_test(every_call_survives_each_of_its_allocations_failing),
    };
    headless_target target;
    // tsz_scene_save is among the calls, and is given a relative path.
    if (chdir(scratch_path("")) != 0 || !headless_target_open(&test_context()->gl, &target, 16, 16, GL_RGBA8)) {
        return 1;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
