# What every target of the project has in common.
function(clferry_target target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
    $<$<BOOL:${CLFERRY_WERROR}>:-Werror>)
  # With optimisation, g++ 12 reports these inside std::string and std::optional themselves.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# Library headers take a quarter of the compiler's time, so they are precompiled once. Until the next
# call, clferry_folder uses these. A target that does must have the LIBRARIES and OPTIONS too.
function(clferry_precompile name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LIBRARIES;OPTIONS" ${ARGN})
  list(APPEND ARG_HEADERS algorithm chrono cmath filesystem functional map memory mutex optional ranges
       set span sstream thread variant vector fmt/format.h fmt/ranges.h)
  list(TRANSFORM ARG_HEADERS REPLACE "(.+)" "<\\1>")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  clferry_target(${name})
  target_link_libraries(${name} PRIVATE fmt::fmt ${ARG_LIBRARIES})
  target_compile_options(${name} PRIVATE ${ARG_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  set(clferry_precompiled ${name} PARENT_SCOPE)
endfunction()

# The static library clferry_NAME, made of SOURCES, which are named without their ending.
function(clferry_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_SOURCES APPEND .cpp)
  add_library(clferry_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(clferry_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  clferry_target(clferry_${name})
endfunction()

# The same, of every .cpp file in and under a folder, apart from its subfolders in WITHOUT. Its name
# is the folder's, after `clferry_prefix`. tests/layout links each of these alone.
function(clferry_folder folder)
  cmake_parse_arguments(ARG "" "" "WITHOUT;PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(part IN LISTS ARG_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "^${folder}/${part}/")
  endforeach()
  list(TRANSFORM sources REPLACE "\\.cpp$" "")
  string(REPLACE / _ name ${clferry_prefix}${folder})
  clferry_library(${name} SOURCES ${sources} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  target_precompile_headers(clferry_${name} REUSE_FROM ${clferry_precompiled})
  set_property(GLOBAL APPEND PROPERTY CLFERRY_FOLDERS clferry_${name})
endfunction()

# For code that no benchmark times. LEVEL 2 compiles a fifth faster than the usual 3, and 1, for
# code that handles no large data, a third.
function(clferry_optimise level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  endforeach()
endfunction()
