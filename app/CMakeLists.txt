add_subdirectory(worker)

add_executable(clferry
  command_line.cpp devices_command.cpp export_command.cpp list_command.cpp main.cpp
  output.cpp phantom_command.cpp results_table.cpp run_command.cpp terminal_run.cpp
  transpose_command.cpp window_command.cpp)
target_link_libraries(clferry PRIVATE clferry_ui CLI11::CLI11 spdlog::spdlog)
clferry_target(clferry)
add_dependencies(clferry clferry-worker)
set_target_properties(clferry PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
install(TARGETS clferry)
