-- Scenes, as a game sees them.
local bit = require("bit")
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local Renderer = require(here .. "renderer")
local Scene = require(here .. "scene_core")
local calls = require(here .. "calls")
local classes = require(here .. "object")
local errors = require(here .. "errors")
local files = require(here .. "files")
local structs = require(here .. "structs")
local values = require(here .. "values")
local views = require(here .. "view")

for _, module in ipairs({"beam", "image", "item", "mesh", "shader", "shape", "table",
                         "terrain", "tilemap", "tileset"}) do
    require(here .. module)
end

local KINDS = {Item = C.TSZ_KIND_ANY_ITEM}

for _, row in ipairs(calls.kinds) do
    KINDS[row.name] = row.kind
    Scene["new" .. row.name] = function(scene, source, options)
        return classes[row.kind]:_new(scene, source, options)
    end
end

-- `options` has the members of tsz_scene_desc, and as `renderer` and `load` those of the renderer and of every load.
function Scene._new(source, options)
    local own = values.merged(options or {})
    local renderer_options, load_options = own.renderer, values.merged(own.load or {})
    own.renderer, own.load = nil, nil
    structs.from_table(nil, "tsz_load_options", load_options) -- a mistake shows here, and not at some later call
    local created = ffi.new("tsz_scene *[1]")
    local status = C.tsz_scene_create(structs.from_table(nil, "tsz_scene_desc", own), created)
    if status ~= C.TSZ_OK then
        errors.raise("cannot make a scene: %s", ffi.string(C.tsz_status_get_name(status)))
    end
    local scene = setmetatable({
        _pointer = ffi.gc(created[0], C.tsz_scene_destroy),
        _objects = setmetatable({}, {__mode = "v"}), -- by handle
        _images = setmetatable({}, {__mode = "k"}), -- by the ImageData or Texture that each was made from
        _players = {}, -- by terrain
        _load_options = load_options,
        _view_flags = 0,
        _view_shader = 0,
        _time = 0,
    }, Scene)
    scene._scene = scene
    scene._renderer = Renderer.new(scene, renderer_options)
    scene:set({y_axis = "down"})
    if type(source) == "string" then
        calls.scene_load(scene, source)
    elseif source ~= nil then
        scene:set(source)
    end
    return scene
end

function Scene:release()
    if not self._pointer then
        return false
    end
    self._renderer:release()
    C.tsz_scene_destroy(ffi.gc(self._pointer, nil))
    self._pointer = nil
    return true
end

function Scene.typeOf(_, type_name)
    return type_name == "Scene"
end

function Scene:getPointer()
    return self._pointer
end

-- ---- Files and objects ----

function Scene:load(path, options)
    local given = values.merged(self._load_options, options)
    given.flags = bit.bor(given.flags or 0, C.TSZ_LOAD_KEEP_SETTINGS)
    return calls.scene_load(self, path, given)
end

function Scene:loadTable(path, range, options)
    return calls.table_load_sheet(self, path, range, options)
end

function Scene:save(path)
    self:_check(files.save(self._pointer, path))
end

local function to_kind(type_name)
    return KINDS[type_name or "Item"] or errors.unknown("type", type_name, KINDS)
end

function Scene:find(name, type_name)
    return self:_find(to_kind(type_name), name)
end

function Scene:list(type_name)
    return calls.scene_list(self, to_kind(type_name))
end

-- ---- Settings and the camera ----

local settings, camera = structs.new("tsz_scene_settings"), structs.new("tsz_camera")

local function read_settings(scene)
    scene:_check(C.tsz_scene_get_settings(scene._pointer, settings))
    return settings
end

local function fit_camera(scene)
    local width, height = 1, 1
    if love.graphics and love.graphics.isActive() then
        width, height = views.measure_target()
    end
    scene:_check(C.tsz_scene_get_camera(scene._pointer, camera))
    scene:_check(C.tsz_scene_fit_camera(scene._pointer, width, height, camera))
    return camera
end

local set_keys = Scene.set

function Scene:set(given)
    local settings_only = values.merged(given)
    settings_only.camera = nil
    if given.camera then
        self:setCamera(given.camera)
    end
    return set_keys(self, settings_only)
