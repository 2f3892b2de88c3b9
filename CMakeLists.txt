cmake_minimum_required(VERSION 3.22)
project(clferry VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds the fastest correct way to move an image to an OpenCL device and back")

option(CLFERRY_PROGRAM "Build the program, which needs Qt, and not only the library"
       ${PROJECT_IS_TOP_LEVEL})
option(CLFERRY_WERROR "Treat compiler warnings as errors" OFF)
option(CLFERRY_CLBLAST "Add CLBlast's transpose as a peer" OFF)

# Inside another project, as through FetchContent, nothing here may change that project's settings.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # For a Qt that is not the system's.
else()
  # With no build type, unoptimised loops on the host would be timed as the machine's.
  add_compile_options($<$<CONFIG:>:-O3>)
endif()

# Most of the compiler's time goes into library headers, which a batch of files reads only once.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 30)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(OpenCL REQUIRED)
# Not every distribution gives the C++ bindings a CMake package.
find_path(CLFERRY_OPENCL_CPP_HEADERS CL/opencl.hpp REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

if(CLFERRY_PROGRAM)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Charts Svg)
  find_package(CLI11 REQUIRED)
  find_package(TIFF 4.5 REQUIRED)
  find_package(tomlplusplus REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)
  include(cmake/ImageFormats.cmake)
endif()

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(library)
if(NOT CLFERRY_PROGRAM)
  return()
endif()

add_subdirectory(ui)
add_subdirectory(app)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
