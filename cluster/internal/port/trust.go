package port

import (
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"slices"
	"sync"
)

const (
	// shortestSecret keeps out the secrets that could be guessed from a handshake.
	shortestSecret = 16
	mostSecrets    = 4
)

var errSecretsDiffer = errors.New("the cluster secrets differ")

// key is the pair that one secret yields. A peer that proves it has the same is
// admitted, so there is no certificate to issue, renew or date.
type key struct {
	// name is how a caller offers the key, among the protocols of its TLS hello.
	name        string
	public      ed25519.PublicKey
	certificate tls.Certificate
}

func deriveKey(secret string) (*key, error) {
	if len(secret) < shortestSecret {
		return nil, fmt.Errorf("the cluster secret must have at least %d characters; `openssl rand -hex 32` makes a good one", shortestSecret)
	}
	seed, err := hkdf.Key(sha256.New, []byte(secret), nil, "rookery cluster port", ed25519.SeedSize)
	if err != nil {
		return nil, err
	}
	private := ed25519.NewKeyFromSeed(seed)
	public := private.Public().(ed25519.PublicKey)
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return &key{
		name: fmt.Sprintf("rookery-key-%x", public[:8]), public: public,
		certificate: tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: private},
	}, err
}

// keyring secures connections with any key that both ends have, so that a
// secret can be added to nodes, and another taken from them, one at a time.
type keyring struct {
	mu   sync.Mutex
	keys []*key
	open map[*secured]struct{}
}

// secured is the connection beneath TLS, and the key that its peer showed.
type secured struct {
	net.Conn
	ring *keyring
	key  *key
}

func (s *secured) Close() error {
	s.ring.mu.Lock()
	delete(s.ring.open, s)
	s.ring.mu.Unlock()
	return s.Conn.Close()
}

func (r *keyring) replace(secrets []string) (err error) {
	if len(secrets) > mostSecrets {
		return fmt.Errorf("a node takes at most %d cluster secrets, not %d", mostSecrets, len(secrets))
	}
	keys := make([]*key, len(secrets))
	for i, secret := range secrets {
		if keys[i], err = deriveKey(secret); err != nil {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keys = keys
	for s := range r.open {
		if r.find(s.key.public) == nil {
			delete(r.open, s)
			s.Conn.Close()
		}
	}
	return nil
}

func (r *keyring) current() []*key {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.keys
}

func (r *keyring) find(public any) *key {
	for _, k := range r.keys {
		if k.public.Equal(public) {
			return k
		}
	}
	return nil
}

// admit checks the peer's key, in place of a chain and a host name.
func (s *secured) admit(state tls.ConnectionState) error {
	s.ring.mu.Lock()
	defer s.ring.mu.Unlock()
	if len(state.PeerCertificates) > 0 {
		s.key = s.ring.find(state.PeerCertificates[0].PublicKey)
	}
	if s.key == nil {
		return errSecretsDiffer
	}
	s.ring.open[s] = struct{}{}
	return nil
}

// client offers every key, and answers with the one that the server chose.
func (r *keyring) client(raw net.Conn) net.Conn {
	s := &secured{Conn: raw, ring: r}
	config := &tls.Config{
		MinVersion: tls.VersionTLS13, InsecureSkipVerify: true, VerifyConnection: s.admit,
		GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &s.key.certificate, nil },
	}
	for _, k := range r.current() {
		config.NextProtos = append(config.NextProtos, k.name)
	}
	return tls.Client(s, config)
}

// server shows the first of its keys that the caller offered. If there is none
// it shows another, so that the caller can say what is wrong.
func (r *keyring) server(raw net.Conn) net.Conn {
	s := &secured{Conn: raw, ring: r}
	return tls.Server(s, &tls.Config{
		MinVersion: tls.VersionTLS13, ClientAuth: tls.RequireAnyClientCert, SessionTicketsDisabled: true, VerifyConnection: s.admit,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			keys := r.current()
			shared := slices.IndexFunc(keys, func(k *key) bool { return slices.Contains(hello.SupportedProtos, k.name) })
			return &keys[max(shared, 0)].certificate, nil
		},
	})
}
