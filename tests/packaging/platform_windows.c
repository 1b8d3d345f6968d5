#include "platform.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

enum {
    MAX_WORDS = 8,
    WORD_SIZE = 1024,
};

bool context_open(void)
{
    const PIXELFORMATDESCRIPTOR wanted = {
        .nSize = sizeof wanted,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .cColorBits = 24,
    };
    HDC device = GetDC(CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    return SetPixelFormat(device, ChoosePixelFormat(device, &wanted), &wanted) &&
           wglMakeCurrent(device, wglCreateContext(device));
}

void *library_open(const char *path)
{
    wchar_t wide[WORD_SIZE];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, WORD_SIZE);
    return LoadLibraryExW(wide, NULL, 0); // As LuaJIT does: nothing beside the DLL would be found.
}

any_function library_find(void *library, const char *name)
{
    return (any_function)GetProcAddress(library, name);
}

void library_close(void *library)
{
    FreeLibrary(library);
}

int wmain(int count, wchar_t **wide_words)
{
    static char text[MAX_WORDS][WORD_SIZE];
    char *words[MAX_WORDS];
    for (int i = 0; i < count && i < MAX_WORDS; i++) {
        words[i] = text[i];
        WideCharToMultiByte(CP_UTF8, 0, wide_words[i], -1, words[i], WORD_SIZE, NULL, NULL);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    return host_main(count, words);
}
