#!/usr/bin/env bash
# The published figures: all.sh PYTHON DATA [quick]. docs/benchmarks.md describes DATA.
# STORES names the folder for the stores. EARLIER names a checkout of an earlier relgrams to compare speed with.
set -euo pipefail
python=$1
data=${2:?give the folder of benchmark data: make bench DATA=FOLDER}
stores=${STORES:-build/benchmarks}
allsides=$data/news/allsides.jsonl.gz
reuters=$data/news/reuters21578.jsonl.gz
measure() { echo; echo "== $*"; "$python" -m "benchmarks.$1" "${@:2}"; }
relgrams() { "$python" -m relgrams "$@" >/dev/null; }
build() { for name in "$@"; do relgrams run "$stores/$name.jsonl" --data "$stores/$name"; done; }

relgrams demo --data "$stores/demo"
"$python" -m benchmarks.corpora "$data" "$stores"
build relations lgl timebank ecbplus

measure carb "$data"
measure places "$data" --store "$stores/lgl"
measure dates "$data" "$stores/timebank"
measure world_relations "$data" "$stores/relations"
measure events_ecbplus "$data" "$stores/ecbplus"

relgrams run "$data"/news/wikinews_*.jsonl.gz --data "$stores/wikinews"
for name in entity_linking speakers world_facts grams_next; do measure "$name" "$stores/wikinews"; done
for sample in arguments incidents steps; do measure events_samples "$stores/wikinews" "$sample"; done
measure questions "wikinews=$stores/wikinews"
measure grams_pairs --tuples 3e6
if [ "${3:-}" = quick ]; then exit; fi

build muc4
relgrams run "$reuters" --data "$stores/reuters" --entities spacy
for name in reading carb_fit entities casing; do measure "$name" "$data"; done
measure templates_muc4 "$data" "$stores/muc4"
measure templates_muc4_coverage "$data" "$stores/muc4"
measure templates_fit "$stores/demo"
measure world_speed "$stores/demo"
measure world_rel_lda
measure world_figure1
for corpus in "$data/news/wikinews_2004_2018.jsonl.gz" "$reuters"; do
  measure grams_model "$stores/demo" "$corpus" --articles 200 --tuples 1500
done
measure grams_table1 "$stores/reuters"

if [ -n "${EARLIER:-}" ]; then measure earlier "$data" "$EARLIER"; fi
measure annotation_speed "$data" --articles 200
measure extraction_speed "$data"
measure extraction_memory "$data"
measure grams_scale
measure templates_clustering --peers mcl run_mcl
measure templates_clustering --vertices 20000 --peers mcl-defaults
measure whole_job "$allsides"
measure interfaces "$stores/demo"
measure operations idle "$stores/demo"
measure operations workers "$allsides" --count 2000
measure operations kills "$allsides"
rm -rf "$stores/allsides" "$stores/scale"
measure operations increment "$allsides" "$stores/allsides"
for name in interfaces world_facts grams_next; do measure "$name" "$stores/allsides/data"; done
for sample in arguments incidents steps; do measure events_samples "$stores/allsides/data" "$sample"; done
measure world_fit "$stores"/{allsides/data,demo,relations,lgl,ecbplus}
measure scale "$stores/allsides/data" "$stores/scale" --workers 4
