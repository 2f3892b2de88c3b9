add_subdirectory(reader)
add_subdirectory(worker)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clferry_commands OBJECT ${sources})
target_link_libraries(clferry_commands PRIVATE clferry_ui_window CLI11::CLI11 spdlog::spdlog)
clferry_target(clferry_commands)
clferry_optimise(1 clferry_commands)
# Each command declares its own options, and CLI11 is slow to compile, so they are one batch.
set_target_properties(clferry_commands PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_executable(clferry)
target_link_libraries(clferry PRIVATE clferry_commands)
add_dependencies(clferry clferry-reader clferry-worker clferry-layer)
if(TARGET clferry-counter)
  add_dependencies(clferry clferry-counter)
endif()
set_target_properties(clferry PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
install(TARGETS clferry)

# The program writes its own manual page, from the options that its commands declare.
set(manual_page ${PROJECT_BINARY_DIR}/clferry.1)
add_custom_command(TARGET clferry POST_BUILD BYPRODUCTS ${manual_page}
  COMMAND clferry --manual-page > ${manual_page})
install(FILES ${manual_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
