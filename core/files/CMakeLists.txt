clferry_library(files
  PUBLIC clferry_model Qt6::Core
  PRIVATE Qt6::Gui TIFF::TIFF fmt::fmt)
