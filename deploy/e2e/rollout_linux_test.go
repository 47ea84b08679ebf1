package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/rookery/games/gamestest"
)

// controlPlane is Kubernetes' own API server and controllers, with no machines. The test
// stands in for the kubelet, by saying which pods are ready.
type controlPlane struct {
	t   *testing.T
	env []string
}

type pod struct {
	name, uid string
	ready     bool
}

func TestRollout(t *testing.T) {
	if !*trials {
		t.Skip("`make deploy-trials` runs this")
	}
	for _, program := range []string{"etcd", "kube-apiserver", "kube-controller-manager", "kubectl"} {
		gamestest.Program(t, program)
	}
	inSandbox(t, func(s *sandbox) {
		k := startControlPlane(s)
		manifests := strings.Replace(k.kubectl("", "kustomize", "../kubernetes"), "minReadySeconds: 20", "minReadySeconds: 2", 1)
		release := func(tag string) string { return strings.ReplaceAll(manifests, "rookery:v1.0.0", "rookery:"+tag) }
		apply := func(text string) { k.kubectl(text, "apply", "-f", "-") }
		k.kubectl("", "create", "namespace", "rookery")

		// The fault itself, under the default strategy: with the first pod down, the last is deleted.
		const strategy = "  updateStrategy:\n    rollingUpdate: null\n    type: OnDelete\n"
		apply(strings.Replace(release("v1"), strategy, "", 1))
		before := k.settle(false, true, true)
		apply(strings.Replace(release("v2"), strategy, "", 1))
		eventually(t, func() error {
			if slices.Contains(k.pods(), before[2]) {
				return fmt.Errorf("the default strategy has spared %v", before[2])
			}
			return nil
		})

		// With ours, the pod that is down is replaced, and while it stays down no other is.
		apply(release("v3"))
		before = k.settle(false, true, true)
		if out, err := k.roll("5"); err == nil || !strings.Contains(out, "replacing rookery-0") || !slices.Equal(k.pods()[1:], before[1:]) {
			t.Fatalf("%v became %v: %v\n%s", before, k.pods(), err, out)
		}

		before = k.settle(true, true, true)
		var rolling sync.WaitGroup
		over := make(chan struct{})
		rolling.Go(func() {
			defer close(over)
			if out, err := k.roll("60"); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
		defer rolling.Wait()
		k.readyOneAtATime(over)
		if after := k.pods(); after[0] != before[0] || after[1] == before[1] || after[2] == before[2] {
			t.Errorf("%v became %v", before, after)
		}
	})
}

func startControlPlane(s *sandbox) controlPlane {
	t, folder := s.t, s.t.TempDir()
	write(t, folder+"/tokens", "the-tests-own,operator,1,system:masters\n")
	write(t, folder+"/config", `{"apiVersion": "v1", "kind": "Config", "current-context": "test",
		"clusters": [{"name": "test", "cluster": {"server": "https://a.example.com:6443"}}],
		"users": [{"name": "test", "user": {"token": "the-tests-own"}}],
		"contexts": [{"name": "test", "context": {"cluster": "test", "user": "test", "namespace": "rookery"}}]}`)
	s.machine("b").start("etcd --data-dir /var/etcd --listen-client-urls http://0.0.0.0:2379 --advertise-client-urls http://b.example.com:2379")
	s.machine("a").start(`kube-apiserver --etcd-servers http://b.example.com:2379 --advertise-address 10.77.0.11 --service-cluster-ip-range 10.78.0.0/24 \
		--tls-cert-file tls.crt --tls-private-key-file tls.key --service-account-key-file tls.key --service-account-signing-key-file tls.key \
		--service-account-issuer test --disable-admission-plugins ServiceAccount --token-auth-file ` + folder + "/tokens")
	k := controlPlane{t, append(os.Environ(), "KUBECONFIG="+folder+"/config", "HOME="+folder)}
	eventually(t, func() error { return k.command("kubectl", "get", "--raw", "/readyz").Run() })
	s.machine("c").start("kube-controller-manager --controllers statefulset,disruption --leader-elect=false --secure-port 0 --kubeconfig " + folder + "/config")
	return k
}

func (k controlPlane) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(k.t.Context(), name, args...)
	cmd.Env = k.env
	return cmd
}

func (k controlPlane) kubectl(input string, args ...string) string {
	k.t.Helper()
	cmd := k.command("kubectl", args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		k.t.Fatalf("kubectl %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (k controlPlane) roll(patience string) (string, error) {
	out, err := k.command("env", "PATIENCE="+patience, "../kubernetes/roll").CombinedOutput()
	k.t.Logf("roll said:\n%s", out)
	return string(out), err
}

func (k controlPlane) pods() (pods []pod) {
	const columns = `jsonpath={range .items[*]}{.metadata.name} {.metadata.uid} {.status.conditions[?(@.type=="Ready")].status}{"\n"}{end}`
	for line := range strings.Lines(k.kubectl("", "get", "pods", "-l", "app.kubernetes.io/name=rookery", "-o", columns)) {
		words := strings.Fields(line)
		pods = append(pods, pod{words[0], words[1], slices.Contains(words, "True")})
	}
	return pods
}

func (k controlPlane) report(name string, ready bool) {
	k.kubectl("", "patch", "pod", name, "--subresource=status", "--type=merge", "-p", fmt.Sprintf(
		`{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": %q, "lastTransitionTime": %q}]}}`,
		map[bool]string{true: "True", false: "False"}[ready], time.Now().UTC().Format(time.RFC3339)))
}

// settle waits for all the pods, and says which are ready.
func (k controlPlane) settle(ready ...bool) []pod {
	eventually(k.t, func() error {
		if pods := k.pods(); len(pods) != len(ready) {
			return fmt.Errorf("the pods are %v", pods)
		}
		return nil
	})
	for i, p := range k.pods() {
		k.report(p.name, ready[i])
	}
	return k.pods()
}

// readyOneAtATime makes each new pod ready after a while, and fails if two are ever down.
func (k controlPlane) readyOneAtATime(over <-chan struct{}) {
	for {
		select {
		case <-over:
			return
		case <-time.After(3 * time.Second):
		}
		pods := k.pods()
		down := slices.DeleteFunc(slices.Clone(pods), func(p pod) bool { return p.ready })
		if len(pods)-len(down) < 2 {
			k.t.Errorf("there is no quorum among %v", pods)
		}
		for _, p := range down {
			k.report(p.name, true)
		}
	}
}
