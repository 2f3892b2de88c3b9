# Embeds each NAME.cl and NAME.cu, and values.h, as the string clferry::kernels::NAME, declared in "kernels/sources.hpp".
# A driver cannot see this folder, so each #include "NAME.h" is replaced by that file's text.
file(GLOB sources CONFIGURE_DEPENDS *.cl *.cu)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources} ${headers})

foreach(source IN LISTS sources ITEMS values.h)
  get_filename_component(name ${source} NAME_WE)
  file(READ ${source} text)
  foreach(header IN LISTS headers)
    file(READ ${header} included)
    string(REPLACE "#include \"${header}\"\n" "${included}" text "${text}")
  endforeach()
  string(APPEND declarations "extern const Source ${name};\n")
  string(APPEND definitions "const Source ${name}{\"${name}\", R\"opencl(${text})opencl\"};\n")
endforeach()
configure_file(sources.hpp.in sources.hpp @ONLY)
configure_file(sources.cpp.in sources.cpp @ONLY)

clferry_library(kernels SOURCES ${CMAKE_CURRENT_BINARY_DIR}/sources)
target_include_directories(clferry_kernels SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
