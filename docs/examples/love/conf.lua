function love.conf(settings)
  settings.identity = "dejeweled-example"
  settings.window.width, settings.window.height = 960, 600
  settings.window.resizable = true
  settings.window.msaa = 4
  settings.modules.audio = false
end
