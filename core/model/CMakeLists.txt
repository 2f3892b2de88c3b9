clferry_library(model
  SOURCES catalog chart_data device experiment findings frame frame_file host json levels phantom pixel plan ranking
          result_text results run samples schedule settings shape statistics sweep units
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
