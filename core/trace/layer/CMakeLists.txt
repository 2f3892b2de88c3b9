# The layer is loaded into users' programs. It brings its own C++ runtime, shows only its two entry
# points, and is never unloaded.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(clferry-layer MODULE ${sources})
clferry_target(clferry-layer)
target_link_libraries(clferry-layer PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(clferry-layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clferry-layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
# A sanitizer cannot start within a program that was built without it. `scripts/check-layer` has a
# build in which the layer and its programs have one.
if(NOT CLFERRY_SANITIZE_LAYER)
  target_compile_options(clferry-layer PRIVATE -fno-sanitize=all)
  target_link_options(clferry-layer PRIVATE -fno-sanitize=all)
endif()
# Each hook is a template for some 150 functions, and only their compile time grows with -O3.
clferry_optimise(2 clferry-layer)
target_link_options(clferry-layer PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete LINKER:-z,defs)
set_target_properties(clferry-layer PROPERTIES UNITY_BUILD_BATCH_SIZE 0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/clferry)
install(TARGETS clferry-layer DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clferry)
