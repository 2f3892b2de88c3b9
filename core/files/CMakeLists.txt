clferry_library(files
  PUBLIC clferry_model clferry_system Qt6::Core
  PRIVATE Qt6::Gui TIFF::TIFF fmt::fmt)

find_package(tomlplusplus REQUIRED)
target_link_libraries(clferry_files PRIVATE tomlplusplus::tomlplusplus)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*.toml ${resources}/recordings/*.jsonl)
qt_add_resources(clferry_files lessons PREFIX / BASE ${resources} FILES ${lessons})

file(GLOB_RECURSE shown CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/benchmarks/*.[ch]pp
     ${PROJECT_SOURCE_DIR}/kernels/*.cl ${PROJECT_SOURCE_DIR}/kernels/*.h)
qt_add_resources(clferry_files source PREFIX /source BASE ${PROJECT_SOURCE_DIR} FILES ${shown})
