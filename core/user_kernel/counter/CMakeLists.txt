# The counter is a plugin for Oclgrind. It links neither Oclgrind nor LLVM, whose functions it finds
# in the process that loads it, so a package needs neither.
find_path(CLFERRY_OCLGRIND_HEADERS oclgrind/Plugin.h)
find_library(CLFERRY_OCLGRIND oclgrind)
if(CLFERRY_OCLGRIND)
  file(STRINGS ${CLFERRY_OCLGRIND} llvm REGEX "^libLLVM" LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+" llvm "${llvm}")
  find_path(CLFERRY_LLVM_HEADERS llvm-c/Core.h HINTS /usr/lib/llvm-${llvm}/include)
endif()
if(NOT CLFERRY_OCLGRIND_HEADERS OR NOT CLFERRY_LLVM_HEADERS)
  message(WARNING "Without the headers of Oclgrind and of its LLVM, 'kernel --explain' cannot count")
  return()
endif()
file(REAL_PATH ${CLFERRY_OCLGRIND} library)
get_filename_component(library ${library} NAME)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clferry-counter MODULE ${sources})
clferry_target(clferry-counter)
target_link_libraries(clferry-counter PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_include_directories(clferry-counter SYSTEM PRIVATE
  ${CLFERRY_OCLGRIND_HEADERS} ${CLFERRY_LLVM_HEADERS} ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clferry-counter PRIVATE
  CLFERRY_OCLGRIND_LIBRARY="${library}" LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1)
# Oclgrind's classes have no type information, on which a sanitizer too would rely.
target_compile_options(clferry-counter PRIVATE -fno-rtti -fno-sanitize=all $<$<CONFIG:Release>:-O2>)
target_link_options(clferry-counter PRIVATE -fno-sanitize=all)
set_target_properties(clferry-counter PROPERTIES UNITY_BUILD_BATCH_SIZE 0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/clferry)
install(TARGETS clferry-counter DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clferry)
