// The fuzz targets. Each aborts if the plugin breaks a promise, and leaves memory errors to the sanitizers.
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include "tsuzura.h"

// Called with each scene that an input has built. The replay draws it; the fuzzers pass null.
typedef void (*scene_visitor)(tsz_scene *scene);

// `target` is "api" or a reader, by the name of its folder in corpus/.
void fuzz_one(const char *target, const uint8_t *data, size_t size, scene_visitor visit);

void fuzz_api(const uint8_t *data, size_t size, scene_visitor visit);

// A scene with a small memory limit, so that large inputs are refused quickly.
tsz_scene *fuzz_scene(void);
// Options that serve the fixtures' images and files by name, from memory.
tsz_load_options fuzz_options(void);
// Checks that what the scene saves can be loaded.
void fuzz_check_save(tsz_scene *scene, const tsz_load_options *options);

#endif
