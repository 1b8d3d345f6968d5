-- What the other modules need of a scene: statuses as errors, and handles as objects and back.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local classes = require(here .. "object")
local errors = require(here .. "errors")
local values = require(here .. "values")

-- A scene has keys as an object does, under the handle 0.
local Scene = values.merged(calls.scene_methods, {_type = "Scene", _handle = 0, _lists = {}})
for _, shared in ipairs({"_parameters", "get", "getDefault", "set", "type"}) do
    Scene[shared] = classes.Object[shared]
end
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

function Scene:_find(kind, name)
    local found = self:_found(C.tsz_scene_find(self._pointer, kind, errors.expect(name, "string", "the name"), number))
    return found and self:_wrap(number[0]) or nil
end

function Scene:_forget(handle)
    self._objects[handle], self._players[handle] = nil, nil
    self._renderer:bind(handle, nil)
end

function Scene:_handle_of(object, what)
    if type(object) ~= "table" or object._scene ~= self then
        errors.raise("%s: expected an object of this scene, got %s", what, tostring(object))
    end
    return object._handle
end

-- A resource is false for none, an object, a name, or what it can be made from. Those are
-- made once: a file's name becomes the resource's.
function Scene:_resolve(kind, value, what)
    if not value then
        return 0
    elseif type(value) == "string" and kind then
        value = self:_find(kind, value) or classes[kind]._load and classes[kind]:_new(self, value):set({name = value})
            or errors.raise('%s: nothing of that kind is named "%s"', what, value)
    elseif type(value) == "userdata" and kind == C.TSZ_KIND_IMAGE then
        local known = self._images[value]
        self._images[value] = known and not known:isDestroyed() and known or classes[kind]:_new(self, value)
        value = self._images[value]
    end
    return self:_handle_of(value, what)
end

return Scene
