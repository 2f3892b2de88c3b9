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

# The static library clferry_NAME, made of SOURCES, which are named without their ending.
function(clferry_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_SOURCES APPEND .cpp)
  add_library(clferry_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(clferry_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  clferry_target(clferry_${name})
endfunction()

# The same, of every .cpp file in and under a folder. Its name is the folder's, after `clferry_prefix`.
# tests/layout links each of these alone.
function(clferry_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM sources REPLACE "\\.cpp$" "")
  clferry_library(${clferry_prefix}${folder} SOURCES ${sources} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY CLFERRY_FOLDERS clferry_${clferry_prefix}${folder})
endfunction()
