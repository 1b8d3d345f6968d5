-- What the other modules need of a scene: statuses as errors, and handles as objects and back.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local classes = require(here .. "object").classes
local errors = require(here .. "errors")
local files = require(here .. "files")
local json = require(here .. "json")

local Scene = {}
Scene.__index = Scene

function Scene:_check(status)
    if status ~= C.TSZ_OK then
        errors.raise("%s", self._pointer and ffi.string(C.tsz_scene_get_error(self._pointer))
            or "the scene has been released")
    end
end

function Scene:_found(status)
    if status == C.TSZ_NOT_FOUND then
        return false
    end
    self:_check(status)
    return true
end

local number = ffi.new("uint32_t[1]")

-- The same handle gives the same object, so that objects can be compared and be keys.
function Scene:_wrap(handle)
    local object = self._objects[handle]
    if not object and handle ~= 0 then
        self:_check(C.tsz_object_get_kind(self._pointer, handle, number))
        object = setmetatable({_scene = self, _handle = handle}, classes[number[0]])
        self._objects[handle] = object
    end
    return object
end

function Scene:_create(create_function)
    self:_check(create_function(self._pointer, nil, number))
    return self:_wrap(number[0])
end

function Scene:_find(kind, name)
    local found = self:_found(C.tsz_scene_find(self._pointer, kind, errors.expect(name, "string", "the name"), number))
    return found and self:_wrap(number[0]) or nil
end

-- Gives an item one resource, or none, that goes with it. The one before goes now, unless another item has taken it.
function Scene:_own(item, resource)
    if self._owned[item] then
        C.tsz_object_destroy(self._pointer, self._owned[item])
    end
    self._owned[item] = resource
end

function Scene:_forget(handle)
    self:_own(handle, nil)
    self._objects[handle], self._players[handle] = nil, nil
    self._renderer:bind(handle, nil)
end

function Scene:_handle_of(object, what)
    if type(object) ~= "table" or object._scene ~= self then
        errors.raise("%s: expected an object of this scene, got %s", what, tostring(object))
    end
    return object._handle
end

-- A resource is false for none, an object, a name, or for an image or a design, what it can be made from. Those are
-- made once: a file's name becomes the resource's.
function Scene:_resolve(kind, value, what)
    if not value then
        return 0
    elseif type(value) == "string" then
        local loadable = kind == C.TSZ_KIND_IMAGE or kind == C.TSZ_KIND_SHAPE_DESIGN
        value = self:_find(kind, value) or loadable and classes[kind]._new(self, value):set({name = value})
            or errors.raise('%s: nothing of that kind is named "%s"', what, value)
    elseif type(value) == "userdata" and kind == C.TSZ_KIND_IMAGE then
        local known = self._images[value]
        self._images[value] = known and not known:isDestroyed() and known or classes[kind]._new(self, value)
        value = self._images[value]
    end
    return self:_handle_of(value, what)
end

local TABLE_FILE = "(table).json"

-- Loads a table as if it were a file in the game's folder. Objects in it are given names for the while.
function Scene:_load_table(load_function, values)
    local names = {}
    local done, result = pcall(function()
        local text = json.encode(values, function(value, key)
            local object = self:_wrap(self:_resolve(C.TSZ_KIND_IMAGE, value, key))
            names[object] = names[object] or object:get("name")
            return object:set({name = tostring(object)}):get("name")
        end)
        local status, handle = files.load(load_function, self._pointer, TABLE_FILE, C.TSZ_LOAD_KEEP_SETTINGS, text)
        if status ~= C.TSZ_OK and self._pointer then
            -- The place in a text that the game never saw would only mislead.
            local message = ffi.string(C.tsz_scene_get_error(self._pointer))
            errors.raise("%s", (message:gsub("^%(table%)%.json[:%d]* ", ""):gsub("^items%[0%][.:] ?", "")))
        end
        self:_check(status)
        return self:_wrap(handle)
    end)
    for object, name in pairs(names) do
        object:set({name = name})
    end
    return done and result or error(result, 0)
end

return Scene
