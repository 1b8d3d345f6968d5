-- The functions of bench/peer.h, from the library that the command line names. Requiring this opens the talk.
local ffi = require("ffi")

ffi.cdef([[
typedef struct { double items, draw_calls, triangles, uploaded_bytes, gpu_bytes, result; } peer_counts;
bool peer_open(void *loader, uint32_t flags);
bool peer_next(uint32_t *step);
void peer_start(void);
void peer_stop(const peer_counts *counts);
void *SDL_GL_GetProcAddress(const char *name);
]])

local peer = ffi.load(arg[2])
assert(peer.peer_open(ffi.C.SDL_GL_GetProcAddress, 0))
return peer
