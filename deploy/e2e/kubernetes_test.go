//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

type metadata struct {
	Name   string
	Labels map[string]string
}

type service struct {
	Metadata metadata
	Spec     struct {
		ClusterIP       string `yaml:"clusterIP"`
		PublishNotReady bool   `yaml:"publishNotReadyAddresses"`
		Selector        map[string]string
		Ports           []struct {
			Target string `yaml:"targetPort"`
		}
	}
}

type statefulSet struct {
	Metadata metadata
	Spec     struct {
		Replicas int
		Service  string                `yaml:"serviceName"`
		Policy   string                `yaml:"podManagementPolicy"`
		Update   struct{ Type string } `yaml:"updateStrategy"`
		Template struct {
			Metadata metadata
			Spec     struct {
				Grace      int `yaml:"terminationGracePeriodSeconds"`
				Containers []container
			}
		}
	}
}

type container struct {
	Args []string
	Env  []struct {
		Name, Value string
		From        *struct {
			Field struct {
				Path string `yaml:"fieldPath"`
			} `yaml:"fieldRef"`
		} `yaml:"valueFrom"`
	}
	Ports []struct {
		Name   string
		Number int `yaml:"containerPort"`
	}
	Mounts []struct {
		Name string
		Path string `yaml:"mountPath"`
	} `yaml:"volumeMounts"`
	Startup   probe `yaml:"startupProbe"`
	Liveness  probe `yaml:"livenessProbe"`
	Readiness probe `yaml:"readinessProbe"`
	Lifecycle struct {
		PreStop struct{ Sleep struct{ Seconds int } } `yaml:"preStop"`
	}
}

type probe struct {
	Get struct{ Path, Port string } `yaml:"httpGet"`
}

func (c container) port(t *testing.T, name string) string {
	for _, port := range c.Ports {
		if port.Name == name {
			return fmt.Sprint(":", port.Number)
		}
	}
	t.Fatalf("the container has no port %q", name)
	return ""
}

// environment resolves the container's variables in order, as the kubelet does.
func (c container) environment(env, fields map[string]string) {
	reference := regexp.MustCompile(`\$\(\w+\)`)
	for _, variable := range c.Env {
		env[variable.Name] = reference.ReplaceAllStringFunc(variable.Value, func(name string) string { return env[strings.Trim(name, "$()")] })
		if variable.From != nil {
			env[variable.Name] = fields[variable.From.Field.Path]
		}
	}
}

func kubernetes(t *testing.T) (recipes []recipe) {
	var (
		set           statefulSet
		kustomization struct {
			Namespace string
			Maps      []struct{ Literals []string } `yaml:"configMapGenerator"`
		}
	)
	readYAML(t, "kubernetes/statefulset.yaml", &set)
	readYAML(t, "kubernetes/kustomization.yaml", &kustomization)
	pod := set.Spec.Template
	services := map[string]service{}
	for text := range strings.SplitSeq(read(t, "kubernetes/services.yaml"), "\n---\n") {
		var s service
		check(t, yaml.Unmarshal([]byte(text), &s))
		if services[s.Metadata.Name] = s; !maps.Equal(s.Spec.Selector, pod.Metadata.Labels) {
			t.Fatalf("service %s does not select the pods", s.Metadata.Name)
		}
	}
	if names := services[set.Spec.Service].Spec; set.Spec.Policy != "Parallel" || names.ClusterIP != "None" || !names.PublishNotReady {
		t.Fatal("to found a cluster, pods must start together, and have names before they are ready")
	}

	if set.Spec.Update.Type != "OnDelete" {
		t.Fatal("a rolling update of pods that start together can take the quorum")
	}

	c := pod.Spec.Containers[0]
	for i := range set.Spec.Replicas {
		name := fmt.Sprint(set.Metadata.Name, "-", i)
		r := image(t, fmt.Sprintf("%s.%s.%s.svc.cluster.local", name, set.Spec.Service, kustomization.Namespace), slices.Clone(c.Args))
		assign(r.env, kustomization.Maps[0].Literals)
		c.environment(r.env, map[string]string{"metadata.name": name, "metadata.namespace": kustomization.Namespace})
		mounts := map[string]string{}
		for _, mount := range c.Mounts {
			mounts[mount.Name] = mount.Path
		}
		r.volume = mounts["data"]
		for _, secret := range []string{"secret", "admin-token"} {
			r.secrets[mounts["secrets"]+"/"+secret] = secret
		}
		r.fronts["play.example.com"] = c.port(t, services["rookery"].Spec.Ports[0].Target)
		for _, p := range []probe{c.Startup, c.Liveness, c.Readiness} {
			r.probes = append(r.probes, c.port(t, p.Get.Port)+p.Get.Path)
		}
		r.grace = time.Duration(pod.Spec.Grace-c.Lifecycle.PreStop.Sleep.Seconds) * time.Second
		recipes = append(recipes, r)
	}
	return recipes
}
