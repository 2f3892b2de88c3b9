clferry_library(model
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

# Embeds the templates of advice's programs, and the kernels that they share with the benchmarks.
file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/programs/*.in)
foreach(kernel read_buffer read_image copy_pixels copy_image)
  list(APPEND templates ${PROJECT_SOURCE_DIR}/kernels/${kernel}.cl)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
foreach(template IN LISTS templates)
  get_filename_component(name ${template} NAME)
  file(READ ${template} text)
  string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
configure_file(advice/advice_templates.cpp.in advice_templates.cpp @ONLY)
target_sources(clferry_model PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/advice_templates.cpp)
