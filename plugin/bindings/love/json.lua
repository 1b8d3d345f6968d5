-- Writes a table as the JSON that the library's calls take, so that tables and files have one reader and one set of
-- keys. Our objects, and LÖVE's images, become handles.
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local errors = require(here .. "errors")

-- An empty table may be a list or an object, and is left out. These say which.
local json = {EMPTY_LIST = {text = "[]"}, EMPTY_OBJECT = {text = "{}"}}

local NESTING_LIMIT = 32

local function quote(text)
    return '"' .. text:gsub('[%z\1-\31"\\]', function(character)
        return ("\\u%04x"):format(character:byte())
    end) .. '"'
end

local function encode_number(number, key)
    if number ~= number or math.abs(number) == math.huge then
        errors.raise("%s: expected a finite number, got %s", key, number)
    end
    return ("%.17g"):format(number)
end

local encode

local function encode_table(scene, value, key, depth)
    local parts = {}
    if value[1] ~= nil then
        for index, element in ipairs(value) do
            parts[index] = encode(scene, element, key, depth)
        end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for inner_key, element in pairs(value) do
        if type(element) ~= "table" or next(element) then
            local name = quote(errors.expect(inner_key, "string", "a key in " .. key))
            parts[#parts + 1] = name .. ":" .. encode(scene, element, inner_key, depth)
        end
    end
    -- The order of `pairs` changes from run to run, and that of terrains decides their numbers.
    table.sort(parts)
    return "{" .. table.concat(parts, ",") .. "}"
end

function encode(scene, value, key, depth)
    if depth > NESTING_LIMIT then
        errors.raise("%s: tables are nested more than %d deep", key, NESTING_LIMIT)
    elseif type(value) == "boolean" then
        return tostring(value)
    elseif type(value) == "number" then
        return encode_number(value, key)
    elseif type(value) == "string" then
        return quote(value)
    elseif value == json.EMPTY_LIST or value == json.EMPTY_OBJECT then
        return value.text
    elseif type(value) ~= "table" or value._handle then
        return encode_number(scene:_resolve(C.TSZ_KIND_IMAGE, value, key), key)
    end
    return encode_table(scene, value, key, depth + 1)
end

function json.encode(scene, value)
    return encode(scene, errors.expect(value, "table", "the description"), "the description", 0)
end

return json
