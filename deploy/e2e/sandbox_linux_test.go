package e2e

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/rookery/games/gamestest"
)

const (
	// hub is the test's own address on the machines' network.
	hub   = "10.77.0.1"
	hosts = "127.0.0.1 localhost\n10.77.0.2 play.example.com\n10.77.0.11 a.example.com\n10.77.0.12 b.example.com\n10.77.0.13 c.example.com\n10.77.0.14 d.example.com\n"
)

// unshare is a command in namespaces of its own, as their root. All that it starts ends with it.
func unshare(t *testing.T, args ...string) *exec.Cmd {
	own := []string{"--map-root-user", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if out, err := exec.Command(gamestest.Program(t, "unshare"), append(own, "--net", "true")...).CombinedOutput(); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("namespaces are required when CI=true: %v: %s", err, out)
		}
		t.Skipf("skipped for want of namespaces: %v: %s", err, out)
	}
	cmd := exec.CommandContext(t.Context(), "unshare", append(own, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// sandbox is a network with no way out, on which the names in hosts are machines.
// Each has its own /etc and /var, so commands and configurations run as they are written.
type sandbox struct {
	t                *testing.T
	certificate, key string // for all the names, and trusted by all
	machines         map[string]*machine
}

// inSandbox starts the test again in new namespaces, and there calls test.
func inSandbox(t *testing.T, test func(*sandbox)) {
	if os.Getenv(binaryVariable) == "" || os.Getpid() != 1 {
		gamestest.Program(t, "ip")
		cmd := unshare(t, "--net", os.Args[0], "-test.v", "-test.timeout=5m", fmt.Sprint("-trials=", *trials), "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
		cmd.Env = []string{binaryVariable + "=" + binary, "PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir()}
		out, err := cmd.CombinedOutput()
		if t.Logf("in the sandbox:\n%s", out); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
			t.Fatal("it did not pass:", err)
		}
		return
	}
	s := &sandbox{t: t, machines: map[string]*machine{}}
	s.issue()
	etc := t.TempDir()
	s.furnish(etc)
	s.run(fmt.Sprintf(`mount --bind %s /etc; mount -t tmpfs run /run; ip link set lo up
		ip link add hub type bridge; ip address add %s/24 dev hub; ip link set hub up`, etc, hub))
	test(s)
}

func (s *sandbox) run(script string) {
	s.t.Helper()
	if out, err := exec.Command("sh", "-ec", script).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func (s *sandbox) issue() {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(s.t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), DNSNames: []string{"play.example.com", "*.example.com"}}
	template.Subject.CommonName = "play.example.com"
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	check(s.t, err)
	key, err := x509.MarshalECPrivateKey(private)
	check(s.t, err)
	s.certificate = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}))
	s.key = string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: key}))
}

// furnish fills a folder that is to be /etc. A sandbox has only one user, under several names.
func (s *sandbox) furnish(etc string) {
	for name, text := range map[string]string{
		"hosts": hosts, "resolv.conf": "nameserver " + hub + "\n", "ssl/certs/ca-certificates.crt": s.certificate,
		"passwd": "root:x:0:0:::\nwww-data:x:0:0:::\nhaproxy:x:0:0:::\n", "group": "root:x:0:\nwww-data:x:0:\nhaproxy:x:0:\n",
		"rookery/secret": "the test's own first secret\n", "rookery/admin-token": "the test's own admin token\n",
		"rookery/tls.crt": s.certificate, "rookery/tls.key": s.key, "rookery/admin.crt": s.certificate, "rookery/admin.key": s.key,
	} {
		write(s.t, filepath.Join(etc, name), text)
	}
}

// machine is a host of a sandbox, on which one server may run.
type machine struct {
	t          *testing.T
	name, root string
	server     *exec.Cmd
}

// machine takes the first part of a name in hosts, and makes that machine if it is new.
func (s *sandbox) machine(name string) *machine {
	if m := s.machines[name]; m != nil {
		return m
	}
	m := &machine{t: s.t, name: name + ".example.com", root: s.t.TempDir()}
	s.machines[name] = m
	s.furnish(m.root + "/etc")
	before, _, _ := strings.Cut(hosts, " "+m.name)
	s.run(fmt.Sprintf(`mkdir -p %[1]s/var/lib/nginx %[1]s/var/log/nginx; ip netns add %[2]s
		ip link add to-%[3]s master hub up type veth peer name eth0 netns %[2]s
		nsenter --net=/run/netns/%[2]s sh -ec 'ip link set lo up; ip address add %[4]s/24 dev eth0; ip link set eth0 up'`,
		m.root, m.name, name, before[strings.LastIndex(before, "\n")+1:]))
	s.t.Cleanup(func() {
		if m.kill(); s.t.Failed() {
			log := m.log()
			s.t.Logf("the log of %s ends:\n%s", m.name, log[max(0, len(log)-3000):])
		}
	})
	return m
}

// shell is a line as typed on the machine, in /etc/rookery.
func (m *machine) shell(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "nsenter", "--net=/run/netns/"+m.name, "unshare", "--mount", "sh", "-ec",
		fmt.Sprintf("mount --bind %[1]s/etc /etc; mount --bind %[1]s/var /var; export HOME=/var; cd /etc/rookery\n%s", m.root, line))
}

func (m *machine) run(line string) string {
	m.t.Helper()
	out, err := m.shell(deadline(m.t), line).CombinedOutput()
	if err != nil {
		m.t.Fatalf("on %s, %s: %v\n%s", m.name, line, err, out)
	}
	return string(out)
}

func (m *machine) start(line string) {
	log, err := os.OpenFile(m.root+"/log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(m.t, err)
	defer log.Close()
	m.server = m.shell(context.Background(), "exec "+line)
	m.server.Stdout, m.server.Stderr = log, log
	check(m.t, m.server.Start())
}

func (m *machine) log() string {
	text, _ := os.ReadFile(m.root + "/log") // There is none before the first start.
	return string(text)
}

func (m *machine) stop() {
	m.t.Helper()
	check(m.t, m.server.Process.Signal(syscall.SIGTERM))
	check(m.t, m.wait())
}

func (m *machine) kill() {
	if m.server != nil {
		_ = m.server.Process.Kill()
		_ = m.wait() // It was killed.
	}
}

// wait returns how the server ended, and kills one that takes longer than the manual allows.
func (m *machine) wait() error {
	server := m.server
	m.server = nil
	defer time.AfterFunc(handover, func() { _ = server.Process.Kill() }).Stop()
	return server.Wait()
}
