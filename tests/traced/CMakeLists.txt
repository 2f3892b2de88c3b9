# Beside clferry, where scripts/figures finds it. Its debug lines give the call sites their names.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(traced-program ${sources})
target_link_libraries(traced-program PRIVATE OpenCL::OpenCL Threads::Threads)
# The host reaches the OpenCL loader only through its plug-in, so closing one unloads the other.
add_executable(plug-in-host plug_in/host.cpp)
target_link_libraries(plug-in-host PRIVATE ${CMAKE_DL_LIBS})
add_library(plug-in MODULE plug_in/plug_in.cpp)
target_link_libraries(plug-in PRIVATE OpenCL::OpenCL Threads::Threads)
add_library(failing-fills MODULE ../support/failing_fills.cpp)
set(beside_clferry ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
foreach(target traced-program plug-in-host plug-in failing-fills)
  clferry_target(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${CLFERRY_OPENCL_CPP_HEADERS})
  target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=300 CL_ENABLE_BETA_EXTENSIONS)
  target_compile_options(${target} PRIVATE -O1 -g1 -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${beside_clferry} LIBRARY_OUTPUT_DIRECTORY ${beside_clferry})
endforeach()
add_dependencies(traced-program plug-in-host plug-in failing-fills)

# scripts/figures compiles this itself. The target lets clang-tidy read it.
if(CLFERRY_CLBLAST)
  add_library(clblast-iteration OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/scripts/real_programs/clblast_iteration.cpp)
  clferry_target(clblast-iteration)
endif()

clferry_python_tests(traced Python3::Interpreter recording format commands rules staging harm report
  lines boost SAMPLED real_programs)
if(Python3_VERSION VERSION_GREATER_EQUAL 3.11)  # It reads TOML.
  clferry_python_tests(traced Python3::Interpreter SAMPLED remedies)
endif()
