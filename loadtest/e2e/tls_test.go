//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/coder/websocket"

	"example.com/rookery/gateway/client"
	"example.com/rookery/loadtest/local"
	pb "example.com/rookery/protos/rookery/v1"
)

// fortress is one node with TLS on both listeners and a token, all from files.
type fortress struct {
	*local.Node
	dir       string
	authority *x509.Certificate
	key       ed25519.PrivateKey
	https     *http.Client
}

func (f *fortress) file(name string) string { return filepath.Join(f.dir, name) }

// issue writes a certificate for loopback and its key. The first is the authority.
func (f *fortress) issue(t *testing.T, name string, serial int64) {
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(serial), Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: f.authority == nil, BasicConstraintsValid: true,
	}
	if f.authority == nil {
		f.authority, f.key = template, private
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, f.authority, public, f.key)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	replaceFile(t, f.file(name+".crt"), string(text))
	replaceFile(t, f.file(name+".key"), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	if template.IsCA {
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM(text)
		f.https = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	}
}

// ready waits until a listener says so, under the certificate with this serial number.
func (f *fortress) ready(t *testing.T, address string, serial int64) {
	t.Helper()
	eventually(t, func() error {
		check(t, f.Crash())
		response, err := f.https.Get("https://" + address + "/readyz")
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if shown := response.TLS.PeerCertificates[0].SerialNumber; response.StatusCode != http.StatusOK || shown.Int64() != serial {
			return fmt.Errorf("%s answers %s under certificate %v", address, response.Status, shown)
		}
		return nil
	})
}

func (f *fortress) dial(t *testing.T) *client.Client {
	return dial(t, client.Options{HTTPClient: f.https}, "wss://"+f.Listen+"/ws")
}

// operate runs a command with the node's authority and token.
func (f *fortress) operate(t *testing.T, want string, args ...string) {
	t.Helper()
	out, message, _ := run(t, append(args, "--admin", f.Admin, "--admin-ca", f.file("ca.crt"), "--admin-token-file", f.file("token"))...)
	if said := strings.Join(strings.Fields(out+message), ""); !strings.Contains(said, strings.ReplaceAll(want, " ", "")) {
		t.Fatalf("rookery %v does not say %s:\n%s%s", args, want, out, message)
	}
}

func TestSecuredNode(t *testing.T) {
	t.Parallel()
	f := &fortress{dir: t.TempDir()}
	f.issue(t, "ca", 1)
	f.issue(t, "public", 2)
	f.issue(t, "admin", 3)
	replaceFile(t, f.file("token"), adminToken+"\n")
	c, err := local.New(local.Config{Binary: rookery(t), Flags: []string{
		"--shards", "1", "--admin-token-file", f.file("token"),
		"--tls-cert", f.file("public.crt"), "--tls-key", f.file("public.key"),
		"--admin-tls-cert", f.file("admin.crt"), "--admin-tls-key", f.file("admin.key"),
	}})
	check(t, err)
	f.Node, err = c.Add()
	check(t, err)
	t.Cleanup(func() { c.Kill(); inspectLog(t, f.LogFile()); check(t, c.Close()) })
	check(t, f.Start())
	f.ready(t, f.Listen, 2)
	f.ready(t, f.Admin, 3)

	t.Run("every admin call needs the token", f.tokenIsNeeded)
	t.Run("certificates are renewed under play", f.renewal)
	t.Run("a close frame is answered", f.closeIsAnswered)
	t.Run("the operator's commands", f.commands)
	t.Run("a disk that is nearly full", f.fullDisk)
	t.Run("a socket under a path", f.socketUnderAPath)
}

func (f *fortress) socketUnderAPath(t *testing.T) {
	f.Kill()
	f.Flags = append(f.Flags, "--public-url", "wss://"+f.Listen+"/node one")
	check(t, f.Start())
	dial(t, client.Options{HTTPClient: f.https, Pinned: true}, "wss://"+f.Listen+"/node%20one/ws")
	f.dial(t)
}

func (f *fortress) tokenIsNeeded(t *testing.T) {
	call := func(path, authorization string) (int, string) {
		request, err := http.NewRequestWithContext(deadline(t), http.MethodPost, "https://"+f.Admin+path, strings.NewReader("{}"))
		check(t, err)
		request.Header.Set("Content-Type", "application/json")
		if authorization != "" {
			request.Header.Set("Authorization", authorization)
		}
		response, err := f.https.Do(request)
		check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		check(t, err)
		return response.StatusCode, string(body)
	}
	var paths []string
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		for i := 0; strings.HasPrefix(string(file.Package()), "rookery.") && i < file.Services().Len(); i++ {
			service := file.Services().Get(i)
			for j := range service.Methods().Len() {
				paths = append(paths, fmt.Sprintf("/%s/%s", service.FullName(), service.Methods().Get(j).Name()))
			}
		}
		return true
	})
	if len(paths) < 25 {
		t.Fatalf("the schemas have only the calls %v", paths)
	}
	for _, path := range paths {
		if strings.Contains(path, ".DevService/") {
			if code, _ := call(path, "Bearer "+adminToken); code != http.StatusNotFound {
				t.Errorf("%s is for `rookery dev` alone, and a node answered %d", path, code)
			}
			continue
		}
		for _, authorization := range []string{"", "Bearer ", "Bearer " + adminToken + "x"} {
			if code, body := call(path, authorization); code != http.StatusUnauthorized {
				t.Errorf("%s with %q: %d %s", path, authorization, code, body)
			}
		}
	}
	if code, body := call("/rookery.admin.v1.AdminService/Status", "Bearer "+adminToken); code != http.StatusOK {
		t.Errorf("with the token: %d %s", code, body)
	}
}

