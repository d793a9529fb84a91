#!/usr/bin/env bash
# Installs the last commit from a clone and from its .deb, removes the source, and uses what is left.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
CMAKE_BUILD_PARALLEL_LEVEL=$("$root/.ci/cores")
export CMAKE_BUILD_PARALLEL_LEVEL CMAKE_GENERATOR=Ninja
without_test_packages=(--no-warn-unused-cli "-DCMAKE_DISABLE_FIND_PACKAGE_"{Catch2,benchmark}"=ON")

quietly() { "$@" >log 2>&1 || { cat log && exit 1; }; }

consume() {
  quietly cmake -S "$root/tests/install/consumer" -B "$1" "${@:2}"
  quietly cmake --build "$1" --target consumer consumer_module own_encoder own_teachers own_network
  for example in consumer own_encoder own_teachers own_network; do "$1/$example" >/dev/null; done
}

git clone --quiet "file://$root" "sourcé tree"
quietly cmake -S "sourcé tree" --preset portable -DBLINDFOLD_WERROR=ON "${without_test_packages[@]}"
quietly cmake --build "sourcé tree/build/portable"
quietly cmake --install "sourcé tree/build/portable" --prefix "$work/installed"
quietly cpack --config "sourcé tree/build/portable/CPackConfig.cmake" -B "$work/package"
rm -rf "sourcé tree"

# The package is only unpacked here, so that this check changes nothing on the machine.
quietly apt-get install --simulate ./package/blindfold_*.deb
depends=$(dpkg-deb --field package/blindfold_*.deb Depends)
for needed in libopenblas0 libstb0 libfmt zlib1g libexif libpng libutf8proc libssl liblapacke libfontconfig libfreetype curl fonts-dejavu-core; do
  [[ $depends == *"$needed"* ]] || { echo "the package does not depend on $needed" && exit 1; }
done
dpkg-deb --extract package/blindfold_*.deb unpacked

for prefix in "$work/installed" "$work/unpacked/usr"; do
  "$prefix/bin/alfr" --dataset generated --steps 500 --quiet >table
  grep -q '^  strong ' table
  "$prefix/bin/blindfold-data" --help >/dev/null
  consume "$prefix-consumer" "-DCMAKE_PREFIX_PATH=$prefix"
  echo "alfr and find_package work from ${prefix#"$work/"}"
done

quietly cmake --build installed-consumer
installed-consumer/client
installed-consumer/client_double

"$root/tests/install/on_bare_debian.sh" package/blindfold_*.deb

consume fetching "-DBLINDFOLD_URL=file://$root" "-DBLINDFOLD_TAG=$(git -C "$root" rev-parse HEAD)" \
  "${without_test_packages[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,fmt,ZLIB}=ON
echo "FetchContent works without the programs' and the tests' packages"
