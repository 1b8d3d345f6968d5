function love.conf(settings)
    settings.window.width = 1280
    settings.window.height = 720
    settings.window.vsync = 0
    settings.window.stencil = false
    for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        settings.modules[unused] = false
    end
end

-- LÖVE's own handler would wait in a window that nobody sees.
function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
end
