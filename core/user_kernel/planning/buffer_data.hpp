#pragma once

#include "core/run/plan.hpp"
#include "core/storage/privacy.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

// What goes into a kernel's buffers. All of these throw InputError.
namespace clferry::user {

/// What the user has said of the frame.
struct FrameChoice {
  std::optional<Size> size{};
  std::optional<PixelType> pixel{};
  Frame image{};  ///< Empty for the phantom.
  ImageName imageName{};
  bool givesWay =
      false;  ///< The size and the pixel type hold only where the kernel leaves them open.
  Privacy privacy = Privacy::medicalFiles;  ///< Of the files that the kernel names itself.
};

/// That of the user's image, or else the one that the choice or the description gives.
Size frameSizeFor(const KernelFile& file, const FrameChoice& choice);

/// Settles the frame, from the choice, the description and the kernel's types. That also settles
/// the formats of its images. The file must be bound.
FrameChoice settleFrame(KernelFile& file, FrameChoice choice);

/// Reads the tables and the expected results, and gives a table without a size that of its data.
Data readData(KernelFile& file, Size frame);

}  // namespace clferry::user
