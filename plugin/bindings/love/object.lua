-- What all items and resources have: properties that `get` and `set` reach by their keys in scene files.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

-- The class of each TSZ_KIND_.
local classes = {}

local Object = {_types = {}, _properties = {}}

-- A property is {get = function(object), set = function(object, value)}, or a member of a struct: see `_expose`.
function Object:_extend(type_name, kind)
    local class = {_type = type_name, _types = {[type_name] = true}, _properties = {}}
    for _, inherited in ipairs({"_types", "_properties"}) do
        for key, value in pairs(self[inherited]) do
            class[inherited][key] = value
        end
    end
    class.__index = class
    class.__tostring = function(object) return ("%s: %d"):format(type_name, object._handle) end
    if kind then
        classes[kind] = class
    end
    return setmetatable(class, {__index = self})
end

-- Makes each member of a struct a property. `read` and `write` are called with the object and the struct.
function Object:_expose(name, read, write)
    local part = {name = name, read = read, write = write}
    for key, member in pairs(structs.members[name]) do
        self._properties[key] = {part = part, member = member}
    end
end

function Object:_expose_calls(name, getter, setter)
    self:_expose(name, function(object, struct) object:_call(getter, struct) end,
        function(object, struct) object:_call(setter, struct) end)
end

-- Calls a function whose first parameters are the scene and the handle.
function Object:_call(c_function, ...)
    local scene = self._scene
    scene:_check(c_function(scene._pointer, self._handle, ...))
end

-- The same, but gives false for TSZ_NOT_FOUND.
function Object:_try(c_function, ...)
    local scene = self._scene
    return scene:_found(c_function(scene._pointer, self._handle, ...))
end

-- The same for a function that gives a struct through its last parameter, which comes back as a table.
function Object:_get_table(name, c_function, ...)
    local struct = structs.new(name)
    local arguments, count = {...}, select("#", ...) + 1
    arguments[count] = struct
    self:_call(c_function, unpack(arguments, 1, count))
    return structs.to_table(self._scene, name, struct)
end

local function find_property(object, key)
    return object._properties[key] or errors.unknown("key", key, object._properties)
end

local function read_part(object, part, already_read)
    if not already_read[part] then
        already_read[part] = structs.new(part.name)
        part.read(object, already_read[part])
    end
    return already_read[part]
end

local function get_all(object, keys)
    local values, parts = {}, {}
    for key in pairs(keys) do
        local property = find_property(object, key)
        if property.part then
            values[key] = structs.get(object._scene, property.member, read_part(object, property.part, parts))
        else
            values[key] = property.get(object)
        end
    end
    return values
end

-- Structs are written in the order of their names, which puts a beam's new material before changes to its material.
local function set_all(object, values)
    local parts, ordered = {}, {}
    for key in pairs(values) do
        local part = find_property(object, key).part
        if part and not parts[part] then
            parts[part], ordered[#ordered + 1] = true, part
        end
    end
    table.sort(ordered, function(first, second) return first.name < second.name end)
    for _, part in ipairs(ordered) do
        local struct = read_part(object, part, {})
        for key, value in pairs(values) do
            if object._properties[key].part == part then
                structs.set(object._scene, object._properties[key].member, struct, value)
            end
        end
        part.write(object, struct)
    end
    for key, value in pairs(values) do
        if not object._properties[key].part then
            object._properties[key].set(object, value)
        end
    end
end

function Object:get(key)
    if key == nil then
        return get_all(self, self._properties)
    end
    return get_all(self, {[key] = true})[key]
end

function Object:set(values)
    local before = get_all(self, errors.expect(values, "table", "the description"))
    local done, message = pcall(set_all, self, values)
    if not done then
        pcall(set_all, self, before)
        error(message, 0)
    end
    return self
end

-- Sets a new object's properties, and leaves nothing behind if one is refused.
function Object:_describe(values)
    local done, message = pcall(function() set_all(self, errors.expect(values or {}, "table", "the description")) end)
    if not done then
        self:destroy()
        error(message, 0)
    end
    return self
end

function Object:destroy()
    self:_call(C.tsz_object_destroy)
    self._scene:_forget(self._handle)
end

function Object:isDestroyed()
    return C.tsz_object_get_kind(self._scene._pointer, self._handle, ffi.new("uint32_t[1]")) ~= C.TSZ_OK
end

function Object:getHandle()
    return self._handle
end

function Object:getScene()
    return self._scene
end

function Object:type()
    return self._type
end

function Object:typeOf(type_name)
    return self._types[type_name] == true
end

Object._properties.name = {
    get = function(object)
        local name = ffi.new("const char *[1]")
        object:_call(C.tsz_object_get_name, name)
        return ffi.string(name[0])
    end,
    set = function(object, name)
        object:_call(C.tsz_object_set_name, errors.expect(name, "string", "name"))
    end,
}

return {Object = Object, classes = classes}
