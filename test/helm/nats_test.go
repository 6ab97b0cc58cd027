package helm

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
	certutil "k8s.io/client-go/util/cert"

	h "github.com/bookend-dev/bookend/test/harness"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ownNATS starts a server that takes only TLS and credentials files, and returns the chart's flags for it.
func ownNATS(chart *h.Space) []string {
	t := chart.T
	t.Helper()
	operator, system := must(nkeys.CreateOperator()), must(nkeys.CreateAccount())
	account, user := must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	id := func(key nkeys.KeyPair) string { return must(key.PublicKey()) }
	withJetStream := jwt.NewAccountClaims(id(account))
	withJetStream.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: -1, Streams: -1, Consumer: -1}
	cert, key, err := certutil.GenerateSelfSignedCertKey(world.IP, nil, nil)
	h.Check(t, err)
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"ca.crt": cert, "tls.key": key,
		"nats.creds": must(jwt.FormatUserConfig(must(jwt.NewUserClaims(id(user)).Encode(account)), must(user.Seed()))),
	} {
		h.Check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	server, err := world.StartNATS(t.Context(), fmt.Sprintf(
		"tls {cert_file: %q, key_file: %q}\noperator: %s\nsystem_account: %s\nresolver: MEMORY\n"+
			"resolver_preload {%[4]s: %s, %s: %s}",
		dir+"/ca.crt", dir+"/tls.key", must(jwt.NewOperatorClaims(id(operator)).Encode(operator)),
		id(system), must(jwt.NewAccountClaims(id(system)).Encode(operator)),
		id(account), must(withJetStream.Encode(operator))))
	h.Check(t, err)

	chart.Kubectl("create", "secret", "generic", "own-nats",
		"--from-file="+dir+"/ca.crt", "--from-file="+dir+"/nats.creds")
	world.NATSFlags = []string{
		"--nats-url=" + server.NATS, "--nats-ca=" + dir + "/ca.crt", "--nats-creds=" + dir + "/nats.creds",
	}
	return []string{
		"--set=externalNATS.url=" + server.NATS,
		"--set=externalNATS.caSecret=own-nats,externalNATS.credentialsSecret=own-nats",
		"--set=runnerDefaults.credentialsSecret=own-nats",
	}
}
