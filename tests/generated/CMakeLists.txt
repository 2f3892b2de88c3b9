# Beside clferry, where scripts/figures finds it. Like a user's program, it links none of clferry.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generated-programs ${sources})
target_link_libraries(generated-programs PRIVATE OpenCL::OpenCL Threads::Threads)
clferry_target(generated-programs)
target_compile_options(generated-programs PRIVATE -O1 -g1)
set_target_properties(generated-programs PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME generated.agree COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generated_test.py)
set_tests_properties(generated.agree PROPERTIES TIMEOUT 300 ENVIRONMENT
  "CLFERRY_PROGRAM=$<TARGET_FILE:clferry>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
