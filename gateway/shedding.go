package gateway

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"example.com/rookery/internal/admission"
	rookeryv1 "example.com/rookery/protos/rookery/v1"
)

// class says how long a request is served as a node fills up. A vote has none:
// it travels in a batch, so refusing it would cost as much as counting it.
type class int

const (
	// playing is what a running clock waits for.
	playing class = iota
	// following is how a client gets back to its game.
	following
	// other is all the rest, new games included.
	other
	classes
)

const (
	// strained is the delay from which arrivals are rationed.
	strained = 50 * time.Millisecond
	// arrivalRate is how many sockets a strained node takes in a second, and how
	// many of the browser client's files it serves. One address may have half
	// of the sockets.
	arrivalRate = 1000
)

var errBusy = rookeryv1.Code_CODE_BUSY.Errorf("this node has too much to do; try again shortly")

func classOf(request proto.Message) class {
	switch request.(type) {
	case *rookeryv1.Move, *rookeryv1.Premove, *rookeryv1.Resign, *rookeryv1.CancelGame, *rookeryv1.Undo,
		*rookeryv1.MakeOffer, *rookeryv1.AnswerOffer, *rookeryv1.TopUp:
		if !startsFreePlay(request) {
			return playing
		}
	}
	return other
}

// door turns work away before it costs anything, so that a node past its
// capacity still hears Raft in time, and keeps what it leads.
type door struct {
	gauge          *admission.Gauge
	gates          [classes]admission.Gate
	sockets, pages *rate.Limiter

	shed                   [classes]prometheus.Counter
	shedSockets, shedPages prometheus.Counter
}

func newDoor(gauge *admission.Gauge, shed *prometheus.CounterVec) *door {
	return &door{
		gauge: gauge,
		gates: [classes]admission.Gate{
			playing:   {Gauge: gauge, Widest: 16_384, Narrowest: 512, Halving: 40 * time.Millisecond},
			following: {Gauge: gauge, Widest: 4096, Narrowest: 256, Halving: 25 * time.Millisecond},
			other:     {Gauge: gauge, Widest: 2048, Narrowest: 64, Halving: 10 * time.Millisecond},
		},
		sockets: per(time.Second, arrivalRate), pages: per(time.Second, arrivalRate),
		shed: [classes]prometheus.Counter{
			playing: shed.WithLabelValues("playing"), following: shed.WithLabelValues("following"), other: shed.WithLabelValues("other"),
		},
		shedSockets: shed.WithLabelValues("socket"), shedPages: shed.WithLabelValues("page"),
	}
}

// enter admits a request, which must then leave, or reports false.
func (d *door) enter(c class, from *address) bool {
	if d.gates[c].Enter(&from.work[c]) {
		return true
	}
	d.shed[c].Inc()
	return false
}

func (d *door) leave(c class, from *address) { d.gates[c].Leave(&from.work[c]) }

func (d *door) admitsSocket(from *address) bool {
	if d.gauge.Delay() < strained || from.arrivals.Allow() && d.sockets.Allow() {
		return true
	}
	d.shedSockets.Inc()
	return false
}

func (d *door) guardPages(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.gauge.Delay() < strained || d.pages.Allow() {
			pages.ServeHTTP(w, r)
			return
		}
		d.shedPages.Inc()
		answerBusy(w)
	})
}

func answerBusy(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "1")
	w.Header().Set("Connection", "close")
	http.Error(w, errBusy.Message, http.StatusServiceUnavailable)
}
