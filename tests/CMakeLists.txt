find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

clferry_library(test_support SOURCES support/invented_run
  PUBLIC clferry_analysis GTest::gmock rapidcheck)
clferry_library(test_opencl SOURCES support/faulty_benchmarks support/on_device
  PUBLIC clferry_test_support clferry_benchmarks)
clferry_library(test_qt SOURCES support/qt_main support/scratch
  PUBLIC clferry_test_support clferry_images Qt6::Widgets Qt6::Test)

clferry_library(test_window SOURCES support/window_driver PUBLIC clferry_test_qt clferry_ui_window)
# They take longer to optimise than to run. clferry_test_support has loops over pixels.
foreach(part opencl qt window)
  target_compile_options(clferry_test_${part} PRIVATE -O0)
endforeach()

# A worker that also has benchmarks that go wrong, and a driver that dies as it is loaded.
add_executable(faulty-worker support/faulty_worker.cpp)
target_link_libraries(faulty-worker PRIVATE clferry_serve clferry_test_opencl)
clferry_target(faulty-worker)
add_library(dying-driver MODULE support/dying_driver.cpp)
clferry_target(dying-driver)

# Preloaded over the ICD loader, it makes a real driver misbehave. See support/faults/rules.hpp.
file(GLOB fault_sources CONFIGURE_DEPENDS support/faults/*.cpp)
add_library(driver-faults MODULE ${fault_sources})
add_library(host-cuda MODULE support/host_cuda.cpp)
foreach(preloaded driver-faults host-cuda)
  target_link_libraries(${preloaded} PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
  clferry_target(${preloaded})
  # It is also loaded into the linker that PoCL starts, where no sanitizer could start up.
  target_compile_options(${preloaded} PRIVATE -fno-sanitize=all)
  target_link_options(${preloaded} PRIVATE -fno-sanitize=all)
endforeach()

target_compile_definitions(clferry_test_qt PUBLIC
  CLFERRY_PROGRAM="$<TARGET_FILE:clferry>"
  CLFERRY_WORKER="$<TARGET_FILE:clferry-worker>"
  CLFERRY_FAULTY_WORKER="$<TARGET_FILE:faulty-worker>"
  CLFERRY_DYING_DRIVER="$<TARGET_FILE:dying-driver>"
  CLFERRY_DRIVER_FAULTS="$<TARGET_FILE:driver-faults>"
  CLFERRY_HOST_CUDA="$<TARGET_FILE:host-cuda>"
  CLFERRY_TRACED="$<TARGET_FILE:traced-program>"
  CLFERRY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

set(test_cache XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache)

# The whole matrix of tests that otherwise take a sample. Only `ctest -C full` sees it.
function(clferry_full_test name)
  add_test(NAME full.${name} COMMAND ${ARGN} CONFIGURATIONS full)
  set_tests_properties(full.${name} PROPERTIES LABELS full TIMEOUT 3600
    ENVIRONMENT "CLFERRY_TEST_FULL=1;RC_PARAMS=seed=1974;${python_environment}")
endfunction()

# The test FOLDER.PART for each PART_test.py. Those in SAMPLED also have a full matrix. Each is
# long beside most tests, and its COST starts it before them.
set(python_environment CLFERRY_PROGRAM=$<TARGET_FILE:clferry> ${test_cache}
  PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/traced)
function(clferry_python_tests folder python)
  cmake_parse_arguments(ARG "" "" "SAMPLED" ${ARGN})
  foreach(part IN LISTS ARG_UNPARSED_ARGUMENTS ARG_SAMPLED)
    set(command ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
    add_test(NAME ${folder}.${part} COMMAND ${command})
    set_tests_properties(${folder}.${part} PROPERTIES TIMEOUT 400 COST 20
      ENVIRONMENT "${python_environment}")
    if(part IN_LIST ARG_SAMPLED)
      clferry_full_test(${folder}.${part} ${command})
    endif()
  endforeach()
endfunction()

# Property tests have a fixed seed.
function(clferry_test_program folder sources)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN})
  clferry_target(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -O0)  # They take longer to optimise than to run.
  # A second batch would instantiate most of GoogleTest's and the library's templates again.
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1974
    ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/tests/cache)
endfunction()

# One program for each folder.
function(clferry_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  clferry_test_program(${folder} "${sources}" ${ARGN})
endfunction()

clferry_tests(model clferry_test_support clferry_report_forms clferry_advice clferry_trace GTest::gtest_main)
clferry_tests(engine clferry_test_opencl clferry_user_kernel_worker GTest::gtest_main)
clferry_tests(benchmarks clferry_test_opencl clferry_analysis GTest::gtest_main)
clferry_tests(library clferry::clferry OpenCL::OpenCL GTest::gmock GTest::gtest_main)
clferry_tests(files clferry_test_qt TIFF::TIFF)
clferry_tests(supervisor clferry_test_qt clferry_devices clferry_lessons)
clferry_tests(ui clferry_test_window)
clferry_tests(app clferry_test_qt clferry_advice clferry_devices clferry_lessons)
foreach(folder supervisor ui app)
  add_dependencies(${folder}_tests clferry faulty-worker dying-driver driver-faults)
endforeach()
add_dependencies(app_tests host-cuda)
add_dependencies(files_tests clferry-reader)
add_dependencies(ui_tests traced-program)
add_dependencies(library_tests driver-faults)
target_compile_definitions(library_tests PRIVATE CLFERRY_DRIVER_FAULTS="$<TARGET_FILE:driver-faults>")
target_compile_definitions(benchmarks_tests PRIVATE CLFERRY_KERNELS="${PROJECT_SOURCE_DIR}/kernels")

foreach(suite EveryBenchmark EveryVariant EveryRouteOfAVolume EverySwapOfAVolume Oclgrind Routes)
  clferry_full_test(benchmarks.${suite} benchmarks_tests --gtest_filter=${suite}.*)
endforeach()
foreach(suite Advise WithCuda)
  clferry_full_test(app.${suite} app_tests --gtest_filter=${suite}.*)
endforeach()
clferry_full_test(ui.LayoutOfALesson ui_tests --gtest_filter=*LayoutOfALesson*)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/costs.cmake)

# The example, against an installation in the build folder.
add_test(NAME library.Example COMMAND ${CMAKE_COMMAND}
  -DPROJECT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCXX=${CMAKE_CXX_COMPILER}
  "-DCXX_FLAGS=${CMAKE_CXX_FLAGS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/library/example.cmake)

add_subdirectory(docs)
add_subdirectory(extension)
add_subdirectory(formats)
add_subdirectory(generated)
add_subdirectory(guard)
add_subdirectory(kernel)
add_subdirectory(layout)
add_subdirectory(probes)
add_subdirectory(traced)

# The examples, so that they meet the project's warnings and its lint.
add_executable(example ../examples/transpose_frame/main.cpp)
target_link_libraries(example PRIVATE clferry::clferry OpenCL::OpenCL)
clferry_target(example)
add_executable(slow-blur ../examples/slow_blur/blur.cpp)
target_link_libraries(slow-blur PRIVATE OpenCL::OpenCL)
target_include_directories(slow-blur SYSTEM PRIVATE ${CLFERRY_OPENCL_CPP_HEADERS})
clferry_target(slow-blur)
