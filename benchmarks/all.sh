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
relgrams demo --data "$stores/demo-spacy" --entities spacy
relgrams run "$data/muc4/docs.jsonl.gz" --data "$stores/muc4" --entities spacy
relgrams run "$allsides" --data "$stores/allsides-spacy" --entities spacy
relgrams run "$reuters" --data "$stores/reuters" --entities spacy

measure whole_job "$allsides"
measure operations idle "$stores/demo"
rm -rf "$stores/allsides"
measure operations increment "$allsides" "$stores/allsides"
measure operations workers "$allsides" --count 2000
measure operations kills "$allsides"
measure interfaces "$stores/demo"
measure interfaces "$stores/allsides/data"

for name in reading carb carb_fit entities casing extraction_memory world_rel_lda; do measure "$name" "$data"; done
measure extraction_speed "$data" --mention-articles 40

measure grams_model "$stores/demo-spacy" "$data/news/wikinews_2004_2018.jsonl.gz"
measure grams_model "$stores/demo-spacy" "$reuters"
measure grams_table1 "$stores/reuters"
measure grams_pairs
measure grams_scale

measure templates_clustering --peers mcl run_mcl
measure templates_clustering --vertices 20000 --peers mcl-defaults
measure templates_clustering --store "$stores/allsides-spacy" --peers mcl run_mcl
measure templates_muc4_coverage "$data" "$stores/muc4"
measure templates_muc4 "$data" "$stores/muc4"
measure templates_support "$stores/demo"
measure templates_support "$stores/allsides-spacy"

measure world_clustering "$data" --ablate --chains 2 --sweeps 40
measure world_extensions
measure world_facts "$stores/demo"
measure world_speed "$stores/demo" --scale 100000 1000000
measure world_figure1
