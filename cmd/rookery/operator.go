package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"connectrpc.com/connect"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	adminv1 "example.com/rookery/protos/rookery/admin/v1"
)

// operator is how a command reaches a node's admin API.
type operator struct{ address, token, tokenFile, authority, reason string }

func (o *operator) bind(f *pflag.FlagSet) {
	f.Var(trimmed(&o.address, "127.0.0.1:9080"), "admin", "admin `address` of any node, after https:// if it has TLS")
	f.StringVar(&o.token, "admin-token", "", "a named admin token, or that node's own if it has one")
	f.StringVar(&o.tokenFile, "admin-token-file", "", "`file` that holds the token")
	f.StringVar(&o.authority, "admin-ca", "", "PEM `file` of the authority that signed the node's certificate; implies https://")
	f.StringVar(&o.reason, "reason", "", "why, for the admin log")
}

const callTimeout = 2 * time.Minute

func (o *operator) client() adminv1.AdminServiceClient { return o.clientWithin(callTimeout) }

func (o *operator) http() *http.Client { return &http.Client{Transport: o, Timeout: callTimeout} }

func (o *operator) puzzles() adminv1.PuzzleServiceClient {
	return adminv1.NewPuzzleServiceClient(o.http(), o.url())
}

func (o *operator) desk() adminv1.DeskServiceClient {
	return adminv1.NewDeskServiceClient(o.http(), o.url())
}

func (o *operator) payments() adminv1.PaymentServiceClient {
	return adminv1.NewPaymentServiceClient(o.http(), o.url())
}

func (o *operator) staff() adminv1.StaffServiceClient {
	return adminv1.NewStaffServiceClient(o.http(), o.url())
}

// clientWithin bounds each call by a time, unless that is 0.
func (o *operator) clientWithin(limit time.Duration) adminv1.AdminServiceClient {
	return adminv1.NewAdminServiceClient(&http.Client{Transport: o, Timeout: limit}, o.url())
}

func (o *operator) url() string {
	switch {
	case strings.Contains(o.address, "://"):
		return o.address
	case o.authority != "":
		return "https://" + o.address
	}
	return "http://" + o.address
}

// RoundTrip sends a request with the token, to a node that the authority vouches for.
func (o *operator) RoundTrip(r *http.Request) (*http.Response, error) {
	token, err := readToken(o.token, o.tokenFile)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errArgument, err)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	if o.authority != "" {
		text, err := os.ReadFile(o.authority)
		if err != nil {
			return nil, fmt.Errorf("%w: --admin-ca: %w", errArgument, err)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("%w: --admin-ca: %s holds no PEM certificate", errArgument, o.authority)
		}
	}
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Rookery-Reason", url.PathEscape(o.reason))
	return transport.RoundTrip(r)
}

// explain says what to do about an address at which no admin API answers.
func (o *operator) explain(err error) error {
	if connect.IsWireError(err) {
		return err
	}
	if cause, ok := errors.AsType[*url.Error](err); ok && errors.Is(err, errArgument) {
		return cause.Err
	}
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the certificate of %s is not trusted; --admin-ca names a private authority: %w", o.address, cause.Err)
	}
	return fmt.Errorf("no node answers at %s; name one's admin address with --admin, after https:// if it has TLS: %w", o.address, err)
}

func printJSON(out io.Writer, m proto.Message) error {
	text, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(m)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n", text)
	}
	return err
}

// readText reads a file as editors and shells save it, in UTF-8 or UTF-16.
func readText(file string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return text, err
}

func readJSON(file string, into proto.Message) error {
	text, err := readText(file)
	if err != nil {
		return fmt.Errorf("%w: %w", errArgument, err)
	}
	if err := protojson.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%w: %s: %w", errArgument, file, err)
	}
	return nil
}
