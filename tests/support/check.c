#include "support/check.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_CAPACITY = 4096, PATHS_KEPT = 8 };

void check_status(const tsz_scene *scene, tsz_status actual, tsz_status expected, const char *words, const char *file,
                  int line)
{
    const char *message = tsz_scene_get_error(scene);
    if (actual != expected || !strstr(message, words)) {
        print_error("status %d, \"%s\"; expected %d, \"%s\"\n", actual, actual ? message : "", expected, words);
        _fail(file, line);
    }
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

tsz_scene *new_scene(void)
{
    tsz_scene *scene = NULL;
    assert_int_equal(tsz_scene_create(NULL, &scene), TSZ_OK);
    return scene;
}

tsz_status load_text(tsz_scene *scene, const char *text, tsz_item *first)
{
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.data = text;
    options.size = strlen(text);
    return tsz_scene_load(scene, scratch_path("scene.json"), &options, first);
}

static const char *join(const char *folder, const char *name)
{
    static char paths[PATHS_KEPT][2 * PATH_CAPACITY];
    static int next;
    char *path = paths[next++ % PATHS_KEPT];
    snprintf(path, sizeof paths[0], "%s/%s", folder, name);
    return path;
}

const char *source_path(const char *relative)
{
    return join(SOURCE_ROOT, relative);
}

const char *shared_data_path(const char *relative)
{
    if (access(SOURCE_ROOT "/../shared/data", R_OK) != 0) {
        print_message("skipped: there is no ../shared/data beside the checkout\n");
        skip();
    }
    return join(SOURCE_ROOT "/../shared/data", relative);
}

static char scratch_folder[PATH_CAPACITY];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/tsuzura-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    return join(scratch_folder, name);
}

const char *write_scratch_file(const char *name, const void *data, size_t size)
{
    char *path = (char *)scratch_path(name);
    for (char *slash = path + strlen(scratch_folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(size == 0 ? 0 : fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *read_whole_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat status = {0};
    if (!file || fstat(fileno(file), &status) != 0) {
        fail_msg("cannot read %s", path);
    }
    char *data = calloc((size_t)status.st_size + 1, 1);
    assert_non_null(data);
    assert_int_equal(fread(data, 1, (size_t)status.st_size, file), status.st_size);
    fclose(file);
    if (size) {
        *size = (size_t)status.st_size;
    }
    return data;
}

// SplitMix64.
uint32_t random_next(uint64_t *state)
{
    uint64_t mixed = *state += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * (random_next(state) / 4294967296.0);
}

static void *reallocate_watched(void *user, void *block, size_t old_size, size_t new_size)
{
    watched_memory *watched = user;
    (void)old_size;
    if (new_size == 0) {
        __atomic_sub_fetch(&watched->live_blocks, 1, __ATOMIC_RELAXED);
        free(block);
        return NULL;
    }
    if (__atomic_add_fetch(&watched->allocations, 1, __ATOMIC_RELAXED) == watched->fail_at) {
        return NULL;
    }
    long added = block == NULL;
    void *resized = realloc(block, new_size);
    __atomic_add_fetch(&watched->live_blocks, resized ? added : 0, __ATOMIC_RELAXED);
    return resized;
}

tsz_scene *new_watched_scene(watched_memory *watched)
{
    tsz_scene_desc desc;
    tsz_scene_desc_init(&desc, sizeof desc);
    desc.reallocate = reallocate_watched;
    desc.user = watched;
    tsz_scene *scene = NULL;
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    return scene;
}

void stream_terrains(tsz_scene *scene, double x, double z)
{
    tsz_terrain terrains[8];
    uint32_t count;
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TERRAIN, terrains, 8, &count));
    for (uint32_t i = 0; i < count && i < 8; i++) {
        assert_ok(scene, tsz_terrain_update(scene, terrains[i], (double[]){x, z}, 1));
        assert_ok(scene, tsz_terrain_wait(scene, terrains[i], -1, NULL));
    }
}

void add_sorted_content(tsz_scene *scene)
{
    tsz_item sprite;
    tsz_tilemap map;
    const char *keys = "{\"image\": \"grass\", \"position\": [-18, 13], \"scale\": 0.25}";
    assert_ok(scene, tsz_scene_add_json(scene, TSZ_KIND_SPRITE, keys, NULL, &sprite));
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_TILEMAP, "map", &map));
    assert_ok(scene, tsz_object_set_value(scene, map, "layers[2].y_sort", &(double){1}, 1));
    assert_ok(scene, tsz_tilemap_set_tints(scene, map, 1, 1, 0, 1, 1, (uint8_t[]){255, 0, 0, 255}));
}

void load_everything(tsz_scene *scene)
{
    assert_ok(scene, tsz_scene_load(scene, source_path(EVERYTHING), NULL, NULL));
    stream_terrains(scene, 0, 0);
}
