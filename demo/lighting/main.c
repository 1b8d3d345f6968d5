// Draws the game of lighting.h into a picture:
//     tsuzura-lighting forward|deferred OUT.png [gles]
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/headless.h"
#include "common/picture.h"
#include "lighting/lighting.h"

enum { WIDTH = 1280, HEIGHT = 720 };

int main(int count, char **arguments)
{
    if (count < 3 || count > 4 || (strcmp(arguments[1], "forward") != 0 && strcmp(arguments[1], "deferred") != 0) ||
        (count == 4 && strcmp(arguments[3], "gles") != 0)) {
        (void)fputs("usage: tsuzura-lighting forward|deferred OUT.png [gles]\n", stderr);
        return 2;
    }
    headless context;
    headless_target target;
    const char *failure = headless_open(&context, count == 4, NULL);
    if (failure || !headless_target_open(&context.gl, &target, WIDTH, HEIGHT, GL_RGBA8)) {
        (void)fprintf(stderr, "no OpenGL: %s\n", failure ? failure : "the driver cannot make a framebuffer");
        return EXIT_FAILURE;
    }
    game game;
    game_open(&game, &context.gl, context.es, headless_loader, WIDTH, HEIGHT);
    game.deferred = strcmp(arguments[1], "deferred") == 0;
    game_draw(&game, target.framebuffer);

    static uint8_t pixels[WIDTH * HEIGHT * 4];
    framebuffer_read(&context.gl, WIDTH, HEIGHT, pixels);
    bool written = picture_write(arguments[2], WIDTH, HEIGHT, pixels);
    if (!written) {
        perror(arguments[2]);
    }
    game_close(&game);
    headless_target_close(&context.gl, &target);
    headless_close(&context);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
