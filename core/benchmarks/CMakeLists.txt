clferry_library(benchmarks
  PUBLIC clferry_engine clferry_kernels
  PRIVATE fmt::fmt)

if(CLFERRY_CLBLAST)
  find_package(CLBlast REQUIRED)
  target_link_libraries(clferry_benchmarks PRIVATE clblast nlohmann_json::nlohmann_json)
  target_compile_definitions(clferry_benchmarks PRIVATE CLFERRY_CLBLAST)
else()
  set_source_files_properties(peer_clblast.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
