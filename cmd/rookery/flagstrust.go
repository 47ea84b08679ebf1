package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/rookery/cluster"
)

// rereadEvery paces the look at files that may be replaced under a running node.
const rereadEvery = time.Second

// trust is where a node's secrets and certificates come from.
type trust struct {
	secret, secretFile, tokenFile string
	secrets                       []string
	public, admin                 certificate
}

func (s *settings) bindTrust(f *pflag.FlagSet) {
	t := &s.trust
	t.public.flags, t.admin.flags = "--tls-cert and --tls-key", "--admin-tls-cert and --admin-tls-key"
	f.StringVar(&t.secret, "secret", "", "the cluster's secret, required when --cluster is not on loopback")
	f.StringVar(&t.secretFile, "secret-file", "", "`file` that holds it instead, or the new and the old on a line each; read again when it changes")
	f.StringVar(&s.adminToken, "admin-token", "", "the admin API's token, required when --admin is not on loopback")
	f.StringVar(&t.tokenFile, "admin-token-file", "", "`file` that holds it instead")
	f.StringVar(&t.public.chainFile, "tls-cert", "", "PEM `file` of the certificate chain for --listen; read again when it changes")
	f.StringVar(&t.public.keyFile, "tls-key", "", "PEM `file` of its key")
	f.StringVar(&t.admin.chainFile, "admin-tls-cert", "", "PEM `file` of the certificate chain for --admin; read again when it changes")
	f.StringVar(&t.admin.keyFile, "admin-tls-key", "", "PEM `file` of its key")
}

func (s *settings) readTrust() (err error) {
	t := &s.trust
	switch {
	case t.secret != "" && t.secretFile != "":
		return errors.New("give --secret or --secret-file, not both")
	case t.secret != "":
		t.secrets = []string{t.secret}
	case t.secretFile != "":
		if t.secrets, err = readLines("--secret-file", t.secretFile); err != nil {
			return err
		}
	}
	s.cluster.Secrets = t.secrets
	if s.adminToken, err = readToken(s.adminToken, t.tokenFile); err != nil {
		return err
	}
	for _, c := range []*certificate{&t.public, &t.admin} {
		if _, err := c.read(); err != nil {
			return err
		}
	}
	return nil
}

// follow takes up renewed certificates and changed secrets. It polls, since
// Kubernetes swaps a link two folders up, which a watch of the file would miss.
func (t *trust) follow(ctx context.Context, node *cluster.Node, log *slog.Logger) {
	readers := map[string]func() (bool, error){
		"--tls-cert": t.public.read, "--admin-tls-cert": t.admin.read,
		"--secret-file": func() (bool, error) { return t.readSecrets(node) },
	}
	complaints := map[string]string{}
	for node.Clock().Wait(ctx, rereadEvery) {
		for flag, read := range readers {
			changed, err := read()
			switch {
			case changed:
				log.Info("took up a changed file", "flag", flag)
			case err != nil && err.Error() != complaints[flag]:
				log.Error("a changed file is unusable, so what it held before stays in force", "flag", flag, "err", err)
			}
			complaints[flag] = fmt.Sprint(err)
		}
	}
}

func (t *trust) readSecrets(node *cluster.Node) (changed bool, _ error) {
	if t.secretFile == "" {
		return false, nil
	}
	secrets, err := readLines("--secret-file", t.secretFile)
	if err != nil || slices.Equal(secrets, t.secrets) {
		return false, err
	}
	if err := node.SetSecrets(secrets); err != nil {
		return false, err
	}
	t.secrets = secrets
	return true, nil
}

// readToken returns the admin token that was given, in a flag or in a file.
func readToken(token, file string) (string, error) {
	switch {
	case file == "":
		return token, nil
	case token != "":
		return "", errors.New("give --admin-token or --admin-token-file, not both")
	}
	lines, err := readLines("--admin-token-file", file)
	if err != nil {
		return "", err
	}
	if len(lines) > 1 {
		return "", fmt.Errorf("--admin-token-file: %s must have one line, not %d", file, len(lines))
	}
	return lines[0], nil
}

// readLines returns the lines of a file that are not blank, of which there must be one.
func readLines(flag, file string) (lines []string, _ error) {
	text, err := readText(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s: %s is empty", flag, file)
	}
	return lines, nil
}
