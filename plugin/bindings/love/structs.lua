-- Structs as tables. The generated declarations give the members; the library's field tables add their keys, and say
-- which are booleans, choices, colours and resources.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local color = require(here .. "color")
local declarations = require(here .. "declarations")
local errors = require(here .. "errors")

local structs = {}

local function read_rows(name)
    local rows = {}
    local field = ffi.new("tsz_field", ffi.sizeof("tsz_field"))
    local index = 0
    while C.tsz_field_get(name, index, field) == C.TSZ_OK do
        local row = {key = ffi.string(field.key), type = field.type, kind = field.kind, count = field.count}
        row.names, row.numbers = {}, {}
        for choice in ffi.string(field.choices):gmatch("[^|]+") do
            row.numbers[choice] = #row.names
            row.names[#row.names + 1] = choice
        end
        rows[field.offset] = row
        index = index + 1
    end
    return rows
end

-- The elements of an array may each have a key of their own, and then have an `index`.
local function add_member(members, declared, rows, offset)
    local step = ffi.sizeof(declared.type)
    local is_split = rows[offset] and rows[offset].count < declared.count
    for index = 0, is_split and declared.count - 1 or 0 do
        local member = rows[offset + index * step] or {key = declared.name, count = declared.count}
        member.name, member.c_type, member.index = declared.name, declared.type, is_split and index
        if declared.type == "tsz_image" then
            member.type, member.kind = C.TSZ_FIELD_HANDLE, C.TSZ_KIND_IMAGE
        end
        members[member.key] = member
    end
end

-- A struct's members by key. One that points to a list has the member that counts it as `counter`.
local function read_members(name)
    local rows = read_rows(name)
    local members = {}
    for _, declared in ipairs(declarations[name]) do
        add_member(members, declared, rows, ffi.offsetof(name, declared.name))
    end
    for _, member in pairs(members) do
        member.element = member.c_type:match("^(.*)%*$")
        if member.element and member.element ~= "char" then
            member.counter = member.name:gsub("s$", "") .. "_count"
            member.width = member.name == "points" and 2 or 1
            members[member.counter] = nil
        end
    end
    return members
end

structs.members = setmetatable({}, {
    __index = function(cache, name)
        cache[name] = read_members(name)
        return cache[name]
    end,
})

-- Structs that never grow have no `_init`. This is the only one with a default other than 0.
local initializers = {tsz_shape_prop = function(prop) prop.scale = 1 end}

-- A struct with its defaults.
function structs.new(name)
    if initializers[name] == nil then
        local found, initialize = pcall(function() return C[name .. "_init"] end)
        initializers[name] = found and initialize
    end
    local struct = ffi.new(name)
    if initializers[name] then
        initializers[name](struct, ffi.sizeof(name))
    elseif ffi.offsetof(name, "struct_size") then
        struct.struct_size = ffi.sizeof(name)
    end
    return struct
end

-- ---- From C ----

local function scalar_to_lua(scene, member, value)
    if member.type == C.TSZ_FIELD_BOOL then
        return value ~= 0
    elseif member.type == C.TSZ_FIELD_CHOICE then
        return member.names[value + 1]
    elseif member.type == C.TSZ_FIELD_HANDLE then
        return value ~= 0 and scene:_wrap(value)
    elseif member.element == "char" then
        return value ~= nil and ffi.string(value) or ""
    elseif declarations[member.element] then
        return structs.to_table(scene, member.element, value)
    end
    return tonumber(value)
end

function structs.get(scene, member, struct)
    local value = struct[member.name]
    if member.count == 1 and not member.counter then
        return scalar_to_lua(scene, member, member.index and value[member.index] or value)
    end
    local list = {}
    for index = 1, member.counter and struct[member.counter] * member.width or member.count do
        list[index] = scalar_to_lua(scene, member, value[index - 1])
    end
    return list
end

function structs.to_table(scene, name, struct)
    local result = {}
    for key, member in pairs(structs.members[name]) do
        result[key] = structs.get(scene, member, struct)
    end
    return result
end

function structs.to_tables(scene, name, array, count)
    local list = {}
    for index = 1, count do
        list[index] = structs.to_table(scene, name, array[index - 1])
    end
    return list
end

-- ---- To C ----

local function scalar_to_c(scene, member, value)
    local c_type = member.element or member.c_type
    if member.type == C.TSZ_FIELD_BOOL then
        return errors.expect(value, "boolean", member.key) and 1 or 0
    elseif member.type == C.TSZ_FIELD_CHOICE then
        return member.numbers[value] or errors.unknown(member.key, value, member.numbers)
    elseif member.type == C.TSZ_FIELD_HANDLE then
        return scene:_resolve(member.kind, value, member.key)
    elseif c_type == "char" then
        return errors.expect(value, "string", member.key)
    elseif declarations[c_type] then
        return structs.from_table(scene, c_type, value)
    elseif c_type == "float" or c_type == "double" then
        return errors.expect(value, "number", member.key)
    end
    return (c_type == "int32_t" and errors.expect_int32 or errors.expect_uint32)(value, member.key)
end

-- As in scene files, z may be left out, and one value stands for all, or for a rotation about z.
local function to_elements(member, value)
    if member.type == C.TSZ_FIELD_COLOR then
        return color.parse(value, member.key)
    elseif type(value) ~= "table" and member.key == "rotation" then
        return {0, 0, value}
    elseif type(value) ~= "table" and member.key ~= "position" then
        local repeated = {}
        for index = 1, member.count do
            repeated[index] = value
        end
        return repeated
    elseif #errors.expect(value, "table", member.key) ~= member.count and not (member.count == 3 and #value == 2) then
        errors.raise("%s: expected %d values, got %d", member.key, member.count, #value)
    end
    return value
end

-- The collector does not see pointers in C data, so what a struct points to is kept here for as long as the struct.
local kept = setmetatable({}, {__mode = "k"})

function structs.set(scene, member, struct, value)
    if member.counter then
        local array = ffi.new(member.element .. "[?]", #errors.expect(value, "table", member.key))
        for index, element in ipairs(value) do
            array[index - 1] = scalar_to_c(scene, member, element)
        end
        if #value % member.width ~= 0 then
            errors.raise("%s: expected pairs of numbers, got %d numbers", member.key, #value)
        end
        kept[struct] = {array, kept[struct]}
        struct[member.name], struct[member.counter] = array, #value / member.width
    elseif member.index then
        struct[member.name][member.index] = scalar_to_c(scene, member, value)
    elseif member.count == 1 then
        struct[member.name] = scalar_to_c(scene, member, value)
        if member.element then
            kept[struct] = {value, kept[struct]}
        end
    else
        for index, element in ipairs(to_elements(member, value)) do
            struct[member.name][index - 1] = scalar_to_c(scene, member, element)
        end
    end
end

-- Lays a table, which may be nil, over a struct or over the defaults.
function structs.from_table(scene, name, values, struct)
    struct = struct or structs.new(name)
    local members = structs.members[name]
    for key, value in pairs(errors.expect(values or {}, "table", "the description")) do
        structs.set(scene, members[key] or errors.unknown("key", key, members), struct, value)
    end
    return struct
end

function structs.from_tables(scene, name, list)
    local array = ffi.new(name .. "[?]", #errors.expect(list, "table", "the list"))
    for index, values in ipairs(list) do
        local struct = structs.from_table(scene, name, values)
        kept[array] = {struct, kept[array]}
        array[index - 1] = struct
    end
    return array, #list
end

return structs
