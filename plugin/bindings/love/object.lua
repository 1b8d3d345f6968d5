-- What all items and resources have, and a class for each kind of them, made from the generated calls.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local json = require(here .. "json")
local keys = require(here .. "keys")
local structs = require(here .. "structs")
local values = require(here .. "values")

local function counted_from_one(what)
    return function(_, number) return errors.expect_integer(number, 1, 2 ^ 31, what) - 1 end
end

-- `_lists` are the keys that have calls of their own, each as {key =, get = function, set = function}.
local Object = {
    _types = {},
    _lists = {},
    _parameters = {index = counted_from_one("the index"), layer = counted_from_one("the layer")},
}

local function extend(base, type_name, methods)
    local class = values.merged(methods, {_type = type_name, _lists = {}})
    class._types = values.merged(base._types, {[type_name] = true})
    class._parameters = values.merged(base._parameters)
    class.__index = class
    class.__tostring = function(object) return ("%s: %.0f"):format(type_name, object._handle) end
    return setmetatable(class, {__index = base})
end

local function find_list(object, key)
    for _, list in ipairs(object._lists) do
        if list.key == key then
            return list
        end
    end
end

function Object:get(key)
    local fields = keys.fields(self, "")
    if fields[key] then
        return keys.get(self, fields[key])
    elseif key == "name" and self._handle ~= 0 then
        return calls.object_get_name(self)
    elseif key ~= nil then
        return (find_list(self, key) or errors.unknown("key", key, self:get())).get(self)
    end
    local all = {name = self._handle ~= 0 and self:get("name") or nil}
    for each_key, spec in pairs(fields) do
        all[each_key] = keys.get(self, spec)
    end
    for _, list in ipairs(self._lists) do
        all[list.key] = list.get(self)
    end
    return all
end

function Object:getDefault(key)
    local fields = keys.fields(self, "")
    return keys.get_default(self, fields[key] or errors.unknown("key", key, fields))
end

-- Elements with keys that their struct lacks, such as a layer's edges, are for the library's reader.
local function fits_list(list, value)
    local members = list.type and structs.members[list.type]
    for _, element in ipairs(members and type(value) == "table" and value or {}) do
        for key in pairs(type(element) == "table" and element or {}) do
            if not members[key] then
                return false
            end
        end
    end
    return list.set ~= nil
end

-- Gives the lists that `given` sets through their own calls, and a table of the rest.
local function split(object, given)
    local lists, rest = {}, errors.expect(given, "table", "the description")
    for _, list in ipairs(object._lists) do
        if given[list.key] ~= nil and fits_list(list, given[list.key]) then
            rest = rest == given and values.merged(given) or rest
            lists[#lists + 1], rest[list.key] = list, nil
        end
    end
    return lists, rest
end

local function set_lists(object, lists, given)
    for _, list in ipairs(lists) do
        list.set(object, given[list.key])
    end
end

-- The library takes all of the rest or none of it, so that goes last, and only the lists may need putting back.
function Object:set(given)
    local lists, rest = split(self, given)
    if #lists == 0 then
        keys.set(self, "", rest)
        return self
    end
    local before = {}
    for _, list in ipairs(lists) do
        before[list.key] = list.get(self)
    end
    local done, message = pcall(function()
        set_lists(self, lists, given)
        keys.set(self, "", rest)
    end)
    if not done then
        pcall(set_lists, self, lists, before)
        error(message, 0)
    end
    return self
end

-- Makes an object of a class from a table, or a resource from a file, and leaves nothing behind if that is refused.
function Object._new(class, scene, source, options)
    if type(source) == "string" and class._load then
        return class._load(scene, source, options)
    end
    local given = errors.expect(source or {}, "table", "the description")
    if not class._create or given.file then
        return calls.scene_add_json(scene, class._kind, json.encode(scene, given), options)
    end
    local object = class._create(scene)
    local done, message = pcall(function()
        local lists, rest = split(object, given)
        keys.set(object, "", rest)
        set_lists(object, lists, given)
    end)
    if not done then
        object:destroy()
        error(message, 0)
    end
    return object
end

function Object:destroy()
    calls.object_destroy(self)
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

-- Each class is here by its name, and but for these two also by its TSZ_KIND_.
local classes = {Object = Object, Item = extend(Object, "Item", calls.item_methods)}

for _, row in ipairs(calls.kinds) do
    local class = extend(row.is_item and classes.Item or Object, row.name, row.methods)
    class._kind, class._lists, class._create, class._load = row.kind, row.lists, row.create, row.load
    classes[row.name], classes[row.kind] = class, class
end

return classes
