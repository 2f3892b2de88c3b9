add_subdirectory(worker)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(clferry ${sources})
target_link_libraries(clferry PRIVATE clferry_ui CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog)
clferry_target(clferry)
add_dependencies(clferry clferry-worker)
# Each command declares its own options, and CLI11 is slow to compile, so it is compiled once.
set_target_properties(clferry PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
install(TARGETS clferry)
