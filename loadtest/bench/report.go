package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// figures are the measurements of one trial.
type figures map[figure]float64

type figure string

const (
	cpuPerRound      figure = "cpu_ms_per_round"
	messagesPerRound figure = "messages_per_round"
	lateVotes        figure = "late_votes"
	socketMemory     figure = "kb_per_socket"
	fanOut           figure = "result_fanout_ms"
	cpuPerMove       figure = "cpu_us_per_move"
	moveRate         figure = "moves_per_s"
	idleCPU          figure = "percent_of_a_core"
	p50              figure = "p50_ms"
	p99              figure = "p99_ms"
)

func (f figures) String() string {
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fields = append(fields, fmt.Sprintf("%s %.1f", name, f[name]))
	}
	return strings.Join(fields, "  ")
}

// results has each trial's runs.
type results map[string][]figures

func (r results) medians(trial string) figures {
	values := map[figure][]float64{}
	for _, run := range r[trial] {
		for name, value := range run {
			values[name] = append(values[name], value)
		}
	}
	medians := figures{}
	for name, all := range values {
		medians[name] = median(all)
	}
	return medians
}

// ratios divide a figure of one trial by that of another.
var ratios = []struct {
	name     string
	figure   figure
	of, over string
}{
	{"move_cpu_8000_vs_800_tables", cpuPerMove, "tables/rookery-8000", "tables/rookery-800"},
	{"votes_cpu_vs_centrifuge", cpuPerRound, "votes/rookery", "votes/centrifuge"},
	{"votes_cpu_vs_colyseus", cpuPerRound, "votes/rookery", "votes/colyseus"},
	{"socket_memory_vs_centrifuge", socketMemory, "votes/rookery", "votes/centrifuge"},
	{"result_fanout_time_vs_centrifuge", fanOut, "votes/rookery", "votes/centrifuge"},
	{"move_cpu_vs_centrifuge", cpuPerMove, "tables/rookery", "tables/centrifuge"},
	{"move_cpu_three_nodes_vs_centrifuge", cpuPerMove, "tables/rookery-three-nodes", "tables/centrifuge"},
}

func (r results) print(to io.Writer) {
	for _, trial := range slices.Sorted(maps.Keys(r)) {
		fmt.Fprintf(to, "%-28s %v\n", trial, r.medians(trial))
	}
	fmt.Fprintln(to)
	for _, ratio := range ratios {
		if r[ratio.of] != nil && r[ratio.over] != nil {
			fmt.Fprintf(to, "%s %.2f\n", ratio.name, r.medians(ratio.of)[ratio.figure]/r.medians(ratio.over)[ratio.figure])
		}
	}
}

// fair fails unless the servers of the room handled the same number of messages, to 2%.
func (r results) fair() error {
	least, most := math.Inf(1), 0.0
	for trial := range r {
		if count, ok := r.medians(trial)[messagesPerRound]; ok {
			least, most = min(least, count), max(most, count)
		}
	}
	if most > 1.02*least {
		return fmt.Errorf("the servers handled between %.0f and %.0f messages a round, so their costs do not compare; is the machine busy?", least, most)
	}
	return nil
}
