#include "core/user_kernel/worker/asking/signatures.hpp"

#include "core/user_kernel/worker/asking/kernel_text.hpp"
#include "core/user_kernel/worker/asking/questioner.hpp"

namespace clferry::user {
namespace {

std::vector<Signature> signaturesIn(cl::Program program, const Questioner& compiler,
                                    const Device& device) {
  std::vector<cl::Kernel> kernels;
  if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) program.createKernels(&kernels);
  const KernelText text(compiler.preprocessed());
  std::map<std::string, Parameter> types;
  std::vector<Signature> signatures;
  for (const cl::Kernel& kernel : kernels) {
    Signature& signature = signatures.emplace_back(signatureOf(kernel, device));
    signature.dimensions = text.dimensionsOf(signature.name);
    for (Parameter& each : signature.parameters) {
      if (each.kind == ArgumentKind::image) {
        if (const auto access = text.accessOf(signature.name, each))
          signature.accesses[each.name] = *access;
      } else if (!each.type && each.kind != ArgumentKind::sampler) {
        if (!types.contains(each.typeName))
          types[each.typeName] = compiler.valueOfType(each.typeName, text.hasUnion());
        const Parameter& known = types[each.typeName];
        each.type = known.type;
        each.structure = known.structure;
        if (each.kind == ArgumentKind::value) each.kind = known.kind;
      }
    }
  }
  return signatures;
}

}  // namespace

void tryBuilds(const BuildOrder& order, const std::function<void(const BuildReport&)>& tell) {
  const Device device(order.device);
  for (const Configuration& set : order.sets) {
    const auto [program, failure, ownDefine] =
        compileWith(device, order.source, order.options, set.defines);
    if (!failure.empty()) {
      tell({false, failure, {}, ownDefine});
      if (ownDefine.empty()) continue;
      return;
    }
    const Questioner compiler(device, order.source,
                              optionsFor({.name{}, .source{}, .options = order.options}, set));
    return tell(
        {true,
         withMarkedLines(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle()), order.source),
         signaturesIn(program, compiler, device)});
  }
}

}  // namespace clferry::user
