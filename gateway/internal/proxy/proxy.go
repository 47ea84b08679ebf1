// Package proxy finds a client's address and country, by the headers of trusted proxies.
package proxy

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"example.com/rookery/internal/setting"
	pb "example.com/rookery/protos/rookery/v1"
)

// Config has the fields of gateway.Proxies.
type Config struct {
	Trusted       []string
	CountryHeader string
	Countries     []string
}

// Check reports a setting that cannot work.
func (p Config) Check() error {
	for _, text := range p.Trusted {
		if _, err := parseNetwork(text); err != nil {
			return fmt.Errorf("--trusted-proxies: %q is neither an address nor a network such as 10.0.0.0/8", text)
		}
	}
	for _, country := range p.Countries {
		if _, err := setting.Country(country); err != nil {
			return fmt.Errorf("--countries: %w", err)
		}
	}
	if len(p.Countries) > 0 && (len(p.Trusted) == 0 || p.CountryHeader == "") {
		return errors.New("--countries needs --trusted-proxies and --country-header, or nobody's country would be known")
	}
	return nil
}

func parseNetwork(text string) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().Prefix(ip.Unmap().BitLen())
	}
	return netip.ParsePrefix(text)
}

func (p Config) trusts(ip netip.Addr) bool {
	return slices.ContainsFunc(p.Trusted, func(text string) bool {
		network, _ := parseNetwork(text)
		return network.Contains(ip)
	})
}

// parseHop reads an address with or without a port. It is invalid if it is neither.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	ip, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}

// Client follows X-Forwarded-For back from the socket as far as it was written
// by trusted proxies. What comes before that is the client's own invention.
func (p Config) Client(r *http.Request) netip.Addr {
	ip := parseHop(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := parseHop(hop)
		if !p.trusts(ip) || !before.IsValid() {
			break
		}
		ip = before
	}
	return ip
}

// Barred returns why a client may not play other people, or nil.
func (p Config) Barred(r *http.Request) *pb.Error {
	if len(p.Countries) == 0 {
		return nil
	}
	// A proxy that adds its header to the client's own puts it last.
	if said := r.Header.Values(p.CountryHeader); len(said) > 0 && p.trusts(parseHop(r.RemoteAddr)) {
		theirs, err := setting.Country(said[len(said)-1])
		if err == nil && slices.ContainsFunc(p.Countries, func(country string) bool { return strings.EqualFold(country, theirs) }) {
			return nil
		}
	}
	return pb.Code_CODE_COUNTRY_BARRED.Errorf(
		"games with other people are offered only in %s; all else works everywhere", strings.ToUpper(strings.Join(p.Countries, ", ")))
}
