clferry_library(files
  SOURCES csv csv_tables image_file qt_image run_file save_file tiff_handle tiff_image tiff_samples
          tiff_writer
  PUBLIC clferry_model Qt6::Core
  PRIVATE Qt6::Gui TIFF::TIFF fmt::fmt)
