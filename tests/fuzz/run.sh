#!/usr/bin/env bash
# Fuzzes the four parsers side by side. An input that breaks one is saved in build/fuzz/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1:-600}
parsers=(table idx model exif)
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --parallel "$(nproc)" --target "${parsers[@]/#/fuzz_}"

fixtures=$PWD/tests/fixtures
cd build/fuzz
mkdir -p "${parsers[@]/#/corpus/}"
head -n 8 "$fixtures/people.csv" >corpus/table/commas
printf 'Title\nsep;n\n"a ""b""";1.234,5\nc;12 kg\nTotal;3\n' >corpus/table/semicolons
printf '\xff\xfea\0\t\0b\0\n\0001\0\t\0002\0' >corpus/table/utf16
printf '\0\0\10\1\0\0\0\4\1\2\3\4' | tee corpus/idx/labels | gzip >corpus/idx/gzipped
printf '\0\0\10\3\0\0\0\1\0\0\0\1\0\0\0\3abc' >corpus/idx/images
cp "$fixtures"/format-1/table-*.safetensors corpus/model/
printf '\xff\xd8\xff\xe1\0\x1eExif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\xff\xc0\0\10\10\0\1\0\1\1\xff\xd9' >corpus/exif/jpeg
printf 'P5 2 1 255\nab' >corpus/exif/pgm
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\0\0\0\0crc.\0\0\0\2eXIfMMcrc.\0\0\0\0IENDcrc.' >corpus/exif/png

jobs=()
for parser in "${parsers[@]}"; do
  OPENBLAS_NUM_THREADS=1 "bin/fuzz_$parser" "corpus/$parser" "-max_total_time=$seconds" -timeout=20 \
    "-artifact_prefix=$parser-" >"$parser.log" 2>&1 &
  jobs+=($!)
done
status=0
for i in "${!parsers[@]}"; do
  wait "${jobs[i]}" || status=1
  echo "${parsers[i]}: $(tail -n 1 "${parsers[i]}.log")"
done
exit "$status"
