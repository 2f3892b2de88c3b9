clferry_library(system
  PUBLIC clferry_model
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
