package harness

import (
	"path/filepath"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/bookend-dev/bookend/test/lab"
)

// BindRoles installs the chart's roles for people, and binds them as the recipe does.
func (s *Space) BindRoles() {
	s.T.Helper()
	Need(s.T, "helm")
	roles, err := lab.Run(s.T.Context(), "", "helm", "template", lab.Chart(), "--show-only=templates/user-rbac.yaml")
	Check(s.T, err)
	_, err = s.TryKubectl(roles, "apply", "--server-side", "-f", "-")
	Check(s.T, err)
	s.Recipe("roles")
}

// Member returns the flag for a user who has the rights of a group, once those let them list Releases.
func (s *Space) Member(name, group string) string {
	s.T.Helper()
	path := filepath.Join(s.T.TempDir(), "kubeconfig")
	Check(s.T, s.WriteKubeconfig(path, name))
	flag := s.InGroup("--kubeconfig="+path, group)
	s.Await("the role", func() error {
		_, err := s.TryKubectl("", flag, "get", "releases.bookend.dev,tasks,deployments")
		return err
	})
	return flag
}

// InGroup puts the user of a --kubeconfig flag in a group and in this namespace, and returns the flag.
func (s *Space) InGroup(flag, group string) string {
	s.T.Helper()
	path := strings.TrimPrefix(flag, "--kubeconfig=")
	config, err := clientcmd.LoadFromFile(path)
	Check(s.T, err)
	config.AuthInfos["lab"].ImpersonateGroups = []string{group, "system:authenticated"}
	config.Contexts["lab"].Namespace = s.Name
	Check(s.T, clientcmd.WriteToFile(*config, path))
	return flag
}
