#include "base/object.h"

void object_use(object *resource)
{
    if (resource) {
        resource->users++;
    }
}

void object_unuse(object *resource)
{
    if (resource && --resource->users == 0 && resource->automatic && !resource->orphaned) {
        resource->orphaned = true;
        resource->next_orphan = resource->world->orphans;
        resource->world->orphans = resource;
    }
}
