clferry_library(ui
  PUBLIC clferry_files clferry_supervisor Qt6::Widgets
  PRIVATE Qt6::Charts Qt6::Svg fmt::fmt)
set_target_properties(clferry_ui PROPERTIES AUTOMOC ON)
qt_add_resources(clferry_ui icon PREFIX / BASE ../resources FILES ../resources/icon.png)
