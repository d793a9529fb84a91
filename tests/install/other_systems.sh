#!/usr/bin/env bash
# Tries the last commit in a new, minimal Debian 13: other_systems.sh debian13|conda|arm. It needs root.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
system=$(mktemp -d)
trap 'rm -rf --one-file-system "$system"' EXIT

chmod 755 "$system"
debootstrap --variant=minbase trixie "$system" >/dev/null
git clone --quiet "file://$root" "$system/blindfold"

# Reads commands, and runs them in the checkout. The mounts end with them.
user=0:0
inside() {
  # shellcheck disable=SC2016 # Expanded by the inner shell.
  unshare --mount sh -ec 'for m in proc sys dev; do mount --rbind "/$m" "$0/$m"; done; exec "$@"' "$system" \
    chroot --userspec "$user" "$system" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/tmp \
    CXXFLAGS=-Werror bash -ec "cd /blindfold; source .ci/packages.sh; $(cat)" </dev/null
}

the_two_commands() {
  inside <<'END'
install_packages "${build_packages[@]}"
SECONDS=0
./run 2>log | grep '^  strong ' || { tail -n 40 log && exit 1; }
echo "the first result came $SECONDS s after the packages"
./run test
END
}

case ${1:-} in
  debian13) the_two_commands ;;
  conda) # No apt, no root and no compiler: only micromamba, and this machine's trust in its server.
    rm "$system/usr/bin/apt-get"
    cp "$(type -P micromamba)" "$system/usr/local/bin/"
    install -D {,"$system"}/etc/ssl/certs/ca-certificates.crt
    user=65534:65534
    chown -R "$user" "$system/blindfold"
    the_two_commands
    ;;
  arm)
    inside <<'END'
dpkg --add-architecture arm64
install_packages g++-aarch64-linux-gnu qemu-user cmake ninja-build pkgconf python3-pytest fonts-dejavu-core \
  libxtensor-dev libcli11-dev nlohmann-json3-dev "${arm_libraries[@]/%/:arm64}"
cmake --preset arm >/dev/null
cmake --build build/arm --parallel "$(.ci/cores)" --target exact_tests unit_tests solutions
ctest --test-dir build/arm --output-on-failure --parallel "$(.ci/cores)" --label-regex unit
END
    ;;
  *) echo "other_systems: name debian13, conda or arm" >&2 && exit 2 ;;
esac
