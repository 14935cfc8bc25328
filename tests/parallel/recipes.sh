#!/bin/sh
# The recipes of interest-sweep(1), taken from the manual itself. GNU parallel is the real one;
# Slurm and CI are played by a loop that sets what they would.
. tests/support/cli.sh

# recipe NAME: the block after `.\" not run: recipe NAME`
recipe() {
    sed -n "/^\.\\\\\" not run: recipe $1,/,/^\.Ed/p" "$ROOT/man/interest-sweep.1" |
        sed '/^\./d; s/\\e/\\/g; s/\\&//g'
}

set_up() {
    cp -R "$ROOT/scenarios" .
    interest sweep scenarios/showcase.json --vary release=0.2:0.6:0.01 --vary min_dwell=0:2:0.1 \
        --format csv -o whole.csv 2>err
}

test_gnu_parallel_gives_the_unsharded_bytes() {
    parallel --version | grep -q 'GNU parallel' || fail "GNU parallel is not installed"
    set_up
    recipe parallel >recipe.sh
    PARALLEL_HOME=$PWD/parallel-home sh -e recipe.sh 2>err
    equal "$(find . -name 'part-*.jsonl' | count_lines)" 8
    same sweep.csv whole.csv
}

test_the_slurm_array_gives_the_unsharded_bytes() {
    set_up
    recipe slurm >job.sh
    for task in $(seq "$(sed -n 's/^#SBATCH --array=1-//p' job.sh)"); do
        SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=8 SLURM_CPUS_PER_TASK=2 sh -e job.sh
    done
    interest sweep --merge part-*.jsonl -o sweep.csv 2>err
    same sweep.csv whole.csv
}

test_the_ci_matrix_gives_the_unsharded_bytes() {
    set_up
    recipe ci >workflow.yml
    for shard in $(sed -n 's/.*shard: \[\(.*\)\].*/\1/p' workflow.yml | tr -d ,); do
        sed -n '/- run: >/,/-o part/p' workflow.yml | sed "1d; s/\${{ matrix.shard }}/$shard/g" |
            tr '\n' ' ' | sh -e
    done
    sed -n 's/.*- run: \(interest.*--merge.*\)/\1/p' workflow.yml | sh -e 2>err
    same sweep.csv whole.csv
}

run_tests
