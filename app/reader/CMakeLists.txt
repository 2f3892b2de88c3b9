add_executable(clferry-reader main.cpp opened_files.cpp)
target_link_libraries(clferry-reader PRIVATE clferry_images_formats ${CMAKE_DL_LIBS})
clferry_target(clferry-reader)

set_target_properties(clferry-reader PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/clferry)
install(TARGETS clferry-reader DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clferry)
