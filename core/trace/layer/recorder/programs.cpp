// Programs, and making their kernels.

#include "core/trace/layer/recorder/hooks.hpp"
#include "core/trace/layer/recorder/kernels.hpp"

namespace clferry::layer::recorder {
namespace {

std::span<const std::byte> bytesAt(const void* start, std::size_t size) {
  return {static_cast<const std::byte*>(start), size};
}

/// The driver checks the program's text before `hashOfText` reads it.
cl_program makeProgram(auto& call, cl_context context, auto hashOfText) {
  cl_program made = call.forward();
  if (made == nullptr) return made;
  const Id device = call.record().device = deviceIn(context);
  shared<Programs>().add(made, {device, hashOfText()});
  return made;
}

/// `inputs` are the programs that it takes in: its headers, or what it links. True if it was built
/// from a source that the fix `builds` could build only once.
bool noteBuild(const Call& call, cl_program handle, std::span<const cl_device_id> devices,
               const char* givenOptions, std::span<const cl_program> inputs) {
  const std::string options = givenOptions == nullptr ? "" : givenOptions;
  Program program = shared<Programs>().find(handle);
  const std::string source = textOf(driver().clGetProgramInfo, handle, CL_PROGRAM_SOURCE);
  const std::uint64_t headers = hashOfHeaders(source, options);
  program.id = writer().newId();
  // What cannot be known is like no other build.
  program.code = mixed(hashWith(program.text, options), headers == 0 ? now() : headers);
  program.allowsUnevenGroups =
      asksForLanguage2(options) && options.find("-cl-uniform-work-group-size") == std::string::npos;
  for (cl_program each : inputs) {
    const Program input = shared<Programs>().find(each);
    program.code = mixed(mixed(program.code, input.text), input.code);
    program.allowsUnevenGroups = program.allowsUnevenGroups || input.allowsUnevenGroups;
  }
  call.record().device = devices.empty() ? program.device : idOf(devices.front());
  call.build().hash = program.code;
  const Lock lock;
  if (Program* known = shared<Programs>().find(lock, handle)) *known = program;
  return !source.empty() && !asksForLanguage2(options);
}

void noteKernel(cl_kernel handle) {
  const auto query = driver().clGetKernelInfo;
  const Program program =
      shared<Programs>().find(infoOf<cl_program>(query, handle, CL_KERNEL_PROGRAM));
  shared<Kernels>().add(
      handle, {addKernel(textOf(query, handle, CL_KERNEL_FUNCTION_NAME), program),
               std::vector<format::Argument>(infoOf<cl_uint>(query, handle, CL_KERNEL_NUM_ARGS))});
}

void recordMakingPrograms(Table& table) {
  record<&Table::clCreateProgramWithSource>(
      table, [](auto& call, cl_context context, cl_uint count, const char** texts,
                const std::size_t* sizes, auto) {
        return makeProgram(call, context, [&] {
          std::uint64_t hash = 0;
          for (cl_uint i = 0; i < count; ++i) {
            const bool ended = sizes == nullptr || sizes[i] == 0;
            hash = hashWith(hash, bytesAt(texts[i], ended ? std::strlen(texts[i]) : sizes[i]));
          }
          return hash;
        });
      });
  record<&Table::clCreateProgramWithBinary>(
      table, [](auto& call, cl_context context, cl_uint, auto, const std::size_t* sizes,
                const unsigned char** binaries, auto...) {
        return makeProgram(call, context, [&] { return hashWith(0, bytesAt(*binaries, *sizes)); });
      });
  record<&Table::clCreateProgramWithIL>(
      table, [](auto& call, cl_context context, const void* code, std::size_t size, auto) {
        return makeProgram(call, context, [&] { return hashWith(0, bytesAt(code, size)); });
      });
  record<&Table::clSetProgramSpecializationConstant>(
      table, [](auto& call, cl_program handle, cl_uint which, std::size_t size, const void* value) {
        const cl_int error = call.forward();
        const Lock lock;
        Program* program = error == CL_SUCCESS ? shared<Programs>().find(lock, handle) : nullptr;
        if (program != nullptr)
          program->text = keyed(hashWith(mixed(program->text, which), bytesAt(value, size)));
        return error;
      });
  record<&Table::clRetainProgram>(table, retaining<Programs>);
  record<&Table::clReleaseProgram>(table, [](auto& call, cl_program handle) {
    shared<Programs>().release(handle);
    return call.forward();
  });
}

void recordBuilds(Table& table) {
  record<&Table::clBuildProgram>(table, [](auto& call, cl_program handle, cl_uint count,
                                           auto devices, const char* options, auto callback, auto) {
    const cl_int error = call.forward();
    if (error == CL_SUCCESS && noteBuild(call, handle, listAt(devices, count), options, {}))
      call.record().skippable = callback == nullptr ? 1 : 0;
    return error;
  });
  record<&Table::clCompileProgram>(
      table, [](auto& call, cl_program handle, cl_uint count, auto devices, const char* options,
                cl_uint headerCount, const cl_program* headers, auto...) {
        const cl_int error = call.forward();
        if (error == CL_SUCCESS)
          noteBuild(call, handle, listAt(devices, count), options, listAt(headers, headerCount));
        return error;
      });
  record<&Table::clLinkProgram>(
      table, [](auto& call, cl_context context, cl_uint count, auto devices, const char* options,
                cl_uint inputCount, const cl_program* inputs, auto...) {
        cl_program made = makeProgram(call, context, [] { return std::uint64_t{0}; });
        if (made != nullptr)
          noteBuild(call, made, listAt(devices, count), options, listAt(inputs, inputCount));
        return made;
      });
}

void recordMakingKernels(Table& table) {
  record<&Table::clCreateKernel>(table, [](auto& call, auto...) {
    cl_kernel made = call.forward();
    if (made != nullptr) noteKernel(made);
    return made;
  });
  record<&Table::clCreateKernelsInProgram>(
      table, [](auto& call, cl_program program, cl_uint room, cl_kernel* made, cl_uint* count) {
        cl_uint own = 0;
        if (count == nullptr) count = &own;
        const cl_int error = call.forward(
            [&](auto...) { return driver().clCreateKernelsInProgram(program, room, made, count); });
        if (error == CL_SUCCESS) std::ranges::for_each(listAt(made, *count), noteKernel);
        return error;
      });
  record<&Table::clCloneKernel>(table, [](auto& call, cl_kernel original, auto) {
    cl_kernel made = call.forward();
    if (made != nullptr) shared<Kernels>().add(made, shared<Kernels>().find(original));
    return made;
  });
  record<&Table::clRetainKernel>(table, retaining<Kernels>);
  record<&Table::clReleaseKernel>(table, [](auto& call, cl_kernel handle) {
    shared<Kernels>().release(handle);
    return call.forward();
  });
}

}  // namespace

Id addKernel(const std::string& name, const Program& program) {
  const Lock lock;
  auto& known = shared<std::map<std::pair<Id, std::string>, Id>>();
  if (constexpr std::size_t most = 1U << 16U; known.size() > most) known.clear();
  Id& id = known[{program.id, name}];
  if (id != 0) return id;
  id = writer().newId();
  writer().add(lock, format::Kernel{.code = program.code,
                                    .id = id,
                                    .name = writer().addText(lock, name),
                                    .program = program.id,
                                    .allowsUnevenGroups = program.allowsUnevenGroups ? 1U : 0U});
  return id;
}

void recordPrograms(Table& table) {
  recordMakingPrograms(table);
  recordBuilds(table);
  recordMakingKernels(table);
}

}  // namespace clferry::layer::recorder
