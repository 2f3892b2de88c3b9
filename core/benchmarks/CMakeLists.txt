file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(TRANSFORM sources REPLACE "\\.cpp$" "")
clferry_library(benchmarks SOURCES ${sources} PUBLIC clferry_engine clferry_kernels PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
