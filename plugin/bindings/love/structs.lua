-- Structs as tables. The generated declarations give the members; the library's field tables add their keys, and say
-- which are booleans, choices and colours.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local declarations = require(here .. "declarations")
local errors = require(here .. "errors")
local values = require(here .. "values")

local structs = {}

local function read_fields(name)
    local by_offset, index = {}, 0
    local field = ffi.new("tsz_field", ffi.sizeof("tsz_field"))
    while C.tsz_field_get(name, index, field) == C.TSZ_OK do
        by_offset[field.offset] = values.spec_of_field(field)
        index = index + 1
    end
    return by_offset
end

-- A struct's specs by key, each with the `member` that it is. The elements of an array may each have a key of their
-- own, and then have an `index`.
local function read_members(name)
    local fields, members = read_fields(name), {}
    for _, declared in ipairs(declarations[name]) do
        local offset = ffi.offsetof(name, declared.name)
        local is_split = fields[offset] and fields[offset].count < declared.count
        for index = 0, is_split and declared.count - 1 or 0 do
            local spec = fields[offset + (is_split and index * ffi.sizeof(declared.type) or 0)] or declared
            spec.member, spec.index = declared.name, is_split and index
            members[spec.name] = spec
        end
    end
    return members
end

structs.members = setmetatable({}, {
    __index = function(cache, name)
        cache[name] = declarations[name] and read_members(name) or false
        return cache[name]
    end,
})

local function store_numbers(spec, struct, numbers)
    if spec.count == 1 and not spec.index then
        struct[spec.member] = numbers[1]
        return
    end
    for index, number in ipairs(numbers) do
        struct[spec.member][(spec.index or 0) + index - 1] = number
    end
end

local initializers = {}

-- A struct with its defaults. One that never grows has no `_init`, and gets those of its field table.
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
    else
        for _, spec in pairs(structs.members[name]) do
            if spec.initial then
                store_numbers(spec, struct, spec.initial)
            end
        end
    end
    return struct
end

-- ---- From C ----

-- As values.to_lua, but the value may be a struct.
function structs.to_lua(scene, spec, value)
    if structs.members[spec.type] then
        return structs.to_table(scene, spec.type, value)
    end
    return values.to_lua(scene, spec, value)
end

local function get_member(scene, spec, struct)
    local value = struct[spec.member]
    if spec.count == 1 and not spec.counter then
        return structs.to_lua(scene, spec, spec.index and value[spec.index] or value)
    end
    local list = {}
    for index = 1, spec.counter and struct[spec.counter] * spec.width or spec.count do
        list[index] = structs.to_lua(scene, spec, value[index - 1])
    end
    return list
end

function structs.to_table(scene, name, struct)
    local result = {}
    for key, spec in pairs(structs.members[name]) do
        result[key] = get_member(scene, spec, struct)
    end
    return result
end

-- ---- To C ----

-- The collector does not see pointers in C data, so what a struct points to is kept here for as long as the struct.
local kept = setmetatable({}, {__mode = "k"})

-- Fills a C array from a list of numbers, objects or tables.
function structs.fill_array(scene, spec, list, array)
    kept[array] = nil
    for index = 1, #list do
        if structs.members[spec.type] then
            local struct = structs.from_table(scene, spec.type, list[index])
            array[index - 1], kept[array] = struct, {struct, kept[array]}
        else
            array[index - 1] = values.to_c(scene, spec, list[index])
        end
    end
    return array
end

local function set_member(scene, spec, struct, value)
    if spec.counter then
        if #errors.expect(value, "table", spec.name) % spec.width ~= 0 then
            errors.raise("%s: expected %d numbers for each, got %d", spec.name, spec.width, #value)
        end
        local array = ffi.new((spec.type == "handle" and "tsz_handle" or spec.type) .. "[?]", #value)
        struct[spec.member], struct[spec.counter] = structs.fill_array(scene, spec, value, array), #value / spec.width
        kept[struct] = {array, kept[struct]}
    else
        store_numbers(spec, struct, values.to_numbers(scene, spec, value))
        kept[struct] = spec.type == "char" and {value, kept[struct]} or kept[struct]
    end
end

-- Lays a table, which may be nil, over the defaults.
function structs.from_table(scene, name, given)
    local struct, members = structs.new(name), structs.members[name]
    for key, value in pairs(errors.expect(given or {}, "table", "the description")) do
        set_member(scene, members[key] or errors.unknown("key", key, members), struct, value)
    end
    return struct
end

return structs
