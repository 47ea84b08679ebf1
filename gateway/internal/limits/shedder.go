package limits

import (
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"example.com/rookery/internal/admission"
	pb "example.com/rookery/protos/rookery/v1"
)

// Class says how long work is served as a node fills up.
type Class int

// The classes of load.
const (
	// Exempt is never shed, because refusing it would cost as much as serving it.
	Exempt Class = iota
	// Playing is what a running clock waits for. It is shed last.
	Playing
	// Following is how a client gets back to its game.
	Following
	// Other is all other requests, new games included. It is shed first.
	Other
	// Uploading is a file that is being read into memory.
	Uploading
	// overdue is Other, from a client that has been refused for overdueAfter.
	overdue
	classes
)

const (
	// strained is the scheduling delay from which arrivals are rationed.
	strained = 50 * time.Millisecond
	// arrivalRate is how many sockets a strained node takes in a second, and how
	// many of the browser client's files it serves. One address may have half
	// of the sockets.
	arrivalRate  = 1000
	overdueAfter = 5 * time.Second
)

// ErrBusy is the answer to work that was shed.
var ErrBusy = pb.Code_CODE_BUSY.Errorf("this node has too much to do; try again shortly")

// Shedder turns work away before it costs anything, so that a node past its
// capacity still hears Raft in time, and keeps the shards that it leads.
type Shedder struct {
	gauge          *admission.Gauge
	gates          [classes]admission.Gate
	sockets, pages *rate.Limiter

	shed                                    [classes]prometheus.Counter
	shedSockets, shedPages, shedConnections prometheus.Counter
}

// NewShedder returns a shedder that judges the node's load by a gauge.
func NewShedder(gauge *admission.Gauge, metrics prometheus.Registerer) *Shedder {
	shed := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "rookery_shed_total", Help: "Work turned away because the node had too much.",
	}, []string{"what"}).WithLabelValues
	return &Shedder{
		gauge: gauge,
		gates: [classes]admission.Gate{
			Playing:   {Gauge: gauge, Widest: 16_384, Narrowest: 512, Halving: 40 * time.Millisecond},
			Following: {Gauge: gauge, Widest: 4096, Narrowest: 256, Halving: 25 * time.Millisecond},
			Other:     {Gauge: gauge, Widest: 2048, Narrowest: 64, Halving: 10 * time.Millisecond},
			Uploading: {Gauge: gauge, Widest: 32, Narrowest: 8, Halving: strained},
			overdue:   {Gauge: gauge, Widest: 32, Narrowest: 32, Halving: strained},
		},
		sockets: per(time.Second, arrivalRate), pages: per(time.Second, arrivalRate),
		shed:        [classes]prometheus.Counter{Playing: shed("playing"), Following: shed("following"), Other: shed("other")},
		shedSockets: shed("socket"), shedPages: shed("page"), shedConnections: shed("connection"),
	}
}

// Enter admits a piece of work, which must then Leave, or reports false.
func (s *Shedder) Enter(c Class, from *Address) bool {
	if c == Exempt || s.gates[c].Enter(&from.inFlight[c]) {
		return true
	}
	if counter := s.shed[c]; counter != nil {
		counter.Inc()
	}
	return false
}

// Refusals remembers since when one client's Other requests have all been shed.
type Refusals struct{ since atomic.Pointer[time.Time] }

// EnterFairly is Enter with a few places kept for clients that have long been
// refused, since they back off and would otherwise lose every place to newcomers.
// It returns the class with which to Leave. refused may be nil.
func (s *Shedder) EnterFairly(c Class, from *Address, refused *Refusals) (Class, bool) {
	if c != Other || refused == nil {
		return c, s.Enter(c, from)
	}
	if since := refused.since.Load(); since != nil && time.Since(*since) >= overdueAfter && s.Enter(overdue, from) {
		c = overdue
	} else if !s.Enter(c, from) {
		refused.since.CompareAndSwap(nil, new(time.Now()))
		return c, false
	}
	refused.since.Store(nil)
	return c, true
}

// Leave ends work that was admitted.
func (s *Shedder) Leave(c Class, from *Address) {
	if c != Exempt {
		s.gates[c].Leave(&from.inFlight[c])
	}
}

// AdmitSocket reports whether the node has time for a new socket.
func (s *Shedder) AdmitSocket(from *Address) bool {
	if s.gauge.Delay() < strained || from.arrivals.Allow() && s.sockets.Allow() {
		return true
	}
	s.shedSockets.Inc()
	return false
}

// DropConnection closes a connection for which a listener has no room.
func (s *Shedder) DropConnection(conn net.Conn) {
	s.shedConnections.Inc()
	conn.Close()
}

// GuardPages rations the browser client's files while the node is strained.
func (s *Shedder) GuardPages(pages http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.gauge.Delay() < strained || s.pages.Allow() {
			pages.ServeHTTP(w, r)
			return
		}
		s.shedPages.Inc()
		AnswerBusy(w)
	})
}

// AnswerBusy is ErrBusy for an HTTP request.
func AnswerBusy(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "1")
	w.Header().Set("Connection", "close")
	http.Error(w, ErrBusy.Message, http.StatusServiceUnavailable)
}
