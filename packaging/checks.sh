# The checks of scripts/check-release. Each ends the shell if it fails.

heading() { printf '\n== %s\n' "$*"; }

# The default run verifies the six methods and the transpose.
runsTheDefault() {
  "$1" run -o default.jsonl --csv default.csv
  test "$(grep -cE '^(tutorial/[a-z-]+|transpose/tuned):.*,case,.*,ok,' default.csv)" = 7
}

# The reader finds its libraries: one file of each format has the two values 1 and 2.
readsTheFormats() {
  printf 'P5 2 1 255\n\1\2' >two.pgm
  printf 'NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 1\nencoding: raw\n\n\1\2' >two.nrrd
  printf 'NDims = 2\nDimSize = 2 1\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n\1\2' >two.mha
  # Rows, columns, 8 bits and the pixels, with no preamble.
  printf '\10\0\26\0\32\0\0\0%s\0' 1.2.840.10008.5.1.4.1.1.7 >two.dcm
  printf '\50\0\20\0\2\0\0\0\1\0\50\0\21\0\2\0\0\0\2\0\50\0\0\1\2\0\0\0\10\0\340\177\20\0\2\0\0\0\1\2' >>two.dcm
  for ending in nii.gz npy tif; do "$1" transpose two.pgm two.$ending; done
  for file in two.*; do
    "$1" transpose "$file" read.raw
    printf '\1\2' | cmp - read.raw
  done
  rm two.* read.raw
}

# The layer is found and loads: a traced and a boosted program work, and so does a user's kernel.
servesTheUsersCode() {
  "$1" trace --json calls.json -- "$2" >traced.txt
  grep -q clEnqueueWriteBuffer calls.json
  "$1" boost --force -- "$2" | cmp - traced.txt
  "$1" kernel --starter blur
  "$1" kernel blur.cl --size 64 --local 8x8 --iterations 3 --csv kernel.csv
  grep -qE '^kernel/blur:.*,ok,' kernel.csv
  rm calls.json traced.txt blur.cl kernel.csv
}

# The worker replays a launch, and a Python script's calls have its lines. $2 holds the programs.
tunesAndNamesLines() {
  "$1" tune --time-limit 10 --json tuning.json -- "$2/blur" >/dev/null
  grep -q 'its first launch changed no buffer' tuning.json # Its first frame is black.
  PYTHONPATH=$2/python/site-packages "$1" trace --csv lines.csv -- python3 "$2/python/known_lines.py" >/dev/null
  grep -qE '^line,known_lines.py:[0-9]+' lines.csv
  rm -f tuning.json clferry-tuned.toml lines.csv
}

# The explanation of the transpose starter has these words.
explains() {
  "$1" kernel --starter transpose
  "$1" kernel transpose.toml --size 256 --iterations 3 --explain --no-rewrites >why.txt
  grep -qF "$2" why.txt
  rm transpose.cl transpose.toml why.txt
}

aptInstall() { DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null; }

# On a bare system, which this changes: the archive and then the .deb in the given folder.
packagesWork() {
  heading "With no driver, the archive's doctor says so"
  mkdir "a lab"
  tar -xzf "$1"/clferry-*.tar.gz -C "a lab" --strip-components=1
  local archive="$PWD/a lab/bin/clferry" status=0
  "$archive" doctor || status=$?
  test $status = 3

  heading "With a driver, but no Qt and no font, the archive runs from a folder with a space"
  aptInstall --no-install-recommends pocl-opencl-icd
  test -z "$(find /usr -name 'libQt6*' -o -name '*.[ot]tf')"
  runsTheDefault "$archive"
  readsTheFormats "$archive"
  aptInstall ocl-icd-libopencl1 # For the traced program. The archive has its own.
  servesTheUsersCode "$archive" "$1/blur"
  aptInstall --no-install-recommends python3
  tunesAndNamesLines "$archive" "$1"
  explains "$archive" "apt install oclgrind"
  aptInstall --no-install-recommends oclgrind
  explains "$archive" "[scattered-access]"
  "$archive" export default.jsonl --png without-fonts.png
  # Had its text been empty boxes, a font on the system would now change the picture.
  aptInstall --no-install-recommends fonts-dejavu-core
  "$archive" export default.jsonl --png with-fonts.png
  cmp without-fonts.png with-fonts.png
  rm -r "a lab" default.*
  apt-get purge -y -qq --autoremove oclgrind pocl-opencl-icd ocl-icd-libopencl1 fonts-dejavu-core >/dev/null

  heading "The .deb installs, brings a driver, and runs"
  aptInstall --install-recommends "$1"/clferry_*.deb
  runsTheDefault clferry
  readsTheFormats clferry
  servesTheUsersCode clferry "$1/blur"
  tunesAndNamesLines clferry "$1"
  explains clferry "[scattered-access]"
  clferry export default.jsonl --png installed.png
}
