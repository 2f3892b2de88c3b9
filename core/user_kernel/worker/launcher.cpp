#include "core/user_kernel/worker/launcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/rewriting.hpp"

namespace clferry::user {
namespace {

cl::NDRange rangeOf(std::span<const std::size_t> sides) {
  if (sides.empty()) return {};
  if (sides.size() == 1) return {sides[0]};
  return sides.size() == 2 ? cl::NDRange(sides[0], sides[1])
                           : cl::NDRange(sides[0], sides[1], sides[2]);
}

cl::Kernel kernelNamed(const cl::Program& program, const std::string& name) {
  try {
    return {program, name.c_str()};
  } catch (const cl::Error& error) {
    if (error.err() != CL_INVALID_KERNEL_NAME) throw;
    throw InputError(fmt::format("the source has no kernel '{}'; keep that name", name));
  }
}

/// The build's own types count, since a define may change them.
Argument argumentFor(Parameter parameter, const Launch& launch) {
  for (const Argument& each : launch.arguments) {
    if (each.parameter.name != parameter.name) continue;
    if (!parameter.type) parameter.type = each.parameter.type;
    parameter.structure = each.parameter.structure;
    const auto& first = each.parameter.type;
    if (parameter.kind == ArgumentKind::buffer && first &&
        first->scalar != parameter.type.value().scalar) {
      throw InputError(
          fmt::format("these defines make '{}' a buffer of {}, and the first ones of {}; tune each "
                      "type in a run of its own",
                      parameter.name, parameter.typeName, describe(*first)));
    }
    return {std::move(parameter), each.value};
  }
  throw InputError(
      fmt::format("the description has no value for the argument '{}'; add one, or take it out",
                  parameter.name));
}

}  // namespace

Launcher::Launcher(const Device& device, Material& material, std::span<const Launch> launches,
                   const Configuration& configuration, Size frame, Guards guards)
    : device_(&device), material_(&material) {
  const Description& description = material.description;
  std::optional<Description> rewrite;
  if (rewriteOf(configuration))
    launches = rewrite.emplace(rewritten(description, configuration, frame)).launches;
  const Description& built = rewrite ? *rewrite : description;
  const cl::Program& program =
      material.compilers.try_emplace(built.source, built.source)
          .first->second.program(device, built.options, withoutRewrite(configuration).defines);
  for (const Launch& launch : launches) prepare(launch, program, configuration, frame);
  const Names names = namesFor(frame, configuration);
  for (const Buffer& buffer : description.buffers) {
    const Extent extent = extentOf(buffer, names);
    objects_[buffer.name] = buffers_.emplace_back(device, buffer, extent, guards).object();
    if (!buffer.isWritten() || buffer.start == Start::nothing) continue;
    startObjects_[buffer.name] =
        starts_.try_emplace(buffer.name, device, buffer, extent, Guards::off)
            .first->second.object();
  }
  poisonGuards(poisonByte);
}

void Launcher::poisonGuards(std::byte poison) {
  for (std::uint8_t step = 0; GuardedBuffer & buffer : buffers_)
    buffer.poisonGuards(poison ^ std::byte{++step});
}

void Launcher::prepare(const Launch& launch, const cl::Program& program,
                       const Configuration& configuration, Size frame) {
  const cl::Kernel kernel = kernelNamed(program, launch.kernel);
  const Signature signature = signatureOf(kernel, *device_);
  Ready ready{kernel, geometryOf(launch, material_->description, configuration, frame,
                                 signature.requiredGroup)};
  for (cl_uint index = 0; const Parameter& parameter : signature.parameters)
    pass(ready, index++, argumentFor(parameter, launch));
  localMemory_ = std::max(localMemory_, signatureOf(kernel, *device_).localMemory);
  privateMemory_ = std::max<Bytes>(
      privateMemory_, kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device_->handle()));
  if (localMemory_ > device_->info().localMemory) {
    throw Unsupported(fmt::format("the kernel needs {} of local memory, and the device has {}",
                                  formatBytes(localMemory_),
                                  formatBytes(device_->info().localMemory)));
  }
  launches_.push_back(std::move(ready));
}

