#!/usr/bin/env bash
# Runs everything that starts a thread, from a build with ThreadSanitizer: check.sh BUILD
set -euo pipefail
build=$(realpath "$1")
fixtures=$(cd "$(dirname "${BASH_SOURCE[0]}")/../fixtures" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export TSAN_OPTIONS=halt_on_error=1

# ThreadSanitizer cannot lay out its memory under the wide address randomisation of new kernels.
checked() { setarch -R "$@" >log 2>&1 || { cat log && exit 1; }; }

threaded() {
  local name=$1 words
  read -ra words <<<"$name"
  checked "$build/bin/${words[0]}" "${words[@]:1}" "${@:2}" --threads 3
  echo "$name is clean (at $SECONDS s)"
}

checked "$build/tests/unit_tests" '[threads]'
threaded minimax --steps 20
threaded "alfr fit" "$fixtures/people.csv" --label hired --sensitive sex --group f --steps 20 --max-discrimination 1
threaded divergence "$fixtures/people.csv" --sensitive club
threaded alfr_vs_lfr --dataset generated --configs 2 --splits 2 --steps 5
threaded pate --dataset generated --teachers 3 --epochs 1 --epsilon 10
threaded pate --dataset generated --recipe gradient --no-baseline
threaded pate --dataset generated --recipe dpsgd --epochs 1
threaded "pate audit" --dataset generated --rows 400 --canaries 40 --epochs 1
threaded "pate fit" "$fixtures/people.csv" --public "$fixtures/public.csv" --label hired --positive 1 \
  --method teachers --epsilon 5

mkdir pictures
for i in {1..24}; do cp "$fixtures/format-1/stamped.png" "pictures/$i.png"; done
threaded anonymize --images pictures --steps 2 --classifier-steps 2 --audit-steps 4
threaded "anonymize fit" --with-text pictures --without-text pictures --steps 2 --classifier-steps 2
threaded "anonymize apply" "$fixtures/format-1/picture-strong.safetensors" pictures --out old --force
threaded "anonymize apply" "$fixtures/format-2/picture.safetensors" pictures --out new --force
threaded letters --dataset generated --steps 2 --adversary-steps 2 --audit-steps 2
threaded attribute --dataset generated --steps 2 --audit-steps 2
