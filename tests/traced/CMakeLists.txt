# Beside clferry, where scripts/figures finds it. Its debug lines give the call sites their names.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(traced-program ${sources})
target_link_libraries(traced-program PRIVATE OpenCL::OpenCL Threads::Threads)
target_include_directories(traced-program SYSTEM PRIVATE ${CLFERRY_OPENCL_CPP_HEADERS})
clferry_target(traced-program)
target_compile_options(traced-program PRIVATE -O1 -g1 -fno-sanitize=all)
target_link_options(traced-program PRIVATE -fno-sanitize=all)
set_target_properties(traced-program PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
foreach(part recording commands rules staging real_programs)
  add_test(NAME traced.${part} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(traced.${part} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "CLFERRY_PROGRAM=$<TARGET_FILE:clferry>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endforeach()
