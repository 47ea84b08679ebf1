package main

import (
	"crypto/tls"
	"fmt"
	"net"
	"reflect"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
)

// certificate is a listener's, from files that may be renewed while it runs.
type certificate struct {
	flags, chainFile, keyFile string
	current                   *atomic.Pointer[tls.Certificate]
}

func (c *certificate) given() bool { return c.chainFile != "" || c.keyFile != "" }

// read takes up the files' pair. Between the renewal of one file and the other
// they do not match, and the last pair stays.
func (c *certificate) read() (changed bool, _ error) {
	switch {
	case !c.given():
		return false, nil
	case c.chainFile == "" || c.keyFile == "":
		return false, fmt.Errorf("%s go together", c.flags)
	}
	pair, err := tls.LoadX509KeyPair(c.chainFile, c.keyFile)
	if err != nil {
		return false, fmt.Errorf("%s: %w", c.flags, err)
	}
	if c.current == nil {
		c.current = new(atomic.Pointer[tls.Certificate])
	}
	last := c.current.Swap(&pair)
	return last == nil || !reflect.DeepEqual(last.Certificate, pair.Certificate), nil
}

// report gives the end of the certificate in force as a metric. listener is its flag.
func (c *certificate) report(metrics prometheus.Registerer, listener string) {
	if c.given() {
		metrics.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "rookery_certificate_expiry_timestamp_seconds", Help: "When a listener's certificate ends.",
			ConstLabels: prometheus.Labels{"listener": listener},
		}, func() float64 { return float64(c.current.Load().Leaf.NotAfter.Unix()) }))
	}
}

// listen opens an address, under TLS if there is a certificate.
func (c *certificate) listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil || !c.given() {
		return listener, err
	}
	return tls.NewListener(listener, &tls.Config{
		MinVersion: tls.VersionTLS12,
		// A WebSocket takes its connection over, which HTTP/2 does not allow.
		NextProtos:     []string{"http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return c.current.Load(), nil },
	}), nil
}
