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

# The static library clferry_NAME, made of every .cpp file in and under the current folder, or of
# SOURCES, which are named without their ending.
function(clferry_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM ARG_SOURCES APPEND .cpp)
  if(NOT ARG_SOURCES)
    file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(clferry_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(clferry_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  clferry_target(clferry_${name})
endfunction()
