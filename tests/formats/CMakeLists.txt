# Debian's own Python has the field's readers and writers, which make the files.
clferry_python_tests(formats /usr/bin/python3 volumes dicom meaning)
