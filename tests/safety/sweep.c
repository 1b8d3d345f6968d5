// Spoils each argument of each public call in turn, in a scene that has one of everything.
// A spoiled call must be refused, and whatever is refused must leave a message and the scene as it was.
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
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
    tsz_scene *twin; // another scene, which made the same objects in the same order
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

// Gives a handle that is no longer valid.
static tsz_handle furnish(tsz_scene *scene)
{
    tsz_handle stale;
    tsz_tilemap_layer layer;
    tsz_map_object object;
    assert_ok(scene, tsz_beam_create(scene, NULL, &stale));
    assert_ok(scene, tsz_object_destroy(scene, stale));
    assert_ok(scene, tsz_scene_load(scene, source_path(EVERYTHING), NULL, NULL));
    static const char units[] = "link,cost,grass,water\n1,2.5,true,deep\n2,,,\n";
    const tsz_load_options options = {.struct_size = sizeof options, .data = units, .size = sizeof units - 1};
    assert_ok(scene, tsz_table_load_sheet(scene, "units.csv", NULL, &options, &(tsz_table){0}));
    add_sorted_content(scene);
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_create(scene, &(tsz_mesh_vertex){0}, 1, (uint32_t[3]){0}, 3, &mesh));
    assert_ok(scene, tsz_object_set_name(scene, mesh, "dot"));
    tsz_tilemap map = api_pick(scene, TSZ_KIND_TILEMAP, 0);
    tsz_tilemap_layer_init(&layer, sizeof layer);
    tsz_map_object_init(&object, sizeof object);
    layer.type = TSZ_TILEMAP_LAYER_OBJECTS;
    assert_ok(scene, tsz_tilemap_add_layer(scene, map, &layer, &object.parent));
    assert_int_equal(object.parent, API_OBJECT_LAYER);
    assert_ok(scene, tsz_map_object_add(scene, map, &object, NULL));
    assert_ok(scene, tsz_map_object_add(scene, map, &object, NULL));
    return stale;
}

