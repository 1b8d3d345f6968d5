-- tsuzura for LÖVE 11: beams, tile maps, shapes and terrain. docs/hosts/love.md is the manual.
local here = (...):gsub("[./]init$", "") .. "."
local C = require(here .. "library")

local tsuzura = {
    newScene = require(here .. "scene")._new,
    -- The whole C API, for what this module does not wrap: see Scene:getPointer and Object:getHandle.
    C = C,
}

function tsuzura.getVersion()
    local version = C.tsz_version()
    return math.floor(version / 10000), math.floor(version / 100) % 100, version % 100
end

return tsuzura
