# Beside clferry, so that it finds the same worker. scripts/figures runs it.
add_executable(window-probe window_probe.cpp)
target_link_libraries(window-probe PRIVATE clferry_ui_window)
clferry_target(window-probe)
add_dependencies(window-probe clferry-worker)
set_target_properties(window-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})

add_executable(library-probe library_probe.cpp)
target_link_libraries(library-probe PRIVATE clferry::clferry clferry_engine)
clferry_target(library-probe)
set_target_properties(library-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})

# The steps of the longest script still fit the window. No time is judged.
add_test(NAME probes.MillionSamples COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/figures
  million-samples --samples 20 --clferry $<TARGET_FILE:clferry> --out ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(probes.MillionSamples PROPERTIES TIMEOUT 300 ENVIRONMENT
  "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
