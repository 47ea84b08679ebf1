package proxy

import (
	"net/http"
	"testing"
)

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	p := Config{Trusted: []string{"10.0.0.0/8", "::1"}, CountryHeader: "X-Country", Countries: []string{"gb", "PL"}}
	for _, c := range []struct {
		name, peer, forwarded string
		countries             []string
		client                string
		barred                bool
	}{
		{"through a proxy", "10.0.0.1:1", "192.0.2.7", []string{"GB"}, "192.0.2.7", false},
		{"through two", "[::1]:1", "192.0.2.7:99, 10.1.1.1", []string{"pl"}, "192.0.2.7", false},
		{"another country", "10.0.0.1:1", "192.0.2.7", []string{"FR"}, "192.0.2.7", true},
		{"no headers", "10.0.0.1:1", "", nil, "10.0.0.1", true},
		{"not a proxy", "192.0.2.7:1", "192.0.2.8", []string{"GB"}, "192.0.2.7", true},
		{"the client's own headers", "10.0.0.1:1", "10.2.2.2, 192.0.2.7", []string{"GB", "FR"}, "192.0.2.7", true},
		{"nonsense", "10.0.0.1:1", "192.0.2.7, unknown", []string{"GB, FR"}, "10.0.0.1", true},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}, "X-Country": c.countries}}
		if client, barred := p.Client(r).String(), p.Barred(r) != nil; client != c.client || barred != c.barred {
			t.Errorf("%s: the client is %s and barred is %v, want %s and %v", c.name, client, barred, c.client, c.barred)
		}
	}
}

func TestProxySettingsThatCannotWork(t *testing.T) {
	for _, p := range []Config{
		{Trusted: []string{"proxy.example"}},
		{Countries: []string{"GB"}, CountryHeader: "X-Country"},
		{Countries: []string{"GB"}, Trusted: []string{"::1"}},
		{Countries: []string{"Britain"}, CountryHeader: "X-Country", Trusted: []string{"::1"}},
	} {
		if p.Check() == nil {
			t.Errorf("%+v was accepted", p)
		}
	}
}

// FuzzForwardedFor holds that nothing a client writes changes its address.
func FuzzForwardedFor(f *testing.F) {
	f.Add("10.0.0.9, [::ffff:10.0.0.1]:80,fe80::1%eth0,")
	proxies := Config{Trusted: []string{"10.0.0.0/8"}}
	f.Fuzz(func(t *testing.T, claim string) {
		const client = "192.0.2.7"
		for from, header := range map[string][]string{
			client + ":1": {claim}, "10.0.0.1:1": {claim + "," + client}, "10.0.0.2:1": {claim, client, "10.0.0.1"},
		} {
			if got := proxies.Client(&http.Request{RemoteAddr: from, Header: http.Header{"X-Forwarded-For": header}}); got.String() != client {
				t.Fatalf("%q from %s gave %v", header, from, got)
			}
		}
	})
}
