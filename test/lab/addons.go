package lab

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// addOnCRDs has the tool module, the source and the folder of each add-on's CRDs.
var addOnCRDs = [][3]string{
	{"addons", "github.com/cert-manager/cert-manager", "deploy/crds"},
	{"addons", "github.com/prometheus-operator/prometheus-operator", "example/prometheus-operator-crd"},
	{"keda", "github.com/kedacore/keda/v2", "config/crd/bases"},
}

// StartAddOns gives a real node cert-manager, KEDA, the Prometheus operator, and kube-router for NetworkPolicies.
func (c *Cluster) StartAddOns(ctx context.Context) error {
	for _, from := range addOnCRDs {
		source, err := programs.ModuleDir(ctx, from[0], from[1])
		if err != nil {
			return err
		}
		if err := createCRDs(ctx, filepath.Join(source, from[2], "*.yaml")); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"lab-cert-manager"},
		{"prometheus-operator", "--web.listen-address=127.0.0.1:" + FreePort()},
		{
			"kube-router", "--run-router=false", "--run-service-proxy=false", "--enable-cni=false", "--health-port=0",
			"--kubeconfig=" + c.Kubeconfig, "--hostname-override=lab", "--service-cluster-ip-range=10.96.0.0/16",
		},
	} {
		if _, err := c.Spawn(args[0], args...); err != nil {
			return err
		}
	}
	// KEDA runs in a pod, because it looks NATS up in the cluster's DNS.
	err := c.LoadImages(ctx,
		Image{Tags: []string{"lab.local/keda:1"}, Programs: []string{"keda-operator", "keda-adapter"}})
	_, applyErr := Run(ctx, keda, "kubectl", "create", "-f", "-")
	if err = errors.Join(err, applyErr); err != nil {
		return err
	}
	_, err = Run(ctx, "", "kubectl", "wait", "apiservice/v1beta1.external.metrics.k8s.io", "--for=condition=Available",
		"--timeout=4m")
	return err
}

// The lab's API server has no certificate to show an aggregated API, so KEDA's metrics are open to anyone.
const keda = `
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: keda}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: keda, namespace: keda}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: keda}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
  subjects: [{kind: ServiceAccount, name: keda, namespace: keda}]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: keda-metrics}
  rules:
  - {apiGroups: [external.metrics.k8s.io], resources: ["*"], verbs: [get, list]}
  - {nonResourceURLs: ["/apis", "/apis/*"], verbs: [get]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: keda-metrics}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: keda-metrics}
  subjects: [{kind: Group, name: "system:unauthenticated"}, {kind: Group, name: "system:authenticated"}]
- {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: keda, namespace: keda}, spec: {selfSigned: {}}}
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: keda, namespace: keda}
  spec:
    secretName: keda
    commonName: keda
    dnsNames: [localhost]
    ipAddresses: [127.0.0.1]
    usages: [server auth, client auth, digital signature]
    issuerRef: {name: keda}
- apiVersion: v1
  kind: Pod
  metadata: {name: keda, namespace: keda, labels: {app: keda}}
  spec:
    serviceAccountName: keda
    volumes: [{name: certs, secret: {secretName: keda}}]
    containers:
    - name: operator
      image: lab.local/keda:1
      command: [keda-operator, --metrics-bind-address=:8082]
      env: [{name: WATCH_NAMESPACE, value: ""}]
      volumeMounts: [{name: certs, mountPath: /certs}]
    - name: adapter
      image: lab.local/keda:1
      command:
      - keda-adapter
      - --secure-port=6443
      - --cert-dir=/certs
      - --tls-cert-file=/certs/tls.crt
      - --tls-private-key-file=/certs/tls.key
      - --authentication-skip-lookup
      - --metrics-service-address=127.0.0.1:9666
      env: [{name: WATCH_NAMESPACE, value: ""}]
      volumeMounts: [{name: certs, mountPath: /certs}]
- apiVersion: v1
  kind: Service
  metadata: {name: keda, namespace: keda}
  spec: {selector: {app: keda}, ports: [{port: 443, targetPort: 6443}]}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1beta1.external.metrics.k8s.io}
  spec:
    group: external.metrics.k8s.io
    version: v1beta1
    service: {name: keda, namespace: keda}
    insecureSkipTLSVerify: true
    groupPriorityMinimum: 100
    versionPriority: 100
`
