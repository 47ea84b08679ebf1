package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"example.com/rookery/loadtest/chaos/mesh"
	"example.com/rookery/loadtest/local"
)

// What a cloud adds: to each fsync, and to each way between two nodes.
const (
	syncDelay = 2 * time.Millisecond
	linkDelay = time.Millisecond
)

// condition changes how a cluster is set up, before its nodes start.
type condition func(*rookery, *local.Config) error

// withTLS has the nodes serve clients with a certificate that is made for the trial.
func withTLS(r *rookery, config *local.Config) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err1 := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, err2 := x509.MarshalPKCS8PrivateKey(key)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
	roots, file := x509.NewCertPool(), filepath.Join(config.Dir, "tls.pem")
	roots.AppendCertsFromPEM(both)
	r.secure = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	config.Flags = append(config.Flags, "--tls-cert", file, "--tls-key", file)
	return errors.Join(err1, err2, os.WriteFile(file, both, 0o600))
}

// withSlowDisk runs each node under strace, which holds up its syncs and no other call.
func withSlowDisk(_ *rookery, config *local.Config) error {
	if _, err := exec.LookPath("strace"); err != nil {
		return fmt.Errorf("a slow disk needs strace; install it, or use -skip 'cloud|slow-disk': %w", err)
	}
	script := fmt.Appendf(nil, "#!/bin/sh\nexec strace -D -f --seccomp-bpf -o /dev/null -e trace=fsync,fdatasync -e inject=fsync,fdatasync:delay_exit=%d %q \"$@\"\n",
		syncDelay.Microseconds(), config.Binary)
	config.Binary = filepath.Join(config.Dir, "slow-disk")
	return os.WriteFile(config.Binary, script, 0o700) //nolint:gosec // It is a program.
}

// withSlowLinks puts a proxy before each node's cluster port.
func withSlowLinks(r *rookery, config *local.Config) error {
	r.links = mesh.New()
	r.links.Cause(mesh.Trouble{On: func(_, _ int) bool { return true }, Delay: linkDelay})
	config.Added = func(n *local.Node) (err error) {
		if n.Bind, err = local.FreeAddress(); err != nil {
			return err
		}
		return r.links.Add(n.Peer, n.Bind)
	}
	return nil
}

// withDirectPlayers has each player connect to the node that runs their table.
func withDirectPlayers(r *rookery, _ *local.Config) error {
	r.direct = true
	return nil
}
