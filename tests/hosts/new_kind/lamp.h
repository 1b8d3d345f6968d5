/// A kind of item that no binding has heard of, with a parameter, a list and a query.
#ifndef LAMP_H
#define LAMP_H

#include "tsuzura.h"

enum { TSZ_KIND_LAMP = 15 };

typedef tsz_item tsz_lamp;

typedef struct tsz_lamp_desc {
    uint32_t struct_size;
    float brightness;
} tsz_lamp_desc;

TSZ_API void tsz_lamp_desc_init(tsz_lamp_desc *desc, size_t size);
TSZ_API tsz_status tsz_lamp_create(tsz_scene *scene, const tsz_lamp_desc *desc, tsz_lamp *lamp);
TSZ_API tsz_status tsz_lamp_get_desc(tsz_scene *scene, tsz_lamp lamp, tsz_lamp_desc *desc);
TSZ_API tsz_status tsz_lamp_set_desc(tsz_scene *scene, tsz_lamp lamp, const tsz_lamp_desc *desc);
TSZ_API tsz_status tsz_lamp_get_flickers(tsz_scene *scene, tsz_lamp lamp, float *flickers, uint32_t capacity,
                                         uint32_t *count);
TSZ_API tsz_status tsz_lamp_set_flickers(tsz_scene *scene, tsz_lamp lamp, const float *flickers, uint32_t count);

/// The brightness, over the square of the position's distance from the origin.
TSZ_API tsz_status tsz_lamp_get_light(tsz_scene *scene, tsz_lamp lamp, const double *position, double *light);

#endif
