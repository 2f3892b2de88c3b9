# Beside clferry, where scripts/figures finds it. Like a user's program, it links none of clferry.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generated-programs ${sources})
target_link_libraries(generated-programs PRIVATE OpenCL::OpenCL Threads::Threads)
clferry_target(generated-programs)
target_compile_options(generated-programs PRIVATE -O1 -g1)
set_target_properties(generated-programs PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})

clferry_python_tests(generated Python3::Interpreter SAMPLED agree)
