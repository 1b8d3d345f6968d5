-- Shaders, which are made and given values as LÖVE's own are.
local here = (...):match("^(.*[./])")
local calls = require(here .. "calls")
local classes = require(here .. "object")
local errors = require(here .. "errors")
local json = require(here .. "json")

local Shader = classes.Shader

-- `source` is GLSL, the name of a file that holds it, or a table with the keys of a scene file.
function Shader._new(class, scene, source, options)
    if type(source) == "string" then
        source = {[source:find("tsz_shade%s*%(") and "text" or "file"] = source}
    end
    return calls.scene_add_json(scene, class._kind, json.encode(scene, source), options)
end

-- So that the key "shader" takes the name of a file.
function Shader._load(scene, source)
    return Shader:_new(scene, source)
end

local function gather(numbers, name, value)
    if type(value) == "table" then
        for _, element in ipairs(value) do
            gather(numbers, name, element)
        end
    elseif type(value) == "boolean" then
        numbers[#numbers + 1] = value and 1 or 0
    else
        numbers[#numbers + 1] = errors.expect(value, "number", name)
    end
    return numbers
end

function Shader:send(name, first, ...)
    if type(first) == "string" or type(first) == "userdata" or type(first) == "table" and first._handle then
        calls.shader_set_image(self, name, first)
    else
        calls.shader_set_uniform(self, name, gather({}, name, {first, ...}))
    end
end
