// The framebuffers of headless.h.
#include <string.h>

#include "common/headless.h"

static GLuint attach_texture(const GladGLContext *gl, const headless_target *target, GLenum attachment, GLenum format,
                             GLenum layout, GLenum type)
{
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, target->width, target->height, 0, layout, type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

bool headless_target_open(const GladGLContext *gl, headless_target *target, int width, int height, GLenum format)
{
    *target = (headless_target){.width = width, .height = height};
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach_texture(gl, target, GL_COLOR_ATTACHMENT0, format, GL_RGBA, GL_UNSIGNED_BYTE);
    target->depth = attach_texture(gl, target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
                                   GL_UNSIGNED_INT_24_8);
    gl->Viewport(0, 0, width, height);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        headless_target_close(gl, target);
        return false;
    }
    return true;
}

void headless_target_close(const GladGLContext *gl, headless_target *target)
{
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->color);
    gl->DeleteTextures(1, &target->depth);
    *target = (headless_target){0};
}

void framebuffer_clear(const GladGLContext *gl, const float color[4])
{
    gl->DepthMask(GL_TRUE);
    gl->ClearColor(color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void framebuffer_read(const GladGLContext *gl, int width, int height, uint8_t *rgba)
{
    size_t stride = (size_t)width * 4;
    gl->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (uint8_t *top = rgba, *bottom = rgba + stride * (size_t)(height - 1); top < bottom;
         top += stride, bottom -= stride) {
        uint8_t held[1024];
        for (size_t at = 0; at < stride; at += sizeof held) {
            size_t size = stride - at < sizeof held ? stride - at : sizeof held;
            memcpy(held, top + at, size);
            memcpy(top + at, bottom + at, size);
            memcpy(bottom + at, held, size);
        }
    }
}