func (f *fortress) closeIsAnswered(t *testing.T) {
	for range 40 {
		conn, _, err := websocket.Dial(deadline(t), "wss://"+f.Listen+"/ws", &websocket.DialOptions{HTTPClient: f.https, Subprotocols: []string{"rookery.v1.json"}})
		check(t, err)
		check(t, conn.Close(websocket.StatusNormalClosure, ""))
	}
}

func (f *fortress) renewal(t *testing.T) {
	g := newGame(t, f.dial(t), f.dial(t), time.Hour)
	g.play(t, 2)
	replaceFile(t, f.file("public.crt"), "half of a renewal")
	awaitLog(t, f.Node, "a changed file is unusable", 1)
	f.ready(t, f.Listen, 2)
	f.issue(t, "public", 4)
	f.issue(t, "admin", 5)
	f.ready(t, f.Listen, 4)
	f.ready(t, f.Admin, 5)
	g.play(t, 2)
	g.verify(t, f.dial(t))
}

func (f *fortress) commands(t *testing.T) {
	for args, want := range map[string]string{
		"--admin https://" + f.Admin:                             "--admin-ca",
		"--admin " + f.Admin:                                     "https://",
		"--admin " + f.Admin + " --admin-ca " + f.file("ca.crt"): "token is missing",
		"--admin " + f.Admin + " --admin-ca " + f.file("token"):  "no PEM certificate",
	} {
		if _, message, err := run(t, strings.Fields("status "+args)...); err == nil || !strings.Contains(message, want) {
			t.Errorf("rookery status %s: %v, want a failure that names %s\n%s", args, err, want, message)
		}
	}
	f.operate(t, "wss://"+f.Listen+"/ws", "status")
	check(t, f.dial(t).Call(deadline(t), &pb.SignUp{Nickname: "Rude"}, nil))
	f.operate(t, `"nickname": "Polite"`, "admin", "rename", "@Rude", "Polite")
	for _, repeated := range []string{"false", "true"} {
		f.operate(t, `"repeated": `+repeated, "admin", "correct", "@Polite", "take", "120", "ticket-7", "An exploit")
	}
	f.operate(t, "only 380 earned", "admin", "correct", "@Polite", "take", "381", "ticket-8", "Too many")
	f.operate(t, "spent by corrections 120", "audit")
	f.operate(t, `"parked": "0"`, "admin", "parked")
	f.operate(t, "no such letter", "admin", "retry", "table/a,table/b,1")
}

func (f *fortress) fullDisk(t *testing.T) {
	player := f.dial(t)
	g := newGame(t, player, player, 0)
	g.play(t, 2)
	f.Kill()
	f.Flags = append(f.Flags, "--min-free-disk", "1000000TiB")
	check(t, f.Start())
	f.ready(t, f.Listen, 4)
	g.play(t, 2)
	g.verify(t, player)
	for _, request := range []protoreflect.ProtoMessage{
		&pb.CreateTable{}, &pb.QuickTable{}, &pb.Seek{}, &pb.Challenge{}, &pb.CreateRoom{}, &pb.PracticeTurbo{}, &pb.CreateTournament{},
		&pb.PlayComputer{Room: pb.ComputerRoom_COMPUTER_ROOM_SCHOOL}, &pb.MakeOffer{Table: g.table, Kind: pb.OfferKind_OFFER_KIND_REMATCH},
	} {
		if err := player.Call(deadline(t), request, nil); pb.CodeOf(err) != pb.Code_CODE_DISK_FULL {
			t.Errorf("%T: %v", request, err)
		}
	}
	f.operate(t, "nearly full", "admin", "open-turbo")
	response, err := f.https.Get("https://" + f.Admin + "/metrics")
	check(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	check(t, err)
	for _, line := range []string{"\nrookery_disk_nearly_full 1\n", "\nrookery_disk_free_bytes ", "\nrookery_letters_parked 0\n"} {
		if !strings.Contains(string(page), line) {
			t.Errorf("the metrics lack %q", line)
		}
	}
}
