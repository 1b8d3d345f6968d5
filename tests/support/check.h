// What every test includes: cmocka, checks with useful messages, and the places of files.
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tsuzura.h"

// cmocka leaves a failed test by a long jump, which the analyser cannot see.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail_msg
#undef skip
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#define fail_msg(...) (print_error(__VA_ARGS__), abort())
#define skip() abort()
#endif

// A call on a scene succeeds; if not, its message is shown.
#define assert_ok(scene, call) check_status(scene, call, TSZ_OK, "", __FILE__, __LINE__)
// A call fails with a status, and the scene's message holds `words`.
#define assert_fails(scene, call, status, words) check_status(scene, call, status, words, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)

void check_status(const tsz_scene *scene, tsz_status actual, tsz_status expected, const char *words, const char *file,
                  int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);

tsz_scene *new_scene(void);
// Loads a scene file's text, as if it were "scene.json" in the scratch folder.
tsz_status load_text(tsz_scene *scene, const char *text, tsz_item *first);

// A small scene with every kind of item and resource, all in view of its camera.
#define EVERYTHING "tests/project/version_1/everything.json"
void load_everything(tsz_scene *scene);
// Adds a sprite to that scene, sorts a layer of its map with it, and tints a cell of another.
void add_sorted_content(tsz_scene *scene);
// Makes the chunks of every terrain around a position.
void stream_terrains(tsz_scene *scene, double x, double z);

// Each path lasts for the next seven calls of these functions.
const char *source_path(const char *relative);
// A file under ../shared/data. Where that folder is absent, the test says so and is skipped.
const char *shared_data_path(const char *relative);
// A file in a folder of this process's own, which is removed at exit.
const char *scratch_path(const char *name);
const char *write_scratch_file(const char *name, const void *data, size_t size);
// For free(), with a NUL at its end. `size` may be null.
char *read_whole_file(const char *path, size_t *size);

// A seeded stream, the same on every machine.
uint32_t random_next(uint64_t *state);
double random_between(uint64_t *state, double low, double high);

// An allocator that counts, and refuses on request.
typedef struct watched_memory {
    long allocations;
    long live_blocks;
    long fail_at; // the value of `allocations` at which one is refused; 0 for never
} watched_memory;

tsz_scene *new_watched_scene(watched_memory *watched);

#endif
