clferry_library(model
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
