-- Scenes, as a game sees them.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local Renderer = require(here .. "renderer")
local Scene = require(here .. "scene_core")
local beam = require(here .. "beam")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local files = require(here .. "files")
local shape = require(here .. "shape")
local structs = require(here .. "structs")
local views = require(here .. "view")

Scene.newBeam = beam.Beam._new
Scene.newBeamMaterial = beam.BeamMaterial._new
Scene.newImage = require(here .. "image")._new
Scene.newShape = shape.Shape._new
Scene.newShapeDesign = shape.ShapeDesign._new
Scene.newTerrain = require(here .. "terrain")._new
Scene.newTilemap = require(here .. "tilemap")._new
Scene.newTileset = require(here .. "tileset")._new
Scene.setBeamPaths = beam.Beam._set_paths

local function load(scene, path, flags)
    local status, first = files.load(C.tsz_scene_load, scene._pointer, path, flags)
    scene:_check(status)
    return scene:_wrap(first)
end

function Scene._new(source)
    local created = ffi.new("tsz_scene *[1]")
    if C.tsz_scene_create(nil, created) ~= C.TSZ_OK then
        errors.raise("out of memory")
    end
    local scene = setmetatable({
        _pointer = ffi.gc(created[0], C.tsz_scene_destroy),
        _objects = setmetatable({}, {__mode = "v"}), -- by handle
        _images = setmetatable({}, {__mode = "k"}), -- by the ImageData or Texture that each was made from
        _owned = {}, -- by item: the resource that goes with it
        _players = {}, -- by terrain
        _time = 0,
    }, Scene)
    scene._renderer = Renderer.new(scene)
    scene:set({y_axis = "down"})
    if type(source) == "string" then
        load(scene, source, 0)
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

function Scene.type()
    return "Scene"
end

function Scene.typeOf(_, type_name)
    return type_name == "Scene"
end

function Scene:getPointer()
    return self._pointer
end

-- ---- Files and objects ----

function Scene:load(path)
    return load(self, path, C.TSZ_LOAD_KEEP_SETTINGS)
end

function Scene:save(path)
    if files.is_on_disk(path) then
        self:_check(C.tsz_scene_save(self._pointer, path))
        return
    end
    local text = ffi.new("const char *[1]")
    self:_check(C.tsz_scene_get_text(self._pointer, path, text))
    local written, message = love.filesystem.write(path, ffi.string(text[0]))
    if not written then
        errors.raise("%s", message)
    end
end

local KINDS = {
    Item = C.TSZ_KIND_ANY_ITEM, Beam = C.TSZ_KIND_BEAM, Tilemap = C.TSZ_KIND_TILEMAP, Shape = C.TSZ_KIND_SHAPE,
    Terrain = C.TSZ_KIND_TERRAIN, Image = C.TSZ_KIND_IMAGE, BeamMaterial = C.TSZ_KIND_BEAM_MATERIAL,
    Tileset = C.TSZ_KIND_TILESET, ShapeDesign = C.TSZ_KIND_SHAPE_DESIGN,
}

local function to_kind(type_name)
    return KINDS[type_name or "Item"] or errors.unknown("type", type_name, KINDS)
end

function Scene:find(name, type_name)
    return self:_find(to_kind(type_name), name)
end

function Scene:list(type_name)
    local kind = to_kind(type_name)
    local objects = buffers.fetch_list("tsz_handle", nil, function(...)
        self:_check(C.tsz_scene_list(self._pointer, kind, ...))
    end)
    for index, handle in ipairs(objects) do
        objects[index] = self:_wrap(handle)
    end
    return objects
end

-- ---- Settings and the camera ----

local settings, camera = structs.new("tsz_scene_settings"), structs.new("tsz_camera")

local function read_settings(scene)
    scene:_check(C.tsz_scene_get_settings(scene._pointer, settings))
    return settings
end

function Scene:get(key)
    local values = structs.to_table(self, "tsz_scene_settings", read_settings(self))
    return key == nil and values or values[key] or errors.unknown("key", key, values)
end

function Scene:set(values)
    structs.from_table(self, "tsz_scene_settings", values, read_settings(self))
    self:_check(C.tsz_scene_set_settings(self._pointer, settings))
    return self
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

function Scene:getCamera()
    if fit_camera(self).type == C.TSZ_CAMERA_2D then
        return {center = buffers.to_list(camera.center, 2), zoom = camera.zoom}
    end
    return {eye = buffers.to_list(camera.eye, 3), target = buffers.to_list(camera.target, 3), fov = camera.fov}
end

function Scene:setCamera(values)
    local given = structs.from_table(self, "tsz_camera", values)
    given.type = not values and C.TSZ_CAMERA_AUTOMATIC or values.eye and C.TSZ_CAMERA_3D or C.TSZ_CAMERA_2D
    self:_check(C.tsz_scene_set_camera(self._pointer, given))
end

-- ---- The clock, and streaming ----

local count = ffi.new("uint32_t[1]")

local function stream(scene)
    scene:_check(C.tsz_scene_list(scene._pointer, C.TSZ_KIND_TERRAIN, nil, 0, count))
    if count[0] > 0 then
        for _, terrain in ipairs(scene:list("Terrain")) do
            terrain:_stream(scene._players[terrain._handle] or {fit_camera(scene).eye[0], camera.eye[2]})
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
        missing = missing + terrain:_wait(errors.expect(seconds or -1, "number", "seconds"))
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

function Scene:draw(first_order, last_order)
    local view = views.start(self._time, first_order, last_order)
    if views.aim_by_transform(self, read_settings(self).y_axis == C.TSZ_Y_DOWN and 1 or -1) then
        self._renderer:draw(view)
    end
end

function Scene:drawWithCamera(first_order, last_order)
    local view = views.start(self._time, first_order, last_order)
    self:_check(C.tsz_scene_aim_view(self._pointer, nil, view))
    self._renderer:draw(view)
end

function Scene:drawWithMatrices(view_matrix, projection_matrix, first_order, last_order)
    read_settings(self)
    local view = views.start(self._time, first_order, last_order)
    views.aim_by_matrices(view_matrix, projection_matrix)
    self._renderer:draw(view)
end

function Scene:getStats()
    local bytes, stats = ffi.new("uint64_t[1]"), structs.new("tsz_renderer_stats")
    self:_check(C.tsz_scene_get_memory(self._pointer, bytes))
    self._renderer:check(C.tsz_renderer_get_stats(self._renderer.pointer, stats))
    local values = structs.to_table(self, "tsz_renderer_stats", stats)
    values.scene_bytes = tonumber(bytes[0])
    return values
end

return Scene
