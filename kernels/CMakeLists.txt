# Embeds each NAME.cl as the string clferry::kernels::NAME, declared in "kernels/sources.hpp".
file(GLOB sources CONFIGURE_DEPENDS *.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  file(READ ${source} text)
  string(APPEND declarations "extern const Source ${name};\n")
  string(APPEND definitions "const Source ${name}{\"${name}\", R\"opencl(${text})opencl\"};\n")
endforeach()
configure_file(sources.hpp.in sources.hpp @ONLY)
configure_file(sources.cpp.in sources.cpp @ONLY)

clferry_library(kernels SOURCES ${CMAKE_CURRENT_BINARY_DIR}/sources)
target_include_directories(clferry_kernels SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
