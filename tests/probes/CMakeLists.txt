# Beside clferry, so that it finds the same worker. scripts/figures runs it.
add_executable(window-probe window_probe.cpp)
target_link_libraries(window-probe PRIVATE clferry_ui)
clferry_target(window-probe)
add_dependencies(window-probe clferry-worker)
set_target_properties(window-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
