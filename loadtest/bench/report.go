package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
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
	clientCPU        figure = "clients_cpu_us_per_move"
	resentMoves      figure = "resent"
	moveRate         figure = "moves_per_s"
	idleCPU          figure = "percent_of_a_core"
	p50              figure = "p50_ms"
	p99              figure = "p99_ms"
)

func (f figures) String() string {
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !strings.Contains(string(name), "@") { // A ceiling's steps are for the plot.
			fields = append(fields, fmt.Sprintf("%s %.1f", name, f[name]))
		}
	}
	return strings.Join(fields, "  ")
}

// results has each trial's runs.
type results map[string][]figures

// load reads a file that save wrote. With no such file there are no results yet.
func load(file string) (results, error) {
	all := results{}
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	} else if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the results in %s: %w", file, err)
	}
	return all, nil
}

func (r results) save(file string) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil || file == "" {
		return err
	}
	return os.WriteFile(file, append(data, '\n'), 0o600)
}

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
	{"move_p50_vs_jetstream", p50, "tables/rookery-three-nodes", "tables/jetstream"},
	{"move_p99_vs_jetstream", p99, "tables/rookery-three-nodes", "tables/jetstream"},
	{"move_cpu_vs_jetstream", cpuPerMove, "tables/rookery-three-nodes", "tables/jetstream"},
	{"direct_move_p50_vs_jetstream", p50, "tables/rookery-direct", "tables/jetstream"},
	{"direct_move_p99_vs_jetstream", p99, "tables/rookery-direct", "tables/jetstream"},
	{"direct_move_cpu_vs_jetstream", cpuPerMove, "tables/rookery-direct", "tables/jetstream"},
	{"move_p50_vs_centrifuge", p50, "tables/rookery", "tables/centrifuge"},
	{"move_cpu_vs_centrifuge", cpuPerMove, "tables/rookery", "tables/centrifuge"},
	{"vote_p50_vs_centrifuge", p50, "votes/rookery", "votes/centrifuge"},
	{"votes_cpu_vs_centrifuge", cpuPerRound, "votes/rookery", "votes/centrifuge"},
	{"votes_cpu_vs_colyseus", cpuPerRound, "votes/rookery", "votes/colyseus"},
	{"socket_memory_vs_centrifuge", socketMemory, "votes/rookery", "votes/centrifuge"},
	{"result_fanout_time_vs_centrifuge", fanOut, "votes/rookery", "votes/centrifuge"},
	{"ceiling_vs_jetstream", moveRate, "ceiling/rookery-three-nodes", "ceiling/jetstream"},
	{"ceiling_vs_floor", moveRate, "ceiling/rookery-three-nodes", "ceiling/floor-three-nodes"},
	{"ceiling_vs_older", moveRate, "ceiling/rookery-three-nodes", "ceiling/older-three-nodes"},
	{"move_cpu_8000_vs_800_tables", cpuPerMove, "tables/rookery-8000", "tables/rookery-800"},
	{"move_cpu_three_nodes_vs_centrifuge", cpuPerMove, "tables/rookery-three-nodes", "tables/centrifuge"},
}

func (r results) print(to io.Writer) {
	for _, trial := range slices.Sorted(maps.Keys(r)) {
		fmt.Fprintf(to, "%-28s %v\n", trial, r.medians(trial))
	}
	fmt.Fprintln(to)
	for _, ratio := range ratios {
		of, measured := r.medians(ratio.of)[ratio.figure]
		if over, also := r.medians(ratio.over)[ratio.figure]; measured && also {
			fmt.Fprintf(to, "%s %.2f\n", ratio.name, of/over)
		}
	}
	if fast, slow := r.medians("light/rookery-three-nodes"), r.medians("light/rookery-slow-disk"); len(fast) > 0 && len(slow) > 0 {
		fmt.Fprintf(to, "fsyncs_in_a_row %.2f\n", (slow[p50]-fast[p50])/milliseconds(syncDelay))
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