end

function Scene:getCamera()
    if fit_camera(self).type == C.TSZ_CAMERA_2D then
        return {center = {camera.center[0], camera.center[1]}, zoom = camera.zoom}
    end
    local all = structs.to_table(self, "tsz_camera", camera)
    return {eye = all.eye, target = all.target, fov = all.fov}
end

function Scene:setCamera(description)
    local given = structs.from_table(self, "tsz_camera", description)
    given.type = not description and C.TSZ_CAMERA_AUTOMATIC or description.eye and C.TSZ_CAMERA_3D or C.TSZ_CAMERA_2D
    self:_check(C.tsz_scene_set_camera(self._pointer, given))
end

-- ---- The clock, and streaming ----

local count = ffi.new("uint32_t[1]")

local function stream(scene)
    scene:_check(C.tsz_scene_list(scene._pointer, C.TSZ_KIND_TERRAIN, nil, 0, count))
    if count[0] > 0 and next(scene._players) == nil then
        scene:updateTerrains(fit_camera(scene).eye[0], camera.eye[2])
    elseif count[0] > 0 then
        for _, terrain in ipairs(scene:list("Terrain")) do
            terrain:update(scene._players[terrain._handle] or {fit_camera(scene).eye[0], camera.eye[2]})
        end
    end
end

function Scene:update(dt)
    self._time = self._time + errors.expect(dt, "number", "dt")
    stream(self)
end

function Scene:wait(seconds)
    stream(self)
    local missing = 0
    for _, terrain in ipairs(self:list("Terrain")) do
        missing = missing + terrain:wait(seconds)
    end
    return missing
end

function Scene:getTime()
    return self._time
end

function Scene:setTime(time)
    self._time = errors.expect(time, "number", "the time")
end

-- ---- Drawing ----

local function draw_by_transform(scene, view)
    if views.aim_by_transform(scene, read_settings(scene).y_axis == C.TSZ_Y_DOWN and 1 or -1) then
        scene._renderer:draw(view)
    end
end

function Scene:draw(first_order, last_order)
    draw_by_transform(self, views.start(self, first_order, last_order))
end

-- Draws from where the last part ended, if there was one, up to an order and a y.
local function draw_part(scene, last_order, last_y)
    local view = views.start(scene, scene._drawn_order, last_order)
    if scene._drawn_order then
        view.flags, view.first_y = view.flags + C.TSZ_VIEW_SAME_FRAME, scene._drawn_y
    end
    view.last_y = last_y
    scene._drawn_order, scene._drawn_y = last_order, last_y
    draw_by_transform(scene, view)
end

function Scene:drawBehind(y, order)
    draw_part(self, order or 0, errors.expect(y, "number", "y"))
end

function Scene:drawRest()
    draw_part(self, nil, math.huge)
end

function Scene:drawWithCamera(first_order, last_order)
    local view = views.start(self, first_order, last_order)
    self:_check(C.tsz_scene_aim_view(self._pointer, nil, view))
    self._renderer:draw(view)
end

function Scene:drawWithMatrices(view_matrix, projection_matrix, first_order, last_order)
    read_settings(self)
    local view = views.start(self, first_order, last_order)
    views.aim_by_matrices(view_matrix, projection_matrix)
    self._renderer:draw(view)
end

function Scene:setViewCache(enabled)
    self._view_flags = errors.expect(enabled, "boolean", "enabled") and 0 or C.TSZ_VIEW_NO_CACHE
end

-- For the draws that follow, in place of the scene's own shader. Without an argument that holds again.
function Scene:setViewShader(shader)
    self._view_shader = self:_resolve(C.TSZ_KIND_SHADER, shader, "the shader")
end

function Scene:warmUp()
    local view = views.start(self)
    self:_check(C.tsz_scene_aim_view(self._pointer, nil, view))
    self._renderer:warm_up(view)
end

function Scene:getStats()
    local bytes, stats = self:getMemory(), structs.new("tsz_renderer_stats")
    self._renderer:check(C.tsz_renderer_get_stats(self._renderer.pointer, stats))
    return values.merged(structs.to_table(self, "tsz_renderer_stats", stats), {scene_bytes = bytes})
end

return Scene
