# libclferry, which shows nothing but include/clferry. A program therefore needs none of the core's
# libraries to build, and its own copy of OpenCL's C++ bindings cannot collide with ours.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clferry_library SHARED ${sources})
add_library(clferry::clferry ALIAS clferry_library)
clferry_target(clferry_library)
target_link_libraries(clferry_library PRIVATE clferry_analysis clferry_benchmarks)
target_link_options(clferry_library PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(clferry_library PUBLIC cxx_std_20)
target_include_directories(clferry_library PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/include)
set_target_properties(clferry_library PROPERTIES
  OUTPUT_NAME clferry EXPORT_NAME clferry
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  DEFINE_SYMBOL CLFERRY_INSIDE_LIBRARY CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/clferry)
install(TARGETS clferry_library EXPORT clferry INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(EXPORT clferry NAMESPACE clferry:: FILE clferry-config.cmake DESTINATION ${package_folder})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(clferry-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clferry-config-version.cmake DESTINATION ${package_folder})
