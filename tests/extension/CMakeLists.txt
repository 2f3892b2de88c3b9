# clferry with the setting and the workload of docs/adding-a-benchmark.md, laid out as installed.
add_executable(extended-clferry weight.cpp)
target_link_libraries(extended-clferry PRIVATE clferry_commands)
add_executable(extended-worker worker.cpp blend.cpp)
target_link_libraries(extended-worker PRIVATE clferry_serve clferry_benchmarks)
target_compile_options(extended-worker PRIVATE -O0 -include ${CMAKE_CURRENT_SOURCE_DIR}/weight.hpp)
clferry_target(extended-clferry)
clferry_target(extended-worker)
set_target_properties(extended-clferry PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_INSTALL_BINDIR})
set_target_properties(extended-worker PROPERTIES OUTPUT_NAME clferry-worker
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_INSTALL_LIBEXECDIR}/clferry)

clferry_test_program(extension "extension_test.cpp;weight.cpp" clferry_test_window)
target_compile_definitions(extension_tests PRIVATE
  CLFERRY_EXTENDED_PROGRAM="$<TARGET_FILE:extended-clferry>"
  CLFERRY_EXTENDED_WORKER="$<TARGET_FILE:extended-worker>")
add_dependencies(extension_tests extended-clferry extended-worker)
