// The landscape of the terrain cases, and the file in which Ogre's peer gets it.
#ifndef BENCH_TERRAIN_HILLS_H
#define BENCH_TERRAIN_HILLS_H

enum {
    HILLS_OCTAVES = 5,
    HILLS_WAVELENGTH = 200,
    HILLS_HEIGHT = 40,
    HILLS_CELLS = 64, // Along a chunk, of one unit each.
    HILLS_CHUNK_POINTS = (HILLS_CELLS + 1) * (HILLS_CELLS + 1),
    HILLS_FOV = 60,
    HILLS_POSES = 256,
    // The camera looks along +x from near the origin. Two square pages, on both sides of that axis, hold all that it
    // sees.
    HILLS_PAGES = 2,
    HILLS_PAGE_CELLS = 1024,
};

#define HILLS_FILE "hills.bin"

typedef struct hills_pose {
    float eye[3];
    float target[3];
} hills_pose;

typedef struct hills_file {
    float view_distance;
    float fog_start;
    float pixel_error;
    float sun_direction[3];
    float background[3];
    hills_pose poses[HILLS_POSES];
    // As Ogre takes them: the page of greater z first, and in it the row of greatest z.
    float heights[HILLS_PAGES][HILLS_PAGE_CELLS + 1][HILLS_PAGE_CELLS + 1];
} hills_file;

#endif
