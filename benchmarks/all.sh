#!/usr/bin/env bash
# Every published figure: all.sh PYTHON DATA. It takes some hours on two cores. docs/benchmarks.md describes DATA.
set -euo pipefail
python=$1
data=${2:?give the folder of benchmark data: make bench DATA=FOLDER}
stores=${STORES:-build/benchmarks}
allsides=$data/news/allsides.jsonl.gz
reuters=$data/news/reuters21578.jsonl.gz
measure() { echo; echo "== $*"; "$python" -m "benchmarks.$1" "${@:2}"; }
relgrams() { "$python" -m relgrams "$@" >/dev/null; }

relgrams demo --data "$stores/demo"
"$python" -m benchmarks.corpora "$data" "$stores"
for name in heldout relations lgl timebank ecbplus muc4; do relgrams run "$stores/$name.jsonl" --data "$stores/$name"; done

for name in reading carb carb_fit entities casing; do measure "$name" "$data"; done
measure entity_linking "$stores/heldout"
measure places "$data" --store "$stores/lgl"
measure dates "$data" "$stores/timebank"
measure speakers "$stores/heldout"
measure world_facts "$stores/heldout"
measure world_relations "$data" "$stores/relations"
measure world_fit "$stores/demo" "$stores/relations"
measure world_speed "$stores/demo"
measure world_rel_lda
measure world_figure1
for sample in arguments incidents steps next; do measure events_samples "$stores/heldout" "$sample"; done
measure events_ecbplus "$data" "$stores/ecbplus"
measure templates_muc4 "$data" "$stores/muc4"
measure templates_muc4_coverage "$data" "$stores/muc4"
measure questions "$stores/demo"

relgrams run "$reuters" --data "$stores/reuters" --entities spacy
measure grams_model "$stores/demo" "$data/news/wikinews_2004_2018.jsonl.gz"
measure grams_model "$stores/demo" "$reuters"
measure grams_table1 "$stores/reuters"

measure extraction_speed "$data"
measure extraction_memory "$data"
measure grams_pairs
measure grams_scale
measure templates_clustering --peers mcl run_mcl
measure templates_clustering --vertices 20000 --peers mcl-defaults
measure whole_job "$allsides"
measure interfaces "$stores/demo"
measure operations idle "$stores/demo"
measure operations workers "$allsides" --count 2000
measure operations kills "$allsides"
rm -rf "$stores/allsides"
measure operations increment "$allsides" "$stores/allsides"
measure interfaces "$stores/allsides/data"
