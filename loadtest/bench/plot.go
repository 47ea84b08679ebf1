package main

import (
	"fmt"
	"math"
	"strings"
)

// plotted are the ceiling's trials that the plot shows, in colours that the colour-blind can tell apart.
var plotted = []struct{ trial, label, colour string }{
	{"ceiling/rookery-three-nodes", "Rookery", "#0072b2"},
	{"ceiling/older-three-nodes", "older Rookery", "#cc79a7"},
	{"ceiling/jetstream", "JetStream", "#d55e00"},
	{"ceiling/floor-three-nodes", "floor", "#666666"},
}

// plot draws p50 and p99 against the rate of moves, on logarithmic axes, as SVG.
func (r results) plot() string {
	x := func(rate int) float64 { return 60 + 480*math.Log(float64(rate)/250)/math.Log(36_000.0/250) }
	y := func(ms float64) float64 { return 320 - 100*math.Log10(min(max(ms, 1), 1000)) }
	var svg strings.Builder
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 0 690 370" font-family="sans-serif" font-size="13">
<title>A move's latency against the rate of moves, on three nodes</title>
<rect x="-10" width="690" height="370" fill="white"/>
<text x="300" y="360" text-anchor="middle">moves a second, on three nodes</text>
<text x="556" y="30">solid: p50</text><text x="556" y="50">dashed: p99</text>
`)
	for _, ms := range []float64{1, 3, 10, 30, 100, 300, 1000} {
		fmt.Fprintf(&svg, `<path d="M60 %.0fH540" stroke="#ddd"/><text x="54" y="%.0f" text-anchor="end">%g ms</text>`+"\n", y(ms), y(ms)+4, ms)
	}
	for rate := 250; rate <= 32_000; rate *= 2 {
		fmt.Fprintf(&svg, `<path d="M%.0f 20V320" stroke="#ddd"/><text x="%.0[1]f" y="338" text-anchor="middle">%d</text>`+"\n", x(rate), rate)
	}
	legend := 60
	for _, line := range plotted {
		medians := r.medians(line.trial)
		if len(medians) == 0 {
			continue
		}
		legend += 20
		fmt.Fprintf(&svg, `<text x="556" y="%d" fill="%s">%s</text>`+"\n", legend, line.colour, line.label)
		for dashes, percentile := range []figure{p50, p99} {
			fmt.Fprintf(&svg, `<polyline fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%d" points="`, line.colour, 4*dashes)
			for _, rate := range steps {
				if ms, ok := medians[percentile.at(rate)]; ok {
					fmt.Fprintf(&svg, "%.0f,%.0f ", x(rate), y(ms))
				}
			}
			svg.WriteString("\"/>\n")
		}
	}
	return svg.String() + "</svg>\n"
}