static api_value *prepare(trial *t)
{
    if (!t->scene) {
        t->scene = new_watched_scene(&t->watched);
        t->stale = furnish(t->scene);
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

// Gives the twin's object where the call would get the scene's: as an argument, in a list, or in a struct.
static void spoil_scene_of_handle(trial *t, size_t index, const api_parameter *parameter)
{
    static api_arguments foreign;
    tsz_field field = {.struct_size = sizeof field};
    if (parameter->role == ROLE_HANDLE || (parameter->role == ROLE_INPUT && parameter->is_handle && t->baseline > 0)) {
        api_prepare(t->call, t->twin, NULL, t->baseline, &foreign);
        prepare(t)[index] = foreign.values[index];
        expect_refusal(t, parameter->name, TSZ_BAD_HANDLE);
    }
    for (uint32_t i = 0;
         parameter->role == ROLE_INPUT && t->baseline == 1 && !tsz_field_get(parameter->type, i, &field); i++) {
        if (field.type == TSZ_FIELD_HANDLE && api_pick(t->twin, field.kind, 0) != 0) {
            api_store(&field, prepare(t)[index].pointer, 0, api_pick(t->twin, field.kind, 0));
            expect_refusal(t, field.key, TSZ_BAD_HANDLE);
        }
    }
}

// A struct that the call only fills in may hold anything.
static void spoil_reserved(trial *t, size_t index, const api_parameter *parameter)
{
    bool is_read = parameter->role == ROLE_INPUT || strcmp(parameter->type, "tsz_view") == 0;
    for (const api_reserved *member = api_reserved_members; member->type && is_read; member++) {
        if (strcmp(member->type, parameter->type) == 0) {
            ((char *)prepare(t)[index].pointer)[member->offset] = 1;
            tsz_status status = attempt(t, "reserved");
            // Options are checked before the file, which does not exist here, is looked for.
            if ((t->works || status == TSZ_NOT_FOUND) && status != TSZ_UNSUPPORTED && t->baseline == 1) {
                fail_msg("%s takes a %s whose reserved member is set", t->call->name, member->type);
            }
        }
    }
}

// Takes each field of a struct off its default, as far as the call allows.
static void vary_fields(trial *t, const api_parameter *parameter, char *desc)
{
    static const double values[] = {0.75, 2, 1, 0};
    static char before[BUFFER_BYTES];
    tsz_field field = {.struct_size = sizeof field};
    for (uint32_t i = 0; !tsz_field_get(parameter->type, i, &field); i++) {
        memcpy(before, desc, parameter->size);
        for (size_t k = 0; k < sizeof values / sizeof values[0]; k++) {
            bool is_handle = field.type == TSZ_FIELD_HANDLE;
            api_store(&field, desc, field.count - 1, is_handle ? api_pick(t->scene, field.kind, 0) : values[k]);
            if (memcmp(before, desc, parameter->size) != 0 && t->call->call(t->arguments.values) == TSZ_OK) {
                break;
            }
            memcpy(desc, before, parameter->size);
        }
    }
}

// Sets a whole struct, and then each shorter one that an older program could have, with the same values.
static void shorten_struct(trial *t, size_t index, const api_parameter *parameter)
{
    if (parameter->role != ROLE_INPUT || !parameter->has_struct_size || !strstr(t->call->name, "_set") ||
        strcmp(parameter->type, "tsz_load_options") == 0 || t->baseline != 1) {
        return;
    }
    char *desc = prepare(t)[index].pointer;
    vary_fields(t, parameter, desc);
    assert_ok(t->scene, t->call->call(t->arguments.values));
    char *whole = scene_text(t->scene);
    long accepted = 0;
    for (uint32_t size = (uint32_t)(parameter->size - 1) / 8 * 8; size > 0; size -= 8) {
        memset(desc + size, 0xFF, parameter->size - size);
        memcpy(desc, &size, sizeof size);
        accepted += t->call->call(t->arguments.values) == TSZ_OK;
        char *text = scene_text(t->scene);
        if (strcmp(text, whole) != 0) {
            fail_msg("%s, with a struct of %u bytes, changed the members after them", t->call->name, size);
        }
        free(text);
    }
    assert_true(accepted > 0);
    refusals += accepted; // what the sweep counts
    free(whole);
    close_scene(t);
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

// Moves an array, cut to the length that the bindings give it, up against memory that may not be touched.
static void spoil_room(trial *t, size_t index, const api_parameter *parameter)
{
    static char *fence;
    if (!fence) {
        int zeros = open("/dev/zero", O_RDWR);
        assert_true(zeros >= 0);
        char *pages = mmap(NULL, (size_t)2 * BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE, zeros, 0);
        close(zeros);
        assert_true(pages != MAP_FAILED);
        fence = pages + BUFFER_BYTES;
        assert_int_equal(mprotect(fence, BUFFER_BYTES, PROT_NONE), 0);
    }
    if (t->call->is_wrapped && t->works && parameter->role >= ROLE_INPUT) {
        api_value *values = prepare(t);
        size_t size = (size_t)api_length(parameter, values) * parameter->width * parameter->size;
        values[index].pointer = memcpy(fence - size, values[index].pointer, size);
        assert_int_equal(attempt(t, "nothing"), TSZ_OK);
        refusals++; // what the sweep counts
    }
}

static void no_call_reaches_past_the_lengths_that_the_bindings_assume(void **state)
{
    (void)state;
    sweep(spoil_room, 300);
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

static void every_call_refuses_stale_handles_and_those_of_another_kind(void **state)
{
    (void)state;
    sweep(spoil_handle, 1000);
}

static void every_call_refuses_the_handles_of_another_scene(void **state)
{
    (void)state;
    the_trial.twin = new_scene();
    furnish(the_trial.twin);
    sweep(spoil_scene_of_handle, 400);
    tsz_scene_destroy(the_trial.twin);
}

static void every_call_refuses_a_reserved_member_that_is_set(void **state)
{
    (void)state;
    sweep(spoil_reserved, 30);
    tsz_scene *scene = new_scene();
    for (const api_reserved *member = api_reserved_members; member->type; member++) {
        tsz_scene_desc scene_desc = {.struct_size = sizeof scene_desc};
        tsz_renderer_desc renderer_desc = {.struct_size = sizeof renderer_desc};
        tsz_scene *other;
        tsz_renderer *renderer;
        if (strcmp(member->type, "tsz_scene_desc") == 0) {
            ((char *)&scene_desc)[member->offset] = 1;
            assert_int_equal(tsz_scene_create(&scene_desc, &other), TSZ_UNSUPPORTED);
        } else if (strcmp(member->type, "tsz_renderer_desc") == 0) {
            ((char *)&renderer_desc)[member->offset] = 1;
            assert_fails(scene, tsz_renderer_create(scene, &renderer_desc, &renderer), TSZ_UNSUPPORTED, "reserved");
        }
    }
    tsz_scene_destroy(scene);
}

static void every_set_with_a_shorter_struct_keeps_the_newer_members(void **state)
{
    (void)state;
    sweep(shorten_struct, 100);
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
        cmocka_unit_test(every_call_refuses_stale_handles_and_those_of_another_kind),
        cmocka_unit_test(every_call_refuses_the_handles_of_another_scene),
        cmocka_unit_test(every_call_refuses_a_reserved_member_that_is_set),
        cmocka_unit_test(every_set_with_a_shorter_struct_keeps_the_newer_members),
        cmocka_unit_test(no_call_reaches_past_the_lengths_that_the_bindings_assume),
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
