-- A renderer that follows LÖVE's GL context.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

-- Under names of our own, so as not to clash with a game's declarations of them.
ffi.cdef([[
void *tsuzura_sdl_get_gl_function(const char *name) __asm__("SDL_GL_GetProcAddress");
void *tsuzura_sdl_get_window(void) __asm__("SDL_GL_GetCurrentWindow");
void *tsuzura_sdl_get_context(void) __asm__("SDL_GL_GetCurrentContext");
uint32_t tsuzura_sdl_get_window_id(void *window) __asm__("SDL_GetWindowID");
]])
local IS_LOVE_11 = love.getVersion() < 12
local sdl = ffi.os == "Windows" and ffi.load(IS_LOVE_11 and "SDL2" or "SDL3") or ffi.C

local GL_TEXTURE_BINDING_2D = 0x8069

-- In LÖVE 11, love.window.setMode replaces the context together with the window, whose id is never used again. In 12
-- the context outlives the window. 0 is none.
local function current_context()
    if not IS_LOVE_11 then
        return tonumber(ffi.cast("uintptr_t", sdl.tsuzura_sdl_get_context()))
    end
    local window = sdl.tsuzura_sdl_get_window()
    return window ~= nil and sdl.tsuzura_sdl_get_window_id(window) or 0
end

local function destroy(pointer, state)
    if state.context ~= current_context() then
        C.tsz_renderer_abandon(pointer)
    end
    C.tsz_renderer_destroy(pointer)
end

local Renderer = {}
Renderer.__index = Renderer

-- The finalizer must not refer to the renderer or its scene, or neither would ever be collected.
function Renderer.new(scene, options)
    local desc = structs.from_table(scene, "tsz_renderer_desc", options)
    desc.gl_loader = sdl.tsuzura_sdl_get_gl_function
    local created = ffi.new("tsz_renderer *[1]")
    scene:_check(C.tsz_renderer_create(scene._pointer, desc, created))
    local state = {}
    local pointer = ffi.gc(created[0], function(collected) destroy(collected, state) end)
    return setmetatable({pointer = pointer, state = state, textures = {}, bound = {}}, Renderer)
end

function Renderer:release()
    destroy(ffi.gc(self.pointer, nil), self.state)
    self.pointer = nil
end

function Renderer:check(status)
    if status ~= C.TSZ_OK then
        errors.raise("%s", ffi.string(C.tsz_renderer_get_error(self.pointer)))
    end
end

-- Samples a Texture in place of an image from the next draw on; nil ends that.
function Renderer:bind(image, texture)
    self.textures[image], self.bound[image] = texture, nil
end

-- LÖVE does not tell a Texture's GL name, but leaves it bound after drawing it.
local function gl_name_of(texture)
    local name = ffi.new("int32_t[1]")
    local get_integer = ffi.cast("void (__stdcall *)(uint32_t, int32_t *)",
        sdl.tsuzura_sdl_get_gl_function("glGetIntegerv"))
    love.graphics.push("all")
    love.graphics.setShader()
    local drawn, message = pcall(love.graphics.draw, texture, 0, 0, 0, 0)
    love.graphics.flushBatch()
    get_integer(GL_TEXTURE_BINDING_2D, name)
    love.graphics.pop()
    return drawn and name[0] or errors.raise("%s", message)
end

local function flags_of(texture)
    local is_canvas = texture:typeOf("Canvas") or texture.isCanvas and texture:isCanvas()
    return (is_canvas and C.TSZ_TEXTURE_PREMULTIPLIED or 0)
        + (love.graphics.isGammaCorrect() and C.TSZ_TEXTURE_LINEAR or 0)
        + (texture:getMipmapCount() > 1 and C.TSZ_TEXTURE_MIPMAPS or 0)
end

function Renderer:bind_textures()
    for image, texture in pairs(self.textures) do
        -- The name of a Texture that the game has released may already be another's.
        if not pcall(texture.getWidth, texture) then
            self:check(C.tsz_renderer_bind_texture(self.pointer, image, 0, 0))
            self:bind(image, nil)
        elseif not self.bound[image] then
            self:check(C.tsz_renderer_bind_texture(self.pointer, image, gl_name_of(texture), flags_of(texture)))
            self.bound[image] = true
        end
    end
end

function Renderer:prepare()
    local context = current_context()
    if context ~= self.state.context then
        local api = love.graphics.getRendererInfo()
        if not api:match("^OpenGL") then
            errors.raise('tsuzura needs OpenGL, but LÖVE draws with %s; set t.graphics.renderers = {"opengl"} in '
                .. "conf.lua", api)
        end
        self:check(C.tsz_renderer_abandon(self.pointer))
        self.state.context, self.bound = context, {}
    end
    self:bind_textures()
    love.graphics.flushBatch()
end

function Renderer:draw(view)
    self:prepare()
    self:check(C.tsz_renderer_draw(self.pointer, view))
end

function Renderer:warm_up(view)
    self:prepare()
    self:check(C.tsz_renderer_warm_up(self.pointer, view))
end

return Renderer
