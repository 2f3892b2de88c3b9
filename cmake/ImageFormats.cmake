# The libraries that read the field's formats, as the target image_formats. They are found by their
# files: Debian 12's CMake packages for ITK and GDCM ask for many parts that are not needed here.
find_path(CLFERRY_GDCM_HEADERS gdcmPixmapReader.h PATH_SUFFIXES gdcm-3.2 gdcm-3.0 REQUIRED)
find_path(CLFERRY_NIFTI_HEADERS nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_path(CLFERRY_NETPBM_HEADERS netpbm/pam.h REQUIRED)
find_path(CLFERRY_ITK_HEADERS metaImage.h PATH_SUFFIXES ITK-5.4 ITK-5.3 ITK-5.2 REQUIRED)
string(REGEX MATCH "[0-9.]+$" itk_version ${CLFERRY_ITK_HEADERS})

add_library(image_formats INTERFACE IMPORTED)
target_include_directories(image_formats INTERFACE
  ${CLFERRY_GDCM_HEADERS} ${CLFERRY_NIFTI_HEADERS} ${CLFERRY_NETPBM_HEADERS} ${CLFERRY_ITK_HEADERS})
foreach(library gdcmMSFF gdcmDSED gdcmDICT gdcmCommon nifti2 znz netpbm
                ITKMetaIO-${itk_version} ITKNrrdIO-${itk_version})
  find_library(CLFERRY_LIB_${library} ${library} REQUIRED)
  target_link_libraries(image_formats INTERFACE ${CLFERRY_LIB_${library}})
endforeach()
