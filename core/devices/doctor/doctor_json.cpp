#include "core/devices/doctor/doctor_json.hpp"

#include "core/base/json_line.hpp"
#include "core/base/json_values.hpp"
#include "core/devices/doctor/drivers.hpp"

namespace clferry::doctor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loading, file, reason, missing)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, name, value, obeyed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceNode, path, access, group)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, kind, cause, advice, asRoot, withoutRoot)

namespace {

/// Their limits are for `clferry devices`.
nlohmann::json inBrief(const DeviceInfo& device) {
  nlohmann::json brief;
  brief["name"] = device.name;
  brief["type"] = device.type;
  brief["platform"] = device.platform.name;
  return brief;
}

nlohmann::json inBrief(const std::vector<DeviceInfo>& devices) {
  auto list = nlohmann::json::array();
  for (const DeviceInfo& device : devices) list.push_back(inBrief(device));
  return list;
}

nlohmann::json driverJson(const Driver& driver) {
  nlohmann::json to;
  to["vendor"] = vendorOf(driver).name;
  to["library"] = driver.library;
  to["standing"] = driver.standing;
  to["icdFile"] = driver.icdFile;
  to["variable"] = driver.variable;
  to["entry"] = driver.entry;
  to["health"] = driver.probe.health;
  to["file"] = driver.probe.file;
  to["reason"] = driver.probe.reason;
  to["platforms"] = driver.probe.inventory.platforms;
  to["devices"] = inBrief(driver.probe.inventory.devices);
  return to;
}

}  // namespace

std::string encode(const Diagnosis& diagnosis) {
  nlohmann::json to;
  to["usable"] = !diagnosis.devices.empty();
  to["devices"] = inBrief(diagnosis.devices);
  to["unusable"] = nlohmann::json::array();
  for (const auto& [device, reason] : diagnosis.unusable) {
    to["unusable"].emplace_back(inBrief(device))["reason"] = reason;
  }
  to["loader"] = diagnosis.loader.loading;
  to["loader"]["kind"] = diagnosis.loader.kind;
  to["loader"]["folder"] = diagnosis.loader.folder;
  to["loader"]["variables"] = diagnosis.loader.variables;
  to["drivers"] = nlohmann::json::array();
  for (const Driver& driver : diagnosis.drivers) to["drivers"].push_back(driverJson(driver));
  to["nodes"] = diagnosis.nodes;
  to["problems"] = diagnosis.problems;
  return jsonLine(to);
}

std::string encode(const Loading& loading) { return jsonLine(loading); }

Loading decodeLoading(std::string_view line) {
  return decodeLine(line, [](const nlohmann::json& value) { return value.get<Loading>(); });
}

std::string encodeProof(const std::string& failure) { return jsonLine(failure); }

std::string decodeProof(std::string_view line) {
  return decodeLine(line, [](const nlohmann::json& value) { return value.get<std::string>(); });
}

}  // namespace clferry::doctor
