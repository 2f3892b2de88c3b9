#pragma once

#include "core/base/frames/calibration.hpp"
#include "core/images/tiff_handle.hpp"

class QString;
class QXmlStreamAttributes;

// A TIFF's spacing, rescale and palette. ImageJ and OME keep the first two in the description.
namespace clferry {

/// The spacing and rescale by the current page, once that is upright.
Calibration calibrationOf(const TiffHandle& tiff);

/// Of the current page, which is one of a frame of this size and type of sample. A TIFF has no
/// place for a position.
void writeCalibration(TiffHandle& tiff, const Calibration& calibration, Shape shape, bool first);

/// A line's value in ImageJ's description.
QString imageJValue(const QString& description, const QString& key);
/// Those of the first image in OME's description.
QXmlStreamAttributes omeAttributes(const QString& description);

}  // namespace clferry
