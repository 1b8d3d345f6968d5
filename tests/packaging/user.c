// The least that shows that a project finds the headers, links the library and can start.
#include <stdio.h>

#include <tsuzura.h>

int main(void)
{
    tsz_scene *scene;
    if (tsz_scene_create(NULL, &scene) != TSZ_OK) {
        return 1;
    }
    tsz_scene_destroy(scene);
    printf("%u\n", (unsigned)tsz_version());
    return 0;
}
