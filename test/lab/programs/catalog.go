package programs

import (
	"os"
)

// source says where a program comes from when PATH lacks it.
type source struct {
	// conda is a conda-forge package.
	conda string
	// path matches the program's file in that package, unless that is bin/NAME.
	path string
	// module is a folder under test/tools, or empty for Bookend's own module; pkg is the main package in it.
	module, pkg string
	// unoptimized shortens a large program's build.
	unoptimized bool
	// debian is the package to name when nothing else can supply the program.
	debian string
}

const (
	kubeVersion = "1.34.3"
	// kubeLink gives a Go build the version that kubectl and Helm parse.
	kubeLink = "-X k8s.io/component-base/version.gitVersion=v1.34.5 -X k8s.io/component-base/version.gitMajor=1 " +
		"-X k8s.io/component-base/version.gitMinor=34 -X k8s.io/client-go/pkg/version.gitVersion=v1.34.5"
)

func kube(conda, name string) source {
	if other := os.Getenv("LAB_KUBERNETES"); other != "" {
		// The Go module has only the usual version, so there is nothing to fall back on.
		return source{conda: conda + "=" + other}
	}
	return source{conda: conda + "=" + kubeVersion, module: "kubernetes", pkg: "k8s.io/kubernetes/cmd/" + name}
}

var catalog = map[string]source{
	"kube-apiserver":                kube("kubernetes-server", "kube-apiserver"),
	"kube-controller-manager":       kube("kubernetes-server", "kube-controller-manager"),
	"kube-scheduler":                kube("kubernetes-server", "kube-scheduler"),
	"kubectl":                       kube("kubernetes-client", "kubectl"),
	"kubelet":                       {conda: "kubernetes-node=" + kubeVersion},
	"kube-proxy":                    {conda: "kubernetes-node=" + kubeVersion},
	"coredns":                       {conda: "coredns=1.8.4"},
	"helm":                          {conda: "kubernetes-helm=4.2.0"},
	"helm3":                         {conda: "kubernetes-helm=3.19.0", path: "bin/helm"},
	"redis-server":                  {conda: "redis-server=8.8.0"},
	"docker-compose":                {conda: "docker-compose=5.5.1"},
	"tofu":                          {conda: "opentofu=1.11.5"},
	"terraform-provider-kubernetes": {conda: "terraform-provider-kubernetes=3.1.0", path: "plugins/*/*/*/*/*/terraform-*"},
	"prometheus":                    {conda: "prometheus=2.34.0"},
	"golangci-lint":                 {conda: "golangci-lint=2.12.2"},
	"buf":                           {conda: "buf=1.66.0"},

	"etcd":                 {module: "etcd", pkg: "go.etcd.io/etcd/server/v3"},
	"kwok":                 {module: "kwok", pkg: "sigs.k8s.io/kwok/cmd/kwok"},
	"rollouts-controller":  {module: "kubernetes", pkg: "github.com/argoproj/argo-rollouts/cmd/rollouts-controller"},
	"controller-gen":       {module: "gen", pkg: "sigs.k8s.io/controller-tools/cmd/controller-gen"},
	"protoc-gen-go":        {module: "gen", pkg: "google.golang.org/protobuf/cmd/protoc-gen-go"},
	"nats":                 {module: "natscli", pkg: "github.com/nats-io/natscli/nats"},
	"lab-argocd":           {module: "argocd", pkg: ".", unoptimized: true},
	"kustomize-controller": {module: "flux", pkg: "github.com/fluxcd/kustomize-controller", unoptimized: true},
	"helm-controller":      {module: "flux", pkg: "github.com/fluxcd/helm-controller", unoptimized: true},
	"source-controller":    {module: "fluxsource", pkg: "github.com/fluxcd/source-controller", unoptimized: true},
	"lab-cert-manager":     {module: "addons", pkg: ".", unoptimized: true},
	"prometheus-operator": {
		module: "addons", pkg: "github.com/prometheus-operator/prometheus-operator/cmd/operator", unoptimized: true,
	},
	"keda-operator": {module: "keda", pkg: "github.com/kedacore/keda/v2/cmd/operator", unoptimized: true},
	"keda-adapter":  {module: "keda", pkg: "github.com/kedacore/keda/v2/cmd/adapter", unoptimized: true},
	"kube-router": {
		module: "kuberouter", pkg: "github.com/cloudnativelabs/kube-router/v2/cmd/kube-router", unoptimized: true,
	},
	"nats-server": {pkg: "github.com/nats-io/nats-server/v2"},

	"containerd":          {debian: "containerd"},
	"ctr":                 {debian: "containerd"},
	"runc":                {debian: "runc"},
	"busybox":             {debian: "busybox-static"},
	"ip":                  {debian: "iproute2"},
	"iptables":            {debian: "iptables"},
	"dockerd":             {debian: "docker.io"},
	"docker":              {debian: "docker.io"},
	"ipset":               {debian: "ipset"},
	"conntrack":           {debian: "conntrack"},
	"qemu-aarch64-static": {debian: "qemu-user-static"},
	"git":                 {debian: "git"},
	"chromium":            {debian: "chromium"},
	"node":                {debian: "nodejs"},
	"npm":                 {debian: "npm"},
}

// The programs that each part of the lab runs.
var (
	ControlPlane = []string{
		"etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl", "rollouts-controller",
	}
	SimNode  = []string{"kwok"}
	RealNode = []string{
		"kubelet", "kube-proxy", "coredns", "containerd", "ctr", "runc", "busybox", "ip", "iptables", "helm", "nats-server",
	}
	ArgoCD = []string{"lab-argocd", "redis-server", "git", "helm3"}
	AddOns = []string{
		"lab-cert-manager", "keda-operator", "keda-adapter", "prometheus-operator", "prometheus", "kube-router", "ipset",
		"conntrack",
	}
	Flux   = []string{"kustomize-controller", "helm-controller", "source-controller"}
	Engine = []string{"dockerd", "docker", "docker-compose", "ip", "iptables", "nats-server"}
)
