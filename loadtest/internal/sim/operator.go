package sim

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"example.com/rookery/loadtest"
	"example.com/rookery/loadtest/internal/testbed"
	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

const operatorPause = 100 * time.Millisecond

// operator is the scenarios' admin API. Like a load balancer, it tries the nodes
// in turn until one answers.
func operator(c testbed.Cluster) adminv1.AdminServiceClient {
	return adminv1.NewAdminServiceClient(&http.Client{Transport: balancer{c}}, "http://cluster")
}

type balancer struct{ testbed.Cluster }

func (b balancer) RoundTrip(r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	if r.Body.Close(); err != nil {
		return nil, err
	}
	for turn := 0; ; turn++ {
		nodes, try := b.Nodes(), r.Clone(r.Context())
		try.URL.Host, try.Host, try.Body = nodes[turn%len(nodes)].Addresses().Admin, "", io.NopCloser(bytes.NewReader(body))
		response, err := testbed.HTTP(b).Transport.RoundTrip(try)
		if err == nil && response.StatusCode < http.StatusInternalServerError {
			return response, nil
		} else if err == nil {
			response.Body.Close()
		}
		if !loadtest.Sleep(r.Context(), time.Now().Add(operatorPause)) {
			return nil, r.Context().Err()
		}
	}
}
