function love.conf(t)
    t.identity = "tsuzura-tactics"
    t.window.width, t.window.height = 1152, 720
    t.modules.audio, t.modules.joystick = false, false
end
