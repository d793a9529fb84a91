#!/usr/bin/env bash
# Installs a .deb in a new, minimal Debian 12, which shows whether its dependencies are enough.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
system=$(mktemp -d)
trap 'rm -rf --one-file-system "$system" "$system.log"' EXIT

chmod 755 "$system"
if ! debootstrap --variant=minbase bookworm "$system" >"$system.log" 2>&1; then
  echo "SKIPPED installing on a bare Debian, which needs root and debootstrap: $(tail -n 1 "$system.log")"
  exit
fi

inside() {
  chroot "$system" env -i PATH=/usr/sbin:/usr/bin HOME=/tmp DEBIAN_FRONTEND=noninteractive \
    sh -ec "cd /tmp; $1" >"$system.log" 2>&1 || { cat "$system.log" && exit 1; }
}

cp "$1" "$system/tmp/blindfold.deb"
mkdir "$system/tmp/"{tests,book}
cp -r "$here" "$here/../released" "$system/tmp/tests/"
cp -r "$here/../../book/code" "$system/tmp/book/"
inside 'apt-get install --yes --no-install-recommends ./blindfold.deb'
inside 'alfr --steps 500 | grep "^  strong "'
inside 'anonymize --steps 1 --classifier-steps 1 --audit-steps 1' # It needs the font.
# shellcheck disable=SC2016 # Expanded inside.
inside 'echo "copy $(sha256sum <blindfold.deb | cut -c-64) file:///tmp/blindfold.deb" >list
        blindfold-data --sources list'
inside 'apt-get install --yes --no-install-recommends g++ cmake make
        cmake -S tests/install/consumer -B build && cmake --build build --target consumer own_encoder
        build/consumer && build/own_encoder'
inside 'apt-get purge --yes blindfold && test ! -e /usr/bin/alfr && test ! -e /usr/include/blindfold'
echo "the package installs, works and is removed on a bare Debian 12"
