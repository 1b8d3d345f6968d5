// The noise from which the sky makes its clouds and the sea its waves.
#ifndef TERRAIN_MODEL_WEATHER_H
#define TERRAIN_MODEL_WEATHER_H

#include <stdint.h>

enum { WEATHER_SIDE = 256, WEATHER_LEVELS = 9 };

// A square that tiles, around 128: broad smooth noise, round billows, and the slopes of waves along u and v.
void terrain_make_weather(uint8_t *rgba);

#endif
