-- Each of these modules is a table of tests by name.
local MODULES = {"descriptions", "systems", "scene_keys", "files", "drawing", "sprites", "physics", "lifetime",
                 "love_12"}

function love.run()
    io.stdout:setvbuf("no")
    local failures = 0
    for _, module in ipairs(MODULES) do
        local tests, names = require(module), {}
        for name in pairs(tests) do
            names[#names + 1] = name
        end
        table.sort(names)
        for _, name in ipairs(names) do
            local passed, message = xpcall(tests[name], debug.traceback)
            print(passed and "ok " .. name or "FAILED " .. name .. "\n" .. message)
            failures = failures + (passed and 0 or 1)
            love.graphics.reset()
        end
    end
    return function() return failures == 0 and 0 or 1 end
end
