# The checks of scripts/check-release. Each ends the shell if it fails.

heading() { printf '\n== %s\n' "$*"; }

# The default run verifies the six methods and the transpose.
runsTheDefault() {
  "$1" run -o default.jsonl --csv default.csv
  test "$(grep -cE '^(tutorial/[a-z-]+|transpose/tuned):.*,case,.*,ok,' default.csv)" = 7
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
  "$archive" export default.jsonl --png without-fonts.png
  # Had its text been empty boxes, a font on the system would now change the picture.
  aptInstall --no-install-recommends fonts-dejavu-core
  "$archive" export default.jsonl --png with-fonts.png
  cmp without-fonts.png with-fonts.png
  rm -r "a lab" default.*
  apt-get purge -y -qq --autoremove pocl-opencl-icd fonts-dejavu-core >/dev/null

  heading "The .deb installs, brings a driver, and runs"
  aptInstall --install-recommends "$1"/clferry_*.deb
  runsTheDefault clferry
  clferry export default.jsonl --png installed.png
}
