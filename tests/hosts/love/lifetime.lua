local check = require("check")
local ffi = require("ffi")
local tsuzura = require("libraries.tsuzura")
local tests = {}

ffi.cdef("void *SDL_GL_GetProcAddress(const char *name);")

local function gl(name, signature)
    return ffi.cast(signature, ffi.C.SDL_GL_GetProcAddress(name))
end

local function count_textures()
    local is_texture, count = gl("glIsTexture", "uint8_t (*)(uint32_t)"), 0
    for name = 1, 5000 do
        count = count + is_texture(name)
    end
    return count
end

local function collect()
    for _ = 1, 4 do
        collectgarbage()
    end
end

function tests.the_collector_frees_a_scene_with_its_textures_once_no_object_is_held()
    collect()
    local before = count_textures()
    local held = {tsuzura.newScene():load("maps/field.tmx")}
    collect()
    check.on_screen(function() held[1]:getScene():draw() end)
    assert(count_textures() > before)
    held[1] = nil
    collect()
    check.equal(count_textures(), before)
end

function tests.an_item_stays_in_its_scene_until_it_is_destroyed()
    local scene = tsuzura.newScene()
    scene:newBeam({name = "link"})
    collect()
    local beam = scene:find("link")
    check.equal({beam == scene:list("Beam")[1], beam:isDestroyed(), beam:type()}, {true, false, "Beam"})
    beam:destroy()
    check.equal({beam:isDestroyed(), scene:find("link") or "gone"}, {true, "gone"})
    check.raises("lifetime.lua", function() beam:setPath(0, 0, 1, 1) end)
end

function tests.a_released_scene_raises_errors()
    local scene = tsuzura.newScene("flat.json")
    local beam = scene:list("Beam")[1]
    check.equal({scene:release(), scene:release(), beam:isDestroyed()}, {true, false, true})
    for _, use in ipairs({scene.draw, scene.drawWithCamera, scene.newBeam, scene.getStats, scene.wait}) do
        check.raises("released", function() use(scene) end)
    end
    check.raises("released", function() beam:getLength() end)
end

function tests.a_scene_survives_set_mode_and_the_old_one_deletes_nothing_of_loves()
    local scene, dropped = tsuzura.newScene("flat.json"), tsuzura.newScene("flat.json")
    scene:newShape({outlines = check.SQUARE,
        design = {layers = {{fill = "#ffffff", image = love.graphics.newImage("art/tiles.png"), image_width = 32}}}})
    local function draw() scene:drawWithCamera() end
    local before = check.on_canvas(draw)
    check.on_canvas(function() dropped:drawWithCamera() end)
    for _, flags in ipairs({{msaa = 4, depth = 24, vsync = 0}, {vsync = 0}}) do
        assert(love.window.setMode(64, 64, flags))
        check.same_pictures(check.on_canvas(draw), before)
        collect()
        local textures = count_textures()
        dropped:release()
        check.equal(count_textures(), textures)
    end
    check.equal(gl("glGetError", "uint32_t (*)(void)")(), 0)
end

function tests.a_steady_frame_uploads_nothing()
    local scene = tsuzura.newScene("flat.json")
    for _ = 1, 2 do
        scene:update(0.25)
        check.on_canvas(function() scene:drawWithCamera() end)
    end
    local stats = scene:getStats()
    check.equal({scene:getTime(), stats.uploaded_bytes, stats.draw_calls > 0}, {0.5, 0, true})
end

function tests.the_memory_limits_of_a_scene_and_of_its_renderer_hold()
    local small = tsuzura.newScene(nil, {memory_limit = 100000})
    check.raises("100000", function() small:newImage(love.image.newImageData(256, 256)) end)
    for _, key in ipairs({"memory_limit", "gpu_memory_limit"}) do
        local scene = tsuzura.newScene("flat.json", {renderer = {[key] = 200}})
        check.raises("limit", function() check.on_canvas(function() scene:drawWithCamera() end) end)
    end
end

local function new_island_scene()
    local scene = tsuzura.newScene({camera = {center = {200, 200}, zoom = 1}})
    local layer = {fill = "#40804080", softness = 2}
    scene:newShape({outlines = {{0, 0, 400, 0, 400, 400, 0, 400}}, design = {layers = {layer, layer, layer, layer}}})
    return scene
end

function tests.after_a_warm_up_a_draw_links_no_program()
    local function count_programs()
        local is_program, count = gl("glIsProgram", "uint8_t (*)(uint32_t)"), 0
        for name = 1, 5000 do
            count = count + is_program(name)
        end
        return count
    end
    collect()
    local scene, before = new_island_scene(), count_programs()
    check.on_canvas(function() scene:warmUp() end)
    local warm = count_programs()
    check.on_canvas(function() scene:drawWithCamera() end)
    check.equal({warm > before, count_programs()}, {true, warm})
end

function tests.without_the_view_cache_a_still_scene_takes_less_gl_memory()
    local bytes = {}
    for _, enabled in ipairs({true, false}) do
        local scene = new_island_scene()
        scene:setViewCache(enabled)
        local canvas = love.graphics.newCanvas(400, 400)
        for _ = 1, 30 do
            canvas:renderTo(function() scene:draw() end)
        end
        bytes[enabled] = scene:getStats().gpu_bytes
    end
    assert(bytes[false] + 400 * 400 * 4 <= bytes[true], bytes[false] .. " and " .. bytes[true])
end

return tests
