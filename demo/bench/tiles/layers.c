#include "bench/tiles/layers.h"

#include <stdlib.h>

static int compare_layers(const void *first, const void *second)
{
    const shown_layer *a = first;
    const shown_layer *b = second;
    if (a->desc.order != b->desc.order) {
        return a->desc.order < b->desc.order ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

shown_layer *list_shown_layers(bench_run *run, tsz_tilemap map, uint32_t *count)
{
    uint32_t total = 0;
    tsz_map_part_get_count(run->scene, map, TSZ_MAP_PART_LAYER, &total);
    shown_layer *layers = calloc(total + 1, sizeof *layers);
    if (!layers) {
        bench_fail("out of memory");
        return NULL;
    }
    *count = 0;
    for (uint32_t i = 0; i < total; i++) {
        shown_layer layer = {i, {.struct_size = sizeof layer.desc}};
        tsz_tilemap_get_layer(run->scene, map, i, &layer.desc);
        if (layer.desc.visible && layer.desc.opacity > 0 && layer.desc.type != TSZ_TILEMAP_LAYER_NUMBERS) {
            layers[(*count)++] = layer;
        }
    }
    qsort(layers, *count, sizeof *layers, compare_layers);
    return layers;
}
