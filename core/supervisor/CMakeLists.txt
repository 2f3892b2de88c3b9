clferry_library(supervisor
  PUBLIC clferry_model clferry_system Qt6::Core
  PRIVATE spdlog::spdlog)
set_target_properties(clferry_supervisor PROPERTIES AUTOMOC ON)

file(RELATIVE_PATH worker_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/clferry/clferry-worker)
target_compile_definitions(clferry_supervisor
  PUBLIC CLFERRY_VERSION="${PROJECT_VERSION}"
  PRIVATE CLFERRY_WORKER_FROM_BIN="${worker_from_bin}")