void Launcher::pass(Ready& ready, cl_uint index, const Argument& argument) {
  const auto& [parameter, text] = argument;
  const Names& names = ready.geometry.names;
  if (parameter.kind == ArgumentKind::value) {
    const ByteList bytes = bytesOf(argument, names);
    if (clSetKernelArg(ready.kernel(), index, bytes.size(), bytes.data()) == CL_SUCCESS) return;
    throw InputError(fmt::format("the argument '{}' does not take {}; check its type, {}",
                                 parameter.name, countOf(bytes.size(), "byte"),
                                 parameter.typeName));
  }
  if (parameter.kind == ArgumentKind::local) {
    ready.kernel.setArg(index, cl::Local(countIn(evaluateCount(text, names))));
  } else if (parameter.kind == ArgumentKind::sampler) {
    const auto [normalized, addressing, linear] = parseSampler(text);
    ready.kernel.setArg(index,
                        samplers_.emplace_back(device_->context(), normalized ? CL_TRUE : CL_FALSE,
                                               CL_ADDRESS_NONE + static_cast<cl_uint>(addressing),
                                               linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
  } else if (text == nullBuffer) {
    ready.kernel.setArg(index, cl::Buffer());
  } else {
    const Buffer* buffer = material_->description.buffer(text);
    if (buffer == nullptr || buffer->image.has_value() != (parameter.kind == ArgumentKind::image)) {
      throw InputError(fmt::format("the argument '{}' takes a {}, and '{}' is none", parameter.name,
                                   name(parameter.kind), text));
    }
    ready.buffers[index] = text;
  }
}

std::span<const std::byte> Launcher::startOf(const Buffer& buffer, const Frame& frame) const {
  if (buffer.holds == Holds::frame || buffer.start == Start::frame) return frame.bytes();
  return buffer.start == Start::data ? material_->data.at(buffer.name).bytes()
                                     : std::span<const std::byte>();
}

void Launcher::load(const Frame& frame) {
  for (const GuardedBuffer& buffer : buffers_) {
    const Buffer& declared = buffer.declared();
    const auto kept = starts_.find(declared.name);
    const GuardedBuffer& target = kept == starts_.end() ? buffer : kept->second;
    if (declared.start == Start::zeros) target.fill({});
    const auto bytes = startOf(declared, frame);
    if (bytes.empty()) continue;
    if (bytes.size() != buffer.extent().bytes()) {
      throw InputError(fmt::format("'{}' has {}, and its start {}; make the sizes agree",
                                   declared.name, countOf(buffer.extent().bytes(), "byte"),
                                   formatCount(bytes.size())));
    }
    target.write(bytes);
  }
}

void Launcher::useEnds(const cl::Memory& in, const cl::Memory& out) {
  for (const Buffer& buffer : material_->description.buffers) {
    if (buffer.holds == Holds::frame) objects_[buffer.name] = in;
    if (buffer.start == Start::frame)
      (buffer.isWritten() ? startObjects_ : objects_)[buffer.name] = in;
  }
  objects_[results().at(0)->declared().name] = out;
}

void Launcher::restore(const cl::CommandQueue& queue, const std::vector<cl::Event>& after) {
  for (const auto& [name, start] : starts_)
    start.copy(queue, startObjects_.at(name), objects_.at(name), after);
}

std::vector<cl::Event> Launcher::launch(const cl::CommandQueue& queue,
                                        const std::vector<cl::Event>& after) {
  std::vector<cl::Event> events;
  for (auto& [kernel, geometry, buffers] : launches_) {
    for (const auto& [index, name] : buffers) kernel.setArg(index, objects_.at(name));
    try {
      queue.enqueueNDRangeKernel(kernel, rangeOf(countsIn(geometry.offset)),
                                 rangeOf(countsIn(geometry.range)), rangeOf(geometry.local), &after,
                                 &events.emplace_back());
    } catch (const cl::Error& error) {
      const bool tooLarge = error.err() == CL_INVALID_WORK_GROUP_SIZE ||
                            error.err() == CL_INVALID_WORK_ITEM_SIZE ||
                            error.err() == CL_OUT_OF_RESOURCES;
      if (!tooLarge || geometry.local.empty()) throw;
      throw Unsupported("the device cannot run this kernel in groups of " +
                        describeSides(geometry.local));
    }
  }
  return events;
}

void Launcher::runOnce() {
  restore(device_->queue());
  for (const cl::Event& event : launch(device_->queue())) event.wait();
}

std::vector<const GuardedBuffer*> Launcher::results() const {
  std::vector<const GuardedBuffer*> found;
  for (const GuardedBuffer& each : buffers_) {
    if (each.declared().holds == Holds::result) found.push_back(&each);
  }
  return found;
}

std::vector<Geometry> Launcher::geometries() const {
  std::vector<Geometry> all(launches_.size());
  std::ranges::transform(launches_, all.begin(), &Ready::geometry);
  return all;
}

Variant Launcher::variant() const {
  Parameters parameters{{"local-memory-bytes", localMemory_},
                        {"private-memory-bytes", privateMemory_}};
  std::vector<std::string> parts;
  for (const auto& [kernel, geometry, buffers] : launches_) {
    for (std::size_t i = 0; i < geometry.local.size(); ++i)
      parameters[groupParameter(parts.size(), i)] = geometry.local[i];
    parts.push_back(describeSides(countsIn(geometry.range)) + " work-items in " +
                    (geometry.local.empty() ? "groups of the driver's choice"
                                            : "groups of " + describeSides(geometry.local)));
  }
  return {fmt::to_string(fmt::join(parts, ", then ")), parameters};
}

}  // namespace clferry::user
