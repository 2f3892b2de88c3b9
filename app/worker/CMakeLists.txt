clferry_library(serve SOURCES serve PUBLIC clferry_engine
  PRIVATE clferry_devices_doctor clferry_trace_replay clferry_user_kernel_worker spdlog::spdlog)

add_executable(clferry-worker main.cpp)
target_link_libraries(clferry-worker PRIVATE clferry_serve clferry_benchmarks)
clferry_target(clferry-worker)

# The build folder is laid out like an installation, so the worker is found in one way in both.
set_target_properties(clferry-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/clferry)
install(TARGETS clferry-worker DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/clferry)
